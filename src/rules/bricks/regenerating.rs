//! The regenerating brick: left alone, it mends.

use crate::prelude::*;
use bevy::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(super) fn plugin(app: &mut App) {
    let look = Look::new(Color::srgb(0.36, 0.92, 0.5), |pen, half| {
        let arm = half.min_element() * 0.5;
        pen.line([(-arm, 0.0), (arm, 0.0)]).line([(0.0, -arm), (0.0, arm)]);
    });
    let kind = Kind::new("regenerating", Regenerating::default()).about("Mends if left alone");
    app.add_tuning::<RegeneratingTuning>()
        .track::<Regenerating>("regenerating")
        .add_kind(Family::Brick, kind.look(look).breaks_after(1))
        .add_tick_systems(TickSet::Prepare, (toughen, mend));
}

#[derive(Resource, Deserialize, JsonSchema)]
struct RegeneratingTuning {
    #[schemars(range(min = 1, max = 1000))]
    hits: u32,
    #[schemars(range(min = 0.1, max = 3600))]
    heal_after: f32,
}

impl TuningSection for RegeneratingTuning {
    const NAME: &str = "regenerating";
}

#[derive(Component, Clone, Default, Serialize, Deserialize)]
struct Regenerating {
    hits_left: u32,
    undisturbed_for: f32,
}

fn toughen(mut bricks: Toughness<Regenerating>, tuning: Res<RegeneratingTuning>) {
    bricks.set(tuning.hits);
}

fn mend(
    mut bricks: Query<(&mut Regenerating, &mut Durability)>,
    tuning: Res<RegeneratingTuning>,
    tick: Res<TickLength>,
) {
    for (mut brick, mut durability) in &mut bricks {
        let mending = durability.left == brick.hits_left && (1..durability.full).contains(&durability.left);
        brick.undisturbed_for = if mending { brick.undisturbed_for + tick.0 } else { 0.0 };
        if brick.undisturbed_for >= tuning.heal_after {
            durability.left += 1;
            brick.undisturbed_for = 0.0;
        }
        brick.hits_left = durability.left;
    }
}
