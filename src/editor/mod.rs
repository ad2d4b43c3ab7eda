//! The drawing tools, and the three things made of them: the level editor, the sandbox and puzzles.
//!
//! Tools change a [`Draft`]. The world only mirrors it, so what is drawn is what is played.

mod bench;
mod board;
mod dialogs;
mod document;
mod draft;
mod editor_ui;
mod inspector;
mod mirror;
mod palette;
mod puzzle;
mod rehearsal;
mod sandbox;
mod selection;
mod tools;

pub use document::{Document, SaveError, Subject};
pub use draft::Draft;
pub use tools::{Brush, Hand, Snap, Tool};

pub(crate) use bench::{Bench, Request, plugin};
