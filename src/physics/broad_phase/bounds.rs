//! The cheap rejection before any sweep: a capsule round a ball's path against a box round an obstacle.

use crate::{
    geometry::{Frame, Parabola, RoundedBox},
    physics::obstacle::Obstacle,
};
use bevy::prelude::*;

/// Added to every search, in units, so that rounding never hides something that just touches.
pub(super) const SLACK: f32 = 0.1;

/// A straight capsule that holds a ball for some part of its path.
pub(in crate::physics) struct SweptCapsule {
    pub middle: Vec2,
    /// From the middle to one end.
    pub half_way: Vec2,
    /// The ball's radius, and the most that the path sags from straight.
    pub radius: f32,
    /// The lowest that the ball can come. It has no slack for one that does not fall, such as one on the floor.
    bottom: f32,
}

impl SweptCapsule {
    /// The next `seconds` of a ball on `path`.
    #[inline]
    pub fn of(path: &Parabola, radius: f32, seconds: f32) -> Self {
        let half_way = path.velocity * (seconds / 2.0);
        let sag = 0.5 * path.acceleration.abs().element_sum() * seconds * seconds;
        let fall = (path.velocity.y.min(0.0) + 0.5 * path.acceleration.y.min(0.0) * seconds) * seconds;
        let bottom = path.position.y - radius + fall - if fall < 0.0 { SLACK } else { 0.0 };
        Self { middle: path.position + half_way, half_way, radius: radius + SLACK + sag, bottom }
    }

    /// A disc.
    #[inline]
    pub fn around(point: Vec2, radius: f32) -> Self {
        Self::of(&Parabola { position: point, ..default() }, radius, 0.0)
    }

    /// Whether it reaches each edge of `field`, in the order of `Wall::ALL`.
    #[inline]
    pub fn reaches_edges(&self, field: Rect) -> [bool; 4] {
        let reach = self.half_way.abs() + self.radius;
        let (to_min, to_max) = (self.middle - field.min, field.max - self.middle);
        [to_min.x < reach.x, to_max.x < reach.x, to_max.y < reach.y, self.bottom < field.min.y]
    }
}

/// Which collision system deals with an obstacle.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::physics) enum ObstacleKind {
    Line,
    Brick,
    /// Or a sensor of any shape.
    Collider,
    /// None does.
    Zone,
}

/// All that the index keeps of an obstacle: a box that holds it for the whole tick.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::physics) struct Bounds {
    pub frame: Frame,
    pub shape: RoundedBox,
    pub entity: Entity,
    pub kind: ObstacleKind,
    pub moves: bool,
    /// The box will be somewhere else in the next tick.
    pub slides: bool,
}

impl Bounds {
    /// For a tick of `seconds`, or for the whole of its course if that has a range. An intangible obstacle has none.
    pub fn of(entity: Entity, obstacle: &Obstacle, seconds: f32) -> Option<Self> {
        let Obstacle { mut frame, mut shape, motion, acceleration, moves, drifts, kind, .. } = *obstacle;
        if let Some((frame, shape)) = obstacle.course.as_ref().and_then(|course| course.envelope(obstacle)) {
            return Some(Self { frame, shape, entity, kind: kind?, moves: true, slides: false });
        }
        if motion.spin == 0.0 {
            frame.origin = frame.to_world(obstacle.offset);
        } else {
            // The disc that it sweeps stays the same as it turns.
            (frame.axis, shape) = (Vec2::X, RoundedBox::circle(obstacle.reach));
        }
        let half_way = motion.velocity * (seconds / 2.0);
        frame.origin += half_way;
        shape.half_size += frame.direction_to_local(half_way).abs();
        shape.rounding += 0.5 * acceleration.length() * seconds * seconds;
        Some(Self { frame, shape, entity, kind: kind?, moves: moves || drifts, slides: drifts })
    }

    /// Half the size of the upright box that holds it.
    pub fn half_extents(&self) -> Vec2 {
        let (along, across) = (self.frame.axis.abs(), self.frame.axis.perp().abs());
        along * self.shape.half_size.x + across * self.shape.half_size.y + self.shape.rounding
    }

    /// Whether a ball in `capsule` could touch it, by the separating axis test.
    #[inline(always)]
    pub fn may_touch(&self, capsule: &SweptCapsule) -> bool {
        let middle = self.frame.to_local(capsule.middle);
        let half_way = self.frame.direction_to_local(capsule.half_way);
        let grown = self.shape.half_extents() + capsule.radius;
        let overlaps = (middle.abs() - half_way.abs() - grown).max_element() <= 0.0;
        overlaps & (half_way.perp_dot(middle).abs() <= half_way.abs().yx().dot(grown))
    }
}
