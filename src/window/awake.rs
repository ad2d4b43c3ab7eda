//! Keeps the screen on while someone plays with a gamepad, which desktops do not count as activity.

use crate::input::{Device, Steering};
use bevy::{prelude::*, winit::EventLoopProxyWrapper};
use std::sync::mpsc::{self, Sender};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, keep_screen_awake.run_if(resource_exists::<EventLoopProxyWrapper>));
}

fn keep_screen_awake(mut request: Local<Option<Sender<()>>>, device: Res<Device>, steering: Res<Steering>) {
    if steering.active && *device == Device::Gamepad {
        request.get_or_insert_with(start_request);
    } else {
        *request = None;
    }
}

/// The request lasts until the sender is dropped. It has a thread, since on Linux making it waits on D-Bus.
fn start_request() -> Sender<()> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let mut request = keepawake::Builder::default();
        match request
            .display(true)
            .app_name("Bankshot")
            .app_reverse_domain("bankshot")
            .reason("Playing")
            .create()
        {
            Ok(_held) => {
                receiver.recv().ok();
            }
            Err(error) => info!("the screen may go to sleep: {error}"),
        }
    });
    sender
}
