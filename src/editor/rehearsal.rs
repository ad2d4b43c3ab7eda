//! Tries the draft in a second, windowless game: the test shot, the warnings, and the bot.

use crate::{
    autoplay::Style,
    format::{BallEntry, Level, Mode, Problem, Source},
    physics::{Ball, Position, Serial, TickLength},
    simulation::{Extension, Finding, Simulation, Trial},
    tuning::{Layer, Tuning},
};
use bevy::prelude::*;
use std::{
    sync::Arc,
    thread::{self, JoinHandle},
};

/// Game seconds of the test shot that are shown.
const SHOWN: f32 = 5.0;
const BOT_ROUNDS: u64 = 5;

pub(super) fn plugin(app: &mut App) {
    app.init_non_send::<Understudy>();
}

/// The second game, made when it is first needed.
#[derive(Default)]
struct Understudy(Option<Simulation>);

/// A second game has the first one's extension and tuning files.
fn twin(world: &World) -> impl FnOnce(Option<Simulation>) -> Simulation + Send + use<> {
    let extension = world.resource::<Extension>().clone();
    let layers = [Layer::Checkout, Layer::User, Layer::CommandLine, Layer::Live]
        .map(|layer| (layer, world.resource::<Tuning>().layer(layer)));
    move |existing| {
        let mut simulation = existing.unwrap_or_else(|| extension.simulation());
        layers.into_iter().for_each(|(layer, keys)| Tuning::set_layer(simulation.world_mut(), layer, keys));
        simulation
    }
}

fn with_understudy<R>(world: &mut World, work: impl FnOnce(&mut Simulation) -> R) -> R {
    let mut simulation = twin(world)(world.non_send_mut::<Understudy>().0.take());
    let result = work(&mut simulation);
    world.non_send_mut::<Understudy>().0 = Some(simulation);
    result
}

/// Where the oldest ball of `world` is.
pub(super) fn first_ball(world: &mut World) -> Option<Vec2> {
    let mut balls = world.query_filtered::<(&Serial, &Position), With<Ball>>();
    balls.iter(world).min_by_key(|(serial, _)| **serial).map(|(_, position)| position.0)
}

/// The path of `shot` through `level`, by the whole of the real rules, until it comes back down.
pub(super) fn preview(world: &mut World, level: Level, shot: BallEntry) -> Vec<Vec2> {
    let floor = if level.mode == Mode::Sandbox { f32::MIN } else { shot.at.y.min(level.size.y / 12.0) };
    let mut path = vec![shot.at];
    with_understudy(world, |simulation| {
        simulation.start(Level { mode: Mode::Sandbox, balls: vec![shot], ..level });
        while path.last().is_some_and(|at| at.y >= floor)
            && path.len() as f32 * simulation.world().resource::<TickLength>().0 < SHOWN
        {
            simulation.tick();
            let Some(at) = first_ball(simulation.world_mut()) else { break };
            path.push(at);
        }
    });
    path
}

/// What `bankshot check` would say of `text`, and the places that it would name.
pub(super) fn check(world: &mut World, text: String) -> (Vec<Problem>, Vec<Finding>) {
    with_understudy(world, |simulation| match Level::read(&Source::new("", text), &simulation.vocabulary()) {
        Ok((level, warnings)) => (warnings, simulation.survey(level)),
        Err(problem) => (vec![problem], Vec::new()),
    })
}

/// Has the bot play `level` on a thread of its own, so that editing goes on.
pub(super) fn start_bot(world: &World, level: Level) -> JoinHandle<Trial> {
    let twin = twin(world);
    thread::spawn(move || twin(None).trial(&Arc::new(level), Style::Aim, 1..=BOT_ROUNDS))
}
