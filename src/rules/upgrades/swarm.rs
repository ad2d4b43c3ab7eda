//! Upgrades for juggling.

use crate::prelude::{Perk::*, *};
use bevy::prelude::*;
use schemars::JsonSchema;
use serde::Deserialize;

pub(super) fn plugin(app: &mut App) {
    app.add_tuning::<SwarmTuning>();
    app.add_upgrade(
        Upgrade::new(
            UpgradeFamily::Swarm,
            "Twin",
            "While it is alone, a ball leaves the paddle with {swarm_upgrades.twin_balls} more.",
        )
        .on(Trigger::Launch, |tuning: &SwarmTuning, moment| {
            (moment.balls == 1).then(|| Split(moment.each(tuning.twin_balls)))
        })
        .most(2),
    );
    app.add_upgrade(
        Upgrade::new(
            UpgradeFamily::Swarm,
            "Embers",
            "Each shot sends up {swarm_upgrades.embers_sparks} sparks.",
        )
        .on(Trigger::Launch, |tuning: &SwarmTuning, moment| {
            Some(Sparks(moment.each(tuning.embers_sparks), Vec2::Y))
        }),
    );
    app.add_upgrade(
        Upgrade::new(
            UpgradeFamily::Swarm,
            "Flock",
            "Bricks pay {swarm_upgrades.flock_share%} more for each other ball in play.",
        )
        .on(Trigger::Brick, |tuning: &SwarmTuning, moment| {
            (moment.balls > 1)
                .then(|| Times(1.0 + moment.each(tuning.flock_share) * (moment.balls - 1) as f32))
        })
        .locked(),
    );
    app.add_upgrade(
        Upgrade::new(
            UpgradeFamily::Swarm,
            "Mitosis",
            "One brick in {swarm_upgrades.mitosis_bricks} that a ball strikes splits it.",
        )
        .on(Trigger::Brick, |tuning: &SwarmTuning, moment| {
            (moment.struck && tuning.mitosis_bricks.divides(moment.shot.struck))
                .then_some(Split(moment.copies))
        })
        .most(2)
        .locked(),
    );
    app.add_upgrade(Upgrade::new(UpgradeFamily::Swarm, "Common purse", "A ball leaves the paddle with {swarm_upgrades.common_purse_share%} of the highest multiplier in play.").on(Trigger::Launch, |tuning: &SwarmTuning, moment| (moment.balls > 1).then(|| Multiplier(moment.best_multiplier as f32 * tuning.common_purse_share.min(0.8)))).most(1).locked());
    app.add_upgrade(
        Upgrade::new(
            UpgradeFamily::Swarm,
            "Insurance",
            "A missed ball still banks {swarm_upgrades.insurance_share%} of what it carries, and gives you a shot.",
        )
        .on(Trigger::Miss, |tuning: &SwarmTuning, _| Some(Save(*tuning.insurance_share)))
.on(Trigger::Miss, |_: &SwarmTuning, _| Some(Shots(1.0)))
        .most(1),
    );
    app.add_upgrade(
        Upgrade::new(
            UpgradeFamily::Swarm,
            "Juggler",
            "A catch banks ×{swarm_upgrades.juggler_times} while another ball is in play.",
        )
        .on(Trigger::Catch, |tuning: &SwarmTuning, moment| {
            (moment.balls > 1).then(|| Times(moment.factor(tuning.juggler_times)))
        })
        .locked(),
    );
    app.add_upgrade(Upgrade::new(UpgradeFamily::Swarm, "Broad paddle", "The paddle has {swarm_upgrades.broad_paddle_width%} of its width, and each catch pays for {swarm_upgrades.broad_paddle_bricks} bricks.")
.on(Trigger::Start, |tuning: &SwarmTuning, moment| Some(Stretch(moment.factor(tuning.broad_paddle_width))))
.on(Trigger::Catch, |tuning: &SwarmTuning, moment| Some(Pay(moment.each(tuning.broad_paddle_bricks)))).most(2));
}

#[derive(Resource, Deserialize, JsonSchema)]
struct SwarmTuning {
    twin_balls: Amount,
    embers_sparks: Amount,
    flock_share: Amount,
    mitosis_bricks: Amount,
    common_purse_share: Amount,
    insurance_share: Amount,
    juggler_times: Amount,
    broad_paddle_width: Amount,
    broad_paddle_bricks: Amount,
}

impl TuningSection for SwarmTuning {
    const NAME: &str = "swarm_upgrades";
}
