//! Draws next to no frames while the game is paused and untouched, or cannot be seen.

use crate::{
    content::Watched,
    physics::Paused,
    screens::{LONGEST_FRAME, Screen},
};
use bevy::{
    ecs::system::NonSendMarker,
    input::gamepad::GamepadEvent,
    prelude::*,
    window::{PrimaryWindow, RequestRedraw, WindowEvent, WindowOccluded},
    winit::{EventLoopProxyWrapper, UpdateMode, WINIT_WINDOWS, WinitSettings, WinitUserEvent},
};
use bevy_egui::EguiContext;
use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
    time::{Duration, Instant},
};

/// Every animation of a menu has ended this long after the last input.
const SETTLING: Duration = Duration::from_secs(2);
/// Between idle frames. A key or the mouse ends the wait at once.
const WAIT: Duration = Duration::from_millis(750);
/// A gamepad cannot, so with one about the wait is shorter.
const WAIT_FOR_GAMEPAD: Duration = Duration::from_millis(125);
/// For a running game whose window may or may not be hidden. It still runs at full speed.
const WAIT_UNSURE: Duration = Duration::from_millis(50);
const LOOK_EVERY: Duration = Duration::from_millis(100);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<FileWatcher>()
        .add_systems(Last, choose_wait.pipe(rest).run_if(resource_exists::<EventLoopProxyWrapper>));
}

/// Watches the level and tuning files while no frames do, and wakes the game when one is saved.
#[derive(Resource, Default)]
struct FileWatcher {
    /// The thread goes on for as long as this is kept.
    saw_a_change: Option<Arc<AtomicBool>>,
}

fn start_watching(watched: &Watched, waker: &EventLoopProxyWrapper) -> Arc<AtomicBool> {
    let (any_changed, waker, saw_a_change) =
        (watched.any_changed(), (**waker).clone(), Arc::<AtomicBool>::default());
    let report = Arc::downgrade(&saw_a_change);
    thread::spawn(move || {
        while report.strong_count() > 0 && !any_changed() {
            thread::sleep(LOOK_EVERY);
        }
        if let Some(saw) = report.upgrade() {
            saw.store(true, Relaxed);
        }
        _ = waker.send_event(WinitUserEvent::WakeUp);
    });
    saw_a_change
}

/// How long to wait for the next frame, if at all.
fn choose_wait(
    mut window_events: MessageReader<WindowEvent>,
    mut gamepad_events: MessageReader<GamepadEvent>,
    mut occlusions: MessageReader<WindowOccluded>,
    mut watcher: ResMut<FileWatcher>,
    mut occluded: Local<bool>,
    mut stirred_at: Local<Option<Instant>>,
    windows: Query<(Entity, &Window), With<PrimaryWindow>>,
    gamepads: Query<(), With<Gamepad>>,
    paused: Res<Paused>,
    screen: Res<State<Screen>>,
    _main_thread: NonSendMarker,
) -> Option<Duration> {
    let saved = watcher.saw_a_change.take_if(|saw| saw.load(Relaxed)).is_some();
    if saved | !paused.0 | (window_events.read().count() + gamepad_events.read().count() > 0) {
        *stirred_at = Some(Instant::now());
    }
    *occluded = occlusions.read().last().map_or(*occluded, |change| change.occluded);
    let (entity, window) = windows.single().ok()?;
    if !window.focused {
        match WINIT_WINDOWS.with_borrow(|windows| windows.get_window(entity)?.is_minimized()) {
            _ if *occluded => return Some(WAIT),
            Some(true) => return Some(WAIT),
            // Wayland never says. The title's bot is only for show, and anything else may be being watched.
            None if **screen == Screen::Title => return Some(WAIT),
            None if !paused.0 => return Some(WAIT_UNSURE),
            _ => {}
        }
    }
    let is_settled = stirred_at.get_or_insert_with(Instant::now).elapsed() > SETTLING;
    is_settled.then_some(if gamepads.is_empty() { WAIT } else { WAIT_FOR_GAMEPAD })
}

fn rest(
    In(wait): In<Option<Duration>>,
    mut settings: ResMut<WinitSettings>,
    mut redraws: ResMut<Messages<RequestRedraw>>,
    mut game_time: ResMut<Time<Virtual>>,
    mut watcher: ResMut<FileWatcher>,
    mut panels: Query<&mut EguiContext>,
    mut frames_awake: Local<u8>,
    watched: Watched,
    waker: Res<EventLoopProxyWrapper>,
) {
    if wait.is_some() {
        // egui asks for another frame in every frame, in both of these ways.
        panels.iter_mut().for_each(|mut panel| panel.get_mut().set_request_repaint_callback(|_| {}));
        redraws.clear();
        watcher.saw_a_change.get_or_insert_with(|| start_watching(&watched, &waker));
        *frames_awake = if wait == Some(WAIT_UNSURE) { u8::MAX } else { 0 };
    } else {
        (watcher.saw_a_change, *frames_awake) = (None, frames_awake.saturating_add(1));
    }
    // Bevy's clock learns of a wait up to three frames late, when the game may be running again.
    game_time.set_max_delta(if *frames_awake > 3 { LONGEST_FRAME } else { LONGEST_FRAME / 6 });
    let mode = wait.map_or(UpdateMode::Continuous, UpdateMode::reactive_low_power);
    (settings.focused_mode, settings.unfocused_mode) = (mode, mode);
}
