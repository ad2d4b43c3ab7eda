//! One ball's way through a tick.

use super::{Contact, Position, Serial, Struck, Velocity, bounds::Stretch};
use crate::geometry::{Frame, Nearest, Parabola, Sweep, Touch};
use bevy::prelude::*;

/// A ball that leaves a surface more steeply than this, in radians, does so whatever the rounding.
const SURE_ANGLE: f32 = 0.01;

/// What is left of one ball's tick.
#[derive(Clone, Copy, Debug)]
pub struct Flight {
    /// The ball.
    pub ball: Entity,
    /// Its radius.
    pub radius: f32,
    /// Where it is and how it would go on.
    pub path: Parabola,
    /// Seconds of the tick already spent.
    pub elapsed: f32,
    /// Seconds of the tick still to spend.
    pub remaining: f32,
    pub(super) serial: Serial,
    /// The acceleration with nothing holding the ball up.
    pub(super) free_acceleration: Vec2,
    /// The surface that it slides on.
    pub(super) support: Option<Support>,
    /// What it has just bounced off, if on this path it cannot come back to where that is now.
    pub(super) left_behind: Option<Struck>,
    /// No line or brick is within its reach in this tick, whichever way the walls send it.
    pub(super) in_the_open: bool,
    pub(super) piercing: bool,
    /// It is inside a moving line and has nowhere to go, so the line passes over it.
    pub(super) crushed: bool,
    /// The contacts that it has had in this tick.
    pub(super) contacts: u8,
    pub(super) contact: Option<Contact>,
}

/// A surface that holds a ball up.
#[derive(Clone, Copy, Debug)]
pub(super) struct Support {
    pub normal: Vec2,
    /// How fast it moves along its normal.
    pub speed: f32,
    pub moves: bool,
}

impl Flight {
    #[inline]
    pub(super) fn new(ball: Entity, radius: f32, path: Parabola, max_speed: f32, seconds: f32) -> Self {
        Self {
            ball,
            radius,
            path: path.limited_to(max_speed, seconds),
            elapsed: 0.0,
            remaining: seconds,
            serial: Serial(0),
            free_acceleration: path.acceleration,
            support: None,
            left_behind: None,
            in_the_open: false,
            piercing: false,
            crushed: false,
            contacts: 0,
            contact: None,
        }
    }

    /// When this ball first touches a still, convex shape, described by its `nearest` surface to
    /// any point of the world. No speed can tunnel through it.
    #[inline(always)]
    pub fn sweep(&self, nearest: impl Fn(Vec2) -> Nearest) -> Option<Touch> {
        self.along(self.path, 0.0).against(nearest)
    }

    /// The rest of the flight as seen from `frame`, which moves at `velocity` and holds a shape
    /// that extends `reach` from its origin.
    #[inline]
    pub fn seen_from(&self, frame: &Frame, velocity: Vec2, reach: f32) -> Sweep {
        self.along(self.path.seen_from(frame, velocity), reach)
    }

    #[inline]
    fn along(&self, path: Parabola, reach: f32) -> Sweep {
        let travel = path.velocity.abs().max_element() * self.remaining;
        let scale = self.path.position.abs().max_element() + travel + reach;
        Sweep { path, radius: self.radius, duration: self.remaining, scale }
    }

    /// A tube that holds all the rest of it.
    #[inline]
    pub(super) fn stretch(&self) -> Stretch {
        Stretch::of(&self.path, self.radius, self.remaining)
    }

    /// Seconds until the earliest contact so far, or the end of the tick.
    #[inline]
    pub(super) fn horizon(&self) -> f32 {
        self.contact.as_ref().map_or(self.remaining, |contact| contact.touch.time)
    }

    /// What a sweep's tolerance goes by, in a frame whose turning changes the speed along its axes by `turned`.
    #[inline]
    pub(super) fn coarseness(&self, turned: f32) -> f32 {
        self.path.position.abs().max_element()
            + self.path.velocity.abs().max_element() * self.remaining * turned
            + self.radius
    }

    /// Whether it stays in front of a surface that it touches. Every shape is convex, so it lies wholly behind.
    #[inline]
    pub(super) fn is_leaving(&self, normal: Vec2, struck: Struck) -> bool {
        let Parabola { velocity, acceleration, .. } = self.path;
        // Only a wall's normal has no rounding in it, so only there is sliding along sure to be clear.
        let doubt = if matches!(struck, Struck::Wall(_)) {
            0.0
        } else {
            SURE_ANGLE * velocity.abs().element_sum() + 1.0
        };
        velocity.dot(normal) + acceleration.dot(normal).min(0.0) * self.remaining >= doubt
    }

    /// The ball, as it is now.
    #[inline]
    pub(super) fn landing(&self) -> (Entity, Position, Velocity) {
        (self.ball, Position(self.path.position), Velocity(self.path.velocity))
    }

    /// Keeps `contact` if it is the earliest so far.
    #[inline]
    pub(super) fn offer(&mut self, contact: Contact) {
        // Being inside something comes before any bounce.
        let rank = |contact: &Contact| (contact.touch.time, !contact.touch.inside, contact.order);
        if self.contact.as_ref().is_none_or(|best| rank(&contact) < rank(best)) {
            self.contact = Some(contact);
        }
    }
}
