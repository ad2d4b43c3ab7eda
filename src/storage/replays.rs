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

/// The file of the whole tour that `started` then.
pub fn tour_replay(library: &Library, started: &str) -> Option<PathBuf> {
    Some(
        library
            .records()?
            .join("replays/tours")
            .join(content::slug(started))
            .with_extension(Replay::EXTENSION),
    )
}

/// The file in which the `index`th stage that was played of that tour waits to be joined to the others.
pub fn stage_replay(library: &Library, started: &str, index: u32) -> Option<PathBuf> {
    Some(
        tour_replay(library, started)?
            .with_extension("")
            .join(format!("{index:06}"))
            .with_extension(Replay::EXTENSION),
    )
}

/// Adds that tour's waiting stages to its replay.
pub fn join_stage_replays(library: &Library, started: &str) -> Result<(), Problem> {
    let Some(whole) = tour_replay(library, started) else { return Ok(()) };
    let folder = whole.with_extension("");
    let files = std::fs::read_dir(&folder).into_iter().flatten().flatten().map(|file| file.path());
    let mut waiting =
        Vec::from_iter(files.filter(|path| path.extension().is_some_and(|it| it == Replay::EXTENSION)));
    if waiting.is_empty() {
        return Ok(());
    }
    waiting.sort();
    let mut stages = if whole.exists() { read_replay(&whole)?.into_stages() } else { Vec::new() };
    for path in &waiting {
        // After a crash in the middle of this, some are in both places.
        let stage = read_replay(path)?;
        if !stages.contains(&stage) {
            stages.push(stage);
        }
    }
    Replay::joined(stages).map_or(Ok(()), |replay| write_replay(&whole, &replay))?;
    waiting.iter().for_each(|path| drop(std::fs::remove_file(path)));
    std::fs::remove_dir(folder).ok();
    Ok(())
}

/// Writes `replay` to `path`, unless it is too large to be read back.
pub fn write_replay(path: &Path, replay: &Replay) -> Result<(), Problem> {
    content::write_file(path, &replay.to_bytes(&path.display().to_string())?)
}

/// Reads the replay at `path`.
pub fn read_replay(path: &Path) -> Result<Replay, Problem> {
    Replay::from_bytes(&path.display().to_string(), &content::read_bytes(path)?)
}
