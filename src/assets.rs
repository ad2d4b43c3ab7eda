//! The game's own text files, from `assets/`.
//!
//! Every binary carries a copy. A development build prefers the files that it was built from, so
//! that changing a level or a constant takes no compiling, and tests never see a stale one.

use crate::format::{Problem, Source};
use include_dir::{Dir, include_dir};
use std::{fs, path::Path};

pub static EMBEDDED: Dir = include_dir!("$OUT_DIR/assets");

/// The folder that a development build was made from, if that is still there.
pub fn source_folder() -> Option<&'static Path> {
    option_env!("BANKSHOT_ASSETS").map(Path::new).filter(|folder| folder.is_dir())
}

/// The file at `path` within `assets/` as it is on disk, in a development build.
pub fn on_disk(path: &str) -> Option<Source> {
    Source::decode(format!("assets/{path}"), &fs::read(source_folder()?.join(path)).ok()?).ok()
}

/// The same file as it was when the game was built.
pub fn embedded(path: &str) -> Result<Source, Problem> {
    let name = format!("assets/{path}");
    let file = EMBEDDED.get_file(path).ok_or_else(|| Problem::new(&name, "the game was built without it"))?;
    Source::decode(name, file.contents())
}

/// The newer of those two.
pub fn read(path: &str) -> Result<Source, Problem> {
    on_disk(path).map_or_else(|| embedded(path), Ok)
}
