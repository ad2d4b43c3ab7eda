//! Upgrades for riding lines.

use crate::prelude::{Perk::*, *};
use bevy::prelude::*;
use schemars::JsonSchema;
use serde::Deserialize;

pub(super) fn plugin(app: &mut App) {
    app.add_tuning::<SlideTuning>();
    app.add_upgrade(
        Upgrade::new(
            UpgradeFamily::Slide,
            "Charge",
            "Each bounce further along the same line raises the multiplier by {slide_upgrades.charge_steps}.",
        )
        .on(Trigger::Slide, |tuning: &SlideTuning, moment| {
            Some(Multiplier(moment.each(tuning.charge_steps)))
        }),
    );
    app.add_upgrade(
        Upgrade::new(
            UpgradeFamily::Slide,
            "Toll road",
            "Each bounce along a line pays for {slide_upgrades.toll_road_bricks} bricks.",
        )
        .on(Trigger::Slide, |tuning: &SlideTuning, moment| Some(Pay(moment.each(tuning.toll_road_bricks)))),
    );
    app.add_upgrade(
        Upgrade::new(
            UpgradeFamily::Slide,
            "Friction",
            "Each bounce along a line makes the {slide_upgrades.friction_bricks} nearest bricks explosive.",
        )
        .on(Trigger::Slide, |tuning: &SlideTuning, moment| Some(Ignite(moment.each(tuning.friction_bricks))))
        .locked(),
    );
    app.add_upgrade(
        Upgrade::new(
            UpgradeFamily::Slide,
            "Grinder",
            "Each bounce along a line throws {slide_upgrades.grinder_sparks} sparks.",
        )
        .on(Trigger::Slide, |tuning: &SlideTuning, moment| {
            Some(Sparks(moment.each(tuning.grinder_sparks), Vec2::ZERO))
        })
        .locked(),
    );
    app.add_upgrade(
        Upgrade::new(
            UpgradeFamily::Slide,
            "Plough",
            "Each bounce along a line lets the ball fly through {slide_upgrades.plough_bricks} bricks.",
        )
        .on(Trigger::Slide, |tuning: &SlideTuning, moment| Some(Pierce(moment.each(tuning.plough_bricks))))
        .locked(),
    );
    app.add_upgrade(Upgrade::new(UpgradeFamily::Slide, "Long run", "A shot with {slide_upgrades.long_run_slides} or more bounces along a line banks ×{slide_upgrades.long_run_times}.").on(Trigger::Catch, |tuning: &SlideTuning, moment| tuning.long_run_slides.is_reached(moment.shot.slides).then(|| Times(moment.factor(tuning.long_run_times)))).locked());
    app.add_upgrade(
        Upgrade::new(
            UpgradeFamily::Slide,
            "Polish",
            "Each bounce along a line turns the {slide_upgrades.polish_bricks} nearest bricks gold.",
        )
        .on(Trigger::Slide, |tuning: &SlideTuning, moment| Some(Gild(moment.each(tuning.polish_bricks))))
        .locked(),
    );
    app.add_upgrade(
        Upgrade::new(
            UpgradeFamily::Slide,
            "Momentum",
            "Each bounce along a line adds {slide_upgrades.momentum_share%} to all that the ball carries.",
        )
        .on(Trigger::Slide, |tuning: &SlideTuning, moment| {
            Some(Times(1.0 + moment.each(tuning.momentum_share)))
        })
        .most(2)
        .locked(),
    );
}

#[derive(Resource, Deserialize, JsonSchema)]
struct SlideTuning {
    charge_steps: Amount,
    toll_road_bricks: Amount,
    friction_bricks: Amount,
    grinder_sparks: Amount,
    plough_bricks: Amount,
    long_run_slides: Amount,
    long_run_times: Amount,
    polish_bricks: Amount,
    momentum_share: Amount,
}

impl TuningSection for SlideTuning {
    const NAME: &str = "slide_upgrades";
}
