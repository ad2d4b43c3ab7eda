//! Keeps the player's runs as replay files.

use crate::{
    content::Library,
    replay::{Recorded, Recorder, Replay},
    rules::{Outcome, Round},
    storage,
};
use bevy::prelude::*;
use std::{path::PathBuf, sync::Arc};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LastRun>().add_systems(Update, keep_runs.in_set(KeepRuns)).add_systems(
        Last,
        keep_unfinished_run.run_if(on_message::<AppExit>).after(super::unsaved_work::LastChance),
    );
}

/// After this, in `Update`, [`LastRun`] is up to date.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct KeepRuns;

/// The run that ended last, however it did.
#[derive(Resource, Default)]
pub(super) struct LastRun(pub Option<Arc<Replay>>);

pub(super) fn save(world: &mut World, replay: &Replay, path: Option<PathBuf>) {
    if let Some(Err(problem)) = path.map(|path| storage::write_replay(&path, replay)) {
        storage::report(world, "The replay was not saved", &problem);
    }
}

/// A level that was left before its serve was not played, and must not push out one that was.
fn was_played(replay: &Replay) -> bool {
    replay.has_serve() || replay.level.lines().any(|line| line == "[[ball]]")
}

/// Cmd+Q on macOS drops the world with no last frame, so the recorder itself keeps what it has.
pub(super) fn recorder(library: &Library) -> Recorder {
    let path = storage::last_replay(library);
    Recorder::with_on_drop(move |replay| {
        if let Some(Err(problem)) =
            path.filter(|_| was_played(&replay)).map(|path| storage::write_replay(&path, &replay))
        {
            say!("{problem}");
        }
    })
}

fn keep(world: &mut World, replay: Arc<Replay>) {
    if was_played(&replay) || world.resource::<Round>().outcome != Outcome::Running {
        save(world, &replay, storage::last_replay(world.resource()));
    }
    world.insert_resource(LastRun(Some(replay)));
}

fn keep_runs(mut commands: Commands, mut recorded: MessageReader<Recorded>) {
    for Recorded(replay) in recorded.read().cloned() {
        commands.queue(|world: &mut World| keep(world, replay));
    }
}

fn keep_unfinished_run(world: &mut World) {
    if let Some(replay) = Recorder::finish(world) {
        keep(world, Arc::new(replay));
    }
}
