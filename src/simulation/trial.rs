//! Has the bot play a level many times, to see how fair and how long it is.

use super::Simulation;
use crate::{
    autoplay::Style,
    format::Level,
    physics::Durability,
    rules::{DifficultyTuning, Outcome, RoundOptions, Score},
};
use std::sync::Arc;

/// How often the damage that has been done is added up.
const TICKS_BETWEEN_COUNTS: u64 = 12;

/// One round by the bot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attempt {
    /// `Running` means that time ran out.
    pub outcome: Outcome,
    /// Real seconds, at the difficulty played.
    pub seconds: f64,
    /// The share of that time spent on the last tenth of the targets.
    pub tail: f64,
    /// The final score.
    pub score: u64,
    /// The most real seconds that passed with no damage done.
    pub longest_lull: f64,
}

/// Several rounds of one level.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trial(pub Vec<Attempt>);

impl Trial {
    /// A round is given up after this many real seconds.
    pub const TIME_LIMIT: f64 = 300.0;

    /// More real seconds than this with no damage done are dead time.
    pub const DEAD_TIME: f64 = 12.0;

    /// How many rounds had dead time.
    pub fn with_dead_time(&self) -> usize {
        self.0.iter().filter(|attempt| attempt.longest_lull > Self::DEAD_TIME).count()
    }

    /// How many rounds were won.
    pub fn wins(&self) -> usize {
        self.0.iter().filter(|attempt| attempt.outcome == Outcome::Won).count()
    }

    /// The median of `measure` over the rounds that were won.
    pub fn median(&self, measure: impl Fn(&Attempt) -> f64) -> Option<f64> {
        let mut values: Vec<_> =
            self.0.iter().filter(|attempt| attempt.outcome == Outcome::Won).map(measure).collect();
        values.sort_by(f64::total_cmp);
        Some(values.get(values.len() / 2)?.midpoint(values[(values.len() - 1) / 2]))
    }
}

impl Simulation {
    /// Has the bot play `level` once, to the end or to [`Trial::TIME_LIMIT`].
    pub fn attempt(&mut self, level: &Arc<Level>, style: Style, seed: u64) -> Attempt {
        self.autoplay(style, seed);
        self.start(level.clone());
        let pace = f64::from(
            self.world()
                .resource::<DifficultyTuning>()
                .pace(self.world().resource::<RoundOptions>().difficulty),
        );
        let (mut tail_began, mut lull_began, mut longest_lull) = (0.0, 0.0, 0.0f64);
        let mut pieces = self.world_mut().query::<&Durability>();
        let mut hits_left = u64::MAX;
        while self.round().seconds < Trial::TIME_LIMIT * pace && self.run(1) == Outcome::Running {
            let round = self.round();
            if round.targets_left > round.targets.div_ceil(10) {
                tail_began = round.seconds;
            }
            if round.ticks.is_multiple_of(TICKS_BETWEEN_COUNTS) {
                let now = pieces.iter(self.world()).map(|piece| u64::from(piece.left)).sum();
                longest_lull = longest_lull.max(round.seconds - lull_began);
                if now < std::mem::replace(&mut hits_left, now) {
                    lull_began = round.seconds;
                }
            }
        }
        let round = self.round();
        Attempt {
            outcome: round.outcome,
            seconds: round.seconds / pace,
            tail: 1.0 - tail_began / round.seconds,
            score: self.world().resource::<Score>().total(),
            longest_lull: longest_lull / pace,
        }
    }

    /// Has the bot play `level` once with each of the `seeds`.
    pub fn trial(&mut self, level: &Arc<Level>, style: Style, seeds: impl IntoIterator<Item = u64>) -> Trial {
        Trial(seeds.into_iter().map(|seed| self.attempt(level, style, seed)).collect())
    }
}
