//! Closing the window asks the game to quit, which the editor may put off.

use bevy::{
    prelude::*,
    window::{PrimaryWindow, WindowCloseRequested},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, quit_on_close);
}

fn quit_on_close(
    mut requests: MessageReader<WindowCloseRequested>,
    mut commands: Commands,
    primary: Query<(), With<PrimaryWindow>>,
) {
    for &WindowCloseRequested { window } in requests.read() {
        if primary.contains(window) {
            commands.write_message(AppExit::Success);
        } else {
            commands.entity(window).try_despawn();
        }
    }
}
