//! The piercing ball: it flies through whatever it can break.

use crate::prelude::*;
use bevy::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(super) fn plugin(app: &mut App) {
    let look = Look::new(Color::srgb(1.0, 0.5, 0.3), |pen, half| {
        let at = |point: (f32, f32)| Vec2::from(point) * half;
        pen.fill([(0.0, 0.7), (0.32, 0.1), (0.0, -0.7), (-0.32, 0.1)].map(at))
            .line([(-0.62, -0.2), (-0.38, -0.2)].map(at))
            .line([(0.62, -0.2), (0.38, -0.2)].map(at));
    });
    let kind = Kind::new("pierce", Pierce)
        .about("Fly through bricks")
        .look(look)
        .lasts(|tuning: &PierceTuning| tuning.seconds)
        .gift();
    app.add_tuning::<PierceTuning>()
        .track::<Sharpened>("pierce.sharpened")
        .add_kind(Family::Pickup, kind)
        .add_tick_systems(TickSet::React, (sharpen, blunt));
}

#[derive(Component, Clone)]
struct Pierce;

#[derive(Resource, Deserialize, JsonSchema)]
struct PierceTuning {
    #[schemars(range(min = 0.1, max = 3600))]
    seconds: f32,
}

impl TuningSection for PierceTuning {
    const NAME: &str = "pierce";
}

/// This ball pierces because of the pick-up, and stops when that ends.
#[derive(Component, Serialize, Deserialize)]
struct Sharpened;

fn sharpen(
    mut commands: Commands,
    _active: Single<(), With<Pierce>>,
    balls: Query<Entity, (LastingBall, Without<Piercing>)>,
) {
    for ball in &balls {
        commands.entity(ball).insert((Piercing, Sharpened));
    }
}

fn blunt(mut commands: Commands, active: Query<(), With<Pierce>>, balls: Query<Entity, With<Sharpened>>) {
    if active.is_empty() {
        for ball in &balls {
            commands.entity(ball).remove::<(Piercing, Sharpened)>();
        }
    }
}
