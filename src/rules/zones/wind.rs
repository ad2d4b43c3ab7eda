//! The wind: it pushes a ball one way.

use crate::prelude::*;
use bevy::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(super) fn plugin(app: &mut App) {
    let kind = Kind::new("wind", ())
        .about("Blows the ball along")
        .look(Look::new(Color::srgb(0.6, 0.9, 1.0), |pen, half| {
            draw(&Wind { force: Vec2::X * 400.0 }, pen, half)
        }))
        .keys_from(|tuning: &WindTuning| Wind { force: tuning.force })
        .force(|wind: &Wind, _| wind.force)
        .marks(draw)
        .sound([
            Note::new(Timbre::Rush, 700.0, 0.1, 0.5),
            Note::new(Timbre::Rush, 1100.0, 0.07, 0.5).after(0.12),
        ]);
    app.add_tuning::<WindTuning>().add_kind(Family::Zone, kind);
}

#[derive(Component, Clone, Serialize, Deserialize, JsonSchema)]
struct Wind {
    /// Units a second squared. It turns with the zone.
    #[schemars(with = "key::OwnVector")]
    force: Vec2,
}

#[derive(Resource, Deserialize, JsonSchema)]
struct WindTuning {
    #[schemars(with = "key::OwnVector")]
    force: Vec2,
}

impl TuningSection for WindTuning {
    const NAME: &str = "wind_zone";
}

/// Arrows, which are longer in a stronger wind.
fn draw(wind: &Wind, pen: &mut Pen, half: Vec2) {
    let (way, spacing) = (wind.force.normalize_or_zero(), (half.max_element() / 8.0).max(56.0));
    let reach = way * (5.0 + wind.force.length() / 80.0).min(16.0);
    pen.along(half.y, spacing, |pen, y| {
        pen.along(half.x, spacing, |pen, x| {
            let at = Vec2::new(x, y);
            pen.line([at - reach, at + reach]).arrowhead(at + reach, way * 5.0);
        })
    });
}
