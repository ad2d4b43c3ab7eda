//! Balls against angled lines: into the line's frame, solve as for a flat floor, and back out.

use super::{
    AngledLine, Ball, BallTuning, Contact, ContactPass, Flight, LineTuning, PassSet, Position, Struck,
    Velocity, broad_phase::BroadPhase, contact::Contacts, flight::SolverState, obstacle::Obstacle,
};
use crate::geometry::RoundedBox;
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(ContactPass, collide_with_lines.in_set(PassSet::SegmentCollision));
}

/// Offers each ball its first contact with each line near its path.
fn collide_with_lines(
    mut balls: Query<(&Ball, &Position, &Velocity, &SolverState, &mut Contacts)>,
    lines: Query<(&AngledLine, &Obstacle)>,
    broad_phase: Res<BroadPhase>,
    ball_tuning: Res<BallTuning>,
    line_tuning: Res<LineTuning>,
) -> Result {
    for &(ball, entity) in &broad_phase.pairs.lines {
        let (ball, position, velocity, state, mut contacts) = balls.get_mut(ball)?;
        let Ok((line, obstacle)) = lines.get(entity) else { continue };
        let flight = Flight::new(ball.radius(&ball_tuning), position, velocity, state);
        contacts.offer(line_contact(&flight, entity, line.shape(&line_tuning), obstacle));
    }
    Ok(())
}

/// The first contact of a ball with one line.
#[inline(always)]
pub(super) fn line_contact(
    flight: &Flight,
    entity: Entity,
    shape: RoundedBox,
    line: &Obstacle,
) -> Option<Contact> {
    // Into the line's frame: whatever its angle or motion, it now lies flat along x.
    let (frame, local) = line.view_of(flight);

    // Solve as for a flat floor, which here also has an underside and round ends: `geometry/sweep.rs`
    // steps to the tangent at the nearest point until the ball touches, which on the flat is at once.
    let touch = local.against_spinning(line.motion.spin, |point| shape.nearest(point - line.offset))?;

    // Back out to the world.
    line.contact(touch, &frame, Struck::Line(entity))
}
