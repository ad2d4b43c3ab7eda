//! A line, brick, zone or collider as the sweeps see it.

use super::{
    Contact, Course, Flight, Force, Motion, Response, Sensor, Serial, Struck, Surface,
    broad_phase::ObstacleKind,
    collider::{NearestFn, ResponseFn},
};
use crate::geometry::{Frame, Nearest, Parabola, RoundedBox, Sweep, Touch};
use bevy::prelude::*;
use std::{borrow::Cow, sync::Arc};

/// Where something lies as the tick begins, how it moves, and how it returns a ball.
#[derive(Component, Clone, Default)]
pub(super) struct Obstacle {
    pub serial: Serial,
    /// `None` while it is intangible.
    pub kind: Option<ObstacleKind>,
    pub is_line: bool,
    pub armoured: bool,
    /// An imagined ball meets it too.
    pub foreseen: bool,
    /// Its origin is what the shape spins about.
    pub frame: Frame,
    /// That of the frame, if it is on a course.
    pub angle: f32,
    /// The shape's centre, in that frame.
    pub offset: Vec2,
    pub shape: RoundedBox,
    /// From the frame's origin to the farthest point.
    pub reach: f32,
    pub motion: Motion,
    pub acceleration: Vec2,
    pub moves: bool,
    /// Nothing is known of how far it will go, so it is indexed anew in every tick.
    pub drifts: bool,
    /// The clock's time when it lay in `frame`.
    pub as_of: f64,
    pub course: Option<Arc<Course>>,
    /// On a course, it is kept up to date only until this time. A ball that comes near wakes it.
    pub awake_until: f64,
    pub surface: Surface,
    pub restitution: f32,
    pub custom: Option<Arc<Custom>>,
}

/// What few obstacles have.
#[derive(Default)]
pub(super) struct Custom {
    pub nearest: Option<NearestFn>,
    pub response: Option<ResponseFn>,
    pub sensor: Option<Sensor>,
    pub force: Option<Force>,
}

impl Obstacle {
    #[inline]
    pub fn set_motion(&mut self, motion: Motion, acceleration: Vec2) {
        (self.motion, self.acceleration) = (motion, acceleration);
        self.moves = motion != Motion::default() || acceleration != Vec2::ZERO;
    }

    /// Whether it is on a course, and has not been steered for the tick that starts at `seconds`.
    #[inline(always)]
    pub fn is_behind(&self, seconds: f64) -> bool {
        self.course.is_some() && self.as_of != seconds
    }

    /// As it will be in the tick that starts at `seconds`. With no course, it keeps its motion.
    pub fn at(&self, seconds: f64, tick: f32) -> Cow<'_, Self> {
        if seconds == self.as_of || (self.course.is_none() && !self.moves) {
            return Cow::Borrowed(self);
        }
        let (mut later, ahead) =
            (Self { course: None, custom: self.custom.clone(), ..*self }, (seconds - self.as_of) as f32);
        if let Some(course) = &self.course {
            course.steer(&mut later, seconds, tick);
        } else {
            (later.frame, later.motion.velocity) = (self.frame_at(ahead), self.velocity_at(ahead));
        }
        Cow::Owned(later)
    }

    #[inline(always)]
    pub fn sensor(&self) -> Option<Sensor> {
        self.custom.as_ref()?.sensor
    }

    pub fn force(&self) -> Option<&Force> {
        self.custom.as_ref()?.force.as_ref()
    }

    /// Whether a ball can have a contact with it.
    pub fn is_met(&self) -> bool {
        self.kind.is_some_and(|kind| kind != ObstacleKind::Zone)
    }

    /// Its frame as `flight` begins, and the flight as seen from there.
    #[inline(always)]
    pub fn view_of(&self, flight: &Flight) -> (Frame, Sweep) {
        let frame = self.frame_at(flight.elapsed);
        let mut local = flight.seen_from(&frame, self.velocity_at(flight.elapsed), self.reach);
        local.path.acceleration -= frame.direction_to_local(self.acceleration);
        (frame, local)
    }

    /// False for a sensor, and for a collider with a response of its own, which may be to let a ball in.
    #[inline(always)]
    pub fn is_solid(&self) -> bool {
        self.custom.as_ref().is_none_or(|custom| custom.response.is_none() && custom.sensor.is_none())
    }

    /// Whether a ball may be inside it. A one-way line is crossed on purpose, and a moving one
    /// passes over a ball that it would otherwise crush.
    pub fn is_permeable(&self) -> bool {
        self.surface.one_way || self.moves
    }

    /// Its frame, `seconds` into the tick.
    #[inline(always)]
    pub fn frame_at(&self, seconds: f32) -> Frame {
        if !self.moves {
            return self.frame;
        }
        let shift = (self.motion.velocity + 0.5 * self.acceleration * seconds) * seconds;
        let turned = Frame::new(self.frame.origin + shift, self.motion.spin * seconds);
        Frame { axis: turned.axis.rotate(self.frame.axis), ..turned }
    }

    /// How fast its origin moves, `seconds` into the tick.
    #[inline(always)]
    pub fn velocity_at(&self, seconds: f32) -> Vec2 {
        self.motion.velocity + self.acceleration * seconds
    }

    /// How fast a `point` of the world would move if it were fixed to this, `seconds` into the tick.
    pub fn point_velocity(&self, point: Vec2, seconds: f32) -> Vec2 {
        self.velocity_at(seconds) + self.motion.spin * (point - self.frame_at(seconds).origin).perp()
    }

    /// False if it is on a pivot and surely stays further than `distance` from `point` for the first `seconds`
    /// of the tick. The index knows only the whole disc that it sweeps, which every segment of a drum shares.
    #[inline(always)]
    pub fn may_swing_within(&self, distance: f32, point: Vec2, seconds: f32) -> bool {
        if self.offset == Vec2::ZERO {
            return true;
        }
        let speed = self.motion.spin.abs() * self.reach
            + (self.motion.velocity.abs() + self.acceleration.abs() * seconds).element_sum();
        let reach = self.shape.half_extents().element_sum() + speed * seconds + distance;
        self.frame.to_world(self.offset).distance_squared(point) <= reach * reach
    }

    /// Its surface closest to a point of its own frame.
    #[inline(always)]
    pub fn nearest_in_frame(&self, point: Vec2) -> Nearest {
        match self.custom.as_ref().and_then(|custom| custom.nearest.as_ref()) {
            Some(nearest) => nearest(point - self.offset),
            None => self.shape.nearest(point - self.offset),
        }
    }

    /// Its surface closest to a ball, in its own frame.
    pub fn nearest_to(&self, ball: &Flight) -> Nearest {
        self.nearest_in_frame(self.frame_at(ball.elapsed).to_local(ball.path.position))
    }

    /// Its surface closest to a point of the world, `seconds` into the tick.
    pub fn nearest(&self, point: Vec2, seconds: f32) -> Nearest {
        let frame = self.frame_at(seconds);
        let local = self.nearest_in_frame(frame.to_local(point));
        Nearest { normal: frame.direction_to_world(local.normal), ..local }
    }

    /// The contact for a `touch` found in `frame`, unless the ball is crossing a one-way surface.
    #[inline(always)]
    pub fn contact(&self, touch: Touch, frame: &Frame, struck: Struck) -> Option<Contact> {
        if self.surface.one_way && (touch.inside || touch.normal.y <= 0.0) {
            return None;
        }
        let touch = Touch { normal: frame.direction_to_world(touch.normal), ..touch };
        Some(Contact { touch, struck, order: self.serial, moves: self.moves && self.is_solid() })
    }

    /// What it does to a ball that has reached it and, if it moves, the acceleration that the ball needs to ride it.
    #[inline(always)]
    pub fn response(&self, ball: &Flight, normal: Vec2) -> (Response, Option<Vec2>) {
        if let Some(response) = self.custom.as_ref().and_then(|custom| custom.response.as_ref()) {
            return (response(ball), None);
        }
        let frame = self.frame_at(ball.elapsed);
        let (mut surface_velocity, mut surface_acceleration) = (Vec2::ZERO, None);
        if self.moves {
            let Parabola { position, velocity, .. } = ball.path;
            let (spin, arm) = (self.motion.spin, position - frame.origin);
            surface_velocity = self.point_velocity(position, ball.elapsed);
            // Only the part along the normal is needed to stay on it.
            let coriolis =
                (2.0 * spin * (velocity - surface_velocity).perp()).project_onto_normalized(normal);
            let centripetal = -spin * spin * arm;
            surface_acceleration = Some(self.acceleration + coriolis + centripetal);
        }
        let (kick, boost) = (self.surface.kick, frame.axis * self.surface.boost);
        (
            Response::Bounce { restitution: self.restitution, kick, boost, surface_velocity },
            surface_acceleration,
        )
    }
}
