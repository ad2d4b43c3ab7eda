//! Times a general engine's world step, at the fastest of a few settings.

use std::time::{Duration, Instant};

use crate::Result;
use crate::run::Run;
use crate::scene::{Ball, Scene};

/// Both engines scale their tolerances by this, and are tuned for bodies of 0.1 to 10 metres.
pub const UNITS_PER_METRE: f32 = 50.0;

/// The cheapest, and both engines' default.
const SUBSTEPS: [u8; 2] = [1, 4];

#[derive(Clone, Copy)]
pub struct Settings {
    /// Rapier calls these solver iterations.
    pub substeps: u8,
    pub workers: usize,
}

pub trait Peer: Sized {
    const NAME: &'static str;

    fn new(scene: &Scene, settings: Settings) -> Result<Self>;
    fn step(&mut self) -> Result<()>;
    fn balls(&mut self) -> Result<Vec<Ball>>;
}

pub fn fastest<P: Peer>(scene: &Scene, ticks: u32) -> Result<Run> {
    // One worker wins in small scenes, where handing out the work costs more than doing it.
    let mut worker_counts = vec![std::thread::available_parallelism()?.get(), 1];
    worker_counts.dedup();
    let mut best: Option<Run> = None;
    for substeps in SUBSTEPS {
        for &workers in &worker_counts {
            let limit = best.as_ref().map_or(Duration::MAX, |run| run.time);
            best = run_within::<P>(scene, Settings { substeps, workers }, ticks, limit)?.or(best);
        }
    }
    Ok(best.expect("the first run has no limit"))
}

/// Gives up at `limit`, since a setting that has already lost need not finish.
fn run_within<P: Peer>(
    scene: &Scene,
    settings: Settings,
    ticks: u32,
    limit: Duration,
) -> Result<Option<Run>> {
    let mut peer = P::new(scene, settings)?;
    let mut time = Duration::ZERO;
    for _ in 0..ticks {
        let start = Instant::now();
        peer.step()?;
        time += start.elapsed();
        if time >= limit {
            return Ok(None);
        }
    }
    let settings = format!("substeps {}, workers {}", settings.substeps, settings.workers);
    Ok(Some(Run {
        engine: P::NAME,
        settings,
        ticks,
        time,
        in_play: scene.balls.len() as f64,
        balls: peer.balls()?,
    }))
}
