//! Where replays are kept.

use crate::{
    content::{self, Library},
    format::Problem,
    replay::Replay,
};
use std::path::{Path, PathBuf};

/// The file of the last run that was played.
pub fn last_replay(library: &Library) -> Option<PathBuf> {
    Some(library.records()?.join("replays/last").with_extension(Replay::EXTENSION))
}

/// The file of the best run that is [filed under](super::Record::filed_under) `id`. Runs with changed tuning have one of their own.
pub fn best_replay(library: &Library, id: &str, tweaked: bool) -> Option<PathBuf> {
    let name = content::slug(id);
    // Two ids may make one slug, so any id that is not its own slug adds its checksum.
    let mark = if name == id {
        String::new()
    } else {
        format!("-{:08x}", xxhash_rust::xxh3::xxh3_64(id.as_bytes()) as u32)
    };
    let folder = library.records()?.join(if tweaked { "replays/tweaked" } else { "replays/best" });
    Some(folder.join(name + &mark).with_extension(Replay::EXTENSION))
}

/// Writes `replay` to `path`, unless it is too large to be read back.
pub fn write_replay(path: &Path, replay: &Replay) -> Result<(), Problem> {
    content::write_file(path, &replay.to_bytes(&path.display().to_string())?)
}

/// Reads the replay at `path`.
pub fn read_replay(path: &Path) -> Result<Replay, Problem> {
    Replay::from_bytes(&path.display().to_string(), &content::read_bytes(path)?)
}
