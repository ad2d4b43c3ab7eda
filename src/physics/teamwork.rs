//! Chooses between one thread and all of them, by timing both.
//!
//! Where cores are busy or far apart, ten thousand balls are quicker on one. Either way gives the
//! same result, so the clock decides only how soon it comes.

use super::crew;
use bevy::{platform::time::Instant, prelude::*};

/// The fewest balls that are worth a thread of their own.
const SMALLEST_SHARE: usize = 256;
/// The way that is not in use is thought this much cheaper with each tick, so that it is tried again.
const DOUBT: f32 = 0.996;
/// It must look this much better to be worth moving the balls to another core's cache.
const WORTH_CHANGING: f32 = 0.85;

#[derive(Default)]
pub(super) struct Teamwork {
    alone: bool,
    /// Seconds for each ball, the way in use and the other way.
    costs: (f32, f32),
    ticks_this_way: u32,
    /// When this tick began, and with how many balls.
    began: Option<(Instant, usize)>,
}

impl Teamwork {
    /// Starts a tick of so many `balls`.
    pub fn begin(&mut self, balls: usize) {
        self.began = (balls >= 2 * SMALLEST_SHARE).then(|| (Instant::now(), balls));
    }

    /// How many threads should share so many of this tick's `balls`.
    pub fn threads_for(&self, balls: usize) -> usize {
        if self.alone { 1 } else { (balls / SMALLEST_SHARE).clamp(1, crew::size()) }
    }

    /// Ends the tick, and chooses for the next.
    pub fn end(&mut self) {
        if let Some((began, balls)) = self.began.take() {
            self.learn(began.elapsed().as_secs_f32() / balls as f32);
        }
    }

    fn learn(&mut self, cost: f32) {
        let (own, other) = &mut self.costs;
        self.ticks_this_way = self.ticks_this_way.saturating_add(1);
        // The first tick fills the caches, and any one tick may have been interrupted.
        *own = match self.ticks_this_way {
            1 => f32::MAX,
            2 | 3 => own.min(cost),
            _ => own.lerp(cost.min(2.0 * *own), 0.2),
        };
        *other *= DOUBT;
        if self.ticks_this_way >= 3 && *other < WORTH_CHANGING * *own {
            (self.alone, self.costs, self.ticks_this_way) = (!self.alone, (*other, *own), 0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cheaper_way_is_used_nearly_always_even_when_that_changes() {
        let mut teamwork = Teamwork::default();
        for (alone, together) in [(12.0, 8.0), (12.0, 24.0), (12.0, 7.0)] {
            let mut spent = 0.0;
            for _ in 0..3000 {
                let cost = if teamwork.alone { alone } else { together };
                teamwork.learn(cost);
                spent += cost;
            }
            assert!(spent < 1.07 * 3000.0 * f32::min(alone, together), "{spent}");
        }
    }
}
