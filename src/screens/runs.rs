//! Keeps the player's runs as replay files.

use super::Screen;
use crate::{
    content::Library,
    replay::{Recorded, Recorder, Replay},
    rules::{LevelEnd, Outcome, Round},
    storage::{self, Notice},
};
use bevy::{prelude::*, window::ExitSystems};
use std::sync::Arc;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LastRun>()
        .add_systems(Update, keep_runs.in_set(KeepRuns))
        .configure_sets(Last, Quitting.after(ExitSystems))
        .add_systems(Last, (stop_recording, keep_runs).chain().run_if(on_message::<AppExit>).after(Quitting));
    for screen in [Screen::Arcade, Screen::Puzzle] {
        app.add_systems(OnEnter(screen), start_recording).add_systems(OnExit(screen), stop_recording);
    }
}

/// Where quitting may still be put off, in `Last`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Quitting;

/// After this, in `Update`, [`LastRun`] is up to date.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct KeepRuns;

/// The run that ended last, however it did.
#[derive(Resource, Default)]
pub struct LastRun(pub Option<Arc<Replay>>);

/// A level that was left before its serve was not played, and must not push out one that was.
fn was_played(replay: &Replay) -> bool {
    replay.has_serve() || replay.level.lines().any(|line| line == "[[ball]]")
}

/// Cmd+Q on macOS drops the world with no last frame, so the recorder itself keeps what it has.
fn start_recording(mut commands: Commands, library: Res<Library>) {
    let path = storage::last_replay(&library);
    commands.insert_resource(Recorder::with_on_drop(move |replay| {
        if let Some(Err(problem)) =
            path.filter(|_| was_played(&replay)).map(|path| storage::write_replay(&path, &replay))
        {
            say!("{problem}");
        }
    }));
}

fn stop_recording(mut commands: Commands) {
    commands.run_schedule(LevelEnd);
    commands.remove_resource::<Recorder>();
}

fn keep_runs(
    mut recorded: MessageReader<Recorded>,
    mut last: ResMut<LastRun>,
    mut notices: MessageWriter<Notice>,
    library: Res<Library>,
    round: Res<Round>,
) {
    for Recorded(replay) in recorded.read().cloned() {
        if (was_played(&replay) || round.outcome != Outcome::Running)
            && let Some(path) = storage::last_replay(&library)
            && let Err(problem) = storage::write_replay(&path, &replay)
        {
            notices.write(Notice::about("The replay was not saved", &problem));
        }
        last.0 = Some(replay);
    }
}
