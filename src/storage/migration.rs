//! Ties the records of progress format 1, which knew a level only by its id, to what was played.

use super::{LevelKey, Progress, Saving, best_replay, read_replay};
use crate::{
    assets,
    content::{Entry, Library},
    format::{Level, Mode, Source},
    rules::{self, GameModes, Kinds},
    tuning::Tuning,
};
use bevy::prelude::*;
use std::path::Path;

/// A record whose level cannot be found stays as it is, and is looked for again at the next start.
pub(super) fn adopt_records(
    mut progress: Saving<Progress>,
    library: Res<Library>,
    kinds: Res<Kinds>,
    modes: Res<GameModes>,
    upgrades: Res<rules::Upgrades>,
    tuning: Res<Tuning>,
) {
    let ids: Vec<_> = progress.store.unadopted().map(String::from).collect();
    if ids.is_empty() {
        return;
    }
    let (library, vocabulary) = (&*library, rules::vocabulary_of(&kinds, &modes, &upgrades, &tuning));
    let entries = library.entries();
    let released: toml::Table = assets::read("progress-1-levels.toml")
        .ok()
        .and_then(|file| file.text.parse().ok())
        .unwrap_or_default();
    let key_of = |id: String| {
        if let Some(fingerprint) = released.get(&id).and_then(toml::Value::as_str) {
            return Some(LevelKey { fingerprint: fingerprint.into(), id, built_in: true });
        }
        let listed = entries.iter().find(|entry| entry.id == id).cloned();
        if let Some(entry) = listed.or_else(|| Path::new(&id).is_file().then(|| Entry::at(id.as_ref()))) {
            return Some(LevelKey { id, ..LevelKey::of(&entry, &entry.read(&vocabulary).ok()?) });
        }
        // The file was renamed or moved, but its best run holds a copy. A puzzle's has the player's lines too.
        let replay = [false, true]
            .into_iter()
            .find_map(|tweaked| read_replay(&best_replay(library, &id, tweaked)?).ok())?;
        let (level, _) = Level::read(&Source::new("", replay.level), &vocabulary).ok()?;
        let is_arcade = level.mode == Mode::Arcade;
        is_arcade.then(|| LevelKey { id, fingerprint: level.fingerprint(), built_in: false })
    };
    let keys: Vec<_> = ids.into_iter().filter_map(key_of).collect();
    if !keys.is_empty() {
        progress.update(|progress| keys.iter().for_each(|key| progress.adopt(key)));
    }
}
