//! Turns the mouse, the keyboard and gamepads into one input a tick, and into menu steps.

mod controls;
mod menu;
mod steering;

pub use controls::{Controls, Device, button_name, key_name};
pub use menu::MenuInput;
pub use steering::Steering;

use bevy::{input::InputSystems, prelude::*};

pub fn plugin(app: &mut App) {
    app.init_resource::<Device>().init_resource::<MenuInput>().init_resource::<Steering>().add_systems(
        PreUpdate,
        (controls::note_device, menu::read_menu_input, steering::steer, steering::hold_pointer)
            .chain()
            .after(InputSystems),
    );
}
