//! Finding, reading and watching level and tuning files.

mod catalog;
mod import;
mod library;
mod packs;
mod reload;
mod starter;
mod subject;
mod watch;

pub use catalog::UPGRADES_FILE;
pub use import::{ImportReport, import_set};
pub use library::{Entry, Library, Origin, Slot, restore_default_tuning};
pub use packs::LevelPackAppExt;
pub(crate) use reload::Watched;
pub use reload::{FileProblems, LevelChanged, ReloadPlugin, WatchedLevel};
pub use starter::{PRESETS, preset, write_starter_files};
pub use subject::Subject;

use crate::format::{MAX_FILE_BYTES, Problem, Source};
use atomic_write_file::AtomicWriteFile;
use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::Path,
    thread,
    time::Duration,
};

/// Writes a file, and any missing folders, so that a crash leaves either the old one or the new one, whole.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map(fs::create_dir_all).transpose()?;
    // Through a link to its target, since replacing the link would cut the two apart.
    let target = path.canonicalize().unwrap_or(path.into());
    waiting_for_others(|| {
        let mut file = AtomicWriteFile::open(&target)?;
        file.write_all(bytes)?;
        file.commit()
    })
}

/// Tries again for a moment while another program has the file open. On Windows that blocks it,
/// and virus scanners and indexers open every new file.
pub(crate) fn waiting_for_others<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    for wait in [10, 20, 40, 80, 160, 320].map(Duration::from_millis) {
        match attempt() {
            Err(error)
                if cfg!(windows)
                    && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION)) =>
            {
                thread::sleep(wait)
            }
            result => return result,
        }
    }
    attempt()
}

/// The same, with a failure as a problem to show.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    write_atomically(path, bytes).map_err(|error| {
        Problem::new(&path.display().to_string(), format!("cannot write it: {error}"))
            .hint("check the path, its permissions and the free space")
    })
}

/// A user's text as a file name: its letters and digits in lower case, joined by hyphens.
pub fn slug(text: &str) -> String {
    let words: Vec<_> =
        text.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "level".into() } else { words.join("-").to_lowercase().chars().take(48).collect() }
}

/// Reads a text file, but never more of it than a level may be.
pub fn read_source(path: &Path) -> Result<Source, Problem> {
    Source::decode(path.display().to_string(), &read_bytes(path)?)
}

/// Reads a file up to just past the size limit, so that an endless one is refused too.
pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    match waiting_for_others(|| File::open(path))
        .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
    {
        Ok(_) => Ok(bytes),
        Err(error) => Err(Problem::new(&path.display().to_string(), format!("cannot read it: {error}"))
            .hint("check the path and its permissions")),
    }
}
