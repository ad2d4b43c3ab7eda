//! The sliding line. Its tuning also gives the usual `period` of everything else that moves.

use crate::prelude::*;
use bevy::prelude::*;
use schemars::JsonSchema;
use serde::Deserialize;

pub(super) fn plugin(app: &mut App) {
    let look = Look::new(Color::srgb(0.35, 0.68, 1.0), |pen, half| {
        let size = half.y + 5.0;
        for side in [-1.0, 1.0] {
            pen.fill([(3.0 * side, size), ((3.0 + size) * side, 0.0), (3.0 * side, -size)]);
        }
    });
    let kind = Kind::new("sliding", ()).about("Swings to and fro").look(look);
    let movable = [Family::Line, Family::Brick, Family::Zone, Family::Group];
    app.add_tuning::<SlidingTuning>()
        .add_keys_from(&movable, |tuning: &SlidingTuning| Movement { period: tuning.period, ..default() })
        .add_kind(Family::Line, kind.slides(|tuning: &SlidingTuning| Vec2::X * tuning.distance));
}

#[derive(Resource, Deserialize, JsonSchema)]
struct SlidingTuning {
    #[schemars(range(min = 0, max = 10_000))]
    distance: f32,
    #[schemars(range(min = 0.2, max = 600))]
    period: f32,
}

impl TuningSection for SlidingTuning {
    const NAME: &str = "sliding";
}
