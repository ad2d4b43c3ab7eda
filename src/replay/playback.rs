//! Plays a replay by writing its inputs, and keeps it on its track.

use super::Replay;
use crate::{
    autoplay::Autoplay,
    format::{Level, Problem, Source, TuningSchema, overlay},
    physics::{Paused, Tick, TickAppExt, TickSet},
    rules::{self, PlayerInput, Round, Snapshot},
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
#[derive(Resource)]
pub struct Playback {
    replay: Arc<Replay>,
    inputs: Vec<(u64, PlayerInput)>,
    /// The tuning as the level starts, then after each change.
    tunings: Vec<String>,
    tuning_in_force: usize,
    /// The recorded state at the latest keyframe that was passed, and that keyframe's index.
    state: Snapshot,
    keyframe: usize,
    divergence: Option<Divergence>,
}

impl Playback {
    /// Starts `replay`, which messages call `name`. If it cannot be played here, nothing changes.
    pub fn start(world: &mut World, name: &str, replay: Arc<Replay>) -> Result<(), Problem> {
        let vocabulary = rules::vocabulary(world);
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
        let (level, _) = Level::read(&Source::new(name, &*replay.level), &vocabulary).map_err(unplayable)?;
        let tunings: Vec<_> = [&replay.tuning]
            .into_iter()
            .chain(replay.tuning_changes.iter().map(|(_, text)| text))
            .cloned()
            .collect();
        tunings
            .iter()
            .try_for_each(|text| read_tuning(&vocabulary.tuning, text).map(drop))
            .map_err(unplayable)?;

        world.run_schedule(rules::LevelEnd);
        world.remove_resource::<super::Recorder>();
        world.remove_resource::<Autoplay>();
        world.insert_resource(replay.options);
        put_in_force(world, &tunings[0]);
        rules::start_level(world, Arc::new(level));
        let mut playback = Self {
            inputs: replay.timeline(),
            replay,
            tunings,
            tuning_in_force: 0,
            state: default(),
            keyframe: 0,
            divergence: None,
        };
        playback.state.apply(&playback.replay.keyframes[0].changes);
        playback.get_on_track(world);
        world.insert_resource(playback);
        Ok(())
    }

    /// Ends any playback, and gives the tuning back to the player.
    pub fn stop(world: &mut World) {
        if world.remove_resource::<Self>().is_some() {
            Tuning::set_layer(world, Layer::Replay, Table::new());
        }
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
        playback.restore(world);
        let from = playback.replay.keyframes[playback.keyframe].tick;
        playback.tune(world, from);
        world.insert_resource(playback);
        (from..tick).for_each(|_| world.run_schedule(Tick));
    }

    /// What is being played.
    pub fn replay(&self) -> &Arc<Replay> {
        &self.replay
    }

    /// Where the run first had to be put back on its track, if it ever has.
    pub fn divergence(&self) -> Option<Divergence> {
        self.divergence
    }

    fn get_on_track(&mut self, world: &mut World) {
        let keyframe = &self.replay.keyframes[self.keyframe];
        if format!("{:016x}", rules::state_hash(world)) != keyframe.hash {
            let agreed_at = self.keyframe.checked_sub(1).map(|before| self.replay.keyframes[before].tick);
            self.divergence.get_or_insert(Divergence { tick: keyframe.tick, agreed_at });
            self.restore(world);
        }
    }

    fn restore(&self, world: &mut World) {
        self.state.restore(world);
        // Whatever else an old keyframe lacks, the clock must be right.
        world.resource_mut::<Round>().ticks = self.replay.keyframes[self.keyframe].tick;
    }

    fn tune(&mut self, world: &mut World, tick: u64) {
        let wanted = self.replay.tuning_changes.partition_point(|(changed_at, _)| *changed_at <= tick);
        if std::mem::replace(&mut self.tuning_in_force, wanted) != wanted {
            put_in_force(world, &self.tunings[wanted]);
        }
    }
}

fn read_tuning(schema: &TuningSchema, text: &str) -> Result<Table, Problem> {
    // A key that is newer than the replay takes its default, and not the player's value.
    let mut whole = schema.defaults().clone();
    overlay(&mut whole, &schema.read(&Source::new("", text))?);
    Ok(whole)
}

fn put_in_force(world: &mut World, text: &str) {
    let keys =
        read_tuning(world.resource::<Tuning>().schema(), text).expect("it was read as the replay started");
    Tuning::set_layer(world, Layer::Replay, keys);
}

fn feed(world: &mut World) {
    world.resource_scope(|world, mut playback: Mut<Playback>| {
        let tick = world.resource::<Round>().ticks;
        playback.tune(world, tick);
        let run = playback.inputs.partition_point(|(end, _)| *end <= tick);
        world.insert_resource(playback.inputs.get(run).map(|(_, input)| *input).unwrap_or_default());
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
            playback.get_on_track(world);
        }
        // A frame may hold more ticks than the replay has left.
        if tick >= playback.replay.ticks() {
            world.insert_resource(Paused(true));
        }
    });
}
