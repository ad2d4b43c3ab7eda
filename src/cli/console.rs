//! Lets the windowed program of the Windows archive print to the terminal that started it.

use std::{env, fs::File, io, os::windows::io::AsHandle};
use winsafe::{AttachConsole, PidParent};

/// A windowed program has no console, so a double click opens none. Its commands borrow their parent's.
pub(super) fn attach() {
    let is_file = |handle: &dyn AsHandle| {
        let file = handle.as_handle().try_clone_to_owned().map(File::from);
        file.and_then(|file| file.metadata()).is_ok_and(|metadata| metadata.is_file())
    };
    // Attaching replaces the standard handles, and so undoes a redirection, unless they were passed as bankshot.com passes them.
    if env::var_os("BANKSHOT_CONSOLE").is_some() || !is_file(&io::stdout()) {
        // It fails if there is no terminal, or if this program has a console already.
        AttachConsole(PidParent::Parent).ok();
    }
}
