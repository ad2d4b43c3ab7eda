//! Integration: moves each ball along its parabola, to each contact in turn and then to the end of the tick.

use super::{
    Acceleration, Ball, BallTuning, ContactPass, Flight, PassSet, Piercing, Pinned, Position, Serial,
    Velocity, bounce,
    broad_phase::{BroadPhase, Search},
    contact::{Contacts, ContactsToReset},
    flight::SolverState,
    hits::TickHits,
    space::SpaceParam,
};
use crate::geometry::Parabola;
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ContactsToReset>()
        .add_systems(ContactPass, integrate_to_contacts.in_set(PassSet::Integration));
}

/// Takes each ball that has a contact ahead to it, and bounces it. It is then due for another pass.
fn integrate_to_contacts(
    mut balls: Query<(
        (&Ball, &Serial, &Acceleration, Has<Piercing>),
        (&mut Position, &mut Velocity, &mut SolverState, &mut Contacts),
    )>,
    mut broad_phase: ResMut<BroadPhase>,
    mut hits: ResMut<TickHits>,
    mut to_reset: ResMut<ContactsToReset>,
    ball_tuning: Res<BallTuning>,
    space: SpaceParam,
) -> Result {
    let space = space.now();
    while let Some(mut search) = broad_phase.searched.pop() {
        let ((ball, &serial, acceleration, piercing), (mut position, mut velocity, mut state, mut contacts)) =
            balls.get_mut(search.ball)?;
        if !search.is_settled(&contacts) {
            // A fast ball is searched a stretch at a time, and something nearer may lie in the next.
            broad_phase.search_further(search);
        } else if let Some(contact) = contacts.next.take() {
            let flight = Flight::new(ball.radius(&ball_tuning), &position, &velocity, &state);
            let mut flight = flight.after(contact.touch.time);
            let resolved =
                bounce::resolve(&mut flight, &contact, &mut contacts, acceleration.0, piercing, &space);
            (*position, *velocity, *state) = flight.to_components();

            if let Some(impact) = resolved.impact {
                hits.add(search.ball, serial, impact);
            }
            // Its first contact of this tick.
            if contacts.count == 1 {
                to_reset.0.push(search.ball);
            }
            if flight.remaining > 0.0 {
                broad_phase.search_new_path(Search::new(search.ball, resolved.left_behind));
            }
        }
    }
    Ok(())
}

/// Flies every ball for the time that it has left. Most have the whole tick.
pub(super) fn integrate(
    mut balls: Query<(&mut Position, &mut Velocity, &SolverState), (With<Ball>, Without<Pinned>)>,
) {
    balls.iter_mut().for_each(|(mut position, mut velocity, state)| {
        let start = Parabola { position: position.0, velocity: velocity.0, acceleration: state.acceleration };
        let end = start.after(state.remaining);
        (position.0, velocity.0) = (end.position, end.velocity);
    });
}
