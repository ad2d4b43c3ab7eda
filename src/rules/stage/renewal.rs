//! Brings a stage's bricks back when few are left, so that nobody chases a last one.

use super::{Stage, StageTuning};
use crate::{
    format::BrickEntry,
    physics::{Brick, Durability, Position, Serial, TickLength},
    rules::{CurrentLevel, LastingBall, Outcome, Round, respawn_brick},
};
use bevy::{platform::collections::HashSet, prelude::*};

/// No brick comes back within this many units of a ball.
const CLEARANCE: f32 = 16.0;

/// The stage's bricks, as its level has them.
#[derive(Resource, Default)]
pub(super) struct Formation(Vec<(Serial, BrickEntry)>);

pub(super) fn note_formation(
    mut formation: ResMut<Formation>,
    bricks: Query<&Serial, With<Brick>>,
    level: Res<CurrentLevel>,
) {
    formation.0.clear();
    if level.stage.is_some() {
        // The level's own were spawned in its order, after any that belong to no level.
        let serials = Vec::from_iter(bricks.iter().sort::<&Serial>().copied());
        let first = serials.len().saturating_sub(level.all_bricks().count());
        formation.0.extend(serials[first..].iter().copied().zip(level.all_bricks()));
    }
}

pub(super) fn renew(
    mut commands: Commands,
    mut stage: ResMut<Stage>,
    bricks: Query<&Serial, With<Brick>>,
    breakable: Query<(), (With<Brick>, With<Durability>)>,
    balls: Query<&Position, LastingBall>,
    formation: Res<Formation>,
    round: Res<Round>,
    tuning: Res<StageTuning>,
    tick: Res<TickLength>,
) {
    stage.since_renewal += tick.0;
    let (left, missing) = (breakable.iter().len(), formation.0.len().saturating_sub(bricks.iter().len()));
    let is_due = missing > 0 && left as f32 <= tuning.renew_at * (left + missing) as f32;
    if !is_due || stage.since_renewal < tuning.renew_every || round.outcome != Outcome::Running {
        return;
    }
    stage.since_renewal = 0.0;
    let standing: HashSet<_> = bricks.iter().collect();
    for (serial, brick) in formation.0.iter().filter(|(serial, _)| !standing.contains(serial)).cloned() {
        if balls.iter().all(|ball| ball.distance(brick.at) > brick.size.length() / 2.0 + CLEARANCE) {
            commands.queue(move |world: &mut World| respawn_brick(world, serial, brick));
        }
    }
}
