//! Writes an imported set as level files, and never over one that the player has edited.

use super::{read_bytes, read_source, slug, write_file};
use crate::format::{ImportedSet, Problem};
use std::{
    fs,
    path::{Path, PathBuf},
};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// What an import did.
#[derive(Clone, Debug)]
pub struct ImportReport {
    /// The converted set.
    pub set: ImportedSet,
    /// Files that were there already, edited by the player or from another set, and were left alone.
    pub kept: Vec<PathBuf>,
}

/// A file's first line carries a checksum of the rest and of the set's path, by which a later
/// import knows that it is untouched and came from the same set.
fn stamped(level: &str, set: &Path) -> String {
    let origin = xxh3_64(set.canonicalize().as_deref().unwrap_or(set).as_os_str().as_encoded_bytes());
    let checksum = xxh3_64_with_seed(level.as_bytes(), origin);
    format!("# Imported from LBreakout ({checksum:016x}). Once edited, it is never imported over.\n{level}")
}

/// Whether writing `level` from `set` over the file at `path` would lose nothing.
fn is_replaceable(path: &Path, level: &str, set: &Path) -> bool {
    read_source(path).is_ok_and(|source| {
        source.text.split_once('\n').is_some_and(|(_, old)| old == level || stamped(old, set) == source.text)
    })
}

/// Converts the LBreakout set at `path` into one file a level in `folder`.
pub fn import_set(path: &Path, folder: &Path) -> Result<ImportReport, Problem> {
    let set = ImportedSet::read(&path.display().to_string(), &read_bytes(path)?)?;
    fs::create_dir_all(folder)
        .map_err(|error| Problem::new(&folder.display().to_string(), format!("cannot create it: {error}")))?;
    let name = slug(&path.file_name().unwrap_or_default().to_string_lossy());
    let mut kept = Vec::new();
    for (number, level) in &set.levels {
        let (file, text) = (folder.join(format!("{name}-{number:03}.toml")), level.to_toml(""));
        if file.exists() && !is_replaceable(&file, &text, path) {
            kept.push(file);
        } else {
            write_file(&file, stamped(&text, path).as_bytes())?;
        }
    }
    Ok(ImportReport { set, kept })
}
