//! Upgrades for taking risks.

use crate::prelude::{Perk::*, *};
use bevy::prelude::*;
use schemars::JsonSchema;
use serde::Deserialize;

pub(super) fn plugin(app: &mut App) {
    app.add_tuning::<NerveTuning>();
    app.add_upgrade(Upgrade::new(UpgradeFamily::Nerve, "Tip catch", "A catch on the outer {nerve_upgrades.tip_catch_share%} of either arm banks ×{nerve_upgrades.tip_catch_times}.").on(Trigger::Catch, |tuning: &NerveTuning, moment| (moment.offset? >= 1.0 - *tuning.tip_catch_share).then(|| Times(moment.factor(tuning.tip_catch_times)))));
    app.add_upgrade(Upgrade::new(UpgradeFamily::Nerve, "Let it ride", "Every other catch banks nothing, but keeps the multiplier and makes the points ×{nerve_upgrades.let_it_ride_times}.").on(Trigger::Catch, |_: &NerveTuning, moment| (moment.offset.is_some() && moment.shot.rides == 0).then_some(Ride)).on(Trigger::Catch, |tuning: &NerveTuning, moment| (moment.offset.is_some() && moment.shot.rides == 0).then(|| Times(moment.factor(tuning.let_it_ride_times)))).most(2).locked());
    app.add_upgrade(Upgrade::new(UpgradeFamily::Nerve, "Needle", "The paddle has {nerve_upgrades.needle_width%} of its width, and catches bank ×{nerve_upgrades.needle_times}.").on(Trigger::Start, |tuning: &NerveTuning, _| Some(Stretch(*tuning.needle_width))).on(Trigger::Catch, |tuning: &NerveTuning, _| Some(Times(*tuning.needle_times))).most(1).locked());
    app.add_upgrade(
        Upgrade::new(
            UpgradeFamily::Nerve,
            "Streak",
            "Each catch since the last miss adds {nerve_upgrades.streak_share%} to the bank.",
        )
        .on(Trigger::Catch, |tuning: &NerveTuning, moment| {
            (moment.stage.streak > 0)
                .then(|| Times(1.0 + moment.each(tuning.streak_share) * moment.stage.streak as f32))
        }),
    );
    app.add_upgrade(
        Upgrade::new(
            UpgradeFamily::Nerve,
            "Last stand",
            "The last {nerve_upgrades.last_stand_shots} shots bank ×{nerve_upgrades.last_stand_times}.",
        )
        .on(Trigger::Catch, |tuning: &NerveTuning, moment| {
            (!tuning.last_stand_shots.is_reached(moment.stage.shots_left))
                .then(|| Times(moment.factor(tuning.last_stand_times)))
        })
        .locked(),
    );
    app.add_upgrade(Upgrade::new(UpgradeFamily::Nerve, "All in", "You have {nerve_upgrades.all_in_shots} shots fewer, and catches bank ×{nerve_upgrades.all_in_times}.").on(Trigger::Start, |tuning: &NerveTuning, _| Some(Shots(-*tuning.all_in_shots))).on(Trigger::Catch, |tuning: &NerveTuning, _| Some(Times(*tuning.all_in_times))).most(1).locked());
    app.add_upgrade(Upgrade::new(UpgradeFamily::Nerve, "Fast start", "The first {nerve_upgrades.fast_start_shots} shots begin with {nerve_upgrades.fast_start_steps} more on the multiplier.").on(Trigger::Launch, |tuning: &NerveTuning, moment| (!tuning.fast_start_shots.is_reached(moment.stage.shots_taken)).then(|| Multiplier(moment.each(tuning.fast_start_steps)))).locked());
    app.add_upgrade(
        Upgrade::new(
            UpgradeFamily::Nerve,
            "Refund",
            "Catching a shot that broke {nerve_upgrades.refund_bricks} bricks gives it back.",
        )
        .on(Trigger::Catch, |tuning: &NerveTuning, moment| {
            (moment.offset.is_some() && tuning.refund_bricks.is_reached(moment.shot.bricks))
                .then_some(Shots(1.0))
        })
        .most(1)
        .locked(),
    );
}

#[derive(Resource, Deserialize, JsonSchema)]
struct NerveTuning {
    tip_catch_share: Amount,
    tip_catch_times: Amount,
    let_it_ride_times: Amount,
    needle_width: Amount,
    needle_times: Amount,
    streak_share: Amount,
    last_stand_shots: Amount,
    last_stand_times: Amount,
    all_in_shots: Amount,
    all_in_times: Amount,
    fast_start_shots: Amount,
    fast_start_steps: Amount,
    refund_bricks: Amount,
}

impl TuningSection for NerveTuning {
    const NAME: &str = "nerve_upgrades";
}
