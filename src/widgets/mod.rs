//! The game's look for Bevy's UI. Each function here is a scene, to be put together with `bsn!`.

mod build_list;
mod buttons;
mod focus;
mod icons;
mod layout;
mod slider;
mod text;

pub use build_list::{UpgradeLabel, build_list};
pub use buttons::{button, pressable, small_button, stepper};
pub use focus::{Focusable, Navigate};
pub use icons::Icons;
pub use layout::{column, component, fill_window, framed, image, row, spacer, width};
pub use slider::slider;
pub use text::{REGULAR_FONT, Type, clipped, grouped, label, paragraph, set_text};

use bevy::prelude::*;

/// The spacing scale, in design pixels.
pub const GAP: f32 = 8.0;

pub fn plugin(app: &mut App) {
    app.add_plugins((focus::plugin, buttons::plugin, slider::plugin, text::plugin, icons::plugin));
}
