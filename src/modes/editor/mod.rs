//! The level editor: the drawing tools on a file, with a test shot, warnings and the bot beside them.

mod background_simulation;
mod dialogs;
mod document;
mod inspector;
mod opening;
mod overlay;
mod panels;
mod preview;
mod state;
mod unsaved_work;

pub use document::{Document, SaveError};

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((opening::plugin, panels::plugin, overlay::plugin, unsaved_work::plugin));
}
