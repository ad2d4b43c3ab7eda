//! The glass line: it bounces the ball, and breaks.

use crate::prelude::*;
use bevy::prelude::*;
use schemars::JsonSchema;
use serde::Deserialize;

pub(super) fn plugin(app: &mut App) {
    let look = Look::new(Color::srgb(0.8, 0.95, 1.0), |pen, half| {
        pen.along(half.x, 16.0, |pen, x| {
            pen.line([(x - 2.0, -half.y), (x + 2.0, half.y)]);
        })
    });
    app.add_tuning::<GlassTuning>()
        .add_kind(
            Family::Line,
            Kind::new("glass", Glass).about("Cracks, then breaks").look(look.hollow()).breaks_after(1),
        )
        .add_tick_systems(TickSet::Prepare, |mut glass: Toughness<Glass>, tuning: Res<GlassTuning>| {
            glass.set(tuning.hits)
        });
}

#[derive(Component, Clone)]
struct Glass;

#[derive(Resource, Deserialize, JsonSchema)]
struct GlassTuning {
    #[schemars(range(min = 1, max = 1000))]
    hits: u32,
}

impl TuningSection for GlassTuning {
    const NAME: &str = "glass";
}
