//! The tough brick: it takes several hits.

use crate::prelude::*;
use bevy::prelude::*;
use schemars::JsonSchema;
use serde::Deserialize;

pub(super) fn plugin(app: &mut App) {
    let look = Look::new(Color::srgb(0.7, 0.52, 1.0), |pen, half| {
        let Vec2 { x, y } = half - half.min_element() * 0.4;
        for side in [-1.0, 1.0] {
            pen.line([((x - y) * side, y), (x * side, y), (x * side, -y), ((x - y) * side, -y)]);
        }
    });
    app.add_tuning::<ToughTuning>()
        .add_kind(
            Family::Brick,
            Kind::new("tough", Tough).about("Takes several hits").look(look).breaks_after(1),
        )
        .add_tick_systems(TickSet::Prepare, |mut bricks: Toughness<Tough>, tuning: Res<ToughTuning>| {
            bricks.set(tuning.hits)
        });
}

#[derive(Component, Clone)]
struct Tough;

#[derive(Resource, Deserialize, JsonSchema)]
struct ToughTuning {
    #[schemars(range(min = 1, max = 1000))]
    hits: u32,
}

impl TuningSection for ToughTuning {
    const NAME: &str = "tough";
}
