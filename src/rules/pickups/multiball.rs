//! Multiball: more balls split from the oldest one.

use crate::prelude::*;
use bevy::prelude::*;
use schemars::JsonSchema;
use serde::Deserialize;

/// New balls start at this share of the paddle's launch speed.
const SPEED_SHARE: f32 = 0.8;
/// It adds none beyond this many, however many pick-ups are taken.
const MOST_BALLS: usize = 1000;

pub(super) fn plugin(app: &mut App) {
    let look = Look::new(Color::srgb(0.4, 0.9, 1.0), |pen, half| {
        for at in [Vec2::new(0.0, 0.42), Vec2::new(-0.4, -0.28), Vec2::new(0.4, -0.28)] {
            pen.dot(at * half, half.x * 0.24);
        }
    });
    let kind = Kind::new("multiball", Multiball).about("More balls").look(look).gift();
    app.add_tuning::<MultiballTuning>()
        .add_kind(Family::Pickup, kind)
        .add_tick_systems(TickSet::React, split);
}

#[derive(Component, Clone)]
struct Multiball;

#[derive(Resource, Deserialize, JsonSchema)]
struct MultiballTuning {
    #[schemars(range(min = 1, max = 100))]
    extra: u32,
    #[schemars(range(min = 1, max = 180))]
    spread: f32,
}

impl TuningSection for MultiballTuning {
    const NAME: &str = "multiball";
}

fn split(
    mut commands: Commands,
    collected: Query<(), With<Multiball>>,
    balls: Query<(&Serial, &Ball, &Position), LastingBall>,
    launcher: Launcher,
    tuning: Res<MultiballTuning>,
) {
    if collected.is_empty() {
        return;
    }
    let Some((_, &ball, &position)) = balls.iter().min_by_key(|(serial, ..)| **serial) else { return };
    // They leave upward, so that the gift is never an instant loss.
    let upward = launcher.velocity(0.0) * SPEED_SHARE;
    let room = MOST_BALLS.saturating_sub(balls.iter().len()) as u32;
    for extra in 0..room.min(tuning.extra * collected.iter().len() as u32) {
        let turns = (extra / 2 + 1) as f32 * if extra.is_multiple_of(2) { 1.0 } else { -1.0 };
        let velocity = Frame::new(Vec2::ZERO, turns * tuning.spread.to_radians()).direction_to_world(upward);
        commands.spawn((ball, position, Velocity(velocity)));
    }
}
