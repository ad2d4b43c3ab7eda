//! The drawing tools, which the editor, the sandbox and puzzles share.
//!
//! Tools change a [`Draft`]. The world only follows it, so what is drawn is what is played.

mod board;
mod draft;
pub mod fields;
mod key_form;
mod keys;
mod names;
mod overlay;
mod painting;
mod pointer;
mod properties;
mod selection;
mod side_panel;
mod toolbox;
mod tools;
mod world_sync;

pub use board::{Board, FrameField, UseTools};
pub use draft::Draft;
pub use overlay::{MOST_MARKS, Overlay};
pub use properties::tool_properties;
pub use side_panel::{level_heading, panel_frame, side_panel};
pub use tools::{SPEED_PER_UNIT, Tool, ToolState};

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((board::plugin, pointer::plugin, keys::plugin, overlay::plugin, side_panel::plugin));
}
