//! What one engine made of one scene, and how well.

use std::time::Duration;

use crate::scene::{Ball, Kind, Scene, Vector, edges};

pub struct Run {
    pub engine: &'static str,
    pub settings: String,
    pub ticks: u32,
    pub time: Duration,
    /// How many balls there were, on average.
    pub in_play: f64,
    /// The balls after the last tick, in the scene's order.
    pub balls: Vec<Ball>,
}

impl Run {
    pub fn ns_per_ball_tick(&self) -> f64 {
        self.time.as_nanos() as f64 / self.in_play / f64::from(self.ticks)
    }

    pub fn times_slower_than(&self, other: &Self) -> f64 {
        self.ns_per_ball_tick() / other.ns_per_ball_tick()
    }

    /// How many balls ended outside the field or their cage. A position that is not a number counts too.
    pub fn escapes(&self, scene: &Scene) -> usize {
        let inside = |index: usize, at: Vector| match scene.cages.get(index) {
            Some(cage) => edges(cage).all(|[from, to]| (to - from).perp_dot(at - from) >= 0.0),
            None => (0.0..=scene.side).contains(&at.x) && (0.0..=scene.side).contains(&at.y),
        };
        self.balls.iter().enumerate().filter(|&(index, ball)| !inside(index, ball.at)).count()
    }

    /// The mean relative error in a ball's energy, counted from the floor. Only gas is judged on it.
    pub fn energy_drift(&self, scene: &Scene) -> Option<f64> {
        let energy = |ball: &Ball| {
            ball.velocity.as_dvec2().length_squared() / 2.0 - scene.gravity.as_dvec2().dot(ball.at.as_dvec2())
        };
        let errors =
            scene.balls.iter().zip(&self.balls).map(|(start, end)| (energy(end) / energy(start) - 1.0).abs());
        (scene.kind == Kind::Gas).then(|| errors.sum::<f64>() / self.balls.len() as f64)
    }
}

/// Every engine's run of one scene.
pub struct Comparison {
    pub scene: Scene,
    pub bankshot: Run,
    pub peers: [Run; 2],
}

impl Comparison {
    pub fn runs(&self) -> impl Iterator<Item = &Run> {
        std::iter::once(&self.bankshot).chain(&self.peers)
    }
}
