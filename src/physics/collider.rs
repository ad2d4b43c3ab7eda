//! A line or brick as the sweeps want it, with its frame and bounds worked out once.

use super::{
    Contact, Flight, Motion, Response, Serial, Struck, Surface,
    bounds::{Bounds, SLACK},
};
use crate::geometry::{Frame, Nearest, Parabola, RoundedBox, Touch};
use bevy::prelude::*;

#[derive(Clone, Copy, Debug)]
pub(super) struct Collider {
    /// Its origin is what the shape spins about.
    pub frame: Frame,
    /// The shape's centre, in that frame.
    pub offset: Vec2,
    /// Half the size of the upright box, around the frame's origin, that holds it all tick.
    pub half_bounds: Vec2,
    pub shape: RoundedBox,
    pub reach: f32,
    /// How far it slides in one tick.
    pub travel: f32,
    pub motion: Motion,
    pub acceleration: Vec2,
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
            offset: Vec2::ZERO,
            half_bounds: along * shape.half_size.x + across * shape.half_size.y + shape.rounding,
            shape,
            reach: shape.reach(),
            travel: 0.0,
            motion: Motion::default(),
            acceleration: Vec2::ZERO,
            moves: false,
            surface,
            restitution: surface.restitution.unwrap_or(default_restitution),
            entity,
            serial,
        }
    }

    pub fn moving(mut self, motion: Motion, acceleration: Vec2, pivot: Option<Vec2>, seconds: f32) -> Self {
        if motion.spin != 0.0 {
            if let Some(pivot) = pivot {
                self.offset = self.frame.direction_to_local(self.frame.origin - pivot);
                // Rounded up, so that it stays the same as the line turns.
                self.reach = (self.reach + self.offset.length()).ceil();
                self.frame.origin = pivot;
            }
            self.half_bounds = Vec2::splat(self.reach);
        }
        let travel = (motion.velocity.length() + 0.5 * acceleration.length() * seconds) * seconds;
        let moves = motion != Motion::default() || acceleration != Vec2::ZERO;
        Self { motion, acceleration, moves, travel, half_bounds: self.half_bounds + travel, ..self }
    }

    #[inline]
    pub fn is_moving(&self) -> bool {
        self.moves
    }

    /// True for a line that has only spun on, and for anything of which only the surface has changed.
    pub fn covers_the_same_ground_as(&self, other: &Self) -> bool {
        (self.frame.origin, self.shape, self.motion, self.travel)
            == (other.frame.origin, other.shape, other.motion, other.travel)
            && self.reach <= other.reach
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
        let shift = (self.motion.velocity + 0.5 * self.acceleration * seconds) * seconds;
        let turned = Frame::new(self.frame.origin + shift, self.motion.spin * seconds);
        Frame { axis: turned.axis.rotate(self.frame.axis), ..turned }
    }

    /// False if it is on a pivot and surely stays further than `distance` from `point` for the first `seconds`
    /// of the tick. The grid knows only the whole disc that it sweeps, which every segment of a drum shares.
    #[inline(always)]
    pub fn may_swing_within(&self, distance: f32, point: Vec2, seconds: f32) -> bool {
        if self.offset == Vec2::ZERO {
            return true;
        }
        let speed = self.motion.spin.abs() * self.reach
            + (self.motion.velocity.abs() + self.acceleration.abs() * seconds).element_sum();
        let reach = self.shape.half_extents().element_sum() + speed * seconds + distance + SLACK;
        self.frame.to_world(self.offset).distance_squared(point) <= reach * reach
    }

    /// How fast its origin moves, `seconds` into the tick.
    #[inline(always)]
    pub fn velocity_at(&self, seconds: f32) -> Vec2 {
        self.motion.velocity + self.acceleration * seconds
    }

    /// How fast a `point` of the world would move if it were fixed to this, `seconds` into the tick.
    #[inline(always)]
    pub fn point_velocity(&self, point: Vec2, seconds: f32) -> Vec2 {
        self.velocity_at(seconds) + self.motion.spin * (point - self.frame_at(seconds).origin).perp()
    }

    /// Its surface closest to a point of the world, `seconds` into the tick.
    #[inline]
    pub fn nearest(&self, point: Vec2, seconds: f32) -> Nearest {
        let frame = self.frame_at(seconds);
        let local = self.shape.nearest(frame.to_local(point) - self.offset);
        Nearest { normal: frame.direction_to_world(local.normal), ..local }
    }

    /// Whether a ball may be inside it. A one-way line is crossed on purpose, and a moving one
    /// passes over a ball that it would otherwise crush.
    pub fn is_permeable(&self) -> bool {
        self.surface.one_way || self.is_moving()
    }

    /// Whether `flight` is to ignore `touch`, which is in the collider's own frame.
    #[inline]
    pub fn lets_through(&self, flight: &Flight, touch: &Touch) -> bool {
        let crosses = self.surface.one_way && (touch.inside || touch.normal.y <= 0.0);
        crosses || (touch.inside && flight.crushed && self.is_moving())
    }

    /// The contact for `touch`, which is in the world's frame.
    #[inline(always)]
    pub fn contact(&self, flight: &Flight, touch: Touch, struck: Struck) -> Contact {
        let seconds = flight.elapsed + touch.time;
        let frame = self.frame_at(seconds);
        let (mut surface_velocity, mut surface_acceleration) = (Vec2::ZERO, None);
        if self.is_moving() {
            let Parabola { position, velocity, .. } = flight.path.after(touch.time);
            let (spin, arm) = (self.motion.spin, position - frame.origin);
            surface_velocity = self.point_velocity(position, seconds);
            let (coriolis, centripetal) =
                (2.0 * spin * (velocity - surface_velocity).perp(), -spin * spin * arm);
            // Only the part along the normal is needed to stay on it.
            let coriolis = coriolis.project_onto_normalized(touch.normal);
            surface_acceleration = Some(self.acceleration + coriolis + centripetal);
        }
        let response = Response::Bounce {
            restitution: self.restitution,
            kick: self.surface.kick,
            boost: frame.axis * self.surface.boost,
            surface_velocity,
        };
        Contact { touch, struck, response, order: self.serial, surface_acceleration }
    }
}
