//! Gives the window its icon, on the desktops that take one from the program.

use bevy::{
    ecs::system::NonSendMarker,
    image::{CompressedImageFormats, ImageSampler, ImageType},
    prelude::*,
    window::WindowCreated,
    winit::WINIT_WINDOWS,
};
use winit::window::Icon;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, set_icon.run_if(on_message::<WindowCreated>));
}

fn icon() -> Option<Icon> {
    let (png, kind) = (include_bytes!("../../packaging/bankshot.png"), ImageType::Extension("png"));
    let image =
        Image::from_buffer(png, kind, CompressedImageFormats::NONE, true, ImageSampler::Default, default())
            .ok()?;
    let size = image.size();
    Icon::from_rgba(image.data?, size.x, size.y).ok()
}

fn set_icon(_main_thread: NonSendMarker) {
    WINIT_WINDOWS.with_borrow(|all| {
        for window in all.windows.values() {
            window.set_window_icon(icon());
            #[cfg(windows)]
            winit::platform::windows::WindowExtWindows::set_taskbar_icon(&**window, icon());
        }
    });
}
