//! `bankshot trial`.

use super::{Context, Failure, args::TrialArgs};
use crate::{autoplay::Style, format::printable, simulation::Trial};
use std::{
    io::{self, Write},
    sync::Arc,
};

pub(super) fn run(context: &Context, args: &TrialArgs) -> Result<(), Failure> {
    let mut simulation = context.simulation()?;
    let entries = if args.levels.is_empty() {
        context.library.entries().into_iter().filter(|entry| entry.slot().is_some()).collect()
    } else {
        args.levels.iter().map(|level| context.library.find(level)).collect::<Result<Vec<_>, _>>()?
    };
    let mut out = io::stdout();
    writeln!(
        out,
        "{:28} {:>9} {:>7} {:>6} {:>7} {:>11} {:>7} {:>6}",
        "level", "aim wins", "time", "tail", "score", "catch wins", "time", "ratio"
    )?;
    let mut totals = [Trial::default(), Trial::default()];
    for entry in &entries {
        let level = Arc::new(entry.read(&simulation.vocabulary())?);
        let trials = [Style::Aim, Style::Catch].map(|style| {
            if args.autoplay.is_none_or(|only| only == style) {
                simulation.trial(&level, style, 1..=args.seeds)
            } else {
                Trial::default()
            }
        });
        writeln!(out, "{}", row(&printable(&entry.id), &trials))?;
        totals.iter_mut().zip(trials).for_each(|(total, trial)| total.0.extend(trial.0));
    }
    if entries.len() > 1 {
        writeln!(out, "{}", row("all", &totals))?;
    }
    Ok(())
}

fn row(name: &str, [aim, catch]: &[Trial; 2]) -> String {
    let show = |value: Option<f64>, decimals: usize, unit: &str| {
        value.map_or("-".into(), |value| format!("{value:.decimals$}{unit}"))
    };
    let wins = |trial: &Trial| {
        if trial.0.is_empty() { "-".into() } else { format!("{}/{}", trial.wins(), trial.0.len()) }
    };
    let [aim_time, catch_time] = [aim, catch].map(|trial| trial.median(|attempt| attempt.seconds));
    format!(
        "{name:28} {:>9} {:>7} {:>6} {:>7} {:>11} {:>7} {:>6}",
        wins(aim),
        show(aim_time, 0, " s"),
        show(aim.median(|attempt| 100.0 * attempt.tail), 0, "%"),
        show(aim.median(|attempt| attempt.score as f64), 0, ""),
        wins(catch),
        show(catch_time, 0, " s"),
        show(catch_time.zip(aim_time).map(|(catch, aim)| catch / aim), 2, ""),
    )
}
