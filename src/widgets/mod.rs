//! Text, buttons and options that work alike with a mouse, a keyboard or a gamepad.

mod buttons;
mod focus;
mod text;
mod widget;

pub use buttons::{button, option, pressable};
pub use focus::{Focus, Navigate, Pressable};
pub use text::{REGULAR_FONT, Type, grouped, label};
pub use widget::{Widget, column, image, row, spacer};

use bevy::prelude::*;

/// The spacing scale, in design pixels.
pub const GAP: f32 = 8.0;

pub fn plugin(app: &mut App) {
    app.add_plugins(focus::plugin).init_resource::<text::Fonts>();
}
