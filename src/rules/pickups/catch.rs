//! Catch: the paddle holds each ball, and shows its arc, until the player lets go.

use crate::prelude::*;
use bevy::prelude::*;
use schemars::JsonSchema;
use serde::Deserialize;

pub(super) fn plugin(app: &mut App) {
    let look = Look::new(Color::srgb(0.5, 1.0, 0.7), |pen, half| {
        pen.line([(-0.55, 0.1), (-0.4, -0.42), (0.4, -0.42), (0.55, 0.1)].map(|at| Vec2::from(at) * half))
            .dot(Vec2::Y * 0.12 * half, half.x * 0.27);
    });
    let kind = Kind::new("catch", Catch)
        .about("Hold the ball and aim")
        .look(look)
        .lasts(|tuning: &CatchTuning| tuning.seconds);
    app.add_tuning::<CatchTuning>()
        .add_kind(Family::Pickup, kind)
        .add_tick_systems(TickSet::React, hold_balls);
}

#[derive(Component, Clone)]
struct Catch;

#[derive(Resource, Deserialize, JsonSchema)]
struct CatchTuning {
    #[schemars(range(min = 0.1, max = 3600))]
    seconds: f32,
    #[schemars(range(min = 0.1, max = 60))]
    hold: f32,
}

impl TuningSection for CatchTuning {
    const NAME: &str = "catch";
}

fn hold_balls(
    mut commands: Commands,
    mut caught: MessageReader<Caught>,
    active: Query<(), With<Catch>>,
    paddle: Single<&Paddle>,
    tuning: Res<CatchTuning>,
) {
    for caught in caught.read().filter(|_| !active.is_empty()) {
        commands.entity(caught.ball).try_insert(Held::at(paddle.offset_of(caught.at.x), tuning.hold));
    }
}
