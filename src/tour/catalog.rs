//! All that tours are made from: upgrades, bosses and constants.

use super::{RankTuning, TourTuning};
use crate::{
    format::{KindSchemas, Level, Problem, Source, TuningSchema, read_upgrades},
    rules::{self, Upgrade, Upgrades},
    tuning::{Layer, Tuning},
};
use bevy::prelude::*;
use std::sync::Arc;

/// The game's upgrades, bosses and constants, as they were when it was made.
#[derive(Clone)]
pub struct Catalog {
    upgrades: Vec<Upgrade>,
    /// The ids of those that every player of this game has.
    shared: Vec<String>,
    pub(super) bosses: Vec<Level>,
    pub(super) tuning: TourTuning,
    pub(super) ranks: RankTuning,
    pub(super) kinds: Arc<KindSchemas>,
    pub(super) schema: TuningSchema,
    /// Every tuning key, with no level's.
    pub(super) constants: toml::Table,
}

impl Catalog {
    /// The upgrades registered in `world` and those of the game's own `upgrades.toml`, with these `bosses`.
    pub fn new(world: &World, built_in: &Source, bosses: Vec<Level>) -> Result<Self, Problem> {
        let (vocabulary, tuning) = (rules::vocabulary(world), world.resource::<Tuning>());
        let mut catalog = Self {
            upgrades: world.resource::<Upgrades>().to_vec(),
            shared: Vec::new(),
            bosses,
            tuning: world.resource::<TourTuning>().clone(),
            ranks: world.resource::<RankTuning>().clone(),
            constants: tuning.merged(|layer| !matches!(layer, Layer::Level | Layer::Replay)),
            kinds: vocabulary.kinds,
            schema: vocabulary.tuning,
        };
        catalog.add_file(world, built_in)?;
        catalog.shared = catalog.ids();
        Ok(catalog)
    }

    /// Adds the upgrades in `source`. One with an id already in use replaces the earlier one.
    pub fn add_file(&mut self, world: &World, source: &Source) -> Result<(), Problem> {
        for (id, entry) in read_upgrades(source, &rules::vocabulary(world))? {
            self.upgrades.retain(|other| other.id != id);
            self.upgrades.push(Upgrade::of_data(id, entry));
        }
        self.upgrades.sort_by_key(|upgrade| upgrade.family);
        Ok(())
    }

    /// Every upgrade, by family.
    pub fn upgrades(&self) -> &[Upgrade] {
        &self.upgrades
    }

    /// Their ids.
    pub fn ids(&self) -> Vec<String> {
        self.upgrades.iter().map(|upgrade| upgrade.id.clone()).collect()
    }

    pub(super) fn shared_ids(&self) -> Vec<String> {
        self.shared.clone()
    }

    /// One upgrade.
    pub fn get(&self, id: &str) -> Option<&Upgrade> {
        self.upgrades.iter().find(|upgrade| upgrade.id == id)
    }

    /// What `upgrade` does, with the numbers in force.
    pub fn about(&self, upgrade: &Upgrade) -> String {
        let mut parts = upgrade.about.split('{');
        let mut text = String::from(parts.next().unwrap_or_default());
        for part in parts {
            let filled = part.split_once('}').and_then(|(name, rest)| {
                let (scale, unit) = if name.ends_with('%') { (100.0, "%") } else { (1.0, "") };
                let (section, key) = name.trim_end_matches('%').split_once('.')?;
                Some(format!(
                    "{}{unit}{rest}",
                    (self.constant(section, key)? * scale * 100.0).round() / 100.0
                ))
            });
            text += &filled.unwrap_or(format!("{{{part}"));
        }
        text
    }

    /// Shots that skipping a draft adds to every later stage.
    pub fn skip_shots(&self) -> u32 {
        self.tuning.skip_shots
    }

    /// Shots left over that earn a reroll.
    pub fn shots_for_reroll(&self) -> u32 {
        self.tuning.spare_shots
    }

    pub(super) fn constant(&self, section: &str, key: &str) -> Option<f64> {
        number(self.constants.get(section)?.get(key)?)
    }
}

pub(super) fn number(value: &toml::Value) -> Option<f64> {
    value.as_float().or(value.as_integer().map(|whole| whole as f64))
}
