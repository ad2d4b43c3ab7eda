//! Balls against the field's edges.

use super::{
    Ball, BallTuning, Contact, ContactPass, Field, Flight, PassSet, Position, Serial, Struck, Velocity, Wall,
    broad_phase::BroadPhase, contact::Contacts, flight::SolverState,
};
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(ContactPass, collide_with_walls.in_set(PassSet::WallCollision));
}

fn collide_with_walls(
    mut balls: Query<(&Ball, &Position, &Velocity, &SolverState, &mut Contacts)>,
    broad_phase: Res<BroadPhase>,
    ball_tuning: Res<BallTuning>,
    field: Res<Field>,
) -> Result {
    for &(ball, wall) in &broad_phase.pairs.walls {
        let (ball, position, velocity, state, mut contacts) = balls.get_mut(ball)?;
        let flight = Flight::new(ball.radius(&ball_tuning), position, velocity, state);
        contacts.offer(wall_contact(&flight, wall, &field));
    }
    Ok(())
}

#[inline(always)]
pub(super) fn wall_contact(flight: &Flight, wall: Wall, field: &Field) -> Option<Contact> {
    let touch = flight.sweep(|point| field.nearest(wall, point))?;
    Some(Contact { touch, struck: Struck::Wall(wall), order: Serial(0), moves: false })
}
