//! `bankshot trial --tour`.

use super::{
    Context, Failure,
    args::{TourTrial, TrialArgs},
    workers::on_every_core,
};
use crate::{
    autoplay::Style,
    format::{StageRules, UpgradeFamily, printable},
    rules::{Outcome, Upgrade},
    simulation::{BotTour, Drafting, Simulation},
    tour::{Catalog, Setup, Tour},
};
use std::{
    collections::BTreeMap,
    io::{self, Write},
};

/// The first is the one whose builds are looked at.
const PLAYERS: [(Style, Drafting, u32); 6] = [
    (Style::Aim, Drafting::Best, 0),
    (Style::Aim, Drafting::Random, 0),
    (Style::Aim, Drafting::None, 0),
    (Style::Catch, Drafting::Best, 0),
    (Style::Beginner, Drafting::Random, 0),
    (Style::Aim, Drafting::Best, 10),
];

pub(super) fn run(context: &Context, args: &TrialArgs, what: TourTrial) -> Result<(), Failure> {
    let (catalog, seeds) =
        (context.touring()?.1, Vec::from_iter(args.first_seed..args.first_seed + args.seeds));
    match what {
        TourTrial::Balance => balance(context, &catalog, &seeds, args.autoplay),
        TourTrial::Upgrades => upgrades(context, &catalog, &seeds),
        TourTrial::Formations => formations(context, &catalog, &seeds),
    }
}

fn new_tour(catalog: &Catalog, seed: u64, rank: u32) -> Tour {
    Tour::new(Setup { seed, rank, pool: catalog.ids(), ..Setup::default() }, catalog)
}

/// What `build`'s upgrades score in every shot of the first stage of `seed`.
fn open_score(simulation: &mut Simulation, catalog: &Catalog, build: &Tour, seed: u64) -> f64 {
    let mut tour = new_tour(catalog, seed, 0);
    (tour.upgrades, tour.table) = (build.upgrades.clone(), build.table.clone());
    let mut level = tour.stage(catalog);
    level.stage.iter_mut().for_each(|stage| stage.quota = StageRules::MOST_POINTS);
    simulation.play_stage(level, Style::Aim, seed).score as f64
}

fn quantile(values: impl Iterator<Item = f64>, share: f64) -> f64 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values.get((share * values.len() as f64) as usize).copied().unwrap_or(f64::NAN)
}

fn balance(context: &Context, catalog: &Catalog, seeds: &[u64], only: Option<Style>) -> Result<(), Failure> {
    let mut out = io::stdout();
    writeln!(out, "style     draft   rank  wins  3 stages  median stages  minutes of a win")?;
    let mut winners = Vec::new();
    for (style, drafting, rank) in
        PLAYERS.into_iter().filter(|(style, ..)| only.is_none_or(|only| only == *style))
    {
        let mut tours = Vec::new();
        let play = |simulation: &mut Simulation, &seed: &u64| {
            simulation.play_tour(new_tour(catalog, seed, rank), catalog, style, drafting)
        };
        on_every_core(context, seeds, play, |_, tour| {
            tours.push(tour);
            Ok(())
        })?;
        let share = |is: fn(&Tour) -> bool| {
            100.0 * tours.iter().filter(|played| is(&played.tour)).count() as f64 / tours.len() as f64
        };
        let (wins, started) = (share(|tour| tour.outcome == Outcome::Won), share(|tour| tour.cleared >= 3));
        let stages = quantile(tours.iter().map(|played| played.tour.cleared.into()), 0.5);
        tours.retain(|played| played.tour.outcome == Outcome::Won);
        let minutes = quantile(tours.iter().map(|played| played.seconds / 60.0), 0.5);
        let minutes = if tours.is_empty() { "-".into() } else { format!("{minutes:.1}") };
        let [name, draft] = [format!("{style:?}"), format!("{drafting:?}")].map(|word| word.to_lowercase());
        writeln!(out, "{name:9} {draft:7} {rank:4} {wins:4.0}% {started:8.0}% {stages:14} {minutes:>17}")?;
        if (style, drafting, rank) == PLAYERS[0] {
            winners = tours;
        }
    }
    if winners.is_empty() { Ok(()) } else { builds(context, catalog, &winners) }
}

fn builds(context: &Context, catalog: &Catalog, winners: &[BotTour]) -> Result<(), Failure> {
    let mut out = io::stdout();
    writeln!(out, "\nOf the {} builds with which aim won by the best draft at rank 0:", winners.len())?;
    let holders =
        |upgrade: &&Upgrade| winners.iter().filter(|played| played.tour.copies(&upgrade.id) > 0).count();
    if let Some(upgrade) = catalog.upgrades().iter().max_by_key(holders) {
        writeln!(out, "the commonest upgrade, {}, is in {}", printable(&upgrade.id), holders(&upgrade))?;
    }
    let leads = |family| {
        winners
            .iter()
            .filter(|played| played.tour.families(catalog).first().is_some_and(|&(first, _)| first == family))
            .count()
    };
    let leads =
        UpgradeFamily::ALL.map(|family| format!("{} {}", family.title().to_lowercase(), leads(family)));
    writeln!(out, "each family leads: {}", leads.join(", "))?;

    let mut ratios = Vec::new();
    let compare = |simulation: &mut Simulation, BotTour { tour, .. }: &BotTour| {
        let [with, without] =
            [tour, &Tour::default()].map(|build| open_score(simulation, catalog, build, tour.setup.seed));
        with / without.max(1.0)
    };
    on_every_core(context, winners, compare, |_, ratio| {
        ratios.push(ratio);
        Ok(())
    })?;
    let [median, best] = [0.5, 0.9].map(|share| quantile(ratios.iter().copied(), share));
    Ok(writeln!(
        out,
        "on the same stage, the median scores {median:.0} times what no upgrades do, and the best tenth {best:.0} times or more"
    )?)
}

fn upgrades(context: &Context, catalog: &Catalog, seeds: &[u64]) -> Result<(), Failure> {
    writeln!(
        io::stdout(),
        "upgrade          partner          score over the partner's alone, with one standard error"
    )?;
    // The family's first upgrade that a newcomer has.
    let partner = |upgrade: &Upgrade| {
        let others = catalog
            .upgrades()
            .iter()
            .filter(|other| other.family == upgrade.family && other.id != upgrade.id);
        others
            .min_by_key(|other| (other.locked, upgrade.family == UpgradeFamily::Table && !other.is_placed()))
            .map(|other| other.id.clone())
    };
    let mut builds = Vec::from_iter(catalog.upgrades().iter().map(|upgrade| (partner(upgrade), None)));
    builds.sort();
    builds.dedup();
    builds.extend(catalog.upgrades().iter().map(|upgrade| (partner(upgrade), Some(&upgrade.id))));
    let score = |simulation: &mut Simulation, (partner, id): &(Option<String>, Option<&String>)| {
        let mut tour = Tour::default();
        partner.iter().chain(*id).for_each(|id| tour.add(id, catalog));
        // What any second upgrade of the family would bring is not this one's doing.
        let bonus = tour.family_bonus(catalog);
        Vec::from_iter(
            seeds.iter().map(|&seed| (open_score(simulation, catalog, &tour, seed).max(1.0) / bonus).ln()),
        )
    };
    let mut alone = BTreeMap::new();
    on_every_core(context, &builds, score, |(partner, id), scores| {
        let Some(id) = id else {
            alone.insert(partner.clone(), scores);
            return Ok(());
        };
        let (gains, count) = (
            Vec::from_iter(scores.iter().zip(&alone[partner]).map(|(with, without)| with - without)),
            scores.len() as f64,
        );
        let mean = gains.iter().sum::<f64>() / count;
        let error =
            (gains.iter().map(|gain| (gain - mean).powi(2)).sum::<f64>() / count / (count - 1.0).max(1.0))
                .sqrt();
        let names = printable(&format!("{id:16} {:16}", partner.as_deref().unwrap_or("-")));
        writeln!(io::stdout(), "{names} {:.2} ± {:.2}", mean.exp(), mean.exp() * error)
    })
}

fn formations(context: &Context, catalog: &Catalog, seeds: &[u64]) -> Result<(), Failure> {
    let mut scores = BTreeMap::<_, Vec<_>>::new();
    let play = |simulation: &mut Simulation, &seed: &u64| {
        (
            new_tour(catalog, seed, 0).stage(catalog).name,
            open_score(simulation, catalog, &Tour::default(), seed),
        )
    };
    on_every_core(context, seeds, play, |_, (name, score)| {
        scores.entry(name).or_default().push(score);
        Ok(())
    })?;
    writeln!(io::stdout(), "design     stages  median score with no upgrades")?;
    for (name, scores) in scores {
        writeln!(io::stdout(), "{name:10} {:6} {:13}", scores.len(), quantile(scores.into_iter(), 0.5))?;
    }
    Ok(())
}
