//! Integration: moves each ball along its parabola to its earliest contact, or to the end of the tick.

use super::{
    Durability, Flight, Flights, Hit, Pass, PassSet, PhysicsTuning, Position, Response, TickLength, Velocity,
    bounce, obstacles::Obstacles,
};

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Pass, integrate.in_set(PassSet::Integration));
}

fn integrate(
    mut flights: ResMut<Flights>,
    mut balls: Query<(&mut Position, &mut Velocity)>,
    mut durabilities: Query<&mut Durability>,
    mut obstacles: ResMut<Obstacles>,
    physics: Res<PhysicsTuning>,
    tick: Res<TickLength>,
) {
    let Flights { active, hits, spent, .. } = &mut *flights;
    let mut outcomes = Vec::new();
    active.retain_mut(|flight| {
        if let Some(outcome) = advance(flight, &physics, tick.0, |entity| durabilities.contains(entity)) {
            outcomes.push((flight.serial, outcome));
        }
        if let Ok((mut position, mut velocity)) = balls.get_mut(flight.ball) {
            (position.0, velocity.0) = (flight.path.position, flight.path.velocity);
        }
        flight.remaining > 0.0
    });

    // Damage is dealt in a fixed order, so that the same ball always gets the credit.
    outcomes.sort_unstable_by(|(a_ball, a), (b_ball, b)| {
        a.hit.time.total_cmp(&b.hit.time).then(a_ball.cmp(b_ball))
    });
    for (serial, Outcome { hit, passed }) in outcomes {
        hits.push((serial, hit));
        let Some(entity) = hit.struck.entity() else { continue };
        let broke = durabilities.get_mut(entity).is_ok_and(|mut durability| {
            durability.damage(if passed { u32::MAX } else { 1 }, Some(hit.ball));
            durability.left == 0
        });
        if broke || passed {
            obstacles.remove(entity);
            spent.insert(entity);
        }
    }
}

pub(super) struct Outcome {
    pub hit: Hit,
    /// The ball went through what it struck.
    pub passed: bool,
}

/// Takes one ball to its contact and answers it.
#[inline]
pub(super) fn advance(
    flight: &mut Flight,
    physics: &PhysicsTuning,
    tick: f32,
    is_breakable: impl Fn(Entity) -> bool,
) -> Option<Outcome> {
    let seconds = flight.horizon();
    flight.path = flight.path.after(seconds);
    flight.path.velocity = flight.path.velocity.clamp_length_max(physics.max_speed);
    flight.elapsed += seconds;
    flight.remaining -= seconds;

    let contact = flight.contact.take().filter(|contact| contact.touch.reached)?;
    let pierces = flight.piercing && contact.struck.entity().is_some_and(is_breakable);
    let response = if pierces { Response::Pass } else { contact.response };
    let (before, normal) = (flight.path.velocity, contact.touch.normal);
    let point = flight.path.position - normal * flight.radius;
    let is_hit = bounce::respond(flight, &contact.touch, response, physics.friction, tick);
    flight.path.velocity = flight.path.velocity.clamp_length_max(physics.max_speed);

    let velocity_change = flight.path.velocity - before;
    let hit = Hit {
        ball: flight.ball,
        struck: contact.struck,
        point,
        normal,
        velocity_change,
        time: flight.elapsed,
    };
    is_hit.then_some(Outcome { hit, passed: response == Response::Pass })
}
