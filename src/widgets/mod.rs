//! Text, buttons and options that work alike with a mouse, a keyboard or a gamepad.

mod buttons;
mod focus;
mod text;
mod widget;

pub use buttons::{button, option, pressable};
pub use focus::{Focus, Navigate, Pressable};
pub use text::{Type, grouped, label};
pub use widget::{Widget, column, image, row, spacer};

use bevy::{feathers::FeathersCorePlugin, prelude::*};

/// The spacing scale, in design pixels.
pub const GAP: f32 = 8.0;

pub fn plugin(app: &mut App) {
    // Feathers is here for the typeface that it carries.
    app.add_plugins((FeathersCorePlugin, focus::plugin)).init_resource::<text::Fonts>();
}
