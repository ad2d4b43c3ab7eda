//! The well: it pulls a ball toward its centre, as hard at any distance.

use crate::prelude::*;
use bevy::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

const PULLING: Color = Color::srgb(0.75, 0.58, 1.0);
const PUSHING: Color = Color::srgb(1.0, 0.55, 0.35);

pub(super) fn plugin(app: &mut App) {
    let kind = Kind::new("well", ())
        .about("Pulls the ball, or pushes it")
        .look(Look::new(PULLING, |pen, half| draw(&Well { strength: 1.0 }, pen, half)))
        .round()
        .keys_from(|tuning: &WellTuning| Well { strength: tuning.strength })
        .force(|well: &Well, ball| -ball.position.normalize_or_zero() * well.strength)
        .with(|well: &Well| OwnColor(if well.strength < 0.0 { PUSHING } else { PULLING }))
        .marks(draw)
        .sound([-5, -2].map(|step| Note::in_key(Timbre::Pad, step, 0.11, 0.7)));
    app.add_tuning::<WellTuning>().add_kind(Family::Zone, kind);
}

#[derive(Component, Clone, Serialize, Deserialize, JsonSchema)]
struct Well {
    /// Units a second squared toward its centre. Below 0 it pushes away.
    #[schemars(range(min = -100_000, max = 100_000))]
    strength: f32,
}

#[derive(Resource, Deserialize, JsonSchema)]
struct WellTuning {
    #[schemars(range(min = -100_000, max = 100_000))]
    strength: f32,
}

impl TuningSection for WellTuning {
    const NAME: &str = "well_zone";
}

/// Rings of arrowheads.
fn draw(well: &Well, pen: &mut Pen, half: Vec2) {
    let radius = half.min_element();
    let rings = (radius / 50.0).round().clamp(1.0, 6.0);
    pen.dot(Vec2::ZERO, 2.5);
    for ring in 1..=rings as u32 {
        for step in 0..6 * ring {
            let outward = Vec2::from_angle(std::f32::consts::TAU * (step as f32 + 0.5) / (6 * ring) as f32);
            let size = (radius / 5.0).min(5.0) * well.strength.signum();
            pen.arrowhead(outward * radius * (ring as f32 - 0.4) / rings, -outward * size);
        }
    }
}
