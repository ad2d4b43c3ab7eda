//! A pick-up of your own: `cargo run --example big_ball_pickup -- play examples/big_ball_pickup.toml`.

use bankshot::prelude::*;
use bevy::prelude::*;
use schemars::JsonSchema;
use serde::Deserialize;

fn main() -> std::process::ExitCode {
    bankshot::run(plugin)
}

/// Lets levels say `drop = "big_ball"`.
pub fn plugin(app: &mut App) {
    let look = Look::new(Color::srgb(1.0, 0.7, 0.9), |pen, half| {
        pen.dot(Vec2::ZERO, half.x * 0.55);
    });
    let kind = Kind::new("big_ball", BigBall)
        .about("A bigger ball")
        .look(look)
        .lasts(|tuning: &BigBallTuning| tuning.seconds);
    app.add_tuning::<BigBallTuning>()
        .add_kind(Family::Pickup, kind)
        .add_tick_systems(TickSet::React, resize_balls);
}

/// An entity has this for as long as the effect lasts.
#[derive(Component, Clone)]
struct BigBall;

#[derive(Resource, Deserialize, JsonSchema)]
struct BigBallTuning {
    #[schemars(range(min = 0.1, max = 600))]
    seconds: f32,
    #[schemars(range(min = 1, max = 100))]
    radius: f32,
}

impl TuningSection for BigBallTuning {
    const NAME: &str = "big_ball";
    const DEFAULTS: &str = "seconds = 8\nradius = 20";
}

fn resize_balls(
    mut balls: Query<&mut Ball, LastingBall>,
    active: Query<(), With<BigBall>>,
    tuning: Res<BigBallTuning>,
) {
    for mut ball in &mut balls {
        ball.set_if_neq(if active.is_empty() { Ball::default() } else { Ball::with_radius(tuning.radius) });
    }
}
