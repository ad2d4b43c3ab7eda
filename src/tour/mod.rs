//! Tour: twelve stages with a draft of upgrades after each.
//!
//! A [`Tour`] is plain data. It makes each stage as an ordinary [`Level`](crate::format::Level), and is told how that went.

mod catalog;
mod designs;
mod draft;
mod sketch;
mod stages;
mod table;

pub use catalog::Catalog;
pub use table::{PlacedUpgrade, TABLE_AREAS};

use crate::{
    format::UpgradeFamily,
    rules::{Outcome, Round, Score, Stage},
    tuning::{TuningAppExt, TuningSection},
};
use bevy::prelude::*;
use rand::SeedableRng;
use rand_pcg::Pcg32;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Stages to the win.
pub const STAGES: u32 = 12;
/// Stages in an act. The last is a boss.
pub const ACT: u32 = 4;

/// What each rank adds to those below it, from rank 1: a name, and a line.
pub const RANKS: [(&str, &str); 10] = [
    ("Steep", "Every quota is higher."),
    ("Committed", "One reroll fewer."),
    ("Narrow", "The paddle is narrower."),
    ("Twisted", "Every stage has a twist."),
    ("Short", "One shot fewer."),
    ("Hardened", "Some bricks are tough."),
    ("Frail", "One life fewer."),
    ("Hasty", "Time runs faster."),
    ("Meagre", "One offer fewer in each draft."),
    ("Tyrants", "Bosses have more health."),
];

/// A paddle to start a tour with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StartingPaddle {
    /// As it is shown, and stored.
    pub name: &'static str,
    /// The upgrade that it comes with. Its family is offered more often.
    pub upgrade: Option<&'static str>,
}

/// The first is the one that a newcomer has.
pub const PADDLES: [StartingPaddle; 6] = [
    StartingPaddle { name: "Plain", upgrade: None },
    StartingPaddle { name: "Banker", upgrade: Some("cushions") },
    StartingPaddle { name: "Diver", upgrade: Some("dead_weight") },
    StartingPaddle { name: "Sapper", upgrade: Some("primer") },
    StartingPaddle { name: "Juggler", upgrade: Some("twin") },
    StartingPaddle { name: "Builder", upgrade: Some("hoop") },
];

/// Registers Tour's tuning.
pub struct TourPlugin;

impl Plugin for TourPlugin {
    fn build(&self, app: &mut App) {
        app.add_tuning::<TourTuning>().add_tuning::<RankTuning>();
    }
}

#[derive(Resource, Clone, Deserialize, JsonSchema)]
struct TourTuning {
    #[schemars(range(min = 1, max = 1e12))]
    quota: f64,
    #[schemars(range(min = 1, max = 100))]
    growth: f64,
    #[schemars(range(min = 1, max = 100))]
    endless_growth: f64,
    #[schemars(range(min = 0.01, max = 100))]
    boss_quota: f64,
    #[schemars(range(min = 1, max = 500))]
    shots: u32,
    #[schemars(range(min = 1, max = 500))]
    boss_shots: u32,
    #[schemars(range(min = 1, max = 99))]
    lives: u32,
    #[schemars(range(min = 1, max = 4))]
    offers: u32,
    #[schemars(range(max = 99))]
    rerolls: u32,
    #[schemars(range(min = 1, max = 1000))]
    spare_shots: u32,
    #[schemars(range(max = 100))]
    skip_shots: u32,
    #[schemars(range(min = 0, max = 10))]
    family_bonus: f64,
    #[schemars(range(min = 20, max = 900))]
    paddle_width: f64,
    #[schemars(range(min = 0, max = 1))]
    twists: f64,
    #[schemars(range(min = 0, max = 1))]
    explosives: f64,
}

impl TuningSection for TourTuning {
    const NAME: &str = "tour";
}

#[derive(Resource, Clone, Deserialize, JsonSchema)]
struct RankTuning {
    #[schemars(range(min = 0.1, max = 100))]
    steeper: f64,
    #[schemars(range(min = 0.1, max = 2))]
    narrower: f64,
    #[schemars(range(min = 0, max = 1))]
    tough: f64,
    #[schemars(range(min = 0.1, max = 4))]
    faster: f64,
    #[schemars(range(min = 0.1, max = 100))]
    bosses: f64,
}

impl TuningSection for RankTuning {
    const NAME: &str = "tour_ranks";
}

/// How a tour begins.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Setup {
    /// Decides the stages and the offers.
    pub seed: u64,
    /// How many of the [`RANKS`] are in force.
    pub rank: u32,
    /// The name of one of the [`PADDLES`].
    pub paddle: String,
    /// For the daily tour, its date.
    pub daily: Option<String>,
    /// The ids of the upgrades that may be offered.
    pub pool: Vec<String>,
}

impl Setup {
    /// The same for everyone on this `date`, whatever they have unlocked or added.
    pub fn daily(date: String, catalog: &Catalog) -> Self {
        let seed = date
            .bytes()
            .filter(u8::is_ascii_digit)
            .fold(0, |seed: u64, digit| seed.wrapping_mul(10).wrapping_add((digit - b'0').into()));
        let paddle = PADDLES[(seed % PADDLES.len() as u64) as usize].name.into();
        Self { seed, rank: 0, paddle, daily: Some(date), pool: catalog.shared_ids() }
    }
}

/// One run, as it stands between two stages.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tour {
    /// How it began.
    pub setup: Setup,
    /// Won from the twelfth stage on, and lost at the last life before that.
    pub outcome: Outcome,
    /// Stages cleared.
    pub cleared: u32,
    /// Stages played, whether cleared or failed.
    pub played: u32,
    /// It ends when these run out.
    pub lives: u32,
    /// New offers that can still be asked for.
    pub rerolls: u32,
    /// The ids of the upgrades taken, in order.
    pub upgrades: Vec<String>,
    /// Where their pieces are.
    pub table: Vec<PlacedUpgrade>,
    /// The ids on offer. While there are any, a draft is open.
    pub offers: Vec<String>,
    /// Points banked in all its stages.
    pub score: u64,
    /// Ticks played in them.
    pub ticks: u64,
    /// The most that one catch has banked.
    pub best_shot: u64,
    /// The points due to each upgrade.
    pub earned: BTreeMap<String, u64>,
    /// Left over from cleared stages, toward the next reroll.
    pub spare_shots: u32,
    /// Drafts that were skipped.
    pub skips: u32,
    /// Rerolls used.
    rolls: u32,
}

/// How one stage went.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct StageResult {
    /// The quota was banked.
    pub cleared: bool,
    /// Points banked.
    pub score: u64,
    /// Ticks played.
    pub ticks: u64,
    /// Its shots, and what the upgrades earned.
    pub stage: Stage,
}

impl StageResult {
    /// Of the stage that has just ended.
    pub fn of(round: &Round, score: &Score, stage: &Stage) -> Self {
        Self {
            cleared: round.outcome == Outcome::Won,
            score: score.total(),
            ticks: round.ticks,
            stage: stage.clone(),
        }
    }
}

impl Tour {
    /// A tour that is ready for its first stage.
    pub fn new(setup: Setup, catalog: &Catalog) -> Self {
        let mut tour = Self { setup, ..default() };
        tour.lives = catalog.tuning.lives.saturating_sub(tour.has_rank("Frail").into()).max(1);
        tour.rerolls = catalog.tuning.rerolls.saturating_sub(tour.has_rank("Committed").into());
        if let Some(id) = tour.starting_upgrade() {
            tour.add(id, catalog);
        }
        tour
    }

    /// Takes in how its stage went. If that was cleared, a draft opens.
    pub fn finish_stage(&mut self, result: &StageResult, catalog: &Catalog) {
        self.played = self.played.saturating_add(1);
        self.score = self.score.saturating_add(result.score);
        self.ticks = self.ticks.saturating_add(result.ticks);
        self.best_shot = self.best_shot.max(result.stage.best_shot);
        for (id, &points) in &result.stage.earned {
            let total = self.earned.entry(id.clone()).or_default();
            *total = total.saturating_add(points);
        }
        if result.cleared {
            self.cleared = self.cleared.saturating_add(1);
            let spare = self.spare_shots.saturating_add(result.stage.shots_left);
            self.rerolls = self.rerolls.saturating_add(spare / catalog.tuning.spare_shots);
            self.spare_shots = spare % catalog.tuning.spare_shots;
            self.deal(catalog);
        } else {
            self.lives = self.lives.saturating_sub(1);
        }
        if self.cleared >= STAGES {
            self.outcome = Outcome::Won;
        } else if self.lives == 0 {
            self.outcome = Outcome::Lost;
        }
    }

    /// Whether the next stage is a boss.
    pub fn faces_boss(&self) -> bool {
        self.cleared % ACT == ACT - 1
    }

    /// How many upgrades of each family it holds, most first.
    pub fn families(&self, catalog: &Catalog) -> Vec<(UpgradeFamily, u32)> {
        let count = |family| {
            self.upgrades
                .iter()
                .filter(|id| catalog.get(id).is_some_and(|upgrade| upgrade.family == family))
                .count() as u32
        };
        let mut families = Vec::from_iter(UpgradeFamily::ALL.map(|family| (family, count(family))));
        families.retain(|(_, count)| *count > 0);
        families.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        families
    }

    /// What all points are multiplied by, for holding upgrades of one family.
    pub fn family_bonus(&self, catalog: &Catalog) -> f64 {
        let largest = self.families(catalog).first().map_or(1, |&(_, count)| count);
        (1..largest).map(|_| 1.0 + catalog.tuning.family_bonus).product()
    }

    fn starting_upgrade(&self) -> Option<&'static str> {
        PADDLES.iter().find(|paddle| paddle.name == self.setup.paddle)?.upgrade
    }

    fn has_rank(&self, name: &str) -> bool {
        RANKS.iter().take(self.setup.rank as usize).any(|(rank, _)| *rank == name)
    }

    /// Each `purpose` and `number` has a stream of its own, so that no choice changes what else a seed gives.
    fn random(&self, purpose: &str, number: u32) -> Pcg32 {
        Pcg32::seed_from_u64(xxhash_rust::xxh3::xxh3_64_with_seed(
            format!("{purpose} {number}").as_bytes(),
            self.setup.seed,
        ))
    }
}
