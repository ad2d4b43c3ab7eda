//! `bankshot simulate`.

use super::{Context, Failure, args::SimulateArgs};
use crate::{
    autoplay::Autoplay,
    rules::{Outcome, RoundOptions},
    simulation::{self, Summary},
};
use indicatif::{ProgressBar, ProgressStyle};
use std::{
    io::{self, Write},
    time::{Duration, Instant},
};

/// A run shorter than this shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(400);
const TICKS_BETWEEN_UPDATES: u64 = 16;

pub(super) fn run(context: &Context, args: &SimulateArgs) -> Result<(), Failure> {
    simulation::task_pools(args.threads.map(usize::from)).task_pool_options.create_default_pools();
    let mut simulation = context.simulation()?;
    let level = context.library.find(&args.level)?.read(&simulation.vocabulary())?;
    let world = simulation.world_mut();
    world.insert_resource(RoundOptions { difficulty: args.difficulty, relaxed: false, seed: args.seed });
    if let Some(style) = args.autoplay {
        world.insert_resource(Autoplay(style));
    }
    if args.record.is_some() {
        simulation.record();
    }
    simulation.start(level);

    let started = Instant::now();
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} ticks, {eta} left")
        .expect("the template is valid");
    // It draws on standard error, and only if that is a terminal.
    let progress = ProgressBar::new(args.ticks).with_style(style);
    let mut done = 0;
    while done < args.ticks
        && simulation.run(TICKS_BETWEEN_UPDATES.min(args.ticks - done)) == Outcome::Running
    {
        done = done.saturating_add(TICKS_BETWEEN_UPDATES);
        if started.elapsed() > PATIENCE {
            progress.set_position(done);
        }
    }
    progress.finish_and_clear();
    if let Some(file) = &args.record {
        crate::storage::write_replay(file, &simulation.take_replay())?;
    }
    print_summary(&simulation.summary(), args.json)
}

pub(super) fn print_summary(summary: &Summary, json: bool) -> Result<(), Failure> {
    let Summary { ticks, outcome, score, bricks_left, hash, balls, .. } = summary;
    let text = if json {
        serde_json::to_string(summary).map_err(io::Error::from)?
    } else {
        let outcome = format!("{outcome:?}").to_lowercase();
        format!(
            "{outcome} after {ticks} ticks: score {score}, bricks left {bricks_left}, balls {}, hash {hash}",
            balls.len()
        )
    };
    Ok(writeln!(io::stdout(), "{text}")?)
}
