//! One versioned file that survives crashes, damage, other copies of the game and newer releases.
//!
//! It is JSON, in which a cut-off file is never valid. Each save is also written to a `.bak` beside it.

use super::Notice;
use crate::content::{read_bytes, write_atomically};
use bevy::prelude::*;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

/// Data with a file of its own in the player's folder.
pub trait Saved: Serialize + DeserializeOwned + Default + Send + Sync + 'static {
    /// The file's name, without `.json`.
    const NAME: &str;
    /// The version that this release writes.
    const FORMAT: u64;

    /// Takes in what another running copy has saved meanwhile.
    fn merge(&mut self, _on_disk: Self) {}

    /// Brings values that were typed into the file back into range.
    fn tidy(&mut self) {}
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    format: u64,
    #[serde(flatten)]
    data: T,
}

/// The data, and the file that it is saved in.
#[derive(Resource, Deref)]
pub struct Store<T: Saved> {
    #[deref]
    data: T,
    path: Option<PathBuf>,
    /// What the file held when it was last read or written, as JSON.
    seen: Vec<u8>,
}

enum Found<T> {
    Good(T),
    Missing,
    Damaged,
    /// It may hold something of value that this release cannot see, so it is never written over.
    Untouchable(String),
}

impl<T: Saved> Store<T> {
    /// Reads the file in `folder`, with a notice if all was not well. With no folder nothing is saved.
    pub fn open(folder: Option<&Path>) -> (Self, Option<Notice>) {
        let path = folder.map(|folder| folder.join(T::NAME).with_extension("json"));
        let (data, notice) = match &path {
            None => (None, Some(format!("There is no folder for saves, so {} will not be kept.", T::NAME))),
            Some(path) => match read(path) {
                Found::Good(data) => (Some(data), None),
                Found::Missing => (None, None),
                Found::Untouchable(why) => (
                    read_backup(path),
                    Some(format!("{why}. It is left as it is, and changes will not be saved.")),
                ),
                Found::Damaged => {
                    let backup = read_backup(path);
                    let used = if backup.is_some() {
                        "The last good copy is in use"
                    } else {
                        "There was no good copy to go back to"
                    };
                    let aside = set_aside(path);
                    let kept = aside.as_ref().map_or_else(
                        |error| format!("could not be set aside: {error}"),
                        |aside| format!("is kept as {}", aside.display()),
                    );
                    // Restored at once, or each start would set the same file aside.
                    let mended = backup.as_ref().map_or_else(|| json_of(&T::default()), json_of);
                    if aside.is_ok() {
                        write_atomically(path, &mended).ok();
                    }
                    (
                        backup,
                        Some(format!("Your {} file was damaged. {used}; the damaged one {kept}.", T::NAME)),
                    )
                }
            },
        };
        let data = data.unwrap_or_default();
        (Self { seen: json_of(&data), data, path }, notice.map(Notice))
    }

    /// If its file does not exist yet, it starts from the one in `folder`, which is only read.
    pub fn or_copy_of(mut self, folder: Option<&Path>) -> Self {
        if let Some(folder) = folder.filter(|_| self.path.as_ref().is_some_and(|path| !path.exists()))
            && let Found::Good(data) = read(&folder.join(T::NAME).with_extension("json"))
        {
            self.data = data;
        }
        self
    }

    /// Applies `change` and saves, with a notice if saving failed.
    pub fn update<R>(&mut self, change: impl FnOnce(&mut T) -> R) -> (R, Option<Notice>) {
        let turn = self.path.clone().map(|path| self.catch_up(&path).map(|lock| (path, lock)));
        let result = change(&mut self.data);
        let failure = turn.and_then(|turn| turn.and_then(|(path, _lock)| self.save(&path)).err());
        (result, failure.map(|error| Notice(format!("Your {} could not be saved: {error}", T::NAME))))
    }

    /// Takes in any change to the file. Other copies of the game wait until the returned lock is dropped.
    fn catch_up(&mut self, path: &Path) -> io::Result<File> {
        path.parent().map(fs::create_dir_all).transpose()?;
        let lock = File::create(path.with_extension("lock"))?;
        lock.lock()?;
        match read::<T>(path) {
            Found::Good(on_disk) => {
                let json = json_of(&on_disk);
                if std::mem::replace(&mut self.seen, json) != self.seen {
                    self.data.merge(on_disk);
                }
            }
            Found::Missing => {}
            Found::Damaged => drop(set_aside(path)?),
            Found::Untouchable(why) => return Err(io::Error::other(why)),
        }
        Ok(lock)
    }

    fn save(&mut self, path: &Path) -> io::Result<()> {
        let json = json_of(&self.data);
        write_atomically(path, &json)?;
        self.seen = json;
        write_atomically(&backup_of(path), &self.seen)
    }
}

fn json_of<T: Saved>(data: &T) -> Vec<u8> {
    serde_json::to_vec_pretty(&Versioned { format: T::FORMAT, data }).expect("what is saved is JSON")
}

fn read<T: Saved>(path: &Path) -> Found<T> {
    if !path.exists() {
        return Found::Missing;
    }
    let bytes = match read_bytes(path) {
        Ok(bytes) => bytes,
        Err(problem) => return Found::Untouchable(format!("{}: {}", problem.file, problem.cause)),
    };
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    let Ok(json) = serde_json::from_str::<serde_json::Value>(&text) else { return Found::Damaged };
    if json["format"].as_f64().is_some_and(|format| format > T::FORMAT as f64) {
        return Found::Untouchable(format!("{} is from a newer Bankshot", path.display()));
    }
    serde_json::from_value(json).map_or(Found::Damaged, |Versioned::<T> { mut data, .. }| {
        data.tidy();
        Found::Good(data)
    })
}

fn backup_of(path: &Path) -> PathBuf {
    path.with_extension("json.bak")
}

fn read_backup<T: Saved>(path: &Path) -> Option<T> {
    if let Found::Good(data) = read(&backup_of(path)) { Some(data) } else { None }
}

fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let mut names = (1..u32::MAX).map(|number| path.with_extension(format!("damaged-{number}.json")));
    let aside = names.find(|name| !name.exists()).ok_or(io::ErrorKind::AlreadyExists)?;
    // A copy, so that there is never a moment with a backup and no file.
    write_atomically(&aside, &fs::read(path)?).map(|()| aside)
}
