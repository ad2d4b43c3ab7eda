//! Unsaved work, kept in files of its own in the player's folder.

use crate::{
    content::{self, Library},
    format::Problem,
};
use serde::{Deserialize, Serialize};
use std::{
    cmp::Reverse,
    fs,
    path::{Path, PathBuf},
};
use xxhash_rust::xxh3::xxh3_64;

const FORMAT: u32 = 1;

/// A draft as it stood, and the file that it is meant for.
#[derive(Serialize, Deserialize)]
pub struct Recovery {
    format: u32,
    /// The level's file.
    pub path: PathBuf,
    /// The checksum of that file when the editor last saw it.
    pub on_disk: Option<u64>,
    /// The draft, as a level file.
    pub text: String,
}

impl Recovery {
    /// In the current format.
    pub fn new(path: PathBuf, on_disk: Option<u64>, text: String) -> Self {
        Self { format: FORMAT, path, on_disk, text }
    }
}

/// Where one editor keeps its unsaved work.
///
/// It changes only a file that it wrote or opened, and only while that is as it left it. So another
/// running copy's work, a newer release's and a damaged file are all left alone.
#[derive(Clone, Debug)]
pub struct RecoveryFile {
    folder: Option<PathBuf>,
    /// With its checksum.
    file: Option<(PathBuf, u64)>,
}

impl RecoveryFile {
    /// For an editor that has kept nothing yet.
    pub fn empty(library: &Library) -> Self {
        Self { folder: library.data.as_ref().map(|data| data.join("unsaved")), file: None }
    }

    /// All unsaved work, the latest first.
    pub fn all(library: &Library) -> Vec<(Self, Recovery)> {
        let empty = Self::empty(library);
        let mut files: Vec<_> = empty.folder.iter().flat_map(fs::read_dir).flatten().flatten().collect();
        files.retain(|file| !file.file_name().as_encoded_bytes().starts_with(b"."));
        files.sort_by_cached_key(|file| Reverse(file.metadata().and_then(|file| file.modified()).ok()));
        let open = |file: PathBuf| {
            let bytes = fs::read(&file).ok()?;
            let recovery =
                serde_json::from_slice::<Recovery>(&bytes).ok().filter(|it| it.format <= FORMAT)?;
            Some((Self { file: Some((file, xxh3_64(&bytes))), ..empty.clone() }, recovery))
        };
        files.iter().filter_map(|file| open(file.path())).collect()
    }

    /// Writes `recovery`, in place of what this editor kept before.
    pub fn keep(&mut self, recovery: &Recovery) -> Result<(), Problem> {
        let Some(folder) = &self.folder else { return Ok(()) };
        let bytes = serde_json::to_vec(recovery)
            .map_err(|error| Problem::new(&recovery.path.display().to_string(), error))?;
        let unused = || {
            let level = xxh3_64(recovery.path.as_os_str().as_encoded_bytes());
            let mut names =
                (0..).map(|number| folder.join(format!("{level:016x}-{}-{number}.json", std::process::id())));
            names.find(|name| !name.exists()).unwrap_or_default()
        };
        let file = self.own_file().map_or_else(unused, Path::to_path_buf);
        content::write_file(&file, &bytes)?;
        self.file = Some((file, xxh3_64(&bytes)));
        Ok(())
    }

    /// Removes the file, if it is still this editor's.
    pub fn clear(&self) {
        if let Some(file) = self.own_file() {
            fs::remove_file(file).ok();
        }
    }

    fn own_file(&self) -> Option<&Path> {
        let (file, checksum) = self.file.as_ref()?;
        fs::read(file).is_ok_and(|bytes| xxh3_64(&bytes) == *checksum).then_some(file)
    }
}

/// The levels that have unsaved work, the latest first.
pub fn levels_with_unsaved_work(library: &Library) -> Vec<PathBuf> {
    RecoveryFile::all(library).into_iter().map(|(_, recovery)| recovery.path).collect()
}
