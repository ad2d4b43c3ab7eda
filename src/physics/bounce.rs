//! What a contact does to a ball: a bounce, a slide or a rest.

use super::{Contact, Flight, Response, flight::Support};
use crate::geometry::Frame;
use bevy::prelude::*;

/// A bounce that would be over within this many ticks becomes a slide. Without it a settling ball
/// would bounce infinitely often.
const SHORTEST_HOP: f32 = 1.0;
/// A contact is a hit only if it is faster than this many ticks of free fall.
const SOFTEST_HIT: f32 = 2.0;
/// The same for a weightless ball, in units a second: anything slower is rounding.
const SOFTEST_WEIGHTLESS_HIT: f32 = 0.01;
/// A ball leaves a moving surface at no less than this many units a second, plus this share of the
/// surface's speed. Otherwise rounding would show it still closing, and it would never get away.
const LEAST_SEPARATION: (f32, f32) = (0.1, 1e-5);
/// Two normals whose dot product is greater are of one flat surface.
const SAME_SURFACE: f32 = 0.9999;

/// What came of a contact.
pub(super) struct Bounce {
    /// It was hard enough to count as a [`Hit`](super::Hit).
    pub is_hit: bool,
    /// The ball lies in a corner, where each surface would only send it into the other.
    pub is_wedged: bool,
}

/// Applies the response of a `contact` that the ball has reached.
#[inline(always)]
pub(super) fn respond(flight: &mut Flight, contact: &Contact, friction: f32, tick: f32) -> Bounce {
    let &Contact { touch, response, surface_acceleration, .. } = contact;
    match response {
        Response::Pass => Bounce { is_hit: true, is_wedged: false },
        Response::Launch { from, velocity } => {
            (flight.path.position, flight.path.velocity) = (from, velocity);
            (flight.path.acceleration, flight.support) = (flight.free_acceleration, None);
            Bounce { is_hit: true, is_wedged: false }
        }
        Response::Bounce { restitution, kick, boost, surface_velocity } => {
            let moves = surface_acceleration.is_some();
            let surface_acceleration = surface_acceleration.unwrap_or_default();
            let separation = if moves {
                LEAST_SEPARATION.0 + LEAST_SEPARATION.1 * surface_velocity.abs().element_sum()
            } else {
                0.0
            };

            // In this frame the surface is a still, flat floor: x runs along it and y out of it.
            let floor = Frame { origin: Vec2::ZERO, axis: -touch.normal.perp() };
            let incoming = floor.direction_to_local(flight.path.velocity - surface_velocity);
            let mut pull = floor.direction_to_local(flight.free_acceleration - surface_acceleration);
            let weight = (-pull.y).max(0.0);

            let mut outgoing = Vec2::new(incoming.x, incoming.y.max(-incoming.y * restitution).max(kick));
            let slides = 2.0 * outgoing.y < weight * SHORTEST_HOP * tick;
            if slides {
                outgoing.y = 0.0;
            }
            outgoing.x = slowed(outgoing.x, friction * (outgoing.y - incoming.y).max(0.0));
            outgoing.x = boosted(outgoing.x, floor.direction_to_local(boost).x);
            outgoing.y = outgoing.y.max(separation);
            if slides {
                pull = Vec2::new(sliding_pull(outgoing.x, pull.x, friction * weight, flight.remaining), 0.0);
            }

            let free_fall = (flight.free_acceleration - surface_acceleration).length() * tick;
            let pull = floor.direction_to_world(pull) + surface_acceleration;
            let velocity = surface_velocity + floor.direction_to_world(outgoing);
            let other = flight.support.filter(|other| other.normal.dot(touch.normal) < SAME_SURFACE);
            flight.path.position += touch.normal * touch.depth;
            (flight.path.velocity, flight.path.acceleration) = (velocity, pull);
            let speed = surface_velocity.dot(touch.normal);
            flight.support = slides.then_some(Support { normal: touch.normal, speed, moves });

            let mut is_wedged = false;
            if let Some(other) = other {
                if moves || other.moves {
                    is_wedged =
                        slides && (velocity + 0.5 * pull * flight.remaining).dot(other.normal) < other.speed;
                } else if outgoing.length() < free_fall && pull.dot(other.normal) < 0.0 {
                    (is_wedged, flight.path.velocity) = (true, surface_velocity);
                }
            }
            let softest = (SOFTEST_HIT * free_fall).max(SOFTEST_WEIGHTLESS_HIT) + SOFTEST_HIT * separation;
            let is_turned_back = outgoing.x * incoming.x < 0.0 && incoming.x.abs() > softest;
            Bounce { is_hit: kick > 0.0 || is_turned_back || -incoming.y > softest, is_wedged }
        }
    }
}

/// Friction takes up to `loss` from a speed, and never turns it round.
fn slowed(speed: f32, loss: f32) -> f32 {
    speed - speed.clamp(-loss, loss)
}

fn boosted(speed: f32, boost: f32) -> f32 {
    if speed * boost < boost * boost { boost } else { speed }
}

/// The steady acceleration along a surface that `pull` and `drag` come to over `seconds`.
fn sliding_pull(speed: f32, pull: f32, drag: f32, seconds: f32) -> f32 {
    if drag == 0.0 || seconds == 0.0 {
        return pull;
    }
    (slowed(speed + pull * seconds, drag * seconds) - speed) / seconds
}
