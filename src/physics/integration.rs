//! Integration: moves each ball along its parabola to its earliest contact, or to the end of the tick.

use super::{
    Contact, Durability, Field, Flight, Flights, Hit, MAX_CONTACTS, Pass, PassSet, PhysicsTuning, Response,
    Serial, TickLength,
    bounce::{self, Bounce},
    flights::Lane,
    obstacles::{Obstacles, Space},
    pushing,
};
use bevy::prelude::*;
use std::f32::consts::SQRT_2;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Pass, (integrate, deal_damage).chain().in_set(PassSet::Integration));
}

fn integrate(
    mut flights: ResMut<Flights>,
    breakable: Query<(), With<Durability>>,
    obstacles: Res<Obstacles>,
    field: Res<Field>,
    physics: Res<PhysicsTuning>,
    tick: Res<TickLength>,
) {
    let any_breakable = !breakable.is_empty();
    let is_breakable = |entity| any_breakable && breakable.contains(entity);
    let (space, physics, tick) = (Space { obstacles: &obstacles, field: &field }, &*physics, tick.0);
    flights.for_each_lane(
        #[inline(always)]
        |Lane { active, landed, outcomes, blows, .. }| {
            for flight in &mut *active {
                if let Some(outcome) = advance(flight, space, physics, tick, is_breakable) {
                    outcomes.push(outcome);
                    if outcome.passed || outcome.hit.struck.entity().is_some_and(is_breakable) {
                        blows.push(outcome);
                    }
                }
            }
            let mut index = 0;
            while let Some(flight) = active.get(index) {
                if flight.remaining > 0.0 {
                    index += 1
                } else {
                    landed.push(flight.landing());
                    active.swap_remove(index);
                }
            }
        },
    );
}

fn deal_damage(
    mut flights: ResMut<Flights>,
    mut durabilities: Query<&mut Durability>,
    mut obstacles: ResMut<Obstacles>,
) {
    let mut blows: Vec<_> = flights.lanes.iter_mut().flat_map(|lane| lane.blows.drain(..)).collect();
    // In a fixed order, so that the same ball always gets the credit.
    blows.sort_unstable_by_key(Outcome::rank);
    for Outcome { hit, passed, .. } in blows {
        let Some(entity) = hit.struck.entity() else { continue };
        let broke = durabilities.get_mut(entity).is_ok_and(|mut durability| {
            durability.damage(if passed { u32::MAX } else { 1 }, Some(hit.ball));
            durability.left == 0
        });
        if broke || passed {
            obstacles.remove(entity);
            flights.spent.insert(entity);
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Outcome {
    pub hit: Hit,
    /// The ball went through what it struck.
    pub passed: bool,
    ball: Serial,
}

impl Outcome {
    /// Orders hits by time, and then by ball. A time is never negative, so its bits sort as it does.
    pub fn rank(&self) -> u64 {
        u64::from(self.hit.time.to_bits()) << 32 | u64::from(self.ball.0)
    }
}

/// Takes one ball to its contact and answers it.
#[inline(always)]
pub(super) fn advance(
    flight: &mut Flight,
    space: Space,
    physics: &PhysicsTuning,
    tick: f32,
    is_breakable: impl Fn(Entity) -> bool,
) -> Option<Outcome> {
    let (seconds, coarseness) = (flight.horizon(), flight.coarseness(SQRT_2));
    flight.path = flight.path.after(seconds);
    flight.path.velocity = flight.path.velocity.clamp_length_max(physics.max_speed);
    flight.elapsed += seconds;
    flight.remaining -= seconds;

    let mut contact = flight.contact.take()?;
    let Contact { touch, struck, .. } = contact;
    flight.left_behind = None;
    let mut outcome = None;
    if touch.reached {
        if flight.piercing && struck.entity().is_some_and(is_breakable) {
            contact.response = Response::Pass;
        }
        let (before, normal) = (flight.path.velocity, touch.normal);
        let point = flight.path.position - normal * flight.radius;
        let Bounce { is_hit, is_wedged } = bounce::respond(flight, &contact, physics.friction, tick);
        flight.path = flight.path.limited_to(physics.max_speed, flight.remaining);
        // A much finer sweep may find that this one left the ball a hair inside, so that one is not skipped.
        let is_clean = flight.coarseness(SQRT_2.recip()) > 0.6 * coarseness;
        flight.left_behind = (is_clean & flight.is_leaving(normal, struck)).then_some(struck);

        let velocity_change = flight.path.velocity - before;
        let hit = Hit { ball: flight.ball, struck, point, normal, velocity_change, time: flight.elapsed };
        outcome = is_hit.then_some(Outcome {
            hit,
            passed: contact.response == Response::Pass,
            ball: flight.serial,
        });
        if is_wedged {
            pushing::ride(flight, space, physics.max_speed);
        }
    }
    flight.contacts += 1;
    if usize::from(flight.contacts) == MAX_CONTACTS {
        pushing::wait(flight, space, physics.max_speed);
    }
    outcome
}
