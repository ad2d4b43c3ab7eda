//! The order of a tick.

use super::Flights;
use bevy::{
    ecs::{
        schedule::{ScheduleLabel, SingleThreadedExecutor},
        system::ScheduleSystem,
    },
    platform::collections::HashMap,
    prelude::*,
};

/// The most contacts that one ball has in one tick. A ball that reaches it waits for the next tick.
pub const MAX_CONTACTS: usize = 128;

/// One step of the simulation. It runs in `FixedUpdate`, unless [`Paused`].
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tick;

/// The parts of a [`Tick`], in the order in which they run.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TickSet {
    /// The player, or a bot, writes this tick's input.
    Input,
    /// The input is final, and the state is as the last tick left it.
    Record,
    /// Spawn things, steer them and change their surfaces.
    Prepare,
    /// Sets every ball's [`Acceleration`](super::Acceleration) to gravity.
    Gravity,
    /// Add to a ball's [`Acceleration`](super::Acceleration).
    Forces,
    /// Repeats [`Pass`] until every ball has used its time, and writes each [`Hit`](super::Hit).
    Sweep,
    /// Writes [`Broken`](super::Broken), [`BallLost`](super::BallLost) and the rules' messages.
    Report,
    /// Answer those messages. The entities that they name still exist.
    React,
    /// Removes what broke or was lost.
    Despawn,
    /// Lives are counted and the round is won or lost.
    Judge,
    /// The tick's state is final. Read it; do not change it.
    Settled,
}

/// Takes every ball that has time left to its next contact, or to the end of the tick.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pass;

/// The parts of a [`Pass`], in the order in which they run.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PassSet {
    /// The field's edges propose contacts.
    WallCollision,
    /// Lines propose contacts.
    SegmentCollision,
    /// Bricks propose contacts.
    BrickCollision,
    /// Any other shape proposes contacts: see [`TickAppExt::add_proposer`].
    OtherCollision,
    /// A ball that is inside something moves to the nearest free place.
    Overlap,
    /// Each ball moves to its earliest contact and bounces.
    Integration,
}

/// How long the current tick lasts, in seconds.
#[derive(Resource, Reflect, Clone, Copy, Debug, PartialEq, Deref)]
#[reflect(Resource)]
pub struct TickLength(pub f32);

/// While this is true no [`Tick`] runs.
#[derive(Resource, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Resource, Default)]
pub struct Paused(pub bool);

/// Adds systems to the simulation in a fixed order, so that runs repeat exactly.
pub trait TickAppExt {
    /// Runs `systems` one after another in `set`, after those that were added to it earlier.
    fn add_tick_systems<M>(
        &mut self,
        set: TickSet,
        systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self;

    /// Runs `system` in every [`Pass`], to offer contacts through [`Flights::propose`].
    fn add_proposer<M>(&mut self, system: impl IntoScheduleConfigs<ScheduleSystem, M>) -> &mut Self;
}

impl TickAppExt for App {
    fn add_tick_systems<M>(
        &mut self,
        set: TickSet,
        systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self {
        let (previous, turn) = next_turn(self, Some(set));
        self.add_systems(Tick, systems.chain().in_set(set).in_set(turn).after(previous))
    }

    fn add_proposer<M>(&mut self, system: impl IntoScheduleConfigs<ScheduleSystem, M>) -> &mut Self {
        let (previous, turn) = next_turn(self, None);
        self.add_systems(Pass, system.chain().in_set(PassSet::OtherCollision).in_set(turn).after(previous))
    }
}

/// A place in the queue of one set; `None` is the queue of proposers.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct Turn(Option<TickSet>, u32);

#[derive(Resource, Default)]
struct TurnsTaken(HashMap<Option<TickSet>, u32>);

fn next_turn(app: &mut App, queue: Option<TickSet>) -> (Turn, Turn) {
    let mut turns = app.world_mut().get_resource_or_init::<TurnsTaken>();
    let taken = turns.0.entry(queue).or_default();
    *taken += 1;
    (Turn(queue, *taken - 1), Turn(queue, *taken))
}

pub(super) fn plugin(app: &mut App) {
    use {PassSet::*, TickSet::*};
    app.insert_resource(TickLength(1.0 / 120.0))
        .init_resource::<Paused>()
        .configure_sets(
            Tick,
            (Input, Record, Prepare, Gravity, Forces, Sweep, Report, React, Despawn, Judge, Settled).chain(),
        )
        .configure_sets(
            Pass,
            (WallCollision, SegmentCollision, BrickCollision, OtherCollision, Overlap, Integration).chain(),
        )
        .add_systems(FixedUpdate, run_tick.run_if(resource_equals(Paused(false))));
    // These systems are too short to be worth handing between threads; large ones split their own work.
    for label in [Tick.intern(), Pass.intern()] {
        app.edit_schedule(label, |schedule| {
            schedule.set_executor(SingleThreadedExecutor::new());
        });
    }
}

fn run_tick(world: &mut World) {
    let length = TickLength(world.resource::<Time<Fixed>>().timestep().as_secs_f32());
    world.resource_mut::<TickLength>().set_if_neq(length);
    world.run_schedule(Tick);
}

/// Runs passes until no ball has time left.
pub(super) fn run_passes(world: &mut World) {
    world.schedule_scope(Pass, |world, pass| {
        while !world.resource::<Flights>().is_empty() {
            pass.run(world);
        }
    });
}
