//! The booster: it fires the ball along itself, from its start toward its end.

use crate::prelude::*;
use bevy::prelude::*;
use schemars::JsonSchema;
use serde::Deserialize;

pub(super) fn plugin(app: &mut App) {
    let look = Look::new(Color::srgb(0.45, 1.0, 0.45), |pen, half| {
        let size = half.y + 4.0;
        pen.along(half.x, 24.0, |pen, x| {
            pen.line([(x - 4.0, size), (x + 4.0, 0.0), (x - 4.0, -size)]);
        });
    });
    app.add_tuning::<BoosterTuning>()
        .add_kind(
            Family::Line,
            Kind::new("booster", Booster).about("Fires the ball along its arrows").look(look),
        )
        .add_tick_systems(TickSet::Prepare, charge);
}

#[derive(Component, Clone)]
struct Booster;

#[derive(Resource, Deserialize, JsonSchema)]
struct BoosterTuning {
    #[schemars(range(min = 0, max = 100_000))]
    speed: f32,
    #[schemars(range(min = 0, max = 2))]
    restitution: f32,
}

impl TuningSection for BoosterTuning {
    const NAME: &str = "booster";
}

fn charge(
    mut boosters: Query<(&mut Surface, Option<&Overrides>), With<Booster>>,
    tuning: Res<BoosterTuning>,
) {
    for (mut surface, own) in &mut boosters {
        let restitution = own.and_then(|own| own.restitution).or(Some(tuning.restitution));
        surface.set_if_neq(Surface { boost: tuning.speed, restitution, ..*surface });
    }
}
