//! The window's housekeeping: its size and place, its icon, and keeping the screen awake.

mod awake;
mod fit;
mod icon;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((fit::plugin, icon::plugin, awake::plugin));
}
