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
        .brings("line = [{ kind = 'gate', from = [-115, 0], to = [115, 0], steps = 1 }]")
        .on(Trigger::OwnPiece, |tuning: &TableTuning, moment| {
            Some(if moment.falling { Times(*tuning.doubler_times) } else { Multiplier(1.0) })
        })
        .most(2),
    );
    app.add_upgrade(
        Upgrade::new(
            UpgradeFamily::Table,
            "Vine",
            "Place a gate whose multiplier grows by {table_upgrades.vine_steps} with each use in a stage.",
        )
        .brings("line = [{ kind = 'gate', from = [-105, 0], to = [105, 0], steps = 1 }]")
        .on(Trigger::OwnPiece, |tuning: &TableTuning, moment| {
            Some(Multiplier(*tuning.vine_steps * (moment.uses + 1) as f32))
        })
        .most(2)
        .locked(),
    );
    app.add_upgrade(
        Upgrade::new(UpgradeFamily::Swarm, "Splitter", "Place a gate that splits a rising ball.")
            .brings("line = [{ kind = 'gate', from = [-90, 0], to = [90, 0], steps = 1 }]")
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
        .brings("line = [{ kind = 'gate', from = [-110, 0], to = [110, 0], steps = 1 }]")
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
        .brings("line = [{ kind = 'gate', from = [-105, 0], to = [105, 0], steps = 1 }]")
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
        .on(Trigger::OwnPiece, |tuning: &TableTuning, _| Some(Pay(*tuning.pop_bumper_bricks)))
        .locked(),
    );
    app.add_upgrade(Upgrade::new(UpgradeFamily::Table, "Wizard", "Each of your pieces that the ball meets raises its multiplier by {table_upgrades.wizard_steps} more.").on(Trigger::AnyPiece, |tuning: &TableTuning, moment| Some(Multiplier(moment.each(tuning.wizard_steps)))).locked());
    app.add_upgrade(Upgrade::new(UpgradeFamily::Table, "Grand circuit", "A catch banks {table_upgrades.grand_circuit_share%} more for each of your pieces that the ball met.").on(Trigger::Catch, |tuning: &TableTuning, moment| (moment.shot.pieces > 0).then(|| Times(1.0 + moment.each(tuning.grand_circuit_share) * moment.shot.pieces as f32))).locked());
    app.add_upgrade(Upgrade::new(UpgradeFamily::Table, "Booster", "Place a booster that fires the ball up its slope, with {table_upgrades.booster_steps} more on the multiplier.").brings("line = [{ kind = 'booster', from = [-35, -60], to = [35, 60] }]").on(Trigger::OwnPiece, |tuning: &TableTuning, _| Some(Multiplier(*tuning.booster_steps))).most(2).locked());
    app.add_upgrade(
        Upgrade::new(
            UpgradeFamily::Table,
            "Flipper",
            "Place a flipper, on the serve button. It adds {table_upgrades.flipper_steps} to the multiplier.",
        )
        .brings("line = [{ kind = 'flipper', from = [-70, 20], to = [70, -20] }]")
        .on(Trigger::OwnPiece, |tuning: &TableTuning, _| Some(Multiplier(*tuning.flipper_steps)))
        .most(2)
        .locked(),
    );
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
    booster_steps: Amount,
    flipper_steps: Amount,
}

impl TuningSection for TableTuning {
    const NAME: &str = "table_upgrades";
}
