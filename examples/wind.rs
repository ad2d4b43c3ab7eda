//! A force of your own, with its own tuning: `cargo run --example wind -- play`.
//!
//! Put `[wind]` and `strength = 900` in a tuning file, and the running game follows.

use bankshot::prelude::*;
use bevy::{math::ops, prelude::*};
use schemars::JsonSchema;
use serde::Deserialize;

fn main() -> std::process::ExitCode {
    bankshot::run(plugin)
}

/// Adds the wind to a game or a simulation.
pub fn plugin(app: &mut App) {
    app.add_tuning::<Wind>().add_tick_systems(TickSet::Forces, blow);
}

#[derive(Resource, Deserialize, JsonSchema)]
struct Wind {
    /// Units a second squared, to the right, at the height of a gust.
    #[schemars(range(min = -5000, max = 5000))]
    strength: f32,
}

impl TuningSection for Wind {
    const NAME: &str = "wind";
    const DEFAULTS: &str = "strength = 300";
}

fn blow(mut forces: ResMut<Forces>, wind: Res<Wind>, round: Res<Round>) {
    // The round's clock and not the wall's, so that a run repeats exactly.
    let (strength, now) = (wind.strength, round.seconds as f32);
    // The serve's arc and the bot call this too, for a ball that is `ahead` in time.
    forces.add(move |ball| Vec2::X * strength * (0.75 + 0.25 * ops::cos(now + ball.ahead)));
}
