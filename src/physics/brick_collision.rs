//! Balls against bricks: which brick, and which side or corner of it.

use super::{
    Ball, BallTuning, Brick, BrickSide, Contact, ContactPass, Flight, PassSet, Position, Struck, Velocity,
    broad_phase::BroadPhase, contact::Contacts, flight::SolverState, obstacle::Obstacle,
};
use crate::geometry::RoundedBox;
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(ContactPass, collide_with_bricks.in_set(PassSet::BrickCollision));
}

/// Offers each ball its first contact with each brick near its path.
fn collide_with_bricks(
    mut balls: Query<(&Ball, &Position, &Velocity, &SolverState, &mut Contacts)>,
    bricks: Query<(&Brick, &Obstacle)>,
    broad_phase: Res<BroadPhase>,
    ball_tuning: Res<BallTuning>,
) -> Result {
    for &(ball, entity) in &broad_phase.pairs.bricks {
        let (ball, position, velocity, state, mut contacts) = balls.get_mut(ball)?;
        let Ok((brick, obstacle)) = bricks.get(entity) else { continue };
        let flight = Flight::new(ball.radius(&ball_tuning), position, velocity, state);
        contacts.offer(brick_contact(&flight, entity, brick.shape(), obstacle));
    }
    Ok(())
}

/// The first contact of a ball with one brick.
#[inline(always)]
pub(super) fn brick_contact(
    flight: &Flight,
    entity: Entity,
    shape: RoundedBox,
    brick: &Obstacle,
) -> Option<Contact> {
    let (frame, local) = brick.view_of(flight);
    let touch = match brick.custom {
        None => local.against_spinning(brick.motion.spin, |point| shape.nearest(point - brick.offset)),
        Some(_) => local.against_spinning(brick.motion.spin, |point| brick.nearest_in_frame(point)),
    }?;
    // A spinning brick has turned by then, and its faces with it.
    let normal = if brick.moves { brick.nearest_to(&flight.after(touch.time)).normal } else { touch.normal };
    brick.contact(touch, &frame, Struck::Brick(entity, side_facing(normal)))
}

/// A face's normal lies exactly along an axis of the brick's frame; any other is a corner's.
fn side_facing(normal: Vec2) -> BrickSide {
    match (normal.x < 0.0, normal.y < 0.0) {
        (_, false) if normal.x == 0.0 => BrickSide::Top,
        (_, true) if normal.x == 0.0 => BrickSide::Bottom,
        (true, _) if normal.y == 0.0 => BrickSide::Left,
        (false, _) if normal.y == 0.0 => BrickSide::Right,
        (true, false) => BrickSide::TopLeft,
        (false, false) => BrickSide::TopRight,
        (true, true) => BrickSide::BottomLeft,
        (false, true) => BrickSide::BottomRight,
    }
}
