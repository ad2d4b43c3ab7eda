//! `bankshot replay`.

use super::{Context, Failure, simulate::print_summary, window};
use crate::{format::Problem, replay::Divergence, screens::Open, storage};
use std::path::Path;

pub(super) fn run(context: Context, file: &Path, verify: bool, json: bool) -> Result<(), Failure> {
    let (name, replay) = (file.display().to_string(), storage::read_replay(file)?);
    // A replay brings its own tuning, so no tuning file is read.
    let mut simulation = context.extension.simulation();
    if !verify {
        simulation.watch(&name, replay)?;
        return window::open(context, Open::Replay(file.into()));
    }
    let release = replay.release.clone();
    if let Some(Divergence { tick, agreed_at }) = simulation.verify(&name, replay)? {
        let agreed = agreed_at.map_or(String::new(), |tick| format!("; it last agreed at tick {tick}"));
        let hint = format!(
            "it was recorded by Bankshot {release}, and this is {}; it can still be watched",
            env!("CARGO_PKG_VERSION")
        );
        return Err(Problem::new(&name, format!("the run first differs at tick {tick}{agreed}"))
            .hint(hint)
            .into());
    }
    say!("every keyframe agrees");
    print_summary(&simulation.summary(), json)
}
