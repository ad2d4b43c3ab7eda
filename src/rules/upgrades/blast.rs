//! Upgrades for starting chains.

use crate::prelude::{Perk::*, *};
use bevy::prelude::*;
use schemars::JsonSchema;
use serde::Deserialize;

pub(super) fn plugin(app: &mut App) {
    app.add_tuning::<BlastTuning>();
    app.add_upgrade(
        Upgrade::new(UpgradeFamily::Blast, "Primer", "The first brick of each shot explodes.").on(
            Trigger::Brick,
            |tuning: &BlastTuning, moment| {
                (moment.shot.bricks == 1).then(|| Blast(*tuning.primer_radius * (2.0 + moment.copies) / 3.0))
            },
        ),
    );
    app.add_upgrade(
        Upgrade::new(
            UpgradeFamily::Blast,
            "Powder",
            "Each shot makes the {blast_upgrades.powder_bricks} nearest plain bricks explosive.",
        )
        .on(Trigger::Launch, |tuning: &BlastTuning, moment| Some(Ignite(moment.each(tuning.powder_bricks))))
        .locked(),
    );
    app.add_upgrade(
        Upgrade::new(
            UpgradeFamily::Blast,
            "Crescendo",
            "One brick in {blast_upgrades.crescendo_bricks} of a shot raises the multiplier by 1.",
        )
        .on(Trigger::Brick, |tuning: &BlastTuning, moment| {
            tuning.crescendo_bricks.divides(moment.shot.bricks).then_some(Multiplier(moment.copies))
        }),
    );
    app.add_upgrade(
        Upgrade::new(
            UpgradeFamily::Blast,
            "Chain reaction",
            "One brick in {blast_upgrades.chain_reaction_bricks} of a shot explodes.",
        )
        .on(Trigger::Brick, |tuning: &BlastTuning, moment| {
            tuning
                .chain_reaction_bricks
                .divides(moment.shot.bricks)
                .then(|| Blast(*tuning.chain_reaction_radius * (2.0 + moment.copies) / 3.0))
        })
        .locked(),
    );
    app.add_upgrade(Upgrade::new(UpgradeFamily::Blast, "Shrapnel", "One brick in {blast_upgrades.shrapnel_bricks} of a shot throws {blast_upgrades.shrapnel_sparks} sparks.").on(Trigger::Brick, |tuning: &BlastTuning, moment| tuning.shrapnel_bricks.divides(moment.shot.bricks).then(|| Sparks(moment.each(tuning.shrapnel_sparks), Vec2::ZERO))).most(2).locked());
    app.add_upgrade(
        Upgrade::new(
            UpgradeFamily::Blast,
            "Aftershock",
            "Bricks that the ball does not strike itself pay ×{blast_upgrades.aftershock_times}.",
        )
        .on(Trigger::Brick, |tuning: &BlastTuning, moment| {
            (!moment.struck).then(|| Times(moment.factor(tuning.aftershock_times)))
        })
        .locked(),
    );
    app.add_upgrade(Upgrade::new(UpgradeFamily::Blast, "Demolition", "A shot that breaks {blast_upgrades.demolition_bricks} bricks banks ×{blast_upgrades.demolition_times}.").on(Trigger::Catch, |tuning: &BlastTuning, moment| tuning.demolition_bricks.is_reached(moment.shot.bricks).then(|| Times(moment.factor(tuning.demolition_times)))).locked());
}

#[derive(Resource, Deserialize, JsonSchema)]
struct BlastTuning {
    primer_radius: Amount,
    powder_bricks: Amount,
    crescendo_bricks: Amount,
    chain_reaction_bricks: Amount,
    chain_reaction_radius: Amount,
    shrapnel_bricks: Amount,
    shrapnel_sparks: Amount,
    aftershock_times: Amount,
    demolition_bricks: Amount,
    demolition_times: Amount,
}

impl TuningSection for BlastTuning {
    const NAME: &str = "blast_upgrades";
}
