//! Keeps the player's runs as replay files.

use crate::{
    replay::{Recorded, Recorder, Replay},
    storage,
};
use bevy::prelude::*;
use std::{path::PathBuf, sync::Arc};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LastRun>().add_systems(Update, keep_runs.in_set(KeepRuns)).add_systems(
        Last,
        keep_unfinished_run.run_if(on_message::<AppExit>).after(super::rescue::LastChance),
    );
}

/// After this, in `Update`, [`LastRun`] is up to date.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct KeepRuns;

#[derive(Resource, Default)]
pub(super) struct LastRun(pub Option<Arc<Replay>>);

pub(super) fn save(world: &mut World, replay: &Replay, path: Option<PathBuf>) {
    if let Some(Err(problem)) = path.map(|path| storage::write_replay(&path, replay)) {
        storage::report(world, "The replay was not saved", &problem);
    }
}

fn keep(world: &mut World, replay: Arc<Replay>) {
    // A level that was left before its serve was not played, and must not push out one that was.
    if replay.has_serve() || replay.level.lines().any(|line| line == "[[ball]]") {
        save(world, &replay, storage::last_replay(world.resource()));
        world.insert_resource(LastRun(Some(replay)));
    }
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
