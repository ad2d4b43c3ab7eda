//! What a contact does to a ball: a bounce, a slide or a rest.

use super::{
    Captured, Contact, Flight, Hit, MAX_CONTACTS, Response, Sensor, Struck,
    contact::{Contacts, Support},
    hits::Impact,
    overlap, pushing, sensor,
    space::Space,
};
use crate::geometry::{Frame, Parabola, Touch};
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
/// A ball that leaves a surface more steeply than this, in radians, does so whatever the rounding.
const SURE_ANGLE: f32 = 0.01;

/// What came of a contact.
pub(super) struct Resolved {
    /// Resting and sliding have none.
    pub impact: Option<Impact>,
    /// What the ball met, if its new path cannot lead back there.
    pub left_behind: Option<Struck>,
}

/// Answers a `contact` that the ball has reached. `pull` is its acceleration in free flight.
#[inline(always)]
pub(super) fn resolve(
    flight: &mut Flight,
    contact: &Contact,
    contacts: &mut Contacts,
    pull: Vec2,
    piercing: bool,
    space: &Space,
) -> Resolved {
    let &Contact { touch, struck, .. } = contact;
    let obstacle = struck.entity().and_then(|entity| space.obstacle(entity));
    let obstacle = obstacle.as_ref().map(|(obstacle, breakable)| (&**obstacle, *breakable));
    let mut resolved = Resolved { impact: None, left_behind: None };
    if touch.inside && obstacle.is_none_or(|(obstacle, _)| obstacle.is_solid()) {
        // The ball looks again from its new place, with no bounce and no time spent.
        if contact.moves {
            contacts.crushed |= !pushing::push_out(flight, space, touch.depth);
        } else {
            overlap::move_to_free_place(flight, space);
        }
    } else if touch.reached {
        let is_breakable = obstacle.is_some_and(|(_, breakable)| breakable);
        let (response, surface_acceleration) = match obstacle {
            Some(_) if piercing && is_breakable => (Response::Pass, None),
            Some((obstacle, _)) => match obstacle.sensor() {
                Some(kind) => (sensor::response(kind, obstacle, flight, touch.normal, space), None),
                None => obstacle.response(flight, touch.normal),
            },
            None => (Response::bounce(space.restitution.wall), None),
        };
        let (before, normal) = (flight.path.velocity, touch.normal);
        let point = flight.path.position - normal * flight.radius;
        let Bounce { is_hit, is_wedged } =
            respond(flight, &mut contacts.support, touch, response, pull, surface_acceleration, space);
        flight.path = flight.path.limited_to(space.physics.max_speed, flight.remaining);
        match obstacle.and_then(|(obstacle, _)| Some((obstacle.serial, obstacle.sensor()?))) {
            None => resolved.left_behind = is_leaving(flight, contact).then_some(struck),
            Some((by, Sensor::Capture { seconds, velocity })) => {
                contacts.captured =
                    Some(Box::new(Captured { by, until: space.start() + f64::from(seconds), velocity }));
                flight.remaining = 0.0;
            }
            Some((_, sensor)) => contacts.jumped |= sensor != Sensor::Pass,
        }

        if is_hit {
            let velocity_change = flight.path.velocity - before;
            let hit = Hit {
                ball: Entity::PLACEHOLDER,
                struck,
                point,
                normal,
                velocity_change,
                time: flight.elapsed,
            };
            let damage = if response == Response::Pass { Impact::THROUGH } else { is_breakable.into() };
            resolved.impact = Some(Impact { hit, damage });
        }
        if is_wedged {
            pushing::spend_tick(flight, Some(pull), space);
        }
    }
    contacts.count += 1;
    if usize::from(contacts.count) == MAX_CONTACTS {
        pushing::spend_tick(flight, None, space);
    }
    resolved
}

/// Whether the ball stays in front of the surface that it touches. Every shape is convex, so it lies wholly behind.
#[inline(always)]
fn is_leaving(flight: &Flight, &Contact { touch: Touch { normal, .. }, struck, .. }: &Contact) -> bool {
    let Parabola { velocity, acceleration, .. } = flight.path;
    // Only a wall's normal has no rounding in it, so only there is sliding along sure to be clear.
    let doubt = match struck {
        Struck::Wall(_) => 0.0,
        _ => SURE_ANGLE * velocity.abs().element_sum() + 1.0,
    };
    velocity.dot(normal) + acceleration.dot(normal).min(0.0) * flight.remaining >= doubt
}

struct Bounce {
    /// It was hard enough to count as a [`Hit`].
    is_hit: bool,
    /// The ball lies in a corner, where each surface would only send it into the other.
    is_wedged: bool,
}

/// Sets the ball's new path. `surface_acceleration` is `None` for a surface that stands still.
#[inline(always)]
fn respond(
    flight: &mut Flight,
    support: &mut Option<Support>,
    touch: Touch,
    response: Response,
    free_acceleration: Vec2,
    surface_acceleration: Option<Vec2>,
    space: &Space,
) -> Bounce {
    let (friction, tick) = (space.physics.friction, space.tick.0);
    match response {
        Response::Pass => Bounce { is_hit: true, is_wedged: false },
        Response::Launch { from, velocity } => {
            (flight.path.position, flight.path.velocity) = (from, velocity);
            (flight.path.acceleration, *support) = (free_acceleration, None);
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
            let mut pull = floor.direction_to_local(free_acceleration - surface_acceleration);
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
                pull = sliding(outgoing.x, pull, friction, flight.remaining);
            }

            let free_fall = (free_acceleration - surface_acceleration).length() * tick;
            let pull = floor.direction_to_world(pull) + surface_acceleration;
            let velocity = surface_velocity + floor.direction_to_world(outgoing);
            let other = support.filter(|other| other.normal.dot(touch.normal) < SAME_SURFACE);
            flight.path.position += touch.normal * touch.depth;
            (flight.path.velocity, flight.path.acceleration) = (velocity, pull);
            let speed = surface_velocity.dot(touch.normal);
            *support = slides.then_some(Support { normal: touch.normal, speed, moves });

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
    speed - speed.max(-loss).min(loss)
}

fn boosted(speed: f32, boost: f32) -> f32 {
    if speed * boost < boost * boost { boost } else { speed }
}

/// The steady acceleration, over `seconds`, of a ball that slides at `speed` along a floor that `pull` presses it to.
#[inline]
pub(super) fn sliding(speed: f32, pull: Vec2, friction: f32, seconds: f32) -> Vec2 {
    let drag = friction * -pull.y;
    if drag == 0.0 || seconds == 0.0 {
        return pull.with_y(0.0);
    }
    Vec2::new((slowed(speed + pull.x * seconds, drag * seconds) - speed) / seconds, 0.0)
}
