//! Slow time: everything slows but the paddle.

use crate::prelude::*;
use bevy::prelude::*;
use schemars::JsonSchema;
use serde::Deserialize;

pub(super) fn plugin(app: &mut App) {
    let look = Look::new(Color::srgb(0.95, 0.9, 0.7), |pen, half| {
        pen.line(
            [(-0.36, 0.52), (0.36, 0.52), (-0.36, -0.52), (0.36, -0.52), (-0.36, 0.52)]
                .map(|at| Vec2::from(at) * half),
        );
    });
    let kind = Kind::new("slow", Slow)
        .about("Time runs slowly")
        .look(look)
        .lasts(|tuning: &SlowTuning| tuning.seconds);
    app.add_tuning::<SlowTuning>().add_kind(Family::Pickup, kind).add_tick_systems(TickSet::React, slow_down);
}

#[derive(Component, Clone)]
struct Slow;

#[derive(Resource, Deserialize, JsonSchema)]
struct SlowTuning {
    #[schemars(range(min = 0.1, max = 3600))]
    seconds: f32,
    #[schemars(range(min = 0.1, max = 4))]
    pace: f32,
}

impl TuningSection for SlowTuning {
    const NAME: &str = "slow";
}

fn slow_down(_active: Single<(), With<Slow>>, mut round: ResMut<Round>, tuning: Res<SlowTuning>) {
    round.pace *= tuning.pace;
}
