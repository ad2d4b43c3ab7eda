//! A line or brick as the sweeps want it, with its frame and bounds worked out once.

use super::{Contact, Flight, Motion, Response, Serial, Struck, Surface, bounds::Bounds};
use crate::geometry::{Frame, Nearest, RoundedBox, Touch};
use bevy::prelude::*;

#[derive(Clone, Copy, Debug)]
pub(super) struct Collider {
    pub frame: Frame,
    /// Half the size of the upright box, around the frame's origin, that holds it all tick.
    pub half_bounds: Vec2,
    pub shape: RoundedBox,
    pub reach: f32,
    /// How far it slides in one tick.
    pub travel: f32,
    pub motion: Motion,
    moves: bool,
    pub surface: Surface,
    pub restitution: f32,
    pub entity: Entity,
    pub serial: Serial,
}

impl Collider {
    pub fn new(
        entity: Entity,
        serial: Serial,
        frame: Frame,
        shape: RoundedBox,
        surface: Surface,
        default_restitution: f32,
    ) -> Self {
        let (along, across) = (frame.axis.abs(), frame.axis.perp().abs());
        Self {
            frame,
            half_bounds: along * shape.half_size.x + across * shape.half_size.y + shape.rounding,
            shape,
            reach: shape.reach(),
            travel: 0.0,
            motion: Motion::default(),
            moves: false,
            surface,
            restitution: surface.restitution.unwrap_or(default_restitution),
            entity,
            serial,
        }
    }

    pub fn moving(self, motion: Motion, seconds: f32) -> Self {
        let travel = motion.velocity.length() * seconds;
        let turning = if motion.spin == 0.0 { self.half_bounds } else { Vec2::splat(self.reach) };
        Self { motion, moves: motion != Motion::default(), travel, half_bounds: turning + travel, ..self }
    }

    #[inline]
    pub fn is_moving(&self) -> bool {
        self.moves
    }

    /// True for a line that has only spun on, and for anything of which only the surface has changed.
    pub fn covers_the_same_ground_as(&self, other: &Self) -> bool {
        (self.frame.origin, self.shape, self.motion, self.travel)
            == (other.frame.origin, other.shape, other.motion, other.travel)
            && (self.frame.axis == other.frame.axis || (self.motion.spin != 0.0 && self.is_finite()))
    }

    pub fn is_finite(&self) -> bool {
        self.frame.origin.is_finite() && self.half_bounds.is_finite() && self.motion.spin.is_finite()
    }

    /// The box, upright in its own frame, that holds it all tick.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        let half_size =
            if self.motion.spin == 0.0 { self.shape.half_extents() } else { Vec2::splat(self.reach) };
        Bounds {
            frame: self.frame,
            half_size: half_size + self.travel,
            if_still: (!self.moves).then_some(self.entity),
        }
    }

    /// Its frame, `seconds` into the tick.
    #[inline(always)]
    pub fn frame_at(&self, seconds: f32) -> Frame {
        if !self.is_moving() {
            return self.frame;
        }
        let turned =
            Frame::new(self.frame.origin + self.motion.velocity * seconds, self.motion.spin * seconds);
        Frame { axis: turned.axis.rotate(self.frame.axis), ..turned }
    }

    /// Its surface closest to a point of the world, as the tick begins.
    #[inline]
    pub fn nearest(&self, point: Vec2) -> Nearest {
        let local = self.shape.nearest(self.frame.to_local(point));
        Nearest { normal: self.frame.direction_to_world(local.normal), ..local }
    }

    /// Whether a ball may be inside it. A one-way line is crossed on purpose, and a moving one
    /// passes over a ball that it has pinned rather than push it through something else.
    pub fn is_permeable(&self) -> bool {
        self.surface.one_way || self.is_moving()
    }

    /// Whether to ignore `touch`, which is in the collider's own frame.
    #[inline]
    pub fn lets_through(&self, touch: &Touch) -> bool {
        (touch.inside && self.is_permeable()) || (self.surface.one_way && touch.normal.y <= 0.0)
    }

    /// The contact for `touch`, which is in the world's frame.
    #[inline(always)]
    pub fn contact(&self, flight: &Flight, touch: Touch, struck: Struck) -> Contact {
        let frame = self.frame_at(flight.elapsed + touch.time);
        let arm = flight.path.after(touch.time).position - frame.origin;
        let response = Response::Bounce {
            restitution: self.restitution,
            kick: self.surface.kick,
            boost: frame.axis * self.surface.boost,
            surface_velocity: self.motion.velocity
                + self.motion.spin * (arm - touch.normal * flight.radius).perp(),
        };
        Contact { touch, struck, response, order: self.serial }
    }
}
