//! Shrinks a new window that, with its title bar, is larger than the screen.

use bevy::{
    ecs::system::NonSendMarker,
    prelude::*,
    window::{PrimaryWindow, WindowFocused, WindowMode},
    winit::WINIT_WINDOWS,
};

pub(super) fn plugin(app: &mut App) {
    // The size of its frame is not known until the desktop has shown it.
    app.add_systems(Update, fit_screen.run_if(on_message::<WindowFocused>.and_then(run_once)));
}

fn fit_screen(mut window: Single<(Entity, &mut Window), With<PrimaryWindow>>, _main_thread: NonSendMarker) {
    let (entity, window) = &mut *window;
    let excess = WINIT_WINDOWS.with_borrow(|all| {
        let shown = all.get_window(*entity)?;
        let (framed, screen) = (shown.outer_size(), shown.current_monitor()?.size());
        Some(UVec2::new(framed.width, framed.height).saturating_sub(UVec2::new(screen.width, screen.height)))
    });
    if let Some(excess) =
        excess.filter(|excess| *excess != UVec2::ZERO && window.mode == WindowMode::Windowed)
    {
        let size = window.physical_size().saturating_sub(excess).max(UVec2::ONE);
        window.resolution.set_physical_resolution(size.x, size.y);
    }
}
