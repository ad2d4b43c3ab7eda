//! Upgrades that have rules of their own, one file for each family. Each uses only what an extension can.
//!
//! Those that only change constants or bring plain pieces are in `assets/upgrades.toml`.

mod bank;
mod blast;
mod drop;
mod nerve;
mod slide;
mod swarm;
mod table;

use super::{Moment, Perk, Trigger};
use crate::format::{Level, UpgradeEntry, UpgradeFamily};
use bevy::prelude::*;
use schemars::JsonSchema;
use serde::Deserialize;
use std::sync::Arc;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Upgrades>().add_plugins((bank::plugin, drop::plugin, slide::plugin, blast::plugin));
    app.add_plugins((swarm::plugin, nerve::plugin, table::plugin));
}

type Rule = Arc<dyn Fn(&World, &Moment) -> Option<Perk> + Send + Sync>;

/// Something that a player drafts in Tour.
#[derive(Clone, Deref)]
pub struct Upgrade {
    /// What files and the command line call it.
    pub id: String,
    /// Its name, its family, and whatever of it is plain data.
    #[deref]
    pub entry: UpgradeEntry,
    rules: Vec<(Trigger, Rule)>,
}

impl Upgrade {
    /// In `about`, `{section.key}` stands for that tuning key's value, and `{section.key%}` for it as a percentage.
    pub fn new(family: UpgradeFamily, name: &str, about: &str) -> Self {
        let id = name.to_lowercase().split_whitespace().collect::<Vec<_>>().join("_");
        Self::of_data(id, UpgradeEntry { name: name.into(), about: about.into(), family, ..default() })
    }

    /// One with no rules.
    pub fn of_data(id: String, entry: UpgradeEntry) -> Self {
        Self { id, entry, rules: Vec::new() }
    }

    /// At each `trigger`, it does whatever `rule` returns. The resource `T` is usually a section of the tuning.
    pub fn on<T: Resource>(mut self, trigger: Trigger, rule: fn(&T, &Moment) -> Option<Perk>) -> Self {
        self.rules.push((trigger, Arc::new(move |world, moment| rule(world.get_resource()?, moment))));
        self
    }

    /// Sets how often it can be taken, which is otherwise three times.
    pub fn most(mut self, copies: u32) -> Self {
        self.entry.most = Some(copies);
        self
    }

    /// It is offered only once a tour has unlocked it.
    pub fn locked(mut self) -> Self {
        self.entry.locked = true;
        self
    }

    /// Each copy brings these lines and zones for the player to place: the text of a level, drawn around [0, 0].
    ///
    /// # Panics
    ///
    /// If `text` is not that.
    pub fn brings(mut self, text: &str) -> Self {
        let Level { lines, zones, .. } =
            toml::from_str(text).unwrap_or_else(|error| panic!("{}: {error}", self.id));
        (self.entry.lines, self.entry.zones) = (lines, zones);
        self
    }

    /// Whether it has any rule.
    pub fn has_rules(&self) -> bool {
        !self.rules.is_empty()
    }

    /// Whether it brings pieces.
    pub fn is_placed(&self) -> bool {
        self.pieces().next().is_some()
    }

    pub(super) fn answer(
        &self,
        trigger: Trigger,
        world: &World,
        moment: &Moment,
    ) -> impl Iterator<Item = Perk> {
        self.rules
            .iter()
            .filter(move |(when, _)| *when == trigger)
            .filter_map(move |(_, rule)| rule(world, moment))
    }
}

/// Every registered upgrade, in the order of registration, which is the order in which their rules apply.
#[derive(Resource, Default, Deref)]
pub struct Upgrades(Vec<Upgrade>);

impl Upgrades {
    /// The name of the group that holds the pieces of the table's `index`th upgrade, `id`.
    pub fn group_of(id: &str, index: usize) -> String {
        format!("table {index} {id}")
    }

    /// The upgrade whose pieces are in `group`, if any's are.
    pub fn owner_of(group: &str) -> Option<&str> {
        Some(group.strip_prefix("table ")?.split_once(' ')?.1)
    }
}

/// Registers upgrades. One with an id already in use replaces the earlier one.
pub trait UpgradeAppExt {
    /// Adds `upgrade` to those that Tour offers.
    fn add_upgrade(&mut self, upgrade: Upgrade) -> &mut Self;
}

impl UpgradeAppExt for App {
    fn add_upgrade(&mut self, upgrade: Upgrade) -> &mut Self {
        let mut upgrades = self.world_mut().get_resource_or_init::<Upgrades>();
        upgrades.0.retain(|other| other.id != upgrade.id);
        upgrades.0.push(upgrade);
        self
    }
}

/// A number in an upgrade's tuning.
#[derive(Clone, Copy, Debug, Deref, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Amount(#[schemars(range(min = 0, max = 1000))] pub f32);

impl Moment<'_> {
    /// `amount` for each copy held.
    pub fn each(&self, amount: Amount) -> f32 {
        amount.0 * self.copies
    }

    /// `factor` for one copy, and as much again above 1 for each further one.
    pub fn factor(&self, factor: Amount) -> f32 {
        1.0 + (factor.0 - 1.0) * self.copies
    }
}

impl Amount {
    /// Whether `count` is at least this.
    pub fn is_reached(self, count: u32) -> bool {
        count as f32 >= self.0
    }

    /// Whether `count` is a multiple of this.
    pub fn divides(self, count: u32) -> bool {
        count.is_multiple_of((self.0.round() as u32).max(1))
    }
}
