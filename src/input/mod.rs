//! Turns the mouse, the keyboard and gamepads into one input a tick, and into menu steps.

mod controls;
mod menu;
mod pointer;
mod steering;

pub use controls::{Controls, Device, button_name, key_name};
pub use menu::{MenuInput, MenuMode, MenuQueue};
use pointer::Pointer;
pub use steering::Steering;

use bevy::{input::InputSystems, prelude::*};

/// After this, in `PreUpdate`, [`MenuInput`] is that of this frame.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct ReadInput;

pub fn plugin(app: &mut App) {
    app.init_resource::<Device>()
        .init_resource::<Pointer>()
        .init_resource::<MenuInput>()
        .init_resource::<MenuQueue>()
        .init_resource::<Steering>()
        .add_systems(Startup, controls::warn_of_clashes)
        .add_systems(
            PreUpdate,
            (
                pointer::follow_pointer,
                controls::note_device,
                menu::read_menu_input,
                steering::steer,
                steering::press_actions,
                pointer::hold_pointer,
            )
                .chain()
                .in_set(ReadInput)
                .after(InputSystems),
        );
}
