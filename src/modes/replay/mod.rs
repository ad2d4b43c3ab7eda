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

/// A replay that has been read, and how it is to be watched, until the screen is entered.
#[derive(Resource, Default)]
struct NextPlayback(Option<(Playback, Viewer)>);

fn open_replays(
    mut requests: MessageReader<Open>,
    mut notices: MessageWriter<Notice>,
    mut next: ResMut<NextPlayback>,
    mut transitions: Transitions,
    last_run: Res<LastRun>,
    levels: Levels,
    watching: Option<ResMut<Viewer>>,
) {
    let turned = watching.and_then(|mut viewer| {
        Some(Viewer { stage: viewer.next_stage.take()?, playing: true, ..viewer.clone() })
    });
    let mut viewers = Vec::from_iter(turned.map(Ok));
    for request in requests.read() {
        let (path, stages) = match (request, &last_run.0) {
            (Open::Replay(path), _) => (
                path.clone(),
                storage::read_replay(path)
                    .map(|whole| whole.into_stages().into_iter().map(Arc::new).collect()),
            ),
            (Open::LastRun, Some(run)) => {
                (storage::last_replay(&levels.library).unwrap_or_default(), Ok(vec![run.clone()]))
            }
            _ => continue,
        };
        viewers.push(stages.map(|stages| Viewer::new(path.display().to_string(), stages)));
    }
    for viewer in viewers {
        let read = |viewer: Viewer| {
            Ok((
                Playback::new(&viewer.file, viewer.stages[viewer.stage].clone(), &levels.vocabulary())?,
                viewer,
            ))
        };
        match viewer.and_then(read) {
            Ok(ready) => {
                next.0 = Some(ready);
                transitions.enter(Screen::Replay);
            }
            Err(problem) => {
                notices.write(Notice::from(&problem));
            }
        }
    }
}

fn start_playback(mut commands: Commands, mut next: ResMut<NextPlayback>) {
    let Some((playback, viewer)) = next.0.take() else { return };
    commands.queue(|world: &mut World| playback.start(world));
    commands.insert_resource(viewer);
    commands.insert_resource(Framing::Replay);
    commands.insert_resource(ModeSpeed(1.0));
}

fn stop_playback(mut commands: Commands) {
    commands.remove_resource::<Playback>();
    commands.remove_resource::<Viewer>();
    commands.queue(SetLayer(Layer::Replay, default()));
}
