//! Tells the player why the game could not start or go on, whether or not there is a terminal.
//!
//! Bevy and winit report a missing display, library or driver only by panicking.

use crate::{content, format::printable};
use bevy::{diagnostic::FrameCount, prelude::*};
use std::{
    env,
    io::{self, IsTerminal},
    panic::{self, PanicHookInfo},
    path::{Path, PathBuf},
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    thread,
};

const DISPLAY: (&str, &str) = (
    "there is no display to open a window on",
    "run it from a desktop, or use `bankshot simulate`, which needs none",
);
const LIBRARY: (&str, &str) = (
    "a library that the window needs is missing",
    "install libxkbcommon-x11, libXcursor and libXi; in a checkout, scripts/play does that",
);
const WINDOW: (&str, &str) = (
    "the desktop would not open the window",
    "check that a monitor is connected and awake; a remote desktop may not report one",
);
const FONTS: (&str, &str) =
    ("the system's fonts could not be listed", "install at least one font, such as DejaVu");
const DRIVER: (&str, &str) = (
    "there is no graphics driver that Bankshot can use",
    "install or update your graphics driver; it must offer Vulkan, Direct3D 12, Metal or OpenGL 3.3",
);

/// The window's surface and the first pipelines are made within this many frames.
const FIRST_FRAMES: u32 = 3;

static STARTED: AtomicBool = AtomicBool::new(false);
static EXPLAINED: AtomicBool = AtomicBool::new(false);
static REPORTED: AtomicBool = AtomicBool::new(false);

/// Reports a panic in `app`. In its first frames, one in the crates that open the window is shown as advice.
pub(super) fn explain_failures(app: &mut App, data: Option<PathBuf>) {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if was_explained() {
            return;
        }
        let place = panic.location().map_or(String::new(), |at| format!(" ({})", short_place(at)));
        let cause = printable(panic.payload_as_str().unwrap_or("unknown")) + &place;
        match advice(panic).filter(|_| !STARTED.load(Relaxed)) {
            Some((what, hint)) => {
                let report = format!("error: {what}\ncause: {cause}\n hint: {hint}");
                say!("{report}");
                report_without_terminal(&report, data.as_deref());
                EXPLAINED.store(true, Relaxed);
            }
            None => {
                usual(panic);
                report_without_terminal(
                    &format!("error: Bankshot met a fault of its own\ncause: {cause}"),
                    data.as_deref(),
                );
            }
        }
    }));
    app.add_systems(Last, |frames: Res<FrameCount>| STARTED.store(frames.0 > FIRST_FRAMES, Relaxed));
}

/// Whether the player has been told why the window could not open. Any later panic only follows from that.
pub(super) fn was_explained() -> bool {
    EXPLAINED.load(Relaxed)
}

fn advice(panic: &PanicHookInfo) -> Option<(&'static str, &'static str)> {
    let (file, said) = (panic.location()?.file(), panic.payload_as_str().unwrap_or(""));
    Some(match file {
        _ if file.contains("xkbcommon") || said.contains("LibraryOpenError") => LIBRARY,
        _ if file.contains("winit") && said.contains("build event loop") => DISPLAY,
        _ if file.contains("winit") => WINDOW,
        _ if file.contains("fontique") => FONTS,
        _ if file.contains("wgpu") || file.contains("bevy_render") => DRIVER,
        _ => return None,
    })
}

/// A place in the source, from its crate's folder on.
fn short_place(at: &panic::Location) -> String {
    let parts: Vec<_> = at.file().split(['/', '\\']).collect();
    let first = parts.iter().rposition(|part| *part == "src").unwrap_or(0).saturating_sub(1);
    format!("{}:{}", parts[first..].join("/"), at.line())
}

/// If standard error is no terminal, puts the first `report` of this run in a log file in the `data` folder.
/// A game started with no arguments, as by a double click, also shows it in a dialog; a script must not wait on one.
pub(super) fn report_without_terminal(report: &str, data: Option<&Path>) {
    if io::stderr().is_terminal() || REPORTED.swap(true, Relaxed) {
        return;
    }
    let text = format!("Bankshot {} on {}\n{report}\n", env!("CARGO_PKG_VERSION"), env::consts::OS);
    let log = data.map(|data| data.join("last-failure.log"));
    let log = log.filter(|log| content::write_atomically(log, text.as_bytes()).is_ok());
    // On macOS another thread's dialog would wait for the main one, which may be waiting for that thread.
    if env::args_os().len() == 1 && (!cfg!(target_os = "macos") || thread::current().name() == Some("main")) {
        let footnote = log.map_or(String::new(), |log| format!("\n\nThis is also in {}", log.display()));
        let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error).set_title("Bankshot");
        dialog.set_description(format!("{report}{footnote}")).show();
    }
}
