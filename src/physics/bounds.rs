//! The cheap rejection before any sweep: a tube round a ball's path against a box round a collider.

use crate::geometry::{Frame, Parabola};
use bevy::prelude::*;

/// Added to every search, in units, so that rounding never hides a collider that just touches.
pub(super) const SLACK: f32 = 0.1;

/// A straight tube that holds a ball for some part of its path.
pub(super) struct Stretch {
    pub middle: Vec2,
    /// From the middle to one end.
    pub half_way: Vec2,
    /// The tube's radius: the ball's, and the most that the path sags from straight.
    pub girth: f32,
}

impl Stretch {
    /// The next `seconds` of a ball on `path`.
    #[inline]
    pub fn of(path: &Parabola, radius: f32, seconds: f32) -> Self {
        let half_way = path.velocity * (seconds / 2.0);
        let sag = 0.5 * path.acceleration.abs().element_sum() * seconds * seconds;
        Self { middle: path.position + half_way, half_way, girth: radius + SLACK + sag }
    }
}

/// The little of a collider that the rejection reads, so that thousands fit in the cache.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Bounds {
    pub frame: Frame,
    pub half_size: Vec2,
    /// Its entity, unless it moves.
    pub if_still: Option<Entity>,
}

impl Bounds {
    /// Nothing is near it.
    pub const NOWHERE: Self = Self {
        frame: Frame { origin: Vec2::ZERO, axis: Vec2::X },
        half_size: Vec2::NEG_INFINITY,
        if_still: None,
    };

    pub fn is_somewhere(&self) -> bool {
        self.half_size != Self::NOWHERE.half_size
    }

    /// Whether a ball in `stretch` could touch it, given what the ball has `left_behind`.
    #[inline(always)]
    pub fn may_be_near(&self, stretch: &Stretch, left_behind: Option<Entity>) -> bool {
        let middle = self.frame.to_local(stretch.middle);
        let half_way = self.frame.direction_to_local(stretch.half_way);
        let grown = self.half_size + stretch.girth;
        let overlaps = (middle.abs() - half_way.abs() - grown).max_element() <= 0.0;
        let straddles = half_way.perp_dot(middle).abs() <= half_way.abs().yx().dot(grown);
        let bits = |entity: Option<Entity>, otherwise| entity.map_or(otherwise, Entity::to_bits);
        overlaps & straddles & (bits(self.if_still, 0) != bits(left_behind, u64::MAX))
    }
}
