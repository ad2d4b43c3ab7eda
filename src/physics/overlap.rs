//! Moves a ball that is inside something to the nearest free place.

use super::{Flight, space::Space};
use crate::geometry::Frame;
use bevy::prelude::*;
use std::f32::consts::TAU;

/// An overlap, in units, that still counts as free. The next contact removes it.
const ALLOWED_OVERLAP: f32 = 0.02;
/// The search looks in this many directions, on rings that each are this much wider than the last.
const DIRECTIONS: u32 = 64;
const RING_GROWTH: f32 = 1.06;

/// Where there is no room at all, the ball stays as it is for this tick.
#[cold]
pub(super) fn move_to_free_place(flight: &mut Flight, space: &Space) {
    match (Search { space, radius: flight.radius }).nearest_free_place(flight.path.position) {
        Some(place) => flight.path.position = place,
        None => (flight.path.velocity, flight.remaining) = (Vec2::ZERO, 0.0),
    }
}

/// A search for room among whatever a ball may never be inside.
struct Search<'a> {
    space: &'a Space<'a>,
    radius: f32,
}

impl Search<'_> {
    fn nearest_free_place(&self, start: Vec2) -> Option<Vec2> {
        let start = self.within_walls(start);
        let Some(push) = self.deepest_push(start) else { return Some(start) };
        if self.is_free(start + push) {
            return Some(start + push);
        }
        // That led into something else. No free place is nearer than the push, so search from there.
        let mut distance = push.length();
        while distance < self.space.field.bounds.size().length() {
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
        let Rect { mut min, max } = self.space.field.bounds;
        if self.space.field.open_floor {
            min.y = f32::NEG_INFINITY;
        }
        point.max(min + self.radius).min(max - self.radius)
    }

    fn is_free(&self, point: Vec2) -> bool {
        let in_field = point.y >= self.space.field.bounds.min.y
            && self.within_walls(point).abs_diff_eq(point, ALLOWED_OVERLAP);
        in_field && self.deepest_push(point).is_none()
    }

    /// The shortest way out of whatever a ball at `point` overlaps most.
    fn deepest_push(&self, point: Vec2) -> Option<Vec2> {
        let mut deepest = None;
        self.space.for_each_near(point, self.radius, |obstacle| {
            let nearest = obstacle.nearest(point, 0.0);
            let rank = (self.radius - nearest.distance, obstacle.serial);
            if !obstacle.is_permeable()
                && rank.0 > ALLOWED_OVERLAP
                && deepest.is_none_or(|(best, _)| rank > best)
            {
                deepest = Some((rank, nearest.normal));
            }
        });
        deepest.map(|((depth, _), normal)| normal * depth)
    }
}
