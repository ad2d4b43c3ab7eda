//! Plays a replay by writing its inputs, and keeps it on its track.

use super::Replay;
use crate::{
    autoplay::Autoplay,
    format::{Level, Problem, Source, TuningSchema, Vocabulary, overlay},
    physics::{Paused, Tick, TickAppExt, TickSet},
    rules::{self, Actions, Difference, PlayerInput, Round, Snapshot},
    tuning::{Layer, Tuning},
};
use bevy::prelude::*;
use std::sync::Arc;
use toml::Table;

pub(super) fn plugin(app: &mut App) {
    app.add_tick_systems(TickSet::Input, feed.run_if(resource_exists::<Playback>))
        .add_tick_systems(TickSet::Settled, meet_keyframe.run_if(resource_exists::<Playback>));
}

/// The first place at which a replay and this release disagree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Divergence {
    /// The first keyframe whose hash differs.
    pub tick: u64,
    /// The last that agreed, if any did.
    pub agreed_at: Option<u64>,
}

/// A replay that is being played.
#[derive(Resource, Reflect, Clone)]
#[reflect(opaque, Resource)]
pub struct Playback {
    replay: Arc<Replay>,
    level: Arc<Level>,
    inputs: Vec<(u64, PlayerInput)>,
    /// The tuning as the level starts, then after each change.
    tunings: Vec<String>,
    tuning_in_force: Option<usize>,
    /// The recorded state at the latest keyframe that was passed, and that keyframe's index.
    state: Snapshot,
    keyframe: usize,
    divergence: Option<Divergence>,
    difference: Option<Difference>,
}

impl Playback {
    /// Reads `replay`, which messages call `name`, and says why if a game with this `vocabulary` cannot play it.
    pub fn new(name: &str, replay: Arc<Replay>, vocabulary: &Vocabulary) -> Result<Self, Problem> {
        let unplayable = |problem: Problem| {
            let needs_more = problem.cause.starts_with("unknown");
            let cause = format!(
                "{}: {}",
                if needs_more {
                    "this replay needs an extension, or a newer Bankshot"
                } else {
                    "this replay is damaged"
                },
                problem.cause
            );
            Problem::new(name, cause).hint("play it with the program that recorded it")
        };
        let (level, _) =
            Level::read(&Source::new(name, &*replay.level), &vocabulary.for_drafts()).map_err(unplayable)?;
        let texts = [&replay.tuning].into_iter().chain(replay.tuning_changes.iter().map(|(_, text)| text));
        let tunings: Vec<_> = texts.cloned().collect();
        for text in &tunings {
            read_tuning(&vocabulary.tuning, text).map_err(unplayable)?;
        }
        Ok(Self {
            inputs: replay.timeline(),
            level: Arc::new(level),
            replay,
            tunings,
            tuning_in_force: None,
            state: default(),
            keyframe: 0,
            divergence: None,
            difference: None,
        })
    }

    /// Starts it, in place of any level. To end it, remove this resource and empty [`Layer::Replay`].
    pub fn start(mut self, world: &mut World) {
        world.run_schedule(rules::LevelEnd);
        world.remove_resource::<super::Recorder>();
        world.remove_resource::<Autoplay>();
        world.insert_resource(self.replay.options);
        self.use_tuning(world, 0);
        rules::start_level(world, self.level.clone());
        self.state.apply(&self.replay.keyframes[0].changes);
        self.get_on_track(world, false);
        world.insert_resource(self);
    }

    /// Goes to just after `tick`, by way of the keyframe before it.
    pub fn seek(world: &mut World, tick: u64) {
        let Some(mut playback) = world.remove_resource::<Self>() else { return };
        let tick = tick.min(playback.replay.ticks());
        playback.keyframe = playback.replay.keyframes.partition_point(|keyframe| keyframe.tick <= tick) - 1;
        playback.state = Snapshot::default();
        playback.replay.keyframes[..=playback.keyframe]
            .iter()
            .for_each(|keyframe| playback.state.apply(&keyframe.changes));
        playback.get_on_track(world, true);
        let from = playback.replay.keyframes[playback.keyframe].tick;
        playback.use_tuning(world, playback.tuning_at(from));
        world.insert_resource(playback);
        for _ in from..tick {
            world.run_schedule(Tick);
        }
    }

    /// What is being played.
    pub fn replay(&self) -> &Arc<Replay> {
        &self.replay
    }

    /// Where the run first had to be put back on its track, if it ever has.
    pub fn divergence(&self) -> Option<Divergence> {
        self.divergence
    }

    /// One value that differed there: first as it was recorded, then as it came out.
    pub fn difference(&self) -> Option<&Difference> {
        self.difference.as_ref()
    }

    /// Resets the world to the latest keyframe if it differs. Unless `is_seeking`, that is a divergence.
    fn get_on_track(&mut self, world: &mut World, is_seeking: bool) {
        let keyframe = &self.replay.keyframes[self.keyframe];
        if !is_seeking {
            if format!("{:016x}", rules::state_hash(world)) == keyframe.hash {
                return;
            }
            let agreed_at = self.keyframe.checked_sub(1).map(|before| self.replay.keyframes[before].tick);
            if self.divergence.is_none() {
                self.divergence = Some(Divergence { tick: keyframe.tick, agreed_at });
                self.difference = self.state.first_difference(&Snapshot::of(world), world);
            }
        }
        self.state.restore(world);
        // Whatever else an old keyframe lacks, the clock must be right.
        world.resource_mut::<Round>().ticks = keyframe.tick;
    }

    fn tuning_at(&self, tick: u64) -> usize {
        self.replay.tuning_changes.partition_point(|(changed_at, _)| *changed_at <= tick)
    }

    fn use_tuning(&mut self, world: &mut World, index: usize) {
        if self.tuning_in_force.replace(index) != Some(index) {
            let keys = read_tuning(world.resource::<Tuning>().schema(), &self.tunings[index]);
            Tuning::set_layer(world, Layer::Replay, keys.expect("it was read as the replay was opened"));
        }
    }
}

fn read_tuning(schema: &TuningSchema, text: &str) -> Result<Table, Problem> {
    // A key that is newer than the replay takes its default, and not the player's value.
    let mut whole = schema.defaults().clone();
    overlay(&mut whole, &schema.read(&Source::new("", text))?);
    Ok(whole)
}

fn feed(world: &mut World) {
    world.resource_scope(|world, mut playback: Mut<Playback>| {
        let tick = world.resource::<Round>().ticks;
        let tuning = playback.tuning_at(tick);
        playback.use_tuning(world, tuning);
        let run = playback.inputs.partition_point(|(end, _)| *end <= tick);
        world.insert_resource(playback.inputs.get(run).map(|(_, input)| *input).unwrap_or_default());
        let last = tick.checked_sub(1).map_or(&[][..], |tick| playback.replay.actions_at(tick));
        world.resource_mut::<Actions>().replay(last, playback.replay.actions_at(tick));
    });
}

fn meet_keyframe(world: &mut World) {
    world.resource_scope(|world, playback: Mut<Playback>| {
        let (playback, tick) = (playback.into_inner(), world.resource::<Round>().ticks);
        if let Some(keyframe) =
            playback.replay.keyframes.get(playback.keyframe + 1).filter(|keyframe| keyframe.tick <= tick)
        {
            playback.state.apply(&keyframe.changes);
            playback.keyframe += 1;
            playback.get_on_track(world, false);
        }
        // A frame may hold more ticks than the replay has left.
        if tick >= playback.replay.ticks() {
            world.insert_resource(Paused(true));
        }
    });
}
