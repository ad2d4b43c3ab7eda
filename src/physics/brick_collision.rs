//! Balls against bricks: which brick, and which side or corner of it.

use super::{
    BrickSide, Contact, Flight, Flights, Pass, PassSet, Struck, collider::Collider, obstacles::Obstacles,
};
use crate::geometry::Touch;
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Pass, collide_with_bricks.in_set(PassSet::BrickCollision));
}

#[expect(clippy::redundant_closure, reason = "only a closure can be marked for inlining")]
fn collide_with_bricks(mut flights: ResMut<Flights>, obstacles: Res<Obstacles>) {
    obstacles.bricks.propose_to_all(
        &mut flights,
        #[inline(always)]
        |flight, brick| brick_contact(flight, brick),
    );
}

/// The first contact of a ball with one brick.
#[inline(always)]
pub(super) fn brick_contact(flight: &Flight, brick: &Collider) -> Option<Contact> {
    let local = flight.seen_from(&brick.frame, Vec2::ZERO, brick.reach);
    let touch = local.against(|point| brick.shape.nearest(point))?;
    if brick.lets_through(flight, &touch) {
        return None;
    }
    let struck = Struck::Brick(brick.entity, side_facing(touch.normal));
    let touch = Touch { normal: brick.frame.direction_to_world(touch.normal), ..touch };
    Some(brick.contact(flight, touch, struck))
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
