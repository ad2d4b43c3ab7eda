//! The same level, tuning, seed and inputs give the same hash.

use crate::support::*;
use bankshot::{
    autoplay::AutoplayPlugin,
    physics::{ContactPass, Paused},
    prelude::*,
    rules::{self, RoundOptions},
};
use bevy::{
    ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel},
    prelude::*,
    time::{TimePlugin, TimeUpdateStrategy},
};
use std::time::Duration;

pub const SHOWCASE: &str = include_str!("../../assets/levels/showcase.toml");
pub const TICKS: u64 = 2400;

pub fn showcase_hash(seed: u64) -> u64 {
    let mut simulation = Simulation::new();
    simulation.autoplay(Style::Aim, seed);
    simulation.load(SHOWCASE).unwrap();
    (0..TICKS).for_each(|_| simulation.tick());
    rules::state_hash(simulation.world_mut())
}

/// Has the bot play the showcase in `app`, at `frames` a second, and returns the hash.
pub fn showcase_hash_in(app: &mut App, frames: f64) -> u64 {
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(1.0 / frames)))
        .add_systems(FixedFirst, |round: Res<Round>, mut paused: ResMut<Paused>| {
            paused.0 = round.ticks >= TICKS
        });
    app.update();
    app.insert_resource(Autoplay(Style::Aim)).insert_resource(RoundOptions { seed: 3, ..default() });
    let (level, _) =
        Level::read(&Source::new("showcase", SHOWCASE), &rules::vocabulary(app.world())).unwrap();
    rules::start_level(app.world_mut(), level.into());
    while app.world().resource::<Round>().ticks < TICKS {
        app.update();
    }
    rules::state_hash(app.world_mut())
}

#[test]
fn the_hash_is_the_same_at_30_60_and_240_frames_a_second() {
    for frames in [30.0, 60.0, 240.0] {
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin, RulesPlugin, AutoplayPlugin));
        assert_eq!(showcase_hash_in(&mut app, frames), showcase_hash(3));
    }
    assert_ne!(showcase_hash(4), showcase_hash(3));
}

#[test]
fn a_level_started_again_plays_as_it_did_the_first_time() {
    let mut simulation = Simulation::new();
    simulation.autoplay(Style::Aim, 3);
    for ticks in [1777, TICKS] {
        simulation.load(SHOWCASE).unwrap();
        (0..ticks).for_each(|_| simulation.tick());
    }
    assert_eq!(rules::state_hash(simulation.world_mut()), showcase_hash(3));
}

#[test]
fn the_hash_sees_more_than_the_balls() {
    let hash = |piece: &str| ideal_box(piece).summary().hash;
    assert_ne!(hash("brick = [{ at = [5, 5], hits = 2 }]"), hash("brick = [{ at = [5, 5], hits = 3 }]"));
    assert_ne!(hash("line = [{ at = [5, 5], length = 2 }]"), hash("line = [{ at = [5, 5], length = 3 }]"));
}

#[test]
fn no_two_systems_of_the_simulation_have_an_ambiguous_order() {
    let mut app = App::new();
    app.add_plugins((TimePlugin, RulesPlugin, AutoplayPlugin, bankshot::replay::ReplayPlugin));
    for label in [Tick.intern(), ContactPass.intern(), LevelStart.intern()] {
        app.world_mut().schedule_scope(label, |world, schedule| {
            schedule.set_build_settings(ScheduleBuildSettings {
                ambiguity_detection: LogLevel::Error,
                ..default()
            });
            if let Err(error) = schedule.initialize(world) {
                panic!("{}", error.to_string(schedule.graph(), world));
            }
        });
    }
}
