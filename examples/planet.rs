//! A zone with a force and a key of its own: `cargo run --example planet -- play examples/planet.toml`.

use bankshot::prelude::*;
use bevy::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

fn main() -> std::process::ExitCode {
    bankshot::run(plugin)
}

/// Lets a `[[zone]]` say `kind = "planet"` and `mass = 2`.
pub fn plugin(app: &mut App) {
    let kind = Kind::new("planet", ())
        .about("Pulls harder up close")
        .look(Look::new(Color::srgb(1.0, 0.6, 0.4), |pen, half| _ = pen.dot(Vec2::ZERO, half.y / 3.0)))
        .round()
        .keys(Planet { mass: 1.0 })
        .force(pull)
        .marks(|planet: &Planet, pen, _| _ = pen.dot(Vec2::ZERO, 10.0 * planet.mass.sqrt()));
    app.add_kind(Family::Zone, kind);
}

#[derive(Component, Clone, Serialize, Deserialize, JsonSchema)]
struct Planet {
    /// At 1, it pulls as hard as gravity from 150 units away.
    #[schemars(range(min = 0, max = 20))]
    mass: f32,
}

/// The ball is seen from the zone's centre. The serve's arc and the bot call this too.
fn pull(planet: &Planet, ball: &Sample) -> Vec2 {
    let distance = ball.position.length().max(50.0);
    -ball.position / distance * planet.mass * 560.0 * 150.0 * 150.0 / (distance * distance)
}
