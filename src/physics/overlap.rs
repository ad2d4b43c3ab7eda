//! Moves a ball that is inside something to the nearest free place.

use super::{
    Field, Flight, Flights, Pass, PassSet, Struck, bounds::Stretch, collider::Collider, obstacles::Obstacles,
};
use crate::geometry::{Frame, Parabola};
use bevy::prelude::*;
use std::f32::consts::TAU;

/// An overlap, in units, that still counts as free. The next contact removes it.
const ALLOWED_OVERLAP: f32 = 0.02;
/// The search looks in this many directions, on rings that each are this much wider than the last.
const DIRECTIONS: u32 = 64;
const RING_GROWTH: f32 = 1.06;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Pass, free_embedded_balls.in_set(PassSet::Overlap));
}

fn free_embedded_balls(mut flights: ResMut<Flights>, obstacles: Res<Obstacles>, field: Res<Field>) {
    if flights.lanes.iter().any(|lane| lane.has_embedded) {
        flights.for_each_lane(|lane| {
            lane.active.iter_mut().for_each(|flight| free_if_embedded(flight, &obstacles, &field));
            lane.has_embedded = false;
        });
    }
}

#[inline]
pub(super) fn free_if_embedded(flight: &mut Flight, obstacles: &Obstacles, field: &Field) {
    let Some(contact) = &mut flight.contact else { return };
    // Only its proposer knows the outline of any other shape; the bounce pushes the ball out of those.
    if !contact.touch.inside || matches!(contact.struck, Struck::Other(_)) {
        return;
    }
    let space = Space { obstacles, field, radius: flight.radius };
    match space.nearest_free_place(flight.path.position) {
        Some(place) => flight.path.position = place,
        None => (flight.path.velocity, flight.remaining) = (Vec2::ZERO, 0.0),
    }
    // The ball looks again from its new place, with no bounce and no time spent.
    (contact.touch.reached, flight.in_the_open) = (false, false);
}

struct Space<'a> {
    obstacles: &'a Obstacles,
    field: &'a Field,
    radius: f32,
}

impl Space<'_> {
    fn nearest_free_place(&self, start: Vec2) -> Option<Vec2> {
        let start = self.within_walls(start);
        let Some(push) = self.deepest_push(start) else { return Some(start) };
        if self.is_free(start + push) {
            return Some(start + push);
        }
        // That led into something else. No free place is nearer than the push, so search from there.
        let mut distance = push.length();
        while distance < self.field.bounds.size().length() {
            distance *= RING_GROWTH;
            let nearest = (0..DIRECTIONS)
                .map(|step| start + Frame::new(start, TAU * step as f32 / DIRECTIONS as f32).axis * distance)
                .filter(|&place| self.is_free(place))
                .map(|place| self.draw_back(place, start))
                .min_by(|a, b| a.distance_squared(start).total_cmp(&b.distance_squared(start)));
            if nearest.is_some() {
                return nearest;
            }
        }
        None
    }

    /// Brings a free place as close to a blocked one as it can stay free.
    fn draw_back(&self, mut free: Vec2, mut blocked: Vec2) -> Vec2 {
        for _ in 0..16 {
            let middle = free.midpoint(blocked);
            *if self.is_free(middle) { &mut free } else { &mut blocked } = middle;
        }
        free
    }

    fn within_walls(&self, point: Vec2) -> Vec2 {
        let Rect { mut min, max } = self.field.bounds;
        if self.field.open_floor {
            min.y = f32::NEG_INFINITY;
        }
        point.max(min + self.radius).min(max - self.radius)
    }

    fn is_free(&self, point: Vec2) -> bool {
        let in_field = point.y >= self.field.bounds.min.y
            && self.within_walls(point).abs_diff_eq(point, ALLOWED_OVERLAP);
        in_field && self.deepest_push(point).is_none()
    }

    /// The shortest way out of whatever a ball at `point` overlaps most.
    fn deepest_push(&self, point: Vec2) -> Option<Vec2> {
        let mut deepest = None;
        let mut measure = |collider: &Collider| {
            let nearest = collider.nearest(point);
            let rank = (self.radius - nearest.distance, collider.serial);
            if !collider.is_permeable()
                && rank.0 > ALLOWED_OVERLAP
                && deepest.is_none_or(|(best, _)| rank > best)
            {
                deepest = Some((rank, nearest.normal));
            }
        };
        let ball = Stretch::of(&Parabola { position: point, ..default() }, self.radius, 0.0);
        self.obstacles.lines.for_each_near(&ball, None, &mut measure);
        self.obstacles.bricks.for_each_near(&ball, None, &mut measure);
        deepest.map(|((depth, _), normal)| normal * depth)
    }
}
