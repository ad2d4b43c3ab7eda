//! The sliding line. A line of any other kind slides too if its level gives it `slide`.

use crate::prelude::*;
use bevy::{math::ops, prelude::*};
use schemars::JsonSchema;
use serde::Deserialize;
use std::f32::consts::TAU;

pub(super) fn plugin(app: &mut App) {
    let look = Look::new(Color::srgb(0.35, 0.68, 1.0), |pen, half| {
        let size = half.y + 5.0;
        for side in [-1.0, 1.0] {
            pen.fill([(3.0 * side, size), ((3.0 + size) * side, 0.0), (3.0 * side, -size)]);
        }
    });
    app.add_tuning::<SlidingTuning>()
        .add_kind(
            Family::Line,
            Kind::new("sliding", (Sliding, Overrides::default())).about("Swings to and fro").look(look),
        )
        .add_tick_systems(TickSet::Prepare, slide);
}

#[derive(Component, Clone)]
struct Sliding;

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

fn slide(
    mut commands: Commands,
    mut lines: Query<(Entity, &Overrides, Has<Sliding>, Option<&mut Motion>), With<AngledLine>>,
    round: Res<Round>,
    tuning: Res<SlidingTuning>,
    tick: Res<TickLength>,
) {
    for (line, own, by_kind, motion) in &mut lines {
        let Some(swing) = own.slide.or(by_kind.then_some(Vec2::X * tuning.distance)) else { continue };
        let period = f64::from(own.period.unwrap_or(tuning.period));
        let offset_at =
            |ticks: u64| swing * ops::sin(TAU * (ticks as f64 * f64::from(tick.0) / period).fract() as f32);
        // The velocity that takes it from this tick's place on the curve to the next one's, so it never drifts.
        let velocity = (offset_at(round.ticks) - offset_at(round.ticks.saturating_sub(1))) / tick.0;
        match motion {
            Some(mut motion) => motion.velocity = velocity,
            None => _ = commands.entity(line).insert(Motion { velocity, ..default() }),
        }
    }
}
