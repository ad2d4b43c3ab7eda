//! Maximises a new window that would fill most of the screen.
//!
//! A monitor's size includes the taskbar or the Dock, and only the desktop knows what they leave.

use bevy::{
    ecs::system::NonSendMarker,
    prelude::*,
    window::{PrimaryWindow, WindowFocused, WindowMode},
    winit::WINIT_WINDOWS,
};

/// A centred window that takes no more than this share of the screen each way is clear of its bars.
const ROOM: f32 = 0.8;

pub(super) fn plugin(app: &mut App) {
    // The size of its frame is not known until the desktop has shown it.
    app.add_systems(Update, fit_screen.run_if(on_message::<WindowFocused>.and_then(run_once)));
}

fn fit_screen(mut window: Single<(Entity, &mut Window), With<PrimaryWindow>>, _main_thread: NonSendMarker) {
    let (entity, window) = &mut *window;
    let is_cramped = WINIT_WINDOWS.with_borrow(|all| {
        let shown = all.get_window(*entity)?;
        let (framed, screen) =
            (shown.outer_size().cast::<f32>(), shown.current_monitor()?.size().cast::<f32>());
        Some(framed.width > ROOM * screen.width || framed.height > ROOM * screen.height)
    });
    if is_cramped == Some(true) && window.mode == WindowMode::Windowed {
        window.set_maximized(true);
    }
}
