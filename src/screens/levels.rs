//! The library's levels, as the player's progress orders them.

use crate::{
    content::{Entry, Library},
    format::Vocabulary,
    rules::{self, GameModes, Kinds},
    storage::{Progress, Store},
    tuning::Tuning,
};
use bevy::{ecs::system::SystemParam, prelude::*};

#[derive(SystemParam)]
pub struct Levels<'w> {
    pub library: Res<'w, Library>,
    pub progress: Res<'w, Store<Progress>>,
    pub modes: Res<'w, GameModes>,
    kinds: Res<'w, Kinds>,
    pub upgrades: Res<'w, rules::Upgrades>,
    pub tuning: Res<'w, Tuning>,
}

impl Levels<'_> {
    /// The names that a level may use in this game.
    pub fn vocabulary(&self) -> Vocabulary {
        rules::vocabulary_of(&self.kinds, &self.modes, &self.upgrades, &self.tuning)
    }

    /// Every level but the player's own, of which there may be thousands.
    pub fn built_in(&self) -> Vec<Entry> {
        Library { data: None, ..self.library.clone() }.entries()
    }

    pub fn campaign(&self) -> Vec<Entry> {
        self.built_in().into_iter().filter(|entry| entry.slot().is_some()).collect()
    }

    /// The first campaign level not yet won, or the last.
    pub fn next_unwon(&self) -> Option<Entry> {
        let campaign = self.campaign();
        campaign.iter().find(|entry| !self.progress.medals(&entry.id).won).or(campaign.last()).cloned()
    }
}
