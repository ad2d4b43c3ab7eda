//! How a tour went: its build, its best shot, what each upgrade earned, and what it unlocked.

use super::{
    page::{back_to, card, goes_to, opens, page},
    tour::unlock_names,
};
use crate::{
    content::Library,
    rules::Outcome,
    screens::{Menu, Open, ShownTour, TourCatalog, TourRequest},
    storage::{self, Store, TourRecord, Tours},
    tour::{PADDLES, STAGES},
    view::palette::{DANGER, EDGE, GOLD, TEXT, family_color},
    widgets::{GAP, Type, button, clipped, column, grouped, label, paragraph, row, spacer, width},
};
use bevy::prelude::*;
use std::cmp::Reverse;

const MOST_LISTED: usize = 14;
const BAR: f32 = 130.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::TourEnd), spawn_tour_end);
}

pub(super) fn verdict(record: &TourRecord) -> (&'static str, Color) {
    match record.tour.outcome {
        Outcome::Won => ("Won", GOLD),
        Outcome::Lost => ("Lost", DANGER),
        Outcome::Running => ("Given up", TEXT),
    }
}

fn spawn_tour_end(
    mut commands: Commands,
    shown: Res<ShownTour>,
    tours: Res<Store<Tours>>,
    catalog: Res<TourCatalog>,
    library: Res<Library>,
) {
    let (record, tour) = (&shown.0, &shown.0.tour);
    let mut build = Vec::from_iter(catalog.upgrades().iter().filter(|upgrade| tour.copies(&upgrade.id) > 0));
    let earned = |id: &str| tour.earned.get(id).copied().unwrap_or(0);
    build.sort_by_key(|upgrade| Reverse(earned(&upgrade.id)));
    let most = build.first().map_or(1, |upgrade| earned(&upgrade.id).max(1));
    let upgrades = build.iter().take(MOST_LISTED).map(|upgrade| {
        let (points, color, copies) = (earned(&upgrade.id), family_color(upgrade.family), tour.copies(&upgrade.id));
        let name = if copies > 1 { format!("{} ×{copies}", upgrade.name) } else { upgrade.name.clone() };
        let (filled, points) = (BAR * points as f32 / most as f32, if points > 0 { grouped(points) } else { "–".into() });
        bsn! {
            row(GAP) Children [
                clipped(&name, Type::Small, 140.0),
                width(BAR) Node { height: px(6) } BackgroundColor(EDGE) Children [width(filled) BackgroundColor(color)],
                spacer(),
                label(&points, Type::Small) TextColor(TEXT),
            ]
        }
    });
    let stages = if tour.cleared > STAGES {
        tour.cleared.to_string()
    } else {
        format!("{} of {STAGES}", tour.cleared)
    };
    let facts = [
        ("Score", grouped(tour.score)),
        ("Stages", stages),
        ("Best shot", grouped(tour.best_shot)),
        ("Rank", tour.setup.rank.to_string()),
        ("Seed", tour.setup.seed.to_string()),
    ];
    let facts = facts.map(|(name, value)| bsn! { row(GAP) Children [label(name, Type::Body), spacer(), label(&value, Type::Strong)] });
    let next = tours.next_unlocks(&catalog);
    let news = [("Unlocked", &record.unlocked, GOLD), ("The next tour unlocks", &next, TEXT)]
        .into_iter()
        .filter(|(_, unlocks, _)| !unlocks.is_empty());
    let news = news.map(|(what, unlocks, color)| bsn! { paragraph(&format!("{what}: {}.", unlock_names(unlocks, &catalog)), Type::Small) TextColor(color) });

    let wide = |text: &str| bsn! { button(text) Node { flex_grow: 1.0 } };
    let goes_on = tours.current.as_ref().is_some_and(|current| current.started == record.started);
    let go_on = goes_on.then(|| bsn_list![wide("Go on without end") opens(Open::Tour(TourRequest::Any))]);
    let paddle =
        tours.paddles().into_iter().find(|&index| PADDLES[index].name == tour.setup.paddle).unwrap_or(0);
    let again = TourRequest::New { seed: None, rank: tour.setup.rank.min(tours.rank), paddle };
    let replay = storage::tour_replay(&library, &record.started).filter(|path| path.exists());
    let watch = replay.map(|path| bsn_list![wide("Watch") opens(Open::Replay(path))]);
    let (verdict, color) = verdict(record);
    commands.spawn_scene(bsn! {
        page(Menu::TourEnd)
        back_to(Menu::Tour)
        Children [
            card(820.0) Children [
                label(&format!("Tour {}", verdict.to_lowercase()), Type::Title) TextColor(color),
                row(4.0 * GAP) Node { align_items: AlignItems::Start } Children [
                    column(GAP) width(320.0) Children [{Vec::from(facts)}, {Vec::from_iter(news)}],
                    column(GAP / 2.0) Node { flex_grow: 1.0 } Children [label("WHAT EACH UPGRADE EARNED", Type::Caption), {Vec::from_iter(upgrades)}],
                ],
                row(GAP) Children [{go_on}, wide("Another tour") opens(Open::Tour(again)), {watch}, wide("Paddles and ranks") goes_to(Menu::Tour)],
            ],
        ]
    });
}
