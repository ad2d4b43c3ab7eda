//! Puts the player's settings for the window in force.

use crate::storage::{Settings, Store};
use bevy::{
    prelude::*,
    window::{PresentMode, PrimaryWindow, WindowMode},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, apply_to_window.run_if(resource_changed::<Store<Settings>>));
}

fn apply_to_window(mut window: Single<&mut Window, With<PrimaryWindow>>, settings: Res<Store<Settings>>) {
    window.mode = if settings.full_screen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
    window.present_mode = if settings.vsync { PresentMode::AutoVsync } else { PresentMode::AutoNoVsync };
}
