//! The file behind a draft: saving it, noticing outside changes, and keeping unsaved work safe.

use crate::{
    content::{self, Entry, Library, Subject},
    drawing::Draft,
    format::{Level, Problem, Source, Vocabulary},
    storage::{Recovery, RecoveryFile},
};
use std::path::{Path, PathBuf};
use xxhash_rust::xxh3::xxh3_64;

/// Why a level was not saved.
#[derive(Debug, PartialEq)]
pub enum SaveError {
    /// The file is not as it was when it was opened or last saved.
    ChangedOutside,
    /// Anything else.
    Failed(Problem),
}

/// Where a draft is saved.
#[derive(Clone, Debug)]
pub struct Document {
    /// The level's file.
    pub path: PathBuf,
    /// The draft was restored from unsaved work.
    pub recovered: bool,
    /// The file that now holds unsaved work on this level which could not be restored.
    pub rescued_file: Option<PathBuf>,
    /// The draft differed from what was opened or saved, when it was last [kept safe](Self::keep_safe).
    pub unsaved: bool,
    /// The checksum of the file as it was last seen, or `None` if there was no file.
    on_disk: Option<u64>,
    saved_text: Option<String>,
    recovery_file: RecoveryFile,
    /// The draft's revision when it was last kept safe or saved.
    pub(super) revision: u64,
    /// The built-in level that this is a copy of.
    original: Option<Entry>,
    vocabulary: Vocabulary,
}

fn checksum(path: &Path) -> Option<u64> {
    content::read_bytes(path).ok().map(|bytes| xxh3_64(&bytes))
}

fn draft_of(recovery: &Recovery, vocabulary: &Vocabulary) -> Result<Draft, Problem> {
    Draft::open(Source::new(recovery.path.display().to_string(), &*recovery.text), vocabulary)
}

impl Document {
    /// Opens `subject`, with any unsaved work on it restored. Work that cannot be opened here
    /// becomes a file among the player's levels.
    pub fn open(
        subject: &Subject,
        library: &Library,
        vocabulary: &Vocabulary,
    ) -> Result<(Self, Draft), Problem> {
        Self::open_apart_from(&[], subject, library, vocabulary)
    }

    /// The same, with a new level given none of the `taken` paths.
    pub(crate) fn open_apart_from(
        taken: &[PathBuf],
        subject: &Subject,
        library: &Library,
        vocabulary: &Vocabulary,
    ) -> Result<(Self, Draft), Problem> {
        let unsaved = RecoveryFile::all(library);
        let work_on = |path: &Path| unsaved.iter().find(|(_, recovery)| recovery.path == path);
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
            paths
                .find(|path| !path.exists() && work_on(path).is_none() && !taken.contains(path))
                .unwrap_or_default()
        };
        let path = match subject {
            Subject::File(path) => std::path::absolute(path).unwrap_or(path.clone()),
            Subject::Latest => unsaved
                .iter()
                .find(|(_, recovery)| draft_of(recovery, vocabulary).is_ok())
                .map_or_else(|| unused("my-level"), |(_, recovery)| recovery.path.clone()),
            Subject::New => unused("my-level"),
            Subject::CopyOf(entry) => unused(&format!("my-{}", content::slug(&entry.id))),
        };
        let original = if let Subject::CopyOf(entry) = subject { Some(entry.clone()) } else { None };
        let mut document = Self {
            on_disk: checksum(&path),
            path,
            recovered: false,
            rescued_file: None,
            unsaved: false,
            saved_text: None,
            recovery_file: RecoveryFile::empty(library),
            revision: 0,
            original,
            vocabulary: vocabulary.clone(),
        };
        if let Some((recovery_file, recovery)) = work_on(&document.path) {
            if let Ok(draft) = draft_of(recovery, vocabulary) {
                let (recovery_file, on_disk) = (recovery_file.clone(), recovery.on_disk);
                return Ok((
                    Self { recovered: true, unsaved: true, on_disk, recovery_file, ..document },
                    draft,
                ));
            }
            // It may need an extension. As a file of its own it is neither lost nor in the way.
            let name = content::slug(&document.path.file_stem().unwrap_or_default().to_string_lossy());
            let file = document.rescued_file.insert(unused(&format!("{name}-unsaved")));
            content::write_file(file, recovery.text.as_bytes())?;
            recovery_file.clear();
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
        self.revision = draft.revision();
        (self.saved_text, self.on_disk, self.unsaved) = (Some(draft.to_toml()?), checksum(&self.path), false);
        Ok(draft)
    }

    /// Copies the draft to where [`open`](Self::open) will find it after a crash. With nothing unsaved, removes that copy.
    pub fn keep_safe(&mut self, draft: &Draft) -> Result<(), Problem> {
        self.revision = draft.revision();
        self.keep_text_safe(draft.to_toml()?)
    }

    pub(super) fn keep_text_safe(&mut self, text: String) -> Result<(), Problem> {
        self.unsaved = self.saved_text.as_ref() != Some(&text);
        if self.unsaved {
            return self.recovery_file.keep(&Recovery::new(self.path.clone(), self.on_disk, text));
        }
        self.discard_unsaved();
        Ok(())
    }

    /// Forgets the copy of unsaved work.
    pub fn discard_unsaved(&self) {
        self.recovery_file.clear();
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
        Source::decode(path.display().to_string(), text.as_bytes())
            .and_then(|source| Level::read(&source, &self.vocabulary.for_drafts()))
            .map_err(SaveError::Failed)?;
        content::write_file(path, text.as_bytes()).map_err(SaveError::Failed)?;
        self.discard_unsaved();
        self.revision = draft.revision();
        (self.path, self.on_disk, self.saved_text, self.unsaved) =
            (path.into(), Some(xxh3_64(text.as_bytes())), Some(text), false);
        Ok(())
    }
}
