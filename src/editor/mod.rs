//! The drawing tools, and the three things made of them: the level editor, the sandbox and puzzles.
//!
//! Tools change a [`Draft`]. The world only mirrors it, so what is drawn is what is played.

mod background_simulation;
mod board;
mod dialogs;
mod document;
mod draft;
mod edit_session;
mod editor_ui;
mod fields;
mod inspector;
mod keys;
mod mirror;
mod painting;
mod palette;
mod preview;
mod properties;
mod puzzle;
mod recovery;
mod sandbox;
mod selection;
mod tools;

pub use document::{Document, SaveError, Subject};
pub use draft::Draft;
pub use tools::{Brush, Snap, Tool, ToolState};

pub(crate) use edit_session::{EditSession, Request, plugin};
