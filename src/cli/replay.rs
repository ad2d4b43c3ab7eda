//! `bankshot replay`.

use super::{Context, Failure, simulate::print_summary, window};
use crate::{
    format::Problem,
    replay::{Divergence, Playback},
    rules::Difference,
    screens::Open,
    simulation::Summary,
    storage,
};
use serde_json::Value;
use std::path::Path;

pub(super) fn run(context: Context, file: &Path, verify: bool, json: bool) -> Result<(), Failure> {
    let (name, replay) = (file.display().to_string(), storage::read_replay(file)?);
    // A replay brings its own tuning, so no tuning file is read.
    let mut simulation = context.extension.simulation();
    if !verify {
        simulation.watch(&name, replay)?;
        return window::open(context, Open::Replay(file.into()));
    }
    let (release, stages) = (replay.release.clone(), replay.into_stages());
    let (is_tour, mut ticks, mut score) = (stages.len() > 1, 0, 0u64);
    for (index, stage) in stages.into_iter().enumerate() {
        if let Some(Divergence { tick, agreed_at }) = simulation.verify(&name, stage)? {
            let run = if is_tour { format!("part {} of the tour", index + 1) } else { "the run".into() };
            let agreed = agreed_at.map_or(String::new(), |tick| format!("; it last agreed at tick {tick}"));
            let value =
                simulation.world().resource::<Playback>().difference().map_or(String::new(), describe);
            let hint = format!(
                "it was recorded by Bankshot {release}, and this is {}; it can still be watched",
                env!("CARGO_PKG_VERSION")
            );
            return Err(Problem::new(&name, format!("{run} first differs at tick {tick}{agreed}{value}"))
                .hint(hint)
                .into());
        }
        let summary = simulation.summary();
        (ticks, score) = (ticks + summary.ticks, score.saturating_add(summary.score));
    }
    say!("every keyframe agrees");
    print_summary(&Summary { ticks, score, ..simulation.summary() }, json)
}

fn describe(Difference { name, of, values }: &Difference) -> String {
    let [mut recorded, mut found] =
        values.each_ref().map(|json| json.as_deref().map(serde_json::from_str::<Value>).and_then(Result::ok));
    let mut name = name.clone();
    // Of a value with many fields, only the first that differs.
    while let (Some(Value::Object(one)), Some(Value::Object(other))) = (&recorded, &found)
        && let Some(field) = one.keys().chain(other.keys()).find(|&field| one.get(field) != other.get(field))
    {
        name = format!("{name}.{field}");
        (recorded, found) = (one.get(field).cloned(), other.get(field).cloned());
    }
    let [recorded, found] = [recorded, found]
        .map(|value| value.map_or("absent or as at the start".into(), |value| value.to_string()));
    let of = of.as_ref().map_or(String::new(), |thing| format!(" of {thing}"));
    format!(". The `{name}`{of} was {recorded}, and is {found}")
}
