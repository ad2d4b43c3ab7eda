//! The laser: the paddle fires bolts straight up from both tips.

use crate::prelude::*;
use bevy::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

const BOLT_RADIUS: f32 = 3.0;

pub(super) fn plugin(app: &mut App) {
    let look = Look::new(Color::srgb(1.0, 0.35, 0.5), |pen, half| {
        for x in [-0.28, 0.28] {
            pen.line([Vec2::new(x, -0.55) * half, Vec2::new(x, 0.1) * half])
                .dot(Vec2::new(x, 0.44) * half, half.x * 0.14);
        }
    });
    let kind = Kind::new("laser", Laser::default())
        .about("The paddle shoots")
        .look(look)
        .lasts(|tuning: &LaserTuning| tuning.seconds);
    app.add_tuning::<LaserTuning>()
        .track::<Laser>("laser")
        .track::<Bolt>("laser.bolt")
        .add_kind(Family::Pickup, kind)
        .add_tick_systems(TickSet::React, (fire, end_at_first_hit))
        .add_tick_systems(TickSet::Forces, ignore_gravity);
}

#[derive(Resource, Deserialize, JsonSchema)]
struct LaserTuning {
    #[schemars(range(min = 0.1, max = 3600))]
    seconds: f32,
    #[schemars(range(min = 0.02, max = 60))]
    interval: f32,
    #[schemars(range(min = 100, max = 100_000))]
    speed: f32,
}

impl TuningSection for LaserTuning {
    const NAME: &str = "laser";
}

#[derive(Component, Clone, Default, Serialize, Deserialize)]
struct Laser {
    reloading: f32,
}

#[derive(Component, Serialize, Deserialize)]
struct Bolt;

fn fire(
    mut commands: Commands,
    mut laser: Single<&mut Laser>,
    paddle: Single<&Paddle>,
    field: Res<Field>,
    tuning: Res<LaserTuning>,
    tick: Res<TickLength>,
) {
    laser.reloading -= tick.0;
    if laser.reloading <= 0.0 {
        laser.reloading = tuning.interval;
        for tip in [-0.85, 0.85] {
            let flight = (Position(paddle.seat(tip, BOLT_RADIUS)), Velocity(Vec2::Y * tuning.speed));
            commands.spawn((
                Bolt,
                Ball::with_radius(BOLT_RADIUS),
                flight,
                Fleeting { left: field.bounds.height() / tuning.speed },
            ));
        }
    }
}

fn ignore_gravity(mut bolts: Query<&mut Acceleration, With<Bolt>>) {
    for mut acceleration in &mut bolts {
        acceleration.0 = Vec2::ZERO;
    }
}

fn end_at_first_hit(mut hits: MessageReader<Hit>, mut bolts: Query<&mut Fleeting, With<Bolt>>) {
    if bolts.is_empty() {
        return hits.clear();
    }
    for hit in hits.read() {
        if let Ok(mut bolt) = bolts.get_mut(hit.ball) {
            bolt.left = 0.0;
        }
    }
}
