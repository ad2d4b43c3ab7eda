//! The tour in progress, those that are over, and what they have unlocked.

use super::Saved;
use crate::{
    rules::{Outcome, Upgrade},
    tour::{Catalog, PADDLES, RANKS, STAGES, Setup, StageResult, Tour},
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// Upgrades that each tour unlocks. Every other tour unlocks a paddle too.
const UNLOCKED_AT_ONCE: usize = 4;

/// All that is kept of the player's tours.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tours {
    /// The one in progress.
    pub current: Option<TourRecord>,
    /// Those that were won, lost or given up, oldest first.
    pub history: Vec<TourRecord>,
    /// The ids of upgrades and the names of paddles.
    pub unlocked: BTreeSet<String>,
    /// The ids of the upgrades that have ever been held.
    pub taken: BTreeSet<String>,
    /// The highest rank that is open.
    pub rank: u32,
}

/// One of the player's tours.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TourRecord {
    /// When it began, which also names its replay.
    pub started: String,
    /// The player's date then.
    pub date: String,
    /// How it stands.
    pub tour: Tour,
    /// What it has unlocked.
    pub unlocked: Vec<String>,
    /// The tuning was not the game's own at some point.
    pub tweaked: bool,
}

impl Tours {
    /// Whether `upgrade` may be offered.
    pub fn has(&self, upgrade: &Upgrade) -> bool {
        !upgrade.locked || self.unlocked.contains(&upgrade.id)
    }

    /// The indices of the paddles that may be chosen.
    pub fn paddles(&self) -> Vec<usize> {
        (0..PADDLES.len())
            .filter(|&index| index == 0 || self.unlocked.contains(PADDLES[index].name))
            .collect()
    }

    /// What the next tour will unlock. The families take turns.
    pub fn next_unlocks(&self, catalog: &Catalog) -> Vec<String> {
        let is_won = |upgrade: &&Upgrade| upgrade.locked && self.has(upgrade);
        let mut won = Vec::from_iter(catalog.upgrades().iter().filter(is_won));
        let mut next = Vec::new();
        if won.len().div_ceil(UNLOCKED_AT_ONCE).is_multiple_of(2) {
            next.extend(
                PADDLES[1..]
                    .iter()
                    .find(|paddle| !self.unlocked.contains(paddle.name))
                    .map(|paddle| paddle.name.into()),
            );
        }
        for _ in 0..UNLOCKED_AT_ONCE {
            let locked =
                catalog.upgrades().iter().filter(|upgrade| !self.has(upgrade) && !next.contains(&upgrade.id));
            let upgrade = locked
                .min_by_key(|upgrade| won.iter().filter(|other| other.family == upgrade.family).count());
            next.extend(upgrade.map(|upgrade| upgrade.id.clone()));
            won.extend(upgrade);
        }
        next
    }

    /// The ids of the upgrades that may be offered.
    pub fn pool(&self, catalog: &Catalog) -> Vec<String> {
        catalog
            .upgrades()
            .iter()
            .filter(|upgrade| self.has(upgrade))
            .map(|upgrade| upgrade.id.clone())
            .collect()
    }

    /// Begins a tour. One in progress goes to the history, if a stage of it was played.
    pub fn start(&mut self, started: String, setup: Setup, catalog: &Catalog) {
        if let Some(given_up) = self.current.take().filter(|record| record.tour.played > 0) {
            self.file(given_up);
        }
        self.current = Some(TourRecord {
            started,
            date: super::today(),
            tour: Tour::new(setup, catalog),
            ..TourRecord::default()
        });
    }

    /// Takes in how the current tour's stage went. Returns the tour if that won or ended it.
    pub fn finish_stage(
        &mut self,
        result: &StageResult,
        tweaked: bool,
        catalog: &Catalog,
    ) -> Option<TourRecord> {
        let mut record = self.current.take()?;
        let was_running = record.tour.outcome == Outcome::Running;
        record.tour.finish_stage(result, catalog);
        record.tweaked |= tweaked;
        self.taken.extend(record.tour.upgrades.iter().cloned());
        let is_decided = was_running && record.tour.outcome != Outcome::Running;
        if is_decided {
            record.unlocked = self.next_unlocks(catalog);
            self.unlocked.extend(record.unlocked.iter().cloned());
            if record.tour.cleared >= STAGES {
                self.rank = self.rank.max(record.tour.setup.rank.saturating_add(1)).min(RANKS.len() as u32);
            }
        }
        self.current = Some(record.clone()).filter(|record| record.tour.lives > 0);
        (is_decided || self.current.is_none()).then(|| {
            self.file(record.clone());
            record
        })
    }

    fn file(&mut self, mut record: TourRecord) {
        record.tour.setup.pool.clear();
        match self.history.iter_mut().find(|other| other.started == record.started) {
            Some(earlier) if earlier.tour.played <= record.tour.played => *earlier = record,
            Some(_) => {}
            None => self.history.push(record),
        }
        self.history.sort_by(|a, b| a.started.cmp(&b.started));
    }
}

impl Saved for Tours {
    const NAME: &str = "tours";
    const FORMAT: u64 = 1;

    fn merge(&mut self, on_disk: Self) {
        self.unlocked.extend(on_disk.unlocked);
        self.taken.extend(on_disk.taken);
        self.rank = self.rank.max(on_disk.rank);
        on_disk.history.into_iter().for_each(|record| self.file(record));
        // Only one can be in progress. Another copy's is kept as far as it has got.
        match (on_disk.current, &self.current) {
            (Some(theirs), Some(ours)) if theirs.started != ours.started && theirs.tour.played > 0 => {
                self.file(theirs)
            }
            (Some(theirs), None) if self.history.iter().all(|over| over.started != theirs.started) => {
                self.current = Some(theirs)
            }
            _ => {}
        }
    }

    fn tidy(&mut self) {
        self.rank = self.rank.min(RANKS.len() as u32);
    }
}
