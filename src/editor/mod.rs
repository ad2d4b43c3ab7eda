//! The drawing tools, and the three things made of them: the level editor, the sandbox and puzzles.
//!
//! Tools change a [`Draft`]. The world only mirrors it, so what is drawn is what is played.

mod bench;
mod board;
mod dialogs;
mod document;
mod draft;
mod editor_ui;
mod fields;
mod inspector;
mod keys;
mod mirror;
mod painting;
mod palette;
mod properties;
mod puzzle;
mod recovery;
mod rehearsal;
mod sandbox;
mod selection;
mod tools;
mod understudy;

pub use document::{Document, SaveError, Subject};
pub use draft::Draft;
pub use tools::{Brush, Hand, Snap, Tool};

pub(crate) use bench::{Bench, Request, plugin};
