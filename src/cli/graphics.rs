//! Turns a failure to open the window into one helpful message.
//!
//! Bevy and winit report a missing display, library or driver only by panicking.

use bevy::prelude::*;
use std::{
    panic, process,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

const DISPLAY: (&str, &str) = (
    "there is no display to open a window on",
    "run it from a desktop, or use `bankshot simulate`, which needs none",
);
const LIBRARY: (&str, &str) = (
    "a library that the window needs is missing",
    "install libxkbcommon-x11, libXcursor and libXi; in a checkout, scripts/play does that",
);
const DRIVER: (&str, &str) = (
    "there is no graphics driver that Bankshot can use",
    "install or update your graphics driver; on Linux it must offer Vulkan, as Mesa's does even with no GPU",
);

static STARTED: AtomicBool = AtomicBool::new(false);

/// Until the first frame of `app`, a panic in the crates that open the window ends the program with advice.
pub(super) fn explain_failures(app: &mut App) {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        let (file, said) =
            (panic.location().map_or("", |at| at.file()), panic.payload_as_str().unwrap_or(""));
        let (cause, hint) = match file {
            _ if STARTED.load(Relaxed) => return usual(panic),
            _ if file.contains("xkbcommon") || said.contains("LibraryOpenError") => LIBRARY,
            _ if file.contains("winit") => DISPLAY,
            _ if file.contains("wgpu") || (file.contains("bevy_render") && file.contains("renderer")) => {
                DRIVER
            }
            _ => return usual(panic),
        };
        say!("error: {cause}\n hint: {hint}");
        process::exit(1);
    }));
    app.add_systems(Last, || STARTED.store(true, Relaxed));
}
