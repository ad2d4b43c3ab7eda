//! The extra life.

use crate::prelude::*;
use bevy::prelude::*;
use schemars::JsonSchema;
use serde::Deserialize;

pub(super) fn plugin(app: &mut App) {
    let look = Look::new(Color::srgb(1.0, 0.45, 0.75), |pen, half| {
        let at = |point: (f32, f32)| Vec2::from(point) * half;
        pen.dot(at((-0.27, 0.2)), half.x * 0.31)
            .dot(at((0.27, 0.2)), half.x * 0.31)
            .fill([(-0.52, 0.0), (0.0, 0.2), (0.52, 0.0), (0.0, -0.58)].map(at));
    });
    let kind = Kind::new("life", Life).about("An extra life").look(look);
    app.add_tuning::<LifeTuning>().add_kind(Family::Pickup, kind).add_tick_systems(TickSet::React, add_lives);
}

#[derive(Component, Clone)]
struct Life;

#[derive(Resource, Deserialize, JsonSchema)]
struct LifeTuning {
    #[schemars(range(min = 1, max = 99))]
    lives: u32,
}

impl TuningSection for LifeTuning {
    const NAME: &str = "life";
}

fn add_lives(collected: Query<(), With<Life>>, mut round: ResMut<Round>, tuning: Res<LifeTuning>) {
    round.lives = round.lives.saturating_add(tuning.lives * collected.iter().len() as u32);
}
