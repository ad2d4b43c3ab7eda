//! Medals, best scores, and which levels are open.

use super::Saved;
use crate::{
    content::{Entry, Slot},
    format::Level,
    rules::Difficulty,
};
use serde::{Deserialize, Serialize};
use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

/// This many unwon levels are open, so that no single one blocks the way.
const OPEN_AT_ONCE: usize = 3;
const SCORES_KEPT: usize = 5;

/// Everything that the player has earned.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// By the [fingerprint](Level::fingerprint) of what was played. So a record follows a level that
    /// is renamed, and waits for one that is edited to be changed back.
    #[serde(default)]
    pub records: BTreeMap<String, Record>,
    /// By level id: the medals won on any form of a built-in level, and the records of format 1
    /// that are yet to be [adopted](Self::adopt).
    pub levels: BTreeMap<String, Record>,
    /// The lessons that the player has done, and the kinds of piece that they have been told of.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub learnt: BTreeSet<String>,
}

/// Which level a record is of.
#[derive(Clone, Debug, PartialEq)]
pub struct LevelKey {
    /// What it is called now.
    pub id: String,
    /// That of its contents.
    pub fingerprint: String,
    /// Its medals outlast a change to it, since they open the campaign.
    pub built_in: bool,
}

impl LevelKey {
    /// For `level`, as it was read from `entry`.
    pub fn of(entry: &Entry, level: &Level) -> Self {
        Self { id: entry.id.clone(), fingerprint: level.fingerprint(), built_in: entry.is_built_in() }
    }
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
    /// The name that its best replays have, which no other record shares.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub filed_under: Option<String>,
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
    fn has_scores(&self) -> bool {
        !self.best.is_empty() || !self.tweaked.is_empty()
    }

    fn merge(&mut self, other: Record) {
        self.filed_under = self.filed_under.take().or(other.filed_under);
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
    /// Records a win of `level`. Returns whether it is a new best of its sort.
    pub fn record(&mut self, level: &LevelKey, result: &RoundResult) -> bool {
        self.adopt(level);
        let is_taken = self.records.values().any(|record| record.filed_under.as_ref() == Some(&level.id));
        let name = if is_taken { format!("{}-{}", level.id, level.fingerprint) } else { level.id.clone() };
        let record = self.records.entry(level.fingerprint.clone()).or_default();
        let rivals = if result.tweaked { &record.tweaked } else { &record.best };
        let is_best = rivals.iter().all(|rival| rival.score < result.score.score);
        let scores = vec![result.score.clone()];
        let (best, tweaked) = if result.tweaked { (Vec::new(), scores) } else { (scores, Vec::new()) };
        record.merge(Record { medals: result.medals(), best, tweaked, filed_under: Some(name) });
        if level.built_in {
            let medals = Record { medals: result.medals(), ..Record::default() };
            self.levels.entry(level.id.clone()).or_default().merge(medals);
        }
        is_best
    }

    /// All that the player has earned on `level`.
    pub fn standing(&self, level: &LevelKey) -> Record {
        let mut record = self.records.get(&level.fingerprint).cloned().unwrap_or_default();
        if let Some(by_id) = self.levels.get(&level.id) {
            record
                .merge(Record { filed_under: by_id.has_scores().then(|| level.id.clone()), ..by_id.clone() });
        }
        record
    }

    /// Of the records made under the id of `level` while it had other contents, the one with the best score.
    pub fn earlier_form(&self, level: &LevelKey) -> Option<&Record> {
        let is_earlier = |(fingerprint, record): &(&String, &Record)| {
            let names = [level.id.clone(), format!("{}-{fingerprint}", level.id)];
            **fingerprint != level.fingerprint
                && record.filed_under.as_ref().is_some_and(|name| names.contains(name))
        };
        let records = self.records.iter().filter(is_earlier).map(|(_, record)| record);
        records.filter(|record| !record.best.is_empty()).max_by_key(|record| record.best[0].score)
    }

    /// The ids of the records that format 1 stored, and that are not yet tied to a level's contents.
    pub fn unadopted(&self) -> impl Iterator<Item = &str> {
        self.levels.iter().filter(|(_, record)| record.has_scores()).map(|(id, _)| id.as_str())
    }

    /// Takes any such record under the id of `level` to be of that level as it is now.
    pub fn adopt(&mut self, level: &LevelKey) {
        if self.levels.get(&level.id).is_some_and(Record::has_scores) {
            let record = self.standing(level);
            if level.built_in {
                self.levels.insert(level.id.clone(), Record { medals: record.medals, ..Record::default() });
            } else {
                self.levels.remove(&level.id);
            }
            self.records.insert(level.fingerprint.clone(), record);
        }
    }

    /// The medals of the built-in level `id`.
    pub fn medals(&self, id: &str) -> Medals {
        self.levels.get(id).map(|record| record.medals).unwrap_or_default()
    }

    /// Whether the level `id` may be played, given the ids of the `campaign` in order. A boss that is not
    /// yet beaten holds nothing back.
    pub fn is_open<'a>(&self, id: &str, campaign: impl IntoIterator<Item = &'a str>) -> bool {
        let mut in_the_way = 0;
        for other in campaign.into_iter().filter(|other| !self.medals(other).won) {
            if other == id {
                return in_the_way < OPEN_AT_ONCE;
            }
            in_the_way += usize::from(!Slot::of(other).is_some_and(Slot::is_boss));
        }
        true
    }
}

impl Saved for Progress {
    const NAME: &str = "progress";
    const FORMAT: u64 = 2;

    fn merge(&mut self, on_disk: Self) {
        self.learnt.extend(on_disk.learnt);
        for (own, more) in [(&mut self.records, on_disk.records), (&mut self.levels, on_disk.levels)] {
            for (key, record) in more {
                own.entry(key).or_default().merge(record);
            }
        }
    }
}
