//! The wide paddle.

use crate::prelude::*;
use bevy::prelude::*;
use schemars::JsonSchema;
use serde::Deserialize;

pub(super) fn plugin(app: &mut App) {
    let look = Look::new(Color::srgb(0.45, 0.7, 1.0), |pen, half| {
        for side in [-half, half] {
            pen.line([Vec2::ZERO, Vec2::X * 0.62 * side])
                .line([(0.3, 0.32), (0.62, 0.0), (0.3, -0.32)].map(|at| Vec2::from(at) * side));
        }
    });
    let kind = Kind::new("wide", Wide)
        .about("A wider paddle")
        .look(look)
        .lasts(|tuning: &WideTuning| tuning.seconds);
    app.add_tuning::<WideTuning>().add_kind(Family::Pickup, kind).add_tick_systems(TickSet::React, widen);
}

#[derive(Component, Clone)]
struct Wide;

#[derive(Resource, Deserialize, JsonSchema)]
struct WideTuning {
    #[schemars(range(min = 0.1, max = 3600))]
    seconds: f32,
    #[schemars(range(min = 0.1, max = 20))]
    stretch: f32,
}

impl TuningSection for WideTuning {
    const NAME: &str = "wide";
}

fn widen(_active: Single<(), With<Wide>>, mut paddle: Single<&mut Paddle>, tuning: Res<WideTuning>) {
    paddle.stretch *= tuning.stretch;
}
