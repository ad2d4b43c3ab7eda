//! What an upgrade can do, and the points and shots of a stage.

use super::{
    Shot, Stage, StageTuning, Trigger,
    damage::{Cause, Damage},
    events::Event,
};
use crate::{
    geometry::Frame,
    physics::{Ball, Piercing, Position, Serial, Velocity},
    rules::{Banked, Combo, CurrentLevel, Held, Launcher, Score, Scored, Upgrades, score::ScoreTuning},
};
use bevy::{ecs::system::SystemParam, math::ops, prelude::*};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A new ball leaves upward at this share of the paddle's launch speed, and this many radians aside.
const SPLIT_SPEED: f32 = 0.7;
const SPLIT_ANGLE: f32 = 0.45;

/// What an upgrade does at some [`Moment`](super::Moment). A count is rounded to the nearest whole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Perk {
    /// Pays the ball as for so many plain bricks.
    Pay(f32),
    /// Adds to the ball's multiplier until it is caught.
    Multiplier(f32),
    /// Multiplies what a brick pays or, at any other moment, all that the ball carries.
    Times(f32),
    /// Damages every brick within so many units.
    Blast(f32),
    /// Strikes so many of the nearest bricks.
    Zap(f32),
    /// Makes so many of the nearest plain bricks explosive.
    Ignite(f32),
    /// Makes so many of the nearest plain bricks gold.
    Gild(f32),
    /// Throws so many sparks, each of which strikes one brick: toward a direction, or all round for zero.
    Sparks(f32, Vec2),
    /// Adds so many balls, each with this one's multiplier.
    Split(f32),
    /// The ball flies through so many more bricks.
    Pierce(f32),
    /// Gives shots, or takes them.
    Shots(f32),
    /// At a catch, leaves the points and the multiplier on the ball. The last shot's are banked all the same.
    Ride,
    /// At a miss, banks this share of what the ball carried.
    Save(f32),
    /// Multiplies the paddle's width for the rest of the stage.
    Stretch(f32),
}

/// An upgrade did something.
#[derive(Message, Clone, Debug, PartialEq)]
pub struct UpgradeActed {
    /// Its id.
    pub upgrade: String,
    /// What it did.
    pub perk: Perk,
    /// Where.
    pub at: Vec2,
}

/// Which upgrades a ball's points and multiplier are due to.
#[derive(Component, Clone, Default, Serialize, Deserialize)]
pub(super) struct Credit {
    points: BTreeMap<String, u64>,
    steps: BTreeMap<String, u32>,
    /// The upgrade that made this ball.
    origin: Option<String>,
}

fn add_to(totals: &mut BTreeMap<String, u64>, id: &str, points: u64) {
    let total = totals.entry(id.into()).or_default();
    *total = total.saturating_add(points);
}

impl Credit {
    /// Its points are safe.
    pub fn settle(&mut self, stage: &mut Stage) {
        for (id, points) in std::mem::take(&mut self.points) {
            add_to(&mut stage.earned, &id, points);
        }
    }

    fn raise(&mut self, id: &str, steps: u32) {
        let total = self.steps.entry(id.into()).or_default();
        *total = total.saturating_add(steps);
    }

    /// Returns what a brick worth `base` pays. Whatever is above the plain game's points is shared out by each factor's logarithm.
    fn pay(&mut self, base: f64, multiplier: u32, factors: &[(&str, f32)], source: Option<&str>) -> u64 {
        let total = factors
            .iter()
            .fold(base * f64::from(multiplier), |total, &(_, factor)| total * f64::from(factor));
        let raised = self.steps.values().copied().fold(0, u32::saturating_add);
        let plain = multiplier.saturating_sub(raised).max(1);
        let per_step = ops::ln(multiplier as f32 / plain as f32) / raised.max(1) as f32;
        let of_steps = self.steps.iter().map(|(id, &steps)| (id.as_str(), per_step * steps as f32));
        let weights = Vec::from_iter(
            factors.iter().map(|&(id, factor)| (id, ops::ln(factor.max(1.0)))).chain(of_steps),
        );
        let (plain, sum) =
            ((base * f64::from(plain)).min(total), weights.iter().map(|(_, weight)| weight).sum::<f32>());
        for (id, weight) in weights {
            add_to(&mut self.points, id, ((total - plain) * f64::from(weight / sum)) as u64);
        }
        if let Some(id) = source.or(self.origin.as_deref()) {
            add_to(&mut self.points, id, plain as u64);
        }
        total as u64
    }
}

#[derive(SystemParam)]
pub(super) struct Scoring<'w> {
    stage: ResMut<'w, Stage>,
    score: ResMut<'w, Score>,
    scored: MessageWriter<'w, Scored>,
    banked: MessageWriter<'w, Banked>,
    acted: MessageWriter<'w, UpgradeActed>,
    points: Res<'w, ScoreTuning>,
    level: Res<'w, CurrentLevel>,
}

impl Scoring<'_> {
    fn bank(&mut self, points: u64, at: Vec2) {
        self.score.banked = self.score.banked.saturating_add(points);
        self.stage.best_shot = self.stage.best_shot.max(points);
        self.banked.write_batch((points > 0).then_some(Banked { at, points }));
    }

    /// For the perks that need no ball.
    fn change_stage(&mut self, perk: Perk) {
        let (stage, first) = (&mut *self.stage, self.level.stage.as_ref().map_or(0, |rules| rules.shots));
        match perk {
            Perk::Shots(shots) if shots < 0.0 => {
                stage.shots_left = stage.shots_left.saturating_sub(count(-shots)).max(1)
            }
            Perk::Shots(shots) => {
                let given = count(shots).min(first.saturating_sub(stage.shots_given));
                (stage.shots_left, stage.shots_given) =
                    (stage.shots_left.saturating_add(given), stage.shots_given + given);
            }
            Perk::Stretch(factor) if factor.is_finite() => {
                stage.stretch = Some((stage.stretch.unwrap_or(1.0) * factor).clamp(0.1, 5.0))
            }
            _ => {}
        }
    }
}

fn count(amount: f32) -> u32 {
    amount.round() as u32
}

pub(super) fn apply(
    In(events): In<Vec<Event>>,
    mut commands: Commands,
    mut scoring: Scoring,
    mut damage: Damage,
    mut balls: Query<(&Serial, &Ball, &Position, &mut Combo, &mut Shot, &mut Credit)>,
    upgrades: Res<Upgrades>,
    launcher: Launcher,
    tuning: Res<StageTuning>,
) {
    if events.is_empty() {
        return;
    }
    let (mut in_play, oldest) = (balls.iter().len() as u32, balls.iter().map(|(serial, ..)| *serial).min());
    for Event { trigger, ball, at, source, payment, perks, .. } in events {
        let found = balls.get_mut(ball).ok();
        if trigger == Trigger::Launch {
            let stage = &mut *scoring.stage;
            if stage.shots_left == 0 {
                // The last ball stays, or another would be served in its place.
                if in_play > 1 {
                    in_play -= 1;
                    commands.entity(ball).try_despawn();
                } else {
                    commands.entity(ball).try_insert(Held::for_serve());
                }
                continue;
            }
            // Further balls are returned for nothing.
            if found.as_ref().is_none_or(|(serial, ..)| Some(**serial) == oldest) {
                (stage.shots_left, stage.shots_taken) =
                    (stage.shots_left - 1, stage.shots_taken.saturating_add(1));
            }
        }
        perks.iter().for_each(|&(_, perk)| scoring.change_stage(perk));
        let Some((&serial, &size, &position, mut combo, mut shot, mut credit)) = found else { continue };
        if let (Trigger::AnyPiece, Some(id)) = (trigger, &source) {
            let uses = scoring.stage.uses.entry(id.clone()).or_default();
            *uses = uses.saturating_add(1);
            credit.raise(id, 1);
        }

        let (mut factors, mut rides, mut saved) = (Vec::new(), false, 0.0);
        for &(upgrade, perk) in &perks {
            let id = upgrades[upgrade].id.as_str();
            let cause = || Cause { ball: serial, upgrade: id.into() };
            match perk {
                Perk::Pay(bricks) => {
                    let base = f64::from(bricks) * f64::from(scoring.points.brick);
                    combo.bonus =
                        combo.bonus.saturating_add(credit.pay(base, combo.multiplier(), &[], Some(id)));
                }
                Perk::Multiplier(steps) => {
                    combo.extra = combo.extra.saturating_add(count(steps));
                    credit.raise(id, count(steps));
                }
                Perk::Times(factor) if payment.is_some() => factors.push((id, factor)),
                Perk::Times(factor) => {
                    let before = combo.bonus;
                    combo.bonus = (before as f64 * f64::from(factor)) as u64;
                    add_to(&mut credit.points, id, combo.bonus.saturating_sub(before));
                }
                Perk::Blast(radius) => damage.blast(at, radius, cause()),
                Perk::Zap(bricks) => damage.zap(at, count(bricks), cause()),
                Perk::Ignite(bricks) => damage.ignite(at, count(bricks)),
                Perk::Gild(bricks) => damage.gild(at, count(bricks)),
                Perk::Sparks(sparks, toward) => damage.sparks(position.0, count(sparks), toward, cause()),
                Perk::Split(more) => {
                    for _ in 0..count(more).min(tuning.most_balls.saturating_sub(in_play)) {
                        in_play += 1;
                        let turn = SPLIT_ANGLE * [1.0, -1.0, 0.5, -0.5][in_play as usize % 4];
                        let speed = if trigger == Trigger::Launch { 1.0 } else { SPLIT_SPEED };
                        let velocity =
                            Frame::new(Vec2::ZERO, turn).direction_to_world(launcher.velocity(0.0) * speed);
                        let (mut copy, mut flight) = (combo.clone(), shot.clone());
                        (copy.bonus, flight.pierces) = (0, 0);
                        let credit = Credit {
                            points: default(),
                            steps: credit.steps.clone(),
                            origin: Some(id.into()),
                        };
                        commands.spawn((size, position, Velocity(velocity), copy, flight, credit));
                    }
                }
                Perk::Pierce(bricks) => shot.pierces = shot.pierces.saturating_add(count(bricks)),
                Perk::Ride => rides = scoring.stage.shots_left > 0,
                Perk::Save(share) => {
                    saved = (saved + f64::from(share)).min(1.0);
                    add_to(
                        &mut scoring.stage.earned,
                        id,
                        (combo.bonus as f64 * f64::from(share.min(1.0))) as u64,
                    );
                }
                Perk::Shots(_) | Perk::Stretch(_) => {}
            }
            // A factor on nothing is not worth showing.
            if combo.bonus > 0
                || payment.is_some()
                || !matches!(perk, Perk::Times(_) | Perk::Save(_) | Perk::Ride)
            {
                scoring.acted.write(UpgradeActed { upgrade: id.into(), perk, at });
            }
        }

        if let Some(payment) = payment {
            let worth = if payment.target { scoring.points.target } else { scoring.points.brick };
            let base = f64::from(worth) * if payment.brick.is_none() { tuning.wound.into() } else { 1.0 };
            let points = credit.pay(base, combo.multiplier(), &factors, source.as_deref());
            (combo.bonus, combo.chain) = (combo.bonus.saturating_add(points), combo.chain.saturating_add(1));
            let (multiplier, chain) = (combo.multiplier(), combo.chain);
            scoring.scored.write(Scored { at, points, multiplier, chain, target: payment.target });
            shot.pierces = shot.pierces.saturating_sub((payment.by == Some(ball) && source.is_none()).into());
        }
        match trigger {
            Trigger::Catch => {
                scoring.stage.streak = scoring.stage.streak.saturating_add(1);
                let rides = if rides { shot.rides.saturating_add(1) } else { 0 };
                *shot = default();
                shot.rides = rides;
                if rides == 0 {
                    scoring.bank(combo.bank(), at);
                    credit.settle(&mut scoring.stage);
                    credit.steps.clear();
                }
            }
            Trigger::Miss => {
                scoring.stage.streak = 0;
                scoring.bank((combo.bonus as f64 * saved) as u64, at);
            }
            _ => {}
        }
        let mut ball = commands.entity(ball);
        if shot.pierces > 0 {
            ball.try_insert_if_new(Piercing)
        } else {
            ball.try_remove::<Piercing>()
        };
    }
}
