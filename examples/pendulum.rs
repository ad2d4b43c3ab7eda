//! Motion of your own, and armour: `cargo run --example pendulum -- play examples/pendulum.toml`.

use bankshot::prelude::*;
use bevy::{math::ops, prelude::*};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

fn main() -> std::process::ExitCode {
    bankshot::run(plugin)
}

/// Lets a brick say `kind = "pendulum"`.
pub fn plugin(app: &mut App) {
    let kind = Kind::new("pendulum", Armoured)
        .about("Only a hit from above hurts it")
        .round()
        .breaks_after(1)
        .keys(Pendulum { rope: 200.0 })
        .marks(|keys: &Pendulum, pen, half| _ = pen.line([(0.0, half.y), (0.0, keys.rope)]));
    app.add_kind(Family::Brick, kind)
        .add_tick_systems(TickSet::Prepare, hang)
        .add_tick_systems(TickSet::React, hurt);
}

#[derive(Component, Clone, Serialize, Deserialize, JsonSchema)]
struct Pendulum {
    /// Units from its centre up to where it hangs from.
    #[schemars(range(min = 20, max = 2000))]
    rope: f32,
}

/// A course is a function of the clock, so the serve's arc and the bot know where it will be.
fn hang(mut commands: Commands, new: Query<(Entity, &Pendulum, &StartingPlace), Without<Course>>) {
    for (brick, &Pendulum { rope }, place) in &new {
        let rate = (560.0 / rope).sqrt();
        let pose =
            move |seconds: f64| Pose { turn: (0.6 * ops::sin(rate * seconds as f32)).into(), ..default() };
        commands
            .entity(brick)
            .insert(Course::new(place.centre, 0.0, pose).about(place.centre + Vec2::Y * rope));
    }
}

fn hurt(mut hits: MessageReader<Hit>, mut pendulums: Query<&mut Durability, With<Pendulum>>) {
    for hit in hits.read().filter(|hit| hit.normal.y > 0.0) {
        if let Some(mut health) = hit.struck.entity().and_then(|brick| pendulums.get_mut(brick).ok()) {
            health.damage(1, Some(hit.ball));
        }
    }
}
