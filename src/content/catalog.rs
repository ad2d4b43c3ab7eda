//! Finds the upgrades and bosses that tours are made from.

use super::{Library, Slot, read_source};
use crate::{assets, format::Problem, rules, tour::Catalog};
use bevy::prelude::*;
use std::path::PathBuf;

/// The name of the file of upgrades, in `assets` and in the player's folder.
pub const UPGRADES_FILE: &str = "upgrades.toml";

impl Library {
    /// The files of upgrades that are read over the built-in one, if they exist.
    pub fn upgrade_files(&self) -> impl Iterator<Item = PathBuf> {
        [&self.assets, &self.data].into_iter().flatten().map(|folder| folder.join(UPGRADES_FILE))
    }

    /// The catalog of the game in `world`, and what is wrong with any file of upgrades that had to be left out.
    pub fn catalog(&self, world: &World) -> Result<(Catalog, Option<Problem>), Problem> {
        let (vocabulary, entries) =
            (rules::vocabulary(world), Library { data: None, ..self.clone() }.entries());
        let bosses = entries.iter().filter(|entry| entry.slot().is_some_and(Slot::is_boss));
        let bosses = bosses.filter_map(|entry| entry.read(&vocabulary).ok()).collect();
        let mut catalog = Catalog::new(world, &assets::read(UPGRADES_FILE)?, bosses)?;
        let mut problem = None;
        for path in self.upgrade_files().filter(|path| path.exists()) {
            problem =
                problem.or(read_source(&path).and_then(|source| catalog.add_file(world, &source)).err());
        }
        Ok((catalog, problem))
    }
}
