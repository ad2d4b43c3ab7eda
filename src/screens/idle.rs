//! Draws few frames while nothing moves.

use super::Menu;
use crate::physics::Paused;
use bevy::{
    prelude::*,
    window::{WindowEvent, WindowOccluded},
    winit::{UpdateMode, WinitSettings},
};
use std::time::Duration;

/// Seconds after the last input by which every menu has finished moving.
const SETTLED: f32 = 3.0;
/// Often enough for a saved file to take effect within half a second.
const IDLE_FRAME: Duration = Duration::from_millis(200);
/// A gamepad does not wake the window, so it must be looked at this often.
const GAMEPAD_FRAME: Duration = Duration::from_millis(50);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Last, rest.run_if(resource_exists::<WinitSettings>));
}

fn rest(
    mut settings: ResMut<WinitSettings>,
    mut events: MessageReader<WindowEvent>,
    mut occlusions: MessageReader<WindowOccluded>,
    mut hidden: Local<bool>,
    mut last_stirred: Local<f32>,
    gamepads: Query<&Gamepad>,
    paused: Res<Paused>,
    menu: Res<State<Menu>>,
    time: Res<Time<Real>>,
) {
    *hidden = occlusions.read().last().map_or(*hidden, |window| window.occluded);
    let is_used =
        |gamepad: &Gamepad| gamepad.get_pressed().next().is_some() || gamepad.left_stick().length() > 0.5;
    if events.read().count() > 0 || !paused.0 || menu.is_changed() || gamepads.iter().any(is_used) {
        *last_stirred = time.elapsed_secs();
    }
    let mode = if *hidden || time.elapsed_secs() > *last_stirred + SETTLED {
        UpdateMode::reactive_low_power(if gamepads.is_empty() { IDLE_FRAME } else { GAMEPAD_FRAME })
    } else {
        UpdateMode::Continuous
    };
    (settings.focused_mode, settings.unfocused_mode) = (mode, mode);
}
