//! The gate: it raises the multiplier of a ball that flies through it.

use crate::prelude::*;
use bevy::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(super) fn plugin(app: &mut App) {
    let kind = Kind::new("gate", Sensor::Pass)
        .about("Fly through for a multiplier")
        .look(
            Look::new(Color::srgb(1.0, 0.88, 0.45), |pen, half| draw(&Gate { steps: 2 }, pen, half)).hollow(),
        )
        .keys_from(|tuning: &GateTuning| Gate { steps: tuning.steps })
        .marks(draw)
        .sound(
            [8, 12].map(|step| Note::in_key(Timbre::Bell, step, 0.14, 0.45).after((step - 8) as f32 * 0.02)),
        );
    app.add_tuning::<GateTuning>().add_kind(Family::Line, kind).add_tick_systems(TickSet::React, raise);
}

#[derive(Component, Clone, Serialize, Deserialize, JsonSchema)]
struct Gate {
    /// How much it raises the multiplier, once in a flight.
    #[schemars(range(min = 1, max = 100))]
    steps: u32,
}

#[derive(Resource, Deserialize, JsonSchema)]
struct GateTuning {
    #[schemars(range(min = 1, max = 100))]
    steps: u32,
}

impl TuningSection for GateTuning {
    const NAME: &str = "gate_line";
}

/// A post at each end, and a cross for each step.
fn draw(gate: &Gate, pen: &mut Pen, half: Vec2) {
    for x in [-1.0, 1.0].map(|side| side * (half.x - half.y)) {
        pen.fill([(x - 5.0, 0.0), (x, 10.0), (x + 5.0, 0.0), (x, -10.0)]);
    }
    let crosses = gate.steps.min(5) as f32;
    pen.along(7.0 * crosses, 14.0, |pen, x| {
        pen.line([(x - 4.0, -4.0), (x + 4.0, 4.0)]).line([(x - 4.0, 4.0), (x + 4.0, -4.0)]);
    });
}

fn raise(mut hits: MessageReader<Hit>, mut combos: Combos, gates: Query<&Gate>) {
    if gates.is_empty() {
        return hits.clear();
    }
    for hit in hits.read() {
        if let Struck::Line(line) = hit.struck
            && let Ok(gate) = gates.get(line)
        {
            // Like any line, it has already counted for one.
            combos.raise(hit.ball, line, gate.steps.saturating_sub(1));
        }
    }
}
