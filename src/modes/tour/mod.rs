//! Tour: opening one, its table between stages, and taking in each stage's result. The stages are arcade levels.

mod panel;
mod path;
mod placing;

use crate::{
    content::Library,
    rules::{Round, Score, Stage, StartLevel},
    screens::{
        AnswerOpen, Ending, LastRun, Menu, ModeSpeed, Open, Screen, Session, ShownTour, TourCatalog,
        TourChoices, TourRequest, Transitions, read_catalog,
    },
    storage::{self, Notice, Saving, Store, Tours},
    tour::{PADDLES, STAGES, Setup, StageResult},
};
use bevy::prelude::*;
use std::sync::Arc;

pub(super) fn plugin(app: &mut App) {
    let asks_for_tour = |mut requests: MessageReader<Open>| {
        requests.read().filter(|request| matches!(request, Open::Tour(_))).count() > 0
    };
    let in_stage = |session: Res<Session>| session.tour_stage.is_some();
    app.init_resource::<LastStage>()
        .add_plugins((panel::plugin, placing::plugin, path::plugin))
        .add_systems(PreUpdate, (read_catalog.run_if(asks_for_tour), open_tours).chain().in_set(AnswerOpen))
        .add_systems(OnEnter(Screen::Table), show_stage)
        .add_systems(
            PostUpdate,
            (take_result.run_if(resource_added::<Ending>), move_on).chain().run_if(in_stage),
        );
}

/// How the last stage went, and whether that won or ended the tour.
#[derive(Resource, Default)]
struct LastStage(Option<(StageResult, bool)>);

fn open_tours(
    mut requests: MessageReader<Open>,
    mut tours: Saving<Tours>,
    mut choices: ResMut<TourChoices>,
    mut last: ResMut<LastStage>,
    mut transitions: Transitions,
    catalog: Option<Res<TourCatalog>>,
    library: Res<Library>,
) {
    for request in requests.read() {
        let (Open::Tour(request), Some(catalog)) = (request, &catalog) else { continue };
        let now = jiff::Timestamp::now();
        let setup = match *request {
            TourRequest::Any => None,
            TourRequest::Daily { rank } => Some(Setup { rank, ..Setup::daily(storage::today(), catalog) }),
            TourRequest::New { seed, rank, paddle } => Some(Setup {
                // Short enough to pass on.
                seed: seed.unwrap_or(xxhash_rust::xxh3::xxh3_64(now.to_string().as_bytes()) % 1_000_000),
                rank,
                paddle: PADDLES[paddle % PADDLES.len()].name.into(),
                daily: None,
                pool: tours.store.pool(catalog),
            }),
        };
        let current = tours.store.current.clone();
        let is_current = |setup: &Setup| {
            current.as_ref().is_some_and(|record| {
                (record.tour.setup.seed, record.tour.setup.rank, &record.tour.setup.daily)
                    == (setup.seed, setup.rank, &setup.daily)
            })
        };
        match setup.filter(|setup| choices.is_warned || !is_current(setup)) {
            None if current.is_none() => {
                transitions.menu.set(Menu::Tour);
                continue;
            }
            None => {}
            // Nobody loses a tour to one slip of the hand.
            Some(setup)
                if current
                    .as_ref()
                    .is_some_and(|record| record.tour.played > 0 && record.tour.cleared != STAGES)
                    && !choices.is_warned =>
            {
                if let TourRequest::New { seed, .. } = *request {
                    (choices.seed, choices.rank) = (seed, setup.rank);
                }
                choices.is_warned = true;
                transitions.menu.set(Menu::Tour);
                continue;
            }
            Some(setup) => {
                tours.update(|tours| tours.start(format!("{now:.3}"), setup, catalog));
                if let Some(Err(problem)) =
                    current.map(|given_up| storage::join_stage_replays(&library, &given_up.started))
                {
                    say!("{problem}");
                }
                last.0 = None;
            }
        }
        choices.is_warned = false;
        transitions.enter(Screen::Table);
    }
}

fn show_stage(mut commands: Commands, tours: Res<Store<Tours>>, catalog: Res<TourCatalog>) {
    commands.insert_resource(ModeSpeed(1.0));
    if let Some(record) = &tours.current {
        commands.queue(StartLevel(Arc::new(record.tour.stage(&catalog))));
    }
}

/// The replay is written first, so that after a crash no stage that counts is missing from it.
fn take_result(
    mut commands: Commands,
    mut tours: Saving<Tours>,
    mut last: ResMut<LastStage>,
    mut shown: ResMut<ShownTour>,
    (round, score, stage): (Res<Round>, Res<Score>, Res<Stage>),
    session: Res<Session>,
    run: Res<LastRun>,
    catalog: Res<TourCatalog>,
    library: Res<Library>,
) {
    let Some(record) = tours.store.current.clone() else { return };
    let file = storage::stage_replay(&library, &record.started, record.tour.played);
    let mut written =
        file.zip(run.0.as_ref()).map_or(Ok(()), |(file, run)| storage::write_replay(&file, run));
    let result = StageResult::of(&round, &score, &stage);
    let ended = tours.update(|tours| tours.finish_stage(&result, session.tweaked, &catalog));
    last.0 = Some((result, ended.is_some()));
    if let Some(record) = ended {
        written = written.and(storage::join_stage_replays(&library, &record.started));
        shown.0 = record;
    }
    if let Err(problem) = written {
        commands.write_message(Notice::about("The replay was not saved", &problem));
    }
}

fn move_on(
    mut open: MessageWriter<Open>,
    mut next: ResMut<NextState<Menu>>,
    ending: If<Res<Ending>>,
    last: Res<LastStage>,
    menu: Res<State<Menu>>,
) {
    match &last.0 {
        _ if !ending.is_due() || **menu != Menu::Closed => {}
        Some((_, true)) => next.set(Menu::TourEnd),
        _ => drop(open.write(Open::Tour(TourRequest::Any))),
    }
}
