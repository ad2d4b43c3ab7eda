//! Medals, best scores, and which levels are open.

use super::Saved;
use crate::rules::Difficulty;
use serde::{Deserialize, Serialize};
use std::{cmp::Reverse, collections::BTreeMap};

/// This many unwon levels are open, so that no single one blocks the way.
const OPEN_AT_ONCE: usize = 3;
const SCORES_KEPT: usize = 5;

/// Everything that the player has earned.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// By level id.
    pub levels: BTreeMap<String, Record>,
}

/// What the player has earned on one level.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    /// From any win.
    pub medals: Medals,
    /// Highest first.
    pub best: Vec<BestScore>,
    /// Highest first, made with changed tuning.
    pub tweaked: Vec<BestScore>,
}

/// The three medals of a level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Medals {
    /// It was won.
    pub won: bool,
    /// With at least the par score.
    pub par: bool,
    /// With no life lost.
    pub flawless: bool,
}

impl Medals {
    /// Won, par and flawless, in that order.
    pub fn each(self) -> [bool; 3] {
        [self.won, self.par, self.flawless]
    }
}

/// One win.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct BestScore {
    /// Points.
    pub score: u64,
    /// As `2027-01-31`.
    pub date: String,
    /// How fast the game ran.
    pub difficulty: Difficulty,
    /// Lives were off.
    pub relaxed: bool,
}

/// A won round, to be recorded.
#[derive(Clone, Debug)]
pub struct RoundResult {
    /// Its score and circumstances.
    pub score: BestScore,
    /// The level's par score.
    pub par: u64,
    /// Balls lost.
    pub misses: u32,
    /// For a puzzle: how many more lines were drawn than its best. They decide the medals instead.
    pub extra_lines: Option<u32>,
    /// The tuning was not the game's own at some point.
    pub tweaked: bool,
}

impl RoundResult {
    /// Changed tuning can make anything easy, so it earns only the win.
    pub fn medals(&self) -> Medals {
        let (par, flawless) = self
            .extra_lines
            .map_or((self.score.score >= self.par, self.misses == 0), |extra| (extra <= 1, extra == 0));
        Medals { won: true, par: par && !self.tweaked, flawless: flawless && !self.tweaked }
    }
}

impl Record {
    fn merge(&mut self, other: Record) {
        let (own, more) = (self.medals, other.medals);
        self.medals = Medals {
            won: own.won || more.won,
            par: own.par || more.par,
            flawless: own.flawless || more.flawless,
        };
        for (list, more) in [(&mut self.best, other.best), (&mut self.tweaked, other.tweaked)] {
            list.extend(more);
            list.sort_by_key(|entry| (Reverse(entry.score), entry.clone()));
            list.dedup();
            list.truncate(SCORES_KEPT);
        }
    }
}

impl Progress {
    /// Records a win of the level `id`. Returns whether it is a new best of its sort.
    pub fn record(&mut self, id: &str, result: &RoundResult) -> bool {
        let record = self.levels.entry(id.into()).or_default();
        let rivals = if result.tweaked { &record.tweaked } else { &record.best };
        let is_best = rivals.iter().all(|rival| rival.score < result.score.score);
        let scores = vec![result.score.clone()];
        let (best, tweaked) = if result.tweaked { (Vec::new(), scores) } else { (scores, Vec::new()) };
        record.merge(Record { medals: result.medals(), best, tweaked });
        is_best
    }

    /// The medals of the level `id`.
    pub fn medals(&self, id: &str) -> Medals {
        self.levels.get(id).map(|record| record.medals).unwrap_or_default()
    }

    /// Whether the level `id` may be played, given the ids of the `campaign` in order.
    pub fn is_open<'a>(&self, id: &str, campaign: impl IntoIterator<Item = &'a str>) -> bool {
        let mut unwon = campaign.into_iter().filter(|other| !self.medals(other).won);
        unwon.position(|other| other == id).is_none_or(|place| place < OPEN_AT_ONCE)
    }
}

impl Saved for Progress {
    const NAME: &str = "progress";
    const FORMAT: u64 = 1;

    fn merge(&mut self, on_disk: Self) {
        for (id, record) in on_disk.levels {
            self.levels.entry(id).or_default().merge(record);
        }
    }
}
