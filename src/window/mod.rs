//! The window's housekeeping: its size and place, its icon, closing it, and resting or keeping awake.

mod awake;
mod close;
mod fit;
mod icon;
mod idle;
mod settings;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        fit::plugin,
        icon::plugin,
        awake::plugin,
        idle::plugin,
        close::plugin,
        settings::plugin,
    ));
}
