//! Draws next to no frames while the game is paused and untouched, or cannot be seen.

use super::pace::LONGEST_FRAME;
use crate::physics::Paused;
use bevy::{
    ecs::system::NonSendMarker,
    input::gamepad::GamepadEvent,
    prelude::*,
    window::{PrimaryWindow, RequestRedraw, WindowEvent, WindowOccluded},
    winit::{UpdateMode, WINIT_WINDOWS, WinitSettings},
};
use bevy_egui::EguiContext;
use std::time::Duration;

/// Every animation of a menu has ended this long after the last input.
const SETTLING: Duration = Duration::from_secs(2);
/// Between idle frames. A key or the mouse ends the wait at once.
const WAIT: Duration = Duration::from_millis(750);
/// A gamepad cannot, so with one about the wait is shorter.
const WAIT_FOR_GAMEPAD: Duration = Duration::from_millis(125);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Last, rest_when_idle.run_if(resource_exists::<WinitSettings>));
}

fn rest_when_idle(
    mut settings: ResMut<WinitSettings>,
    mut redraws: ResMut<Messages<RequestRedraw>>,
    mut window_events: MessageReader<WindowEvent>,
    mut gamepad_events: MessageReader<GamepadEvent>,
    mut occlusions: MessageReader<WindowOccluded>,
    mut occluded: Local<bool>,
    mut stirred_at: Local<Duration>,
    mut frames_awake: Local<u8>,
    mut game_time: ResMut<Time<Virtual>>,
    window: Single<(Entity, &Window), With<PrimaryWindow>>,
    mut panels: Query<&mut EguiContext>,
    gamepads: Query<(), With<Gamepad>>,
    paused: Res<Paused>,
    time: Res<Time<Real>>,
    _main_thread: NonSendMarker,
) {
    let (entity, window) = *window;
    if !paused.0 | (window_events.read().count() + gamepad_events.read().count() > 0) {
        *stirred_at = time.elapsed();
    }
    *occluded = occlusions.read().last().map_or(*occluded, |change| change.occluded);
    let is_minimised =
        || WINIT_WINDOWS.with_borrow(|windows| windows.get_window(entity)?.is_minimized()) == Some(true);
    let hidden = !window.focused && (*occluded || is_minimised());
    let mode = if hidden || time.elapsed() > *stirred_at + SETTLING {
        // egui asks for another frame in every frame, in both of these ways.
        panels.iter_mut().for_each(|mut panel| panel.get_mut().set_request_repaint_callback(|_| {}));
        redraws.clear();
        UpdateMode::reactive_low_power(if hidden || gamepads.is_empty() { WAIT } else { WAIT_FOR_GAMEPAD })
    } else {
        UpdateMode::Continuous
    };
    // Bevy's clock learns of a wait up to three frames late, when the game may be running again.
    *frames_awake = if mode == UpdateMode::Continuous { frames_awake.saturating_add(1) } else { 0 };
    game_time.set_max_delta(if *frames_awake > 3 { LONGEST_FRAME } else { LONGEST_FRAME / 6 });
    (settings.focused_mode, settings.unfocused_mode) = (mode, mode);
}
