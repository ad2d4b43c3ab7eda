//! What the editor can be asked to open.

use super::{Entry, Library, Origin};
use std::path::{Path, PathBuf};

/// What to edit.
#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    /// The level that most recently had unsaved work, or else a new one.
    Latest,
    /// A new level among the player's own.
    New,
    /// The file at a path, which need not exist yet.
    File(PathBuf),
    /// A copy, among the player's own, of a built-in level.
    CopyOf(Entry),
}

impl Subject {
    /// What a path or an id on the command line stands for.
    pub fn named(name: &Path, library: &Library) -> Self {
        library.find(name).ok().filter(|_| !name.is_file()).map_or_else(|| Self::File(name.into()), Self::of)
    }

    /// The player's own level itself, and a copy of any other.
    pub fn of(entry: Entry) -> Self {
        match &entry.origin {
            Origin::File(path) if entry.user_folder().is_some() => Self::File(path.clone()),
            _ => Self::CopyOf(entry),
        }
    }
}
