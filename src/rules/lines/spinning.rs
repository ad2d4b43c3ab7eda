//! The spinning line.

use crate::prelude::*;
use bevy::prelude::*;
use schemars::JsonSchema;
use serde::Deserialize;

pub(super) fn plugin(app: &mut App) {
    let look = Look::new(Color::srgb(1.0, 0.6, 0.3), |pen, half| {
        pen.ring(Vec2::ZERO, half.y + 5.0).dot(Vec2::ZERO, half.y + 1.0);
    });
    let kind = Kind::new("spinning", ()).about("Turns, and bats the ball").look(look);
    app.add_tuning::<SpinningTuning>()
        .add_kind(Family::Line, kind.spins(|tuning: &SpinningTuning| tuning.spin));
}

#[derive(Resource, Deserialize, JsonSchema)]
struct SpinningTuning {
    #[schemars(range(min = -3600, max = 3600))]
    spin: f32,
}

impl TuningSection for SpinningTuning {
    const NAME: &str = "spinning";
}
