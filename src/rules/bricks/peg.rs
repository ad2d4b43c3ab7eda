//! The peg: a round, lively brick.

use crate::prelude::*;
use bevy::prelude::*;
use schemars::JsonSchema;
use serde::Deserialize;

pub(super) fn plugin(app: &mut App) {
    let kind = Kind::new("peg", Peg).about("A round brick that bounces more").round().breaks_after(1);
    app.add_tuning::<PegTuning>().add_kind(Family::Brick, kind).add_tick_systems(TickSet::Prepare, liven);
}

#[derive(Component, Clone)]
struct Peg;

#[derive(Resource, Deserialize, JsonSchema)]
struct PegTuning {
    #[schemars(range(min = 0, max = 2))]
    restitution: f32,
}

impl TuningSection for PegTuning {
    const NAME: &str = "peg";
}

fn liven(mut pegs: Query<(&mut Surface, Option<&Overrides>), With<Peg>>, tuning: Res<PegTuning>) {
    for (mut surface, own) in &mut pegs {
        let restitution = own.and_then(|own| own.restitution).or(Some(tuning.restitution));
        surface.set_if_neq(Surface { restitution, ..*surface });
    }
}
