//! Pieces that a key links in pairs: `cargo run --example wormhole -- play examples/wormhole.toml`.

use bankshot::prelude::*;
use bevy::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

fn main() -> std::process::ExitCode {
    bankshot::run(plugin)
}

/// Lets two straight lines say `kind = "wormhole"` and the same `pair`.
pub fn plugin(app: &mut App) {
    let look = Look::new(Color::srgb(0.8, 0.5, 1.0), |pen, half| {
        pen.along(half.x, 20.0, |pen, x| _ = pen.ring((x, 0.0), 6.0));
    });
    let kind = Kind::new("wormhole", Sensor::Pass)
        .about("Spits the ball out of its twin")
        .look(look.hollow())
        .keys(Wormhole { pair: "a".into() });
    app.add_kind(Family::Line, kind).add_tick_systems(TickSet::Prepare, join);
}

#[derive(Component, Clone, Serialize, Deserialize, JsonSchema)]
struct Wormhole {
    /// The name that it shares with its twin. A level in which it has none is refused.
    #[schemars(with = "key::Link")]
    pair: String,
}

fn join(mut ends: Query<(Entity, &Wormhole, &mut Sensor)>, all: Query<(Entity, &Wormhole)>) {
    for (end, own, mut sensor) in &mut ends {
        let is_twin = |(other, their): &(Entity, &Wormhole)| {
            *other != end && key::same_name(&their.pair) == key::same_name(&own.pair)
        };
        if let Some((exit, _)) = all.iter().find(is_twin) {
            sensor.set_if_neq(Sensor::Portal { exit, kick: 500.0 });
        }
    }
}
