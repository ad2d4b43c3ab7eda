//! Balls against angled lines: into the line's frame, solve as for a flat floor, and back out.

use super::{Contact, Flight, Flights, Pass, PassSet, Struck, collider::Collider, obstacles::Obstacles};
use crate::geometry::Touch;
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Pass, collide_with_lines.in_set(PassSet::SegmentCollision));
}

#[expect(clippy::redundant_closure, reason = "only a closure can be marked for inlining")]
fn collide_with_lines(mut flights: ResMut<Flights>, obstacles: Res<Obstacles>) {
    obstacles.lines.propose_to_all(
        &mut flights,
        #[inline(always)]
        |flight, line| line_contact(flight, line),
    );
}

/// The first contact of a ball with one line.
#[inline(always)]
pub(super) fn line_contact(flight: &Flight, line: &Collider) -> Option<Contact> {
    if line.is_moving() {
        let reach = flight.radius + flight.path.top_speed(flight.remaining) * flight.remaining;
        if !line.may_swing_within(reach, flight.path.position, flight.elapsed + flight.remaining) {
            return None;
        }
    }

    // Into the line's frame: whatever its angle or motion, it now lies flat along x.
    let frame = line.frame_at(flight.elapsed);
    let mut local = flight.seen_from(&frame, line.velocity_at(flight.elapsed), line.reach);
    local.path.acceleration -= frame.direction_to_local(line.acceleration);

    // Solve as for a flat floor, which here also has an underside and round ends.
    let touch = local.against_spinning(line.motion.spin, |point| line.shape.nearest(point - line.offset))?;
    if line.lets_through(flight, &touch) {
        return None;
    }

    // Back out to the world.
    let touch = Touch { normal: frame.direction_to_world(touch.normal), ..touch };
    Some(line.contact(flight, touch, Struck::Line(line.entity)))
}
