//! `bankshot.com` in the Windows archive: runs `bankshot.exe` beside it, and waits.
//!
//! A shell does not wait for a windowed program, nor learn its exit status. Given `bankshot`, it picks this first.

use std::{env, io, process};

fn main() -> io::Result<()> {
    let game = env::current_exe()?.with_extension("exe");
    let status =
        process::Command::new(game).args(env::args_os().skip(1)).env("BANKSHOT_CONSOLE", "1").status()?;
    process::exit(status.code().unwrap_or(1))
}
