//! What many tests need.

use bankshot::{
    prelude::*,
    replay::{Playback, Replay},
};
use bevy::{
    ecs::{query::QueryFilter, system::RunSystemOnce},
    prelude::*,
};
use rand::SeedableRng;
use rand_pcg::Pcg32;

pub const BUILT_IN_TUNING: &str = include_str!("../../assets/tuning.toml");

/// A closed 1000 by 1000 box with no gravity and perfect bounces, holding `pieces`.
pub fn ideal_box(pieces: &str) -> Simulation {
    load(&format!(
        "mode = 'sandbox'\nsize = [1000, 1000]\n{pieces}\n\
         [tuning]\nphysics = {{ gravity = [0, 0], max_speed = 1e6 }}\n\
         restitution = {{ wall = 1, line = 1, brick = 1 }}\nline.thickness = 0"
    ))
}

/// An arcade level holding `pieces`, and a target in a corner that keeps the round going.
pub fn arcade(pieces: &str) -> Simulation {
    load(&format!("{pieces}\n[[wall]]\nat = [8, 792]\nsize = [2, 2]\nrows = '@'"))
}

pub fn load(level: &str) -> Simulation {
    let mut simulation = Simulation::new();
    simulation.load(level).unwrap_or_else(|problem| panic!("{problem}"));
    simulation
}

/// How many times the usual number of random cases to run: `EFFORT` in the environment, or 1.
pub fn effort() -> u64 {
    std::env::var("EFFORT").map_or(1, |effort| effort.parse().expect("EFFORT is a whole number"))
}

/// A generator for each of so many `cases`. Its seed is printed, so a failure ends with the one at fault.
pub fn seeds(cases: u64) -> impl Iterator<Item = Pcg32> {
    (0..cases * effort()).inspect(|seed| println!("seed {seed}")).map(Pcg32::seed_from_u64)
}

#[track_caller]
pub fn assert_near(actual: Vec2, expected: impl Into<Vec2>, tolerance: f32) {
    let expected = expected.into();
    assert!(actual.abs_diff_eq(expected, tolerance), "{actual} is not within {tolerance} of {expected}");
}

pub trait Probe {
    /// The oldest ball's position and velocity.
    fn ball(&mut self) -> (Vec2, Vec2);
    fn count<F: QueryFilter>(&mut self) -> usize;
    fn the<C: Component + Clone>(&mut self) -> C;
    fn entity<C: Component>(&mut self) -> Entity;
    /// Runs `ticks` ticks and returns the messages of one type that they wrote.
    fn hear<M: Message + Clone>(&mut self, ticks: u32) -> Vec<M>;
    fn input(&mut self) -> Mut<'_, PlayerInput>;
    fn score(&self) -> Score;
}

impl Probe for Simulation {
    fn ball(&mut self) -> (Vec2, Vec2) {
        let world = self.world_mut();
        let mut balls = world.query_filtered::<(&Serial, &Position, &Velocity), With<Ball>>();
        let (_, position, velocity) = balls.iter(world).min_by_key(|(serial, ..)| **serial).expect("a ball");
        (position.0, velocity.0)
    }

    fn count<F: QueryFilter>(&mut self) -> usize {
        self.world_mut().query_filtered::<(), F>().iter(self.world()).count()
    }

    fn the<C: Component + Clone>(&mut self) -> C {
        self.world_mut().query::<&C>().single(self.world()).expect("exactly one").clone()
    }

    fn entity<C: Component>(&mut self) -> Entity {
        self.world_mut().query_filtered::<Entity, With<C>>().single(self.world()).expect("exactly one")
    }

    fn hear<M: Message + Clone>(&mut self, ticks: u32) -> Vec<M> {
        let mut cursor = self.world().resource::<Messages<M>>().get_cursor_current();
        let mut heard = Vec::new();
        for _ in 0..ticks {
            self.tick();
            heard.extend(cursor.read(self.world().resource()).cloned());
        }
        heard
    }

    fn input(&mut self) -> Mut<'_, PlayerInput> {
        self.world_mut().resource_mut()
    }

    fn score(&self) -> Score {
        *self.world().resource()
    }
}

pub fn stop_playback(world: &mut World) {
    world.remove_resource::<Playback>();
    bankshot::tuning::Tuning::set_layer(world, bankshot::tuning::Layer::Replay, default());
}

/// Records `ticks` ticks of `level` as the bot plays it and `each_tick` adds to that. The replay must verify in another
/// such game, and a seek to any time must give the state that the run had then.
pub fn assert_replays(
    plugin: fn(&mut App),
    level: &str,
    ticks: u64,
    each_tick: impl Fn(&mut Simulation),
) -> Replay {
    let mut simulation = Simulation::with(plugin);
    simulation.record();
    simulation.autoplay(Style::Aim, 3);
    simulation.load(level).unwrap_or_else(|problem| panic!("{problem}"));
    let mut hashes = Vec::new();
    while simulation.round().ticks < ticks && simulation.round().outcome == Outcome::Running {
        each_tick(&mut simulation);
        simulation.tick();
        if simulation.round().ticks.is_multiple_of(97) {
            hashes.push((simulation.round().ticks, simulation.summary().hash));
        }
    }
    let replay = Replay::from_bytes("run", &simulation.take_replay().to_bytes("run").unwrap()).unwrap();
    let mut viewer = Simulation::with(plugin);
    assert_eq!(
        viewer.verify("run", replay.clone()).unwrap(),
        None,
        "{:?}",
        viewer.world().resource::<Playback>().difference()
    );
    assert!(hashes.len() > 2);
    for (tick, hash) in hashes.iter().rev().step_by(2).chain(hashes.iter().step_by(3)) {
        Playback::seek(viewer.world_mut(), *tick);
        assert_eq!(viewer.summary().hash, *hash, "after a seek to {tick}");
    }
    replay
}

/// Asserts that the oldest ball goes where it was foreseen to, for `ticks` ticks or until it leaves play.
#[track_caller]
pub fn assert_foreseen(simulation: &mut Simulation, ticks: usize, tolerance: f32) {
    let foresee = move |tracer: Tracer, balls: Query<(&Serial, Entity), With<Ball>>| {
        let mut trace = tracer.follow(balls.iter().min().unwrap().1).unwrap();
        Vec::from_iter((0..ticks).map(|_| {
            trace.step(|_| {});
            trace.position
        }))
    };
    let path: Vec<Vec2> = simulation.world_mut().run_system_once(foresee).unwrap();
    let has_paddle = simulation.count::<With<Paddle>>() > 0;
    for (tick, foreseen) in path.into_iter().enumerate().take_while(|(_, at)| !has_paddle || at.y > 68.0) {
        simulation.tick();
        let actual = simulation.ball().0;
        assert!(
            actual.distance(foreseen) <= tolerance,
            "tick {tick}: foreseen at {foreseen}, and is at {actual}"
        );
    }
}
