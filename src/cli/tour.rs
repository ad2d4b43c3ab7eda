//! `bankshot tour` and `bankshot upgrades`.

use super::{Context, Failure, args::TourArgs, window};
use crate::{
    format::{Problem, closest, printable},
    screens::{Open, TourRequest},
    storage,
    tour::{Catalog, Setup, Tour},
};
use serde_json::json;
use std::io::{self, Write};

pub(super) fn run(context: Context, args: &TourArgs) -> Result<(), Failure> {
    let Some(style) = args.autoplay else {
        window::checked(&context)?;
        let request = match (args.daily, args.seed, args.rank) {
            (true, _, rank) => TourRequest::Daily { rank: rank.unwrap_or(0) },
            (_, None, None) => TourRequest::Any,
            (_, seed, rank) => TourRequest::New { seed, rank: rank.unwrap_or(0), paddle: 0 },
        };
        return window::open(context, Open::Tour(request));
    };
    let (mut simulation, catalog) = context.touring()?;
    let setup = match args.daily {
        true => Setup::daily(storage::today(), &catalog),
        false => Setup { seed: args.seed.unwrap_or(0), pool: catalog.ids(), ..Setup::default() },
    };
    let mut tour = Tour::new(Setup { rank: args.rank.unwrap_or(0), ..setup }, &catalog);
    for name in args.with.iter().filter(|name| !name.trim().is_empty()) {
        tour.add(&find(name, &catalog)?, &catalog);
    }
    if args.record.is_some() {
        simulation.record();
    }
    let played = simulation.play_tour(tour, &catalog, style, args.draft);
    if let Some((file, replay)) = args.record.as_ref().zip(played.replay.as_ref()) {
        storage::write_replay(file, replay)?;
    }
    let (Tour { outcome, cleared, ticks, score, upgrades, .. }, hash) =
        (played.tour, simulation.summary().hash);
    let text = if args.json {
        json!({ "outcome": outcome, "stages": cleared, "ticks": ticks, "score": score, "upgrades": upgrades, "hash": hash }).to_string()
    } else {
        let outcome = format!("{outcome:?}").to_lowercase();
        printable(&format!(
            "{outcome} after {cleared} stages and {ticks} ticks: score {score}, hash {hash}, upgrades {}",
            upgrades.join(",")
        ))
    };
    Ok(writeln!(io::stdout(), "{text}")?)
}

fn find(name: &str, catalog: &Catalog) -> Result<String, Problem> {
    let (id, ids) = (name.trim().to_lowercase(), catalog.ids());
    if ids.contains(&id) {
        return Ok(id);
    }
    let guess = closest(&id, ids.iter().map(String::as_str))
        .map_or(String::new(), |id| format!("did you mean `{id}`? "));
    Err(Problem::new(name, "there is no upgrade with this id")
        .hint(format!("{guess}`bankshot upgrades` lists the ids")))
}

pub(super) fn list_upgrades(context: &Context, as_json: bool) -> Result<(), Failure> {
    let (catalog, mut out) = (context.touring()?.1, io::stdout().lock());
    if as_json {
        let listed = catalog.upgrades().iter().map(|upgrade| {
            json!({ "id": upgrade.id, "name": upgrade.name, "about": catalog.about(upgrade), "family": upgrade.family, "piece": upgrade.is_placed() })
        });
        return Ok(writeln!(out, "{}", serde_json::Value::from_iter(listed))?);
    }
    for upgrade in catalog.upgrades() {
        let line = format!(
            "{:16} {:6} {}",
            upgrade.id,
            upgrade.family.title().to_lowercase(),
            catalog.about(upgrade)
        );
        writeln!(out, "{}", printable(&line))?;
    }
    Ok(())
}
