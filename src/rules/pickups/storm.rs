//! The ball storm: hundreds of short-lived sparks burst from the oldest ball, at the next brick that it hits.

use crate::prelude::*;
use bevy::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

const GOLDEN_ANGLE: f32 = 2.399_963;
/// A storm waits while this many sparks are still alive.
const MOST_SPARKS: usize = 10_000;

pub(super) fn plugin(app: &mut App) {
    let look = Look::new(Color::srgb(1.0, 0.95, 0.45), |pen, half| {
        pen.fill(
            [(0.22, 0.7), (-0.4, -0.1), (-0.04, -0.1), (-0.22, -0.7), (0.4, 0.12), (0.04, 0.12)]
                .map(|at| Vec2::from(at) * half),
        );
    });
    let kind = Kind::new("storm", Storm).about("Sparks at the next brick").look(look);
    app.add_tuning::<StormTuning>()
        .track::<Charged>("storm.charged")
        .add_kind(Family::Pickup, kind)
        .add_tick_systems(TickSet::React, (burst, charge));
}

#[derive(Component, Clone)]
struct Storm;

#[derive(Resource, Deserialize, JsonSchema)]
struct StormTuning {
    #[schemars(range(min = 1, max = 10_000))]
    balls: u32,
    #[schemars(range(min = 0.05, max = 60))]
    seconds: f32,
    #[schemars(range(min = 1, max = 100_000))]
    speed: f32,
    #[schemars(range(min = 0.5, max = 200))]
    radius: f32,
}

impl TuningSection for StormTuning {
    const NAME: &str = "storm";
}

/// This ball carries a storm.
#[derive(Component, Serialize, Deserialize)]
struct Charged;

fn charge(
    mut commands: Commands,
    collected: Query<(), With<Storm>>,
    balls: Query<(Entity, &Serial), LastingBall>,
) {
    if !collected.is_empty()
        && let Some((ball, _)) = balls.iter().min_by_key(|(_, serial)| **serial)
    {
        commands.entity(ball).insert(Charged);
    }
}

fn burst(
    mut commands: Commands,
    mut hits: MessageReader<Hit>,
    mut bursts: MessageWriter<Burst>,
    charged: Query<&Position, With<Charged>>,
    sparks: Query<(), With<Fleeting>>,
    tuning: Res<StormTuning>,
) {
    if charged.is_empty() || sparks.iter().len() >= MOST_SPARKS {
        return hits.clear();
    }
    let mut at_bricks = hits.read().filter(|hit| matches!(hit.struck, Struck::Brick(..)));
    if let Some((ball, &position)) = at_bricks.find_map(|hit| Some((hit.ball, charged.get(hit.ball).ok()?))) {
        commands.entity(ball).remove::<Charged>();
        bursts.write(Burst {
            at: position.0,
            radius: tuning.speed * tuning.seconds / 2.0,
            color: Color::WHITE,
        });
        for spark in 0..tuning.balls {
            // A sunflower's spiral fills the disc evenly, with no chance in it.
            let share = ((spark + 1) as f32 / tuning.balls as f32).sqrt();
            let velocity = Frame::new(Vec2::ZERO, spark as f32 * GOLDEN_ANGLE).axis * tuning.speed * share;
            commands.spawn((
                Ball::with_radius(tuning.radius),
                position,
                Velocity(velocity),
                Fleeting { left: tuning.seconds * share },
            ));
        }
    }
    hits.clear();
}
