//! Upgrades for building.

use crate::prelude::{Perk::*, *};
use bevy::prelude::*;
use schemars::JsonSchema;
use serde::Deserialize;

pub(super) fn plugin(app: &mut App) {
    app.add_tuning::<TableTuning>();
    app.add_upgrade(
        Upgrade::new(
            UpgradeFamily::Table,
            "Doubler",
            "Place a gate that makes all that a falling ball carries ×{table_upgrades.doubler_times}.",
        )
        .brings("line = [{ kind = 'gate', from = [-80, 0], to = [80, 0], steps = 1 }]")
        .on(Trigger::OwnPiece, |tuning: &TableTuning, moment| {
            Some(if moment.falling { Times(*tuning.doubler_times) } else { Multiplier(1.0) })
        })
        .most(2)
        .locked(),
    );
    app.add_upgrade(
        Upgrade::new(
            UpgradeFamily::Table,
            "Vine",
            "Place a gate whose multiplier grows by {table_upgrades.vine_steps} with each use in a stage.",
        )
        .brings("line = [{ kind = 'gate', from = [-70, 0], to = [70, 0], steps = 1 }]")
        .on(Trigger::OwnPiece, |tuning: &TableTuning, moment| {
            Some(Multiplier(*tuning.vine_steps * (moment.uses + 1) as f32))
        })
        .most(2)
        .locked(),
    );
    app.add_upgrade(
        Upgrade::new(UpgradeFamily::Swarm, "Splitter", "Place a gate that splits a rising ball.")
            .brings("line = [{ kind = 'gate', from = [-55, 0], to = [55, 0], steps = 1 }]")
            .on(Trigger::OwnPiece, |tuning: &TableTuning, moment| {
                (!moment.falling).then_some(Split(*tuning.splitter_balls))
            })
            .most(2)
            .locked(),
    );
    app.add_upgrade(
        Upgrade::new(
            UpgradeFamily::Drop,
            "Whetstone",
            "Place a gate that lets the ball fly through {table_upgrades.whetstone_bricks} bricks.",
        )
        .brings("line = [{ kind = 'gate', from = [-75, 0], to = [75, 0], steps = 1 }]")
        .on(Trigger::OwnPiece, |tuning: &TableTuning, _| Some(Pierce(*tuning.whetstone_bricks)))
        .most(2)
        .locked(),
    );
    app.add_upgrade(
        Upgrade::new(
            UpgradeFamily::Blast,
            "Mortar",
            "Place a gate that fires {table_upgrades.mortar_sparks} sparks upward.",
        )
        .brings("line = [{ kind = 'gate', from = [-70, 0], to = [70, 0], steps = 1 }]")
        .on(Trigger::OwnPiece, |tuning: &TableTuning, _| Some(Sparks(*tuning.mortar_sparks, Vec2::Y)))
        .most(2)
        .locked(),
    );
    app.add_upgrade(
        Upgrade::new(
            UpgradeFamily::Table,
            "Pop bumper",
            "Place a bumper that pays for {table_upgrades.pop_bumper_bricks} bricks.",
        )
        .brings("line = [{ kind = 'bumper', at = [0, 0], radius = 36, arc = [0, 360] }]")
        .on(Trigger::OwnPiece, |tuning: &TableTuning, _| Some(Pay(*tuning.pop_bumper_bricks))),
    );
    app.add_upgrade(Upgrade::new(UpgradeFamily::Table, "Wizard", "Each of your pieces that the ball meets raises its multiplier by {table_upgrades.wizard_steps} more.").on(Trigger::AnyPiece, |tuning: &TableTuning, moment| Some(Multiplier(moment.each(tuning.wizard_steps)))).locked());
    app.add_upgrade(Upgrade::new(UpgradeFamily::Table, "Grand circuit", "A catch banks {table_upgrades.grand_circuit_share%} more for each of your pieces that the ball met.").on(Trigger::Catch, |tuning: &TableTuning, moment| (moment.shot.pieces > 0).then(|| Times(1.0 + moment.each(tuning.grand_circuit_share) * moment.shot.pieces as f32))).locked());
}

#[derive(Resource, Deserialize, JsonSchema)]
struct TableTuning {
    doubler_times: Amount,
    vine_steps: Amount,
    splitter_balls: Amount,
    whetstone_bricks: Amount,
    mortar_sparks: Amount,
    pop_bumper_bricks: Amount,
    wizard_steps: Amount,
    grand_circuit_share: Amount,
}

impl TuningSection for TableTuning {
    const NAME: &str = "table_upgrades";
}
