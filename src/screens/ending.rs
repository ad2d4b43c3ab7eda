//! The end of a round: it is recorded at once, and shown after the last hit has had its moment.

use super::{
    Menu, Screen, Session,
    runs::{KeepRuns, LastRun},
};
use crate::{
    content::Library,
    rules::{CurrentLevel, LevelStart, Outcome, Round, RoundOptions, Score},
    storage::{self, BestScore, Notice, Progress, RoundResult, Saving},
};
use bevy::prelude::*;

/// Real seconds from the end of a round to its results.
const WAIT: f32 = 1.5;

pub(super) fn plugin(app: &mut App) {
    // A puzzle that fails goes straight back to drawing.
    let is_over = |round: Res<Round>, screen: Res<State<Screen>>| {
        matches!(
            (**screen, round.outcome),
            (Screen::Arcade | Screen::Puzzle, Outcome::Won) | (Screen::Arcade, Outcome::Lost)
        )
    };
    let systems = (record.run_if(not(resource_exists::<Ending>)), show.run_if(in_state(Menu::Closed)));
    app.add_systems(LevelStart, |mut commands: Commands| commands.remove_resource::<Ending>())
        .add_systems(Update, systems.chain().run_if(is_over).after(KeepRuns));
}

/// It exists from the end of a round until the next begins.
#[derive(Resource)]
pub struct Ending {
    waited: f32,
    /// For a win: how it went, and whether it was the best yet.
    pub win: Option<(RoundResult, bool)>,
}

fn record(
    mut commands: Commands,
    mut progress: Saving<Progress>,
    round: Res<Round>,
    score: Res<Score>,
    options: Res<RoundOptions>,
    level: Res<CurrentLevel>,
    session: Res<Session>,
    last_run: Res<LastRun>,
    library: Res<Library>,
) {
    if round.outcome != Outcome::Won {
        return commands.insert_resource(Ending { waited: 0.0, win: None });
    }
    let (RoundOptions { difficulty, relaxed, .. }, date) = (*options, storage::today());
    let result = RoundResult {
        score: BestScore { score: score.total(), date, difficulty, relaxed },
        par: level.par,
        misses: round.misses,
        extra_lines: session.lines_drawn.map(|lines| lines.saturating_sub(level.puzzle.best)),
        tweaked: session.tweaked,
    };
    let best_of =
        session.key.as_ref().filter(|key| progress.update(|progress| progress.record(key, &result)));
    if let Some(name) = best_of.and_then(|key| progress.store.standing(key).filed_under)
        && let Some((path, run)) =
            storage::best_replay(&library, &name, result.tweaked).zip(last_run.0.as_ref())
        && let Err(problem) = storage::write_replay(&path, run)
    {
        commands.write_message(Notice::about("The replay was not saved", &problem));
    }
    commands.insert_resource(Ending { waited: 0.0, win: Some((result, best_of.is_some())) });
}

impl Ending {
    /// Whether the last hit has had its moment.
    pub fn is_due(&self) -> bool {
        self.waited > WAIT
    }
}

fn show(
    mut ending: If<ResMut<Ending>>,
    mut next: ResMut<NextState<Menu>>,
    session: Res<Session>,
    time: Res<Time<Real>>,
) {
    ending.waited += time.delta_secs();
    if ending.is_due() && session.tour_stage.is_none() {
        next.set(Menu::Results);
    }
}
