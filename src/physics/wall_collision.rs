//! Balls against the field's edges.

use super::{
    Contact, Field, Flight, Flights, Pass, PassSet, Response, Restitution, Serial, Struck, Wall, flight,
};
use crate::geometry::Nearest;
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Pass, collide_with_walls.in_set(PassSet::WallCollision));
}

fn collide_with_walls(mut flights: ResMut<Flights>, field: Res<Field>, restitution: Res<Restitution>) {
    let (field, restitution) = (*field, restitution.wall);
    flight::for_each(&mut flights.active, |flight| propose(flight, &field, restitution));
}

#[inline]
pub(super) fn propose(flight: &mut Flight, field: &Field, restitution: f32) {
    let Rect { min, max } = field.bounds;
    let path = flight.path;
    let travel = (path.velocity.abs() + path.acceleration.abs() * flight.remaining) * flight.remaining;
    let reach = travel + flight.radius + 1.0;
    let (near_min, near_max) = ((path.position - min).cmplt(reach), (max - path.position).cmplt(reach));
    if !(near_min | near_max).any() {
        return;
    }
    for (near, wall, corner, normal) in [
        (near_min.x, Wall::Left, min, Vec2::X),
        (near_max.x, Wall::Right, max, Vec2::NEG_X),
        (near_max.y, Wall::Ceiling, max, Vec2::NEG_Y),
        (near_min.y && !field.open_floor, Wall::Floor, min, Vec2::Y),
    ] {
        if near
            && let Some(touch) = flight.sweep(|point| Nearest::on_face((point - corner).dot(normal), normal))
        {
            flight.offer(Contact {
                touch,
                struck: Struck::Wall(wall),
                response: Response::bounce(restitution),
                order: Serial(0),
            });
        }
    }
}
