//! What a contact does to a ball: a bounce, a slide or a rest.

use super::{Flight, Response};
use crate::geometry::{Frame, Touch};
use bevy::prelude::*;

/// A bounce that would be over within this many ticks becomes a slide. Without it a settling ball
/// would bounce infinitely often.
const SHORTEST_HOP: f32 = 1.0;
/// A contact is a hit only if it is faster than this many ticks of free fall.
const SOFTEST_HIT: f32 = 2.0;
/// The same for a weightless ball, in units a second: anything slower is rounding.
const SOFTEST_WEIGHTLESS_HIT: f32 = 0.01;

/// Applies `response` to a ball that has reached `touch`. Returns whether that counts as a hit.
#[inline(always)]
pub(super) fn respond(
    flight: &mut Flight,
    touch: &Touch,
    response: Response,
    friction: f32,
    tick: f32,
) -> bool {
    match response {
        Response::Pass => true,
        Response::Launch { from, velocity } => {
            (flight.path.position, flight.path.velocity) = (from, velocity);
            (flight.path.acceleration, flight.support) = (flight.free_acceleration, None);
            true
        }
        Response::Bounce { restitution, kick, boost, surface_velocity } => {
            // In this frame the surface is a still, flat floor: x runs along it and y out of it.
            let floor = Frame { origin: Vec2::ZERO, axis: -touch.normal.perp() };
            let incoming = floor.direction_to_local(flight.path.velocity - surface_velocity);
            let mut pull = floor.direction_to_local(flight.free_acceleration);
            let weight = (-pull.y).max(0.0);

            let mut outgoing = Vec2::new(incoming.x, incoming.y.max(-incoming.y * restitution).max(kick));
            let slides = 2.0 * outgoing.y < weight * SHORTEST_HOP * tick;
            if slides {
                outgoing.y = 0.0;
            }
            outgoing.x = slowed(outgoing.x, friction * (outgoing.y - incoming.y).max(0.0));
            outgoing.x = boosted(outgoing.x, floor.direction_to_local(boost).x);
            if slides {
                pull = Vec2::new(sliding_pull(outgoing.x, pull.x, friction * weight, flight.remaining), 0.0);
            }

            let free_fall = flight.free_acceleration.length() * tick;
            let pull = floor.direction_to_world(pull);
            let wedged = outgoing.length() < free_fall
                && flight
                    .support
                    .is_some_and(|support| pull.dot(support) < 0.0 && support.dot(touch.normal) < 0.9999);
            flight.path.position += touch.normal * touch.depth;
            flight.path.velocity = surface_velocity + floor.direction_to_world(outgoing);
            (flight.path.acceleration, flight.support) = (pull, slides.then_some(touch.normal));
            if wedged {
                // Each surface would only send it into the other.
                (flight.path.velocity, flight.remaining) = (surface_velocity, 0.0);
            }
            kick > 0.0 || -incoming.y > (SOFTEST_HIT * free_fall).max(SOFTEST_WEIGHTLESS_HIT)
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
