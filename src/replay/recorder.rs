//! Writes down each run as it is played.

use super::{Keyframe, Replay, file::MAX_KEYFRAME_GAP};
use crate::{
    physics::{Serial, TickAppExt, TickSet},
    rules::{Actions, CurrentLevel, LevelEnd, LevelStart, Outcome, PlayerInput, Round, Snapshot},
    tuning::Tuning,
};
use bevy::prelude::*;
use std::sync::Arc;

/// Ticks between keyframes. A crowd's are further apart, by one more such step for this many entities.
const KEYFRAME_TICKS: u64 = 120;
const CROWD: u64 = 2000;
/// When the keyframes take more bytes than this, every other is dropped, so that a long run fits in a file.
const KEYFRAME_BYTES: usize = 40 << 20;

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
#[derive(Resource, Reflect, Default)]
#[reflect(Resource)]
pub struct Recorder {
    #[reflect(ignore)]
    run: Option<Run>,
    #[reflect(ignore)]
    on_drop: Option<Box<dyn FnOnce(Replay) + Send + Sync>>,
}

impl Drop for Recorder {
    fn drop(&mut self) {
        if let Some((Run { mut replay, .. }, on_drop)) = self.run.take().zip(self.on_drop.take()) {
            replay.end_at_last_keyframe();
            on_drop(replay);
        }
    }
}

struct Run {
    replay: Replay,
    state: Snapshot,
    tuning: toml::Table,
    next_keyframe: u64,
    /// The size of the keyframes, and how many times further apart than usual they are.
    bytes: usize,
    spacing: u64,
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
            actions: Vec::new(),
            keyframes: Vec::new(),
            later: Vec::new(),
        };

        Self { replay, state: Snapshot::default(), tuning, next_keyframe: 0, bytes: 0, spacing: 1 }
    }

    fn add_keyframe(&mut self, world: &mut World) {
        let (tick, state) = (world.resource::<Round>().ticks, Snapshot::of(world));
        let changes = state.changes_since(&self.state);
        self.bytes += changes.size();
        self.replay.keyframes.push(Keyframe { tick, hash: format!("{:016x}", state.hash()), changes });
        let keyframes = &self.replay.keyframes;
        let can_thin = || {
            keyframes.len() > 2
                && keyframes.windows(3).all(|three| three[2].tick - three[0].tick <= MAX_KEYFRAME_GAP)
        };
        if self.bytes > KEYFRAME_BYTES && can_thin() {
            self.replay.thin_keyframes();
            self.bytes = self.replay.keyframes.iter().map(|keyframe| keyframe.changes.size()).sum();
            self.spacing = self.spacing.saturating_mul(2);
        }
        let entities = world.query::<&Serial>().iter(world).len() as u64;
        let gap = (KEYFRAME_TICKS * (1 + entities / CROWD)).saturating_mul(self.spacing);
        (self.state, self.next_keyframe) = (state, tick + gap.min(MAX_KEYFRAME_GAP));
    }
}

impl Recorder {
    /// A recorder that, if the world goes in mid-run, gives `keep` the run up to its last keyframe.
    pub fn with_on_drop(keep: impl FnOnce(Replay) + Send + Sync + 'static) -> Self {
        Self { run: None, on_drop: Some(Box::new(keep)) }
    }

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
        let actions = world.resource::<Actions>();
        let held = || actions.iter().map(|action| action.name).filter(|name| actions.held(name));
        if !held().eq(run.replay.actions_at(tick)) {
            run.replay.actions.push((tick, held().map(String::from).collect()));
        }
    });
}

fn announce(world: &mut World) {
    if let Some(replay) = Recorder::finish(world) {
        world.write_message(Recorded(Arc::new(replay)));
    }
}
