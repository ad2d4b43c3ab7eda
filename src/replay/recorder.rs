//! Writes down each run as it is played.

use super::{Keyframe, Replay};
use crate::{
    physics::{Serial, TickAppExt, TickSet},
    rules::{CurrentLevel, LevelEnd, LevelStart, Outcome, PlayerInput, Round, Snapshot},
    tuning::Tuning,
};
use bevy::prelude::*;
use std::sync::Arc;

/// Ticks between keyframes. A crowd's are further apart, by one more such step for this many entities.
const KEYFRAME_TICKS: u64 = 120;
const CROWD: u64 = 2000;

pub(super) fn plugin(app: &mut App) {
    let has_ended = |round: Res<Round>| round.outcome != Outcome::Running;
    app.add_message::<Recorded>()
        .add_tick_systems(TickSet::Record, record_tick.run_if(resource_exists::<Recorder>))
        .add_tick_systems(TickSet::Settled, announce.run_if(resource_exists::<Recorder>.and_then(has_ended)))
        .init_resource::<StartingTuning>()
        .add_systems(LevelStart, |mut starting: ResMut<StartingTuning>, tuning: Res<Tuning>| {
            starting.0 = tuning.in_force().clone()
        })
        .add_systems(LevelEnd, announce);
}

/// What the level was set up by. It may have changed again by the first tick.
#[derive(Resource, Default)]
struct StartingTuning(toml::Table);

/// Insert this before a level starts, and every run from then on is recorded.
#[derive(Resource, Default)]
pub struct Recorder {
    run: Option<Run>,
}

struct Run {
    replay: Replay,
    state: Snapshot,
    tuning: toml::Table,
    next_keyframe: u64,
}

/// A run is over: it was won or lost, or another level took its place.
#[derive(Message, Clone, Debug)]
pub struct Recorded(pub Arc<Replay>);

impl Run {
    fn begin(world: &World) -> Self {
        let tuning = world.resource::<StartingTuning>().0.clone();
        let replay = Replay {
            format: Replay::FORMAT,
            release: env!("CARGO_PKG_VERSION").into(),
            level: world.resource::<CurrentLevel>().to_toml(""),
            options: *world.resource(),
            tuning: tuning.to_string(),
            tuning_changes: Vec::new(),
            inputs: Vec::new(),
            keyframes: Vec::new(),
        };

        Self { replay, state: Snapshot::default(), tuning, next_keyframe: 0 }
    }

    fn add_keyframe(&mut self, world: &mut World) {
        let (tick, state) = (world.resource::<Round>().ticks, Snapshot::of(world));
        self.replay.keyframes.push(Keyframe {
            tick,
            hash: format!("{:016x}", state.hash()),
            changes: state.changes_since(&self.state),
        });
        let entities = world.query::<&Serial>().iter(world).len() as u64;
        (self.state, self.next_keyframe) = (state, tick + KEYFRAME_TICKS * (1 + entities / CROWD));
    }
}

impl Recorder {
    /// Ends the recording of the current run here, and returns it.
    pub fn finish(world: &mut World) -> Option<Replay> {
        let mut run = world.get_resource_mut::<Self>()?.run.take()?;
        run.add_keyframe(world);
        Some(run.replay)
    }

    /// The run that has not had a tick yet, as a replay of no length.
    pub fn empty(world: &mut World) -> Replay {
        let mut run = Run::begin(world);
        run.add_keyframe(world);
        run.replay
    }
}

fn record_tick(world: &mut World) {
    world.resource_scope(|world, mut recorder: Mut<Recorder>| {
        let tick = world.resource::<Round>().ticks;
        if tick == 0 {
            recorder.run = Some(Run::begin(world));
        }
        let Some(run) = &mut recorder.run else { return };
        if tick >= run.next_keyframe {
            run.add_keyframe(world);
        }
        let tuning = world.resource_ref::<Tuning>();
        if (tick == 0 || tuning.is_changed()) && *tuning.in_force() != run.tuning {
            run.tuning = tuning.in_force().clone();
            run.replay.tuning_changes.push((tick, run.tuning.to_string()));
        }
        run.replay.push_input(*world.resource::<PlayerInput>());
    });
}

fn announce(world: &mut World) {
    if let Some(replay) = Recorder::finish(world) {
        world.write_message(Recorded(Arc::new(replay)));
    }
}
