//! `bankshot trial`.

use super::{Context, Failure, args::TrialArgs, workers::on_every_core};
use crate::{
    autoplay::Style,
    content::Entry,
    format::{Level, Mode, printable},
    simulation::{Simulation, Trial},
};
use std::{
    collections::BTreeMap,
    io::{self, Write},
    sync::Arc,
};

const STYLES: [Style; 3] = [Style::Aim, Style::Catch, Style::Beginner];
const HEADINGS: [&str; 9] =
    ["aim wins", "time", "tail", "dead", "score", "catch wins", "time", "ratio", "beginner wins"];
const WIDTHS: [usize; 9] = [9, 6, 5, 5, 7, 11, 6, 6, 14];

/// A trial in each of the [`STYLES`].
type Trials = [Trial; 3];

pub(super) fn run(context: &Context, args: &TrialArgs) -> Result<(), Failure> {
    let vocabulary = context.simulation()?.vocabulary();
    let entries = if args.levels.is_empty() {
        context.library.entries().into_iter().filter(|entry| entry.slot().is_some()).collect()
    } else {
        args.levels.iter().map(|level| context.library.find(level)).collect::<Result<Vec<_>, _>>()?
    };
    let mut read = Vec::new();
    for entry in entries {
        read.push((Arc::new(entry.read(&vocabulary)?), entry));
    }
    let width = read.iter().map(|(_, entry)| entry.id.chars().count()).fold("world 1".len(), usize::max);
    let (puzzles, others): (Vec<_>, _) = read.into_iter().partition(|(level, _)| level.mode == Mode::Puzzle);
    if !others.is_empty() {
        try_bots(context, args, &others, width)?;
    }
    try_placings(context, args, &puzzles, width)
}

fn try_bots(
    context: &Context,
    args: &TrialArgs,
    levels: &[(Arc<Level>, Entry)],
    width: usize,
) -> Result<(), Failure> {
    let print = |name: &str, cells: [String; 9]| {
        let cells: String =
            cells.iter().zip(WIDTHS).map(|(cell, width)| format!(" {cell:>width$}")).collect();
        writeln!(io::stdout(), "{:width$}{cells}", printable(name))
    };
    print("level", HEADINGS.map(String::from))?;

    let (mut worlds, mut all) = (BTreeMap::<_, Trials>::new(), Trials::default());
    let play = |simulation: &mut Simulation, (level, _): &(Arc<Level>, Entry)| {
        STYLES.map(|style| {
            let is_wanted = args.autoplay.is_none_or(|only| only == style);
            simulation.trial(
                level,
                style,
                (args.first_seed..args.first_seed + args.seeds).filter(|_| is_wanted),
            )
        })
    };
    on_every_core(context, levels, play, |(_, entry), trials| {
        let world = entry.slot().map(|slot| worlds.entry(slot.world).or_default());
        for (total, trial) in
            world.into_iter().chain([&mut all]).flat_map(|totals| totals.iter_mut().zip(&trials))
        {
            total.0.extend(&trial.0);
        }
        print(&entry.id, cells(&trials))
    })?;
    if levels.len() > 1 {
        for (world, trials) in &worlds {
            print(&format!("world {world}"), cells(trials))?;
        }
        print("all", cells(&all))?;
    }
    Ok(())
}

fn try_placings(
    context: &Context,
    args: &TrialArgs,
    puzzles: &[(Arc<Level>, Entry)],
    width: usize,
) -> Result<(), Failure> {
    let count_wins = |simulation: &mut Simulation, (level, _): &(Arc<Level>, Entry)| {
        let seeds = args.first_seed..args.first_seed + args.placings;
        seeds.filter(|&seed| simulation.solves(level, &simulation.random_placing(level, seed))).count()
    };
    on_every_core(context, puzzles, count_wins, |(_, entry), wins| {
        writeln!(
            io::stdout(),
            "{:width$} {wins:>6} of {} random placings win",
            printable(&entry.id),
            args.placings
        )
    })
}

fn cells([aim, catch, beginner]: &Trials) -> [String; 9] {
    let show = |value: Option<f64>, decimals: usize, unit: &str| {
        value.map_or("-".into(), |value| format!("{value:.decimals$}{unit}"))
    };
    let wins = |trial: &Trial| {
        if trial.0.is_empty() { "-".into() } else { format!("{}/{}", trial.wins(), trial.0.len()) }
    };
    let [aim_time, catch_time] = [aim, catch].map(|trial| trial.median(|attempt| attempt.seconds));
    [
        wins(aim),
        show(aim_time, 0, " s"),
        show(aim.median(|attempt| 100.0 * attempt.tail), 0, "%"),
        show((!aim.0.is_empty()).then(|| 100.0 * aim.with_dead_time() as f64 / aim.0.len() as f64), 0, "%"),
        show(aim.median(|attempt| attempt.score as f64), 0, ""),
        wins(catch),
        show(catch_time, 0, " s"),
        show(catch_time.zip(aim_time).map(|(catch, aim)| catch / aim), 2, ""),
        wins(beginner),
    ]
}
