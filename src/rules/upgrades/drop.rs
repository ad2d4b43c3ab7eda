//! Upgrades for coming down from above.

use crate::prelude::{Perk::*, *};
use bevy::prelude::*;
use schemars::JsonSchema;
use serde::Deserialize;

pub(super) fn plugin(app: &mut App) {
    app.add_tuning::<DropTuning>();
    app.add_upgrade(
        Upgrade::new(
            UpgradeFamily::Drop,
            "Plunge",
            "Once it falls, the ball flies through {drop_upgrades.plunge_bricks} bricks.",
        )
        .on(Trigger::Apex, |tuning: &DropTuning, moment| Some(Pierce(moment.each(tuning.plunge_bricks)))),
    );
    app.add_upgrade(Upgrade::new(UpgradeFamily::Drop, "High arc", "At the top of its arc, the multiplier rises by 1 for each {drop_upgrades.high_arc_height} units climbed past halfway.").on(Trigger::Apex, |tuning: &DropTuning, moment| Some(((moment.at.y - 400.0) / tuning.high_arc_height.max(1.0)).round() * moment.copies).filter(|steps| *steps > 0.0).map(Multiplier)).locked());
    app.add_upgrade(
        Upgrade::new(
            UpgradeFamily::Drop,
            "Dead weight",
            "Bricks broken on the way down pay ×{drop_upgrades.dead_weight_times}.",
        )
        .on(Trigger::Brick, |tuning: &DropTuning, moment| {
            moment.falling.then(|| Times(moment.factor(tuning.dead_weight_times)))
        }),
    );
    app.add_upgrade(
        Upgrade::new(
            UpgradeFamily::Drop,
            "Meteor",
            "The first brick struck on the way down blasts its neighbours.",
        )
        .on(Trigger::Brick, |tuning: &DropTuning, moment| {
            (moment.struck && moment.falling && moment.shot.dropped_on == 1)
                .then(|| Blast(*tuning.meteor_radius * (2.0 + moment.copies) / 3.0))
        })
        .locked(),
    );
    app.add_upgrade(Upgrade::new(UpgradeFamily::Drop, "Hang time", "After the first, each second in the air raises the multiplier by {drop_upgrades.hang_time_steps}.").on(Trigger::Second, |tuning: &DropTuning, moment| (moment.shot.seconds >= 2.0).then(|| Multiplier(moment.each(tuning.hang_time_steps)))).locked());
    app.add_upgrade(
        Upgrade::new(
            UpgradeFamily::Drop,
            "Cloudburst",
            "Hitting the ceiling rains {drop_upgrades.cloudburst_sparks} sparks.",
        )
        .on(Trigger::Ceiling, |tuning: &DropTuning, moment| {
            (moment.shot.walls <= 4).then(|| Sparks(moment.each(tuning.cloudburst_sparks), Vec2::NEG_Y))
        })
        .locked(),
    );
    app.add_upgrade(
        Upgrade::new(
            UpgradeFamily::Drop,
            "Clean lob",
            "A shot that breaks its first brick on the way down banks ×{drop_upgrades.clean_lob_times}.",
        )
        .on(Trigger::Catch, |tuning: &DropTuning, moment| {
            moment.shot.lobbed.then(|| Times(moment.factor(tuning.clean_lob_times)))
        })
        .locked(),
    );
}

#[derive(Resource, Deserialize, JsonSchema)]
struct DropTuning {
    plunge_bricks: Amount,
    high_arc_height: Amount,
    dead_weight_times: Amount,
    meteor_radius: Amount,
    hang_time_steps: Amount,
    cloudburst_sparks: Amount,
    clean_lob_times: Amount,
}

impl TuningSection for DropTuning {
    const NAME: &str = "drop_upgrades";
}
