//! The nudge: a small, metered pull on balls in flight.

use super::{Held, LastingBall, LevelStart, Paddle, PlayerInput, StateAppExt};
use crate::{
    physics::{Brick, Broken, Forces, TickAppExt, TickLength, TickSet},
    tuning::{TuningAppExt, TuningSection},
};
use bevy::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(super) fn plugin(app: &mut App) {
    app.add_tuning::<NudgeTuning>()
        .init_resource::<Nudge>()
        .track_resource::<Nudge>("nudge")
        .add_systems(LevelStart, |mut nudge: ResMut<Nudge>| *nudge = Nudge { meter: 1.0, active: false })
        .add_tick_systems(TickSet::Forces, pull_toward_paddle)
        .add_tick_systems(TickSet::React, refill);
}

#[derive(Resource, Deserialize, JsonSchema)]
struct NudgeTuning {
    #[schemars(range(min = 0, max = 100_000))]
    strength: f32,
    #[schemars(range(min = 0.01, max = 600))]
    capacity: f32,
    #[schemars(range(min = 0, max = 1))]
    refill: f32,
}

impl TuningSection for NudgeTuning {
    const NAME: &str = "nudge";
}

/// The nudge meter.
#[derive(Resource, Reflect, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(Resource, Default)]
pub struct Nudge {
    /// From 0, empty, to 1.
    pub meter: f32,
    /// It pulled in the last tick.
    pub active: bool,
}

fn pull_toward_paddle(
    mut nudge: ResMut<Nudge>,
    mut forces: ResMut<Forces>,
    balls: Query<(), (LastingBall, Without<Held>)>,
    paddle: Single<&Paddle>,
    input: Res<PlayerInput>,
    tuning: Res<NudgeTuning>,
    tick: Res<TickLength>,
) {
    nudge.active = input.nudge && nudge.meter > 0.0 && !balls.is_empty();
    if nudge.active {
        let (paddle, strength, left) = (**paddle, tuning.strength, nudge.meter * tuning.capacity);
        forces.add(move |ball| {
            Vec2::NEG_X * if ball.ahead < left { strength * paddle.offset_of(ball.position.x) } else { 0.0 }
        });
        nudge.meter = (nudge.meter - tick.0 / tuning.capacity).max(0.0);
    }
}

fn refill(
    mut nudge: ResMut<Nudge>,
    mut broken: MessageReader<Broken>,
    bricks: Query<(), With<Brick>>,
    tuning: Res<NudgeTuning>,
) {
    for _ in broken.read().filter(|broken| bricks.contains(broken.entity)) {
        nudge.meter = (nudge.meter + tuning.refill).min(1.0);
    }
}
