//! Upgrades for touching many lines.

use crate::prelude::{Perk::*, *};
use bevy::prelude::*;
use schemars::JsonSchema;
use serde::Deserialize;

pub(super) fn plugin(app: &mut App) {
    app.add_tuning::<BankTuning>();
    app.add_upgrade(Upgrade::new(UpgradeFamily::Bank, "Cushions", "The first {bank_upgrades.cushions_hits} walls that a ball hits raise its multiplier, as lines do.").on(Trigger::Side, |tuning: &BankTuning, moment| (moment.shot.walls as f32 <= moment.each(tuning.cushions_hits)).then_some(Multiplier(1.0))).on(Trigger::Ceiling, |tuning: &BankTuning, moment| (moment.shot.walls as f32 <= moment.each(tuning.cushions_hits)).then_some(Multiplier(1.0))));
    app.add_upgrade(
        Upgrade::new(
            UpgradeFamily::Bank,
            "Hot rails",
            "Each new line raises the multiplier by {bank_upgrades.hot_rails_steps} more.",
        )
        .on(Trigger::Line, |tuning: &BankTuning, moment| {
            Some(Multiplier(moment.each(tuning.hot_rails_steps)))
        }),
    );
    app.add_upgrade(
        Upgrade::new(
            UpgradeFamily::Bank,
            "Ricochet",
            "Each new line strikes {bank_upgrades.ricochet_bricks} of the nearest bricks.",
        )
        .on(Trigger::Line, |tuning: &BankTuning, moment| Some(Zap(moment.each(tuning.ricochet_bricks)))),
    );
    app.add_upgrade(
        Upgrade::new(
            UpgradeFamily::Bank,
            "Compound",
            "Bricks pay {bank_upgrades.compound_share%} more for each line touched.",
        )
        .on(Trigger::Brick, |tuning: &BankTuning, moment| {
            (moment.shot.lines > 0)
                .then(|| Times(1.0 + moment.each(tuning.compound_share) * moment.shot.lines as f32))
        })
        .locked(),
    );
    app.add_upgrade(
        Upgrade::new(
            UpgradeFamily::Bank,
            "Prism",
            "One line in {bank_upgrades.prism_lines} splits the ball.",
        )
        .on(Trigger::Line, |tuning: &BankTuning, moment| {
            tuning.prism_lines.divides(moment.shot.lines).then_some(Split(moment.copies))
        })
        .locked(),
    );
    app.add_upgrade(Upgrade::new(UpgradeFamily::Bank, "Double bank", "A shot that touches {bank_upgrades.double_bank_lines} lines banks ×{bank_upgrades.double_bank_times}.").on(Trigger::Catch, |tuning: &BankTuning, moment| tuning.double_bank_lines.is_reached(moment.shot.lines).then(|| Times(moment.factor(tuning.double_bank_times)))).locked());
    app.add_upgrade(
        Upgrade::new(
            UpgradeFamily::Bank,
            "Carry over",
            "Each shot starts with {bank_upgrades.carry_over_share%} of the last one's multiplier.",
        )
        .on(Trigger::Launch, |tuning: &BankTuning, moment| {
            (moment.multiplier > 1).then(|| {
                Multiplier(
                    (moment.multiplier as f32 * moment.each(tuning.carry_over_share).min(0.8)).max(1.0),
                )
            })
        })
        .most(2)
        .locked(),
    );
    app.add_upgrade(
        Upgrade::new(
            UpgradeFamily::Bank,
            "Line first",
            "If a line comes before any brick, the first brick pays for {bank_upgrades.line_first_bricks}.",
        )
        .on(Trigger::Brick, |tuning: &BankTuning, moment| {
            (moment.shot.bricks == 1 && moment.shot.lines > 0)
                .then(|| Pay(moment.each(tuning.line_first_bricks)))
        })
        .locked(),
    );
}

#[derive(Resource, Deserialize, JsonSchema)]
struct BankTuning {
    cushions_hits: Amount,
    hot_rails_steps: Amount,
    ricochet_bricks: Amount,
    compound_share: Amount,
    prism_lines: Amount,
    double_bank_lines: Amount,
    double_bank_times: Amount,
    carry_over_share: Amount,
    line_first_bricks: Amount,
}

impl TuningSection for BankTuning {
    const NAME: &str = "bank_upgrades";
}
