//! Watching replays.

mod bar;
mod viewer;

use crate::{
    field_view::Framing,
    replay::Playback,
    screens::{AnswerOpen, LastRun, Levels, ModeSpeed, Open, Screen, Transitions},
    storage::{self, Notice},
    tuning::{Layer, SetLayer},
};
use bevy::prelude::*;
use std::sync::Arc;
use viewer::Viewer;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<NextPlayback>()
        .add_plugins((viewer::plugin, bar::plugin))
        .add_systems(PreUpdate, open_replays.in_set(AnswerOpen))
        .add_systems(OnEnter(Screen::Replay), (start_playback, bar::spawn).chain())
        .add_systems(OnExit(Screen::Replay), stop_playback);
}

/// A replay that has been read, with where its file is, until the screen is entered.
#[derive(Resource, Default)]
struct NextPlayback(Option<(Playback, String)>);

fn open_replays(
    mut requests: MessageReader<Open>,
    mut notices: MessageWriter<Notice>,
    mut next: ResMut<NextPlayback>,
    mut transitions: Transitions,
    last_run: Res<LastRun>,
    levels: Levels,
) {
    for request in requests.read() {
        let (path, replay) = match (request, &last_run.0) {
            (Open::Replay(path), _) => (path.clone(), storage::read_replay(path).map(Arc::new)),
            (Open::LastRun, Some(run)) => {
                (storage::last_replay(&levels.library).unwrap_or_default(), Ok(run.clone()))
            }
            _ => continue,
        };
        let file = path.display().to_string();
        match replay.and_then(|replay| Playback::new(&file, replay, &levels.vocabulary())) {
            Ok(playback) => {
                next.0 = Some((playback, file));
                transitions.enter(Screen::Replay);
            }
            Err(problem) => {
                notices.write(Notice::from(&problem));
            }
        }
    }
}

fn start_playback(mut commands: Commands, mut next: ResMut<NextPlayback>) {
    let Some((playback, file)) = next.0.take() else { return };
    commands.queue(|world: &mut World| playback.start(world));
    commands.insert_resource(Viewer::new(file));
    commands.insert_resource(Framing::Replay);
    commands.insert_resource(ModeSpeed(1.0));
}

fn stop_playback(mut commands: Commands) {
    commands.remove_resource::<Playback>();
    commands.remove_resource::<Viewer>();
    commands.queue(SetLayer(Layer::Replay, default()));
}
