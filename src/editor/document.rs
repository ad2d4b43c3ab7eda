//! The file behind a draft: saving it, noticing outside changes, and keeping unsaved work safe.

use super::Draft;
use crate::{
    content::{self, Entry, Library},
    format::{Level, Problem, Source, Vocabulary},
};
use serde::{Deserialize, Serialize};
use std::{
    fs,
    path::{Path, PathBuf},
};
use xxhash_rust::xxh3::xxh3_64;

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
            content::Origin::File(path) if entry.user_folder().is_some() => Self::File(path.clone()),
            _ => Self::CopyOf(entry),
        }
    }
}

/// Why a level was not saved.
#[derive(Debug, PartialEq)]
pub enum SaveError {
    /// The file is not as it was when it was opened or last saved.
    ChangedOutside,
    /// Anything else.
    Failed(Problem),
}

/// Unsaved work, in a file of its own in the player's folder.
#[derive(Serialize, Deserialize)]
struct Recovery {
    format: u32,
    path: PathBuf,
    on_disk: Option<u64>,
    text: String,
}

/// Where a draft is saved.
#[derive(Clone, Debug)]
pub struct Document {
    /// The level's file.
    pub path: PathBuf,
    /// The draft was restored from unsaved work.
    pub recovered: bool,
    /// The draft differed from what was opened or saved, when it was last [kept safe](Self::keep_safe).
    pub unsaved: bool,
    /// The checksum of the file as it was last seen, or `None` if there was no file.
    on_disk: Option<u64>,
    saved_text: Option<String>,
    recoveries: Option<PathBuf>,
    /// The built-in level that this is a copy of.
    original: Option<Entry>,
    vocabulary: Vocabulary,
}

fn checksum(path: &Path) -> Option<u64> {
    content::read_bytes(path).ok().map(|bytes| xxh3_64(&bytes))
}

fn recovery_folder(library: &Library) -> Option<PathBuf> {
    library.data.as_ref().map(|data| data.join("unsaved"))
}

fn recovery_file(folder: Option<&Path>, level: &Path) -> Option<PathBuf> {
    Some(folder?.join(format!("{:016x}.json", xxh3_64(level.as_os_str().as_encoded_bytes()))))
}

impl Recovery {
    fn draft(&self, vocabulary: &Vocabulary) -> Result<Draft, Problem> {
        Draft::open(Source::new(self.path.display().to_string(), &*self.text), vocabulary)
    }
}

fn read_recovery(file: &Path) -> Option<Recovery> {
    serde_json::from_slice(&fs::read(file).ok()?).ok()
}

impl Document {
    /// The levels that have unsaved work, the latest first.
    pub fn with_unsaved_work(library: &Library) -> Vec<PathBuf> {
        let mut files: Vec<_> = recovery_folder(library)
            .and_then(|folder| fs::read_dir(folder).ok())
            .into_iter()
            .flatten()
            .flatten()
            .collect();
        files.sort_by_key(|file| std::cmp::Reverse(file.metadata().and_then(|file| file.modified()).ok()));
        files.iter().filter_map(|file| Some(read_recovery(&file.path())?.path)).collect()
    }

    /// Opens `subject`, with any unsaved work on it restored. Work that cannot be opened here
    /// becomes a file among the player's levels.
    pub fn open(
        subject: &Subject,
        library: &Library,
        vocabulary: &Vocabulary,
    ) -> Result<(Self, Draft), Problem> {
        let unsaved = Self::with_unsaved_work(library);
        let usable = |path: &&PathBuf| {
            recovery_file(recovery_folder(library).as_deref(), path)
                .and_then(|file| read_recovery(&file))
                .is_some_and(|recovery| recovery.draft(vocabulary).is_ok())
        };
        let unused = |stem: &str| {
            let folder =
                library.user_levels().and_then(|folder| std::path::absolute(folder).ok()).unwrap_or_default();
            let mut paths = (1..).map(|number| {
                folder.join(if number == 1 {
                    format!("{stem}.toml")
                } else {
                    format!("{stem}-{number}.toml")
                })
            });
            paths.find(|path| !path.exists() && !unsaved.contains(path)).unwrap_or_default()
        };
        let path = match subject {
            Subject::File(path) => std::path::absolute(path).unwrap_or(path.clone()),
            Subject::Latest => unsaved.iter().find(usable).cloned().unwrap_or_else(|| unused("my-level")),
            Subject::New => unused("my-level"),
            Subject::CopyOf(entry) => unused(&format!("my-{}", content::slug(&entry.id))),
        };
        let original = if let Subject::CopyOf(entry) = subject { Some(entry.clone()) } else { None };
        let (name, on_disk) = (path.display().to_string(), checksum(&path));
        let mut document = Self {
            path,
            recovered: false,
            unsaved: false,
            on_disk,
            saved_text: None,
            recoveries: recovery_folder(library),
            original,
            vocabulary: vocabulary.clone(),
        };

        if let Some((file, recovery)) =
            document.recovery_file().and_then(|file| Some((file.clone(), read_recovery(&file)?)))
        {
            match recovery.draft(vocabulary) {
                Ok(draft) => {
                    return Ok((
                        Self { recovered: true, unsaved: true, on_disk: recovery.on_disk, ..document },
                        draft,
                    ));
                }
                // It may need an extension. As a file of its own it is neither lost nor in the way.
                Err(_) => {
                    content::write_file(
                        &unused(&format!(
                            "{}-unsaved",
                            content::slug(
                                &name.rsplit(['/', '\\']).next().unwrap_or_default().replace(".toml", "")
                            )
                        )),
                        recovery.text.as_bytes(),
                    )?;
                    fs::remove_file(file).ok();
                }
            }
        }
        let draft = document.read()?;
        Ok((document, draft))
    }

    /// The level as it was last saved or, if it never was, as it began.
    pub fn read(&mut self) -> Result<Draft, Problem> {
        let source = match &self.original {
            _ if self.path.exists() => content::read_source(&self.path)?,
            Some(entry) => entry.source()?,
            None => Source::new(
                self.path.display().to_string(),
                Level { name: "My level".into(), ..Level::default() }.to_toml(""),
            ),
        };
        let draft = Draft::open(source, &self.vocabulary)?;
        (self.saved_text, self.on_disk, self.unsaved) = (Some(draft.to_toml()?), checksum(&self.path), false);
        Ok(draft)
    }

    fn recovery_file(&self) -> Option<PathBuf> {
        recovery_file(self.recoveries.as_deref(), &self.path)
    }

    /// Copies the draft to where [`open`](Self::open) will find it after a crash. With nothing unsaved, removes that copy.
    pub fn keep_safe(&mut self, draft: &Draft) -> Result<(), Problem> {
        let text = draft.to_toml()?;
        self.unsaved = self.saved_text.as_ref() != Some(&text);
        match self.recovery_file() {
            Some(file) if self.unsaved => {
                let recovery = Recovery { format: 1, path: self.path.clone(), on_disk: self.on_disk, text };
                content::write_file(
                    &file,
                    &serde_json::to_vec(&recovery)
                        .map_err(|error| Problem::new(&self.path.display().to_string(), error))?,
                )?;
            }
            _ => self.discard_unsaved(),
        }
        Ok(())
    }

    /// Forgets the copy of unsaved work.
    pub fn discard_unsaved(&self) {
        self.recovery_file().into_iter().for_each(|file| _ = fs::remove_file(file));
    }

    /// Saves to `path`, which becomes the document's. Unless told to `overwrite`, it refuses to
    /// replace anything that it has not seen.
    pub fn save(&mut self, draft: &Draft, path: &Path, overwrite: bool) -> Result<(), SaveError> {
        let expected = self.on_disk.filter(|_| path == self.path);
        if !overwrite && path.exists() && (expected.is_none() || checksum(path) != expected) {
            return Err(SaveError::ChangedOutside);
        }
        let text = draft.to_toml().map_err(SaveError::Failed)?;
        // A file that would not open again never replaces one that does.
        Level::read(&Source::new(path.display().to_string(), &*text), &self.vocabulary)
            .map_err(SaveError::Failed)?;
        content::write_file(path, text.as_bytes()).map_err(SaveError::Failed)?;
        self.discard_unsaved();
        (self.path, self.on_disk, self.saved_text, self.unsaved) =
            (path.into(), Some(xxh3_64(text.as_bytes())), Some(text), false);
        Ok(())
    }
}
