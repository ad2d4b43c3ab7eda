//! The order of a tick.

use super::broad_phase::BroadPhase;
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
    /// Add to the [`Forces`](super::Forces), or straight to a ball's [`Acceleration`](super::Acceleration).
    Forces,
    /// Moves the balls, with as many [`ContactPass`]es as their contacts take, and writes each [`Hit`](super::Hit).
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

/// Finds the next contact of each ball that may have one, and takes the ball there.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct ContactPass;

/// The parts of a [`ContactPass`], in the order in which they run.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PassSet {
    /// Pairs each ball with whatever is near its path.
    BroadPhase,
    /// The field's edges offer contacts.
    WallCollision,
    /// Lines offer contacts.
    SegmentCollision,
    /// Bricks offer contacts.
    BrickCollision,
    /// [`Collider`](super::Collider)s and [`Sensor`](super::Sensor)s offer contacts.
    OtherCollision,
    /// Each ball moves to its earliest contact and bounces.
    Integration,
    /// What was struck is damaged, and is out of the way if that breaks it.
    Damage,
}

impl PassSet {
    /// The schedule is built from this, and a [`Trace`](super::Trace) steps through it.
    pub(super) const ORDER: [Self; 7] = [
        Self::BroadPhase,
        Self::WallCollision,
        Self::SegmentCollision,
        Self::BrickCollision,
        Self::OtherCollision,
        Self::Integration,
        Self::Damage,
    ];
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
}

impl TickAppExt for App {
    fn add_tick_systems<M>(
        &mut self,
        set: TickSet,
        systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self {
        let mut counts = self.world_mut().get_resource_or_init::<SlotCounts>();
        let count = counts.0.entry(set).or_default();
        let (previous, slot) = (Slot(set, *count), Slot(set, *count + 1));
        *count += 1;
        self.add_systems(Tick, systems.chain().in_set(set).in_set(slot).after(previous))
    }
}

/// A numbered place within a set.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct Slot(TickSet, u32);

#[derive(Resource, Default)]
struct SlotCounts(HashMap<TickSet, u32>);

pub(super) fn plugin(app: &mut App) {
    use TickSet::*;
    app.insert_resource(TickLength(1.0 / 120.0))
        .init_resource::<Paused>()
        .configure_sets(
            Tick,
            (Input, Record, Prepare, Gravity, Forces, Sweep, Report, React, Despawn, Judge, Settled).chain(),
        )
        .add_systems(FixedUpdate, run_tick.run_if(resource_equals(Paused(false))));
    for &[step, next] in PassSet::ORDER.array_windows() {
        app.configure_sets(ContactPass, step.before(next));
    }
    // These systems are too short to be worth handing between threads.
    for label in [Tick.intern(), ContactPass.intern()] {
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

/// Runs passes until no ball has a contact left to find.
pub(super) fn run_passes(world: &mut World) {
    world.schedule_scope(ContactPass, |world, pass| {
        while !world.resource::<BroadPhase>().is_done() {
            pass.run(world);
        }
    });
}
