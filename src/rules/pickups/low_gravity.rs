//! Low gravity: balls hang in the air.

use crate::prelude::*;
use bevy::prelude::*;
use schemars::JsonSchema;
use serde::Deserialize;

pub(super) fn plugin(app: &mut App) {
    let look = Look::new(Color::srgb(0.78, 0.66, 1.0), |pen, half| {
        for y in [-0.5, -0.05] {
            pen.line([(-0.42, y), (0.0, y + 0.5), (0.42, y)].map(|at| Vec2::from(at) * half));
        }
    });
    let kind = Kind::new("low_gravity", LowGravity)
        .about("Balls hang in the air")
        .look(look)
        .lasts(|tuning: &LowGravityTuning| tuning.seconds);
    app.add_tuning::<LowGravityTuning>()
        .add_kind(Family::Pickup, kind)
        .add_tick_systems(TickSet::Forces, lighten);
}

#[derive(Component, Clone)]
struct LowGravity;

#[derive(Resource, Deserialize, JsonSchema)]
struct LowGravityTuning {
    #[schemars(range(min = 0.1, max = 3600))]
    seconds: f32,
    #[schemars(range(min = 0, max = 1))]
    gravity: f32,
}

impl TuningSection for LowGravityTuning {
    const NAME: &str = "low_gravity";
}

fn lighten(
    effect: Single<&Effect, With<LowGravity>>,
    mut forces: ResMut<Forces>,
    physics: Res<PhysicsTuning>,
    tuning: Res<LowGravityTuning>,
    tick: Res<TickLength>,
) {
    let (lift, left) = (physics.gravity * (tuning.gravity - 1.0), effect.left - tick.0 / 2.0);
    forces.add(move |ball| if ball.ahead < left { lift } else { Vec2::ZERO });
}
