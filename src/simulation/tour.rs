//! Has the bot play a whole tour.

use super::Simulation;
use crate::{
    autoplay::Style,
    format::Level,
    replay::{Recorder, Replay},
    rules::{DifficultyTuning, Outcome, RoundOptions},
    tour::{Catalog, StageResult, Tour},
};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

/// How the bot drafts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Drafting {
    /// It builds one family, and rerolls for it.
    Best,
    /// It takes any offer.
    Random,
    /// It takes nothing.
    None,
}

/// A tour that the bot has played to the win or the loss.
#[derive(Clone, Debug)]
pub struct BotTour {
    /// How it ended.
    pub tour: Tour,
    /// Real seconds of play.
    pub seconds: f64,
    /// The whole of it, if the simulation [records](Simulation::record).
    pub replay: Option<Replay>,
}

impl Simulation {
    /// Has the bot play one stage to its end.
    pub fn play_stage(&mut self, level: Level, style: Style, seed: u64) -> StageResult {
        self.autoplay(style, seed);
        self.start(level);
        self.run(u64::MAX);
        let world = self.world();
        StageResult::of(world.resource(), world.resource(), world.resource())
    }

    /// Has the bot play `tour` from where it stands.
    pub fn play_tour(
        &mut self,
        mut tour: Tour,
        catalog: &Catalog,
        style: Style,
        drafting: Drafting,
    ) -> BotTour {
        let (mut random, mut seconds, mut stages) = (Pcg32::seed_from_u64(tour.setup.seed), 0.0, Vec::new());
        while tour.outcome == Outcome::Running {
            match drafting {
                _ if tour.offers.is_empty() => {}
                Drafting::Best => draft_by_family(&mut tour, catalog),
                Drafting::Random => tour.take(random.random_range(0..tour.offers.len()), catalog),
                Drafting::None => tour.skip(),
            }
            let result = self.play_stage(tour.stage(catalog), style, random.random());
            tour.finish_stage(&result, catalog);
            let difficulty = self.world().resource::<RoundOptions>().difficulty;
            seconds += self.round().seconds
                / f64::from(self.world().resource::<DifficultyTuning>().pace(difficulty));
            if self.world().contains_resource::<Recorder>() {
                stages.push(self.take_replay());
            }
        }
        BotTour { tour, seconds, replay: Replay::joined(stages) }
    }
}

/// Prefers the family that it holds most of, then an upgrade with rules, then one that it does not hold.
fn draft_by_family(tour: &mut Tour, catalog: &Catalog) {
    loop {
        let families = tour.families(catalog);
        let rank = |id: &String| {
            let upgrade = catalog.get(id)?;
            let held =
                families.iter().find(|(family, _)| *family == upgrade.family).map_or(0, |&(_, count)| count);
            Some((held, upgrade.has_rules(), tour.copies(id) == 0))
        };
        let best = tour.offers.iter().map(rank).enumerate().max_by_key(|&(_, rank)| rank);
        let Some((index, rank)) = best else { return };
        let fits = families.first().is_none_or(|&(_, most)| rank.is_some_and(|(held, ..)| held == most));
        if fits || tour.rerolls == 0 {
            return tour.take(index, catalog);
        }
        tour.reroll(catalog);
    }
}
