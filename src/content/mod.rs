//! Finding, reading and watching level and tuning files.

mod library;
mod reload;
mod watch;

pub use library::{Entry, Library, Origin, Slot};
pub use reload::{FileProblems, LevelChanged, ReloadPlugin, WatchedLevel};

use crate::format::{MAX_FILE_BYTES, Problem, Source};
use std::{fs::File, io::Read, path::Path};

/// Reads a text file, but never more of it than a level may be.
pub fn read_source(path: &Path) -> Result<Source, Problem> {
    Source::decode(path.display().to_string(), &read_bytes(path)?)
}

/// Reads a file up to just past the size limit, so that an endless one is refused too.
pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    match File::open(path).and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)) {
        Ok(_) => Ok(bytes),
        Err(error) => Err(Problem::new(&path.display().to_string(), format!("cannot read it: {error}"))
            .hint("check the path and its permissions")),
    }
}
