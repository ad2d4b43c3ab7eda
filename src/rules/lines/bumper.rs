//! The bumper: it throws the ball off hard, however softly it came.

use crate::prelude::*;
use bevy::prelude::*;
use schemars::JsonSchema;
use serde::Deserialize;

pub(super) fn plugin(app: &mut App) {
    let look = Look::new(Color::srgb(1.0, 0.36, 0.62), |pen, half| {
        pen.along(half.x, 22.0, |pen, x| {
            pen.ring((x, 0.0), half.y + 2.0);
        })
    });
    app.add_tuning::<BumperTuning>()
        .add_kind(Family::Line, Kind::new("bumper", Bumper).about("Kicks the ball away").look(look))
        .add_tick_systems(TickSet::Prepare, charge);
}

#[derive(Component, Clone)]
struct Bumper;

#[derive(Resource, Deserialize, JsonSchema)]
struct BumperTuning {
    #[schemars(range(min = 0, max = 100_000))]
    kick: f32,
}

impl TuningSection for BumperTuning {
    const NAME: &str = "bumper";
}

fn charge(mut bumpers: Query<&mut Surface, With<Bumper>>, tuning: Res<BumperTuning>) {
    for mut surface in &mut bumpers {
        surface.set_if_neq(Surface { kick: tuning.kick, ..*surface });
    }
}
