//! Help for a player who is chasing the last targets, or getting nowhere.

use super::{
    CurrentLevel, Family, Goals, Held, Kinds, LastingBall, LevelStart, Outcome, Paddle, Pickup, Round,
    StateAppExt,
};
use crate::{
    physics::{Field, Forces, Position, TickAppExt, TickLength, TickSet},
    tuning::{TuningAppExt, TuningSection},
};
use bevy::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A gift appears this far up the field, below where levels put their pieces.
const GIFT_HEIGHT: f32 = 0.38;

pub(super) fn plugin(app: &mut App) {
    app.add_tuning::<HelpTuning>()
        .init_resource::<Help>()
        .track_resource::<Help>("help")
        .add_systems(LevelStart, |mut help: ResMut<Help>| *help = Help::default())
        .add_tick_systems(TickSet::Forces, attract_balls.run_if(has_last_targets))
        .add_tick_systems(TickSet::Judge, offer_help.run_if(has_last_targets));
}

/// A stage renews its bricks.
fn has_last_targets(level: Res<CurrentLevel>) -> bool {
    level.stage.is_none()
}

/// When help comes, and how strong it is.
#[derive(Resource, Reflect, Deserialize, JsonSchema)]
#[reflect(Resource)]
pub struct HelpTuning {
    #[schemars(range(max = 1000))]
    last_targets: u32,
    #[schemars(range(min = 0, max = 1))]
    last_share: f32,
    #[schemars(range(min = 0, max = 3600))]
    wait: f32,
    #[schemars(range(min = 0, max = 100_000))]
    pull: f32,
    #[schemars(range(min = 0.1, max = 3600))]
    lasts: f32,
    #[schemars(range(min = 0, max = 3600))]
    pause: f32,
    /// Units over which a last target attracts the ball.
    #[schemars(range(min = 0, max = 100_000))]
    pub reach: f32,
    #[schemars(range(min = 1, max = 3600))]
    gift_every: f32,
}

impl TuningSection for HelpTuning {
    const NAME: &str = "help";
}

/// What help the player is getting.
#[derive(Resource, Reflect, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(Resource, Default)]
pub struct Help {
    /// Few targets are left, and they are pointed out.
    pub highlighting: bool,
    /// They also attract the ball.
    pub attracting: bool,
    targets_left: u32,
    since_target: f32,
    since_gift: f32,
    gifts: usize,
}

fn offer_help(
    mut commands: Commands,
    mut help: ResMut<Help>,
    in_flight: Query<(), (LastingBall, Without<Held>)>,
    paddle: Single<&Paddle>,
    round: Res<Round>,
    kinds: Res<Kinds>,
    field: Res<Field>,
    tuning: Res<HelpTuning>,
    tick: Res<TickLength>,
) {
    if help.targets_left != round.targets_left {
        (help.targets_left, help.since_target, help.since_gift) = (round.targets_left, 0.0, 0.0);
    }
    let chasing = round.outcome == Outcome::Running && round.targets_left > 0;
    if chasing && !in_flight.is_empty() {
        help.since_target += tick.0;
        help.since_gift += tick.0;
    }
    help.highlighting = is_chasing_the_last(&round, &tuning);
    help.attracting = help.highlighting && help.since_target >= tuning.wait;
    // With many to choose from, rings round them all would only be clutter.
    help.highlighting &= round.spare == 0;

    let gifts = kinds.of(Family::Pickup).iter().filter(|kind| kind.gift);
    if help.since_gift >= tuning.gift_every
        && let Some(gift) = gifts.clone().nth(help.gifts % gifts.count().max(1))
    {
        commands.spawn((
            Pickup::falling(gift.name),
            Position(paddle.centre.with_y(GIFT_HEIGHT * field.bounds.max.y)),
        ));
        (help.gifts, help.since_gift) = (help.gifts.wrapping_add(1), 0.0);
    }
}

fn attract_balls(
    mut forces: ResMut<Forces>,
    goals: Goals,
    help: Res<Help>,
    round: Res<Round>,
    tuning: Res<HelpTuning>,
    tick: Res<TickLength>,
) {
    if !is_chasing_the_last(&round, &tuning) {
        return;
    }
    let starts_in = if help.attracting { 0.0 } else { (tuning.wait - help.since_target).max(tick.0 / 2.0) };
    let targets = Vec::from_iter(goals.iter(&round).map(|(target, brick)| (target, brick.centre)));
    let HelpTuning { pull, reach, lasts, pause, .. } = *tuning;
    // To the middle of a tick, so that rounding never decides when a pause begins.
    let pulled_for = help.since_target - tuning.wait + tick.0 / 2.0;
    forces.add(move |ball| {
        // Breaking one starts the wait again.
        if ball.ahead < starts_in || targets.iter().any(|(target, _)| ball.broken.contains(target)) {
            return Vec2::ZERO;
        }
        // The pause frees a ball that is held against a line, or in orbit.
        if (pulled_for + ball.ahead).max(0.0) % (lasts + pause) > lasts {
            return Vec2::ZERO;
        }
        let rank = |to: &Vec2| (to.length_squared().to_bits(), to.x.to_bits(), to.y.to_bits());
        let nearest = targets.iter().map(|(_, centre)| centre - ball.position).min_by_key(rank);
        nearest.filter(|to| to.length() < reach).map_or(Vec2::ZERO, |to| to.normalize_or_zero() * pull)
    });
}

fn is_chasing_the_last(round: &Round, tuning: &HelpTuning) -> bool {
    let few = tuning.last_targets.max((round.targets as f32 * tuning.last_share).ceil() as u32);
    round.outcome == Outcome::Running
        && (1..=few).contains(&round.targets_left)
        && round.targets_left < round.targets
}
