//! Balls against the field's edges.

use super::{
    Contact, Field, Flight, Flights, Pass, PassSet, Response, Restitution, Serial, Struck, Wall, flight,
};
use crate::geometry::{Nearest, Parabola};
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Pass, collide_with_walls.in_set(PassSet::WallCollision));
}

fn collide_with_walls(mut flights: ResMut<Flights>, field: Res<Field>, restitution: Res<Restitution>) {
    let (field, restitution) = (*field, restitution.wall);
    flight::for_each(&mut flights.active, |flight| propose(flight, &field, restitution));
}

/// Which of the walls at the least x and y, and at the greatest, a ball might reach.
#[inline]
fn within_reach(path: &Parabola, radius: f32, seconds: f32, field: &Field) -> (BVec2, BVec2) {
    let reach = (path.velocity.abs() + path.acceleration.abs() * seconds) * seconds + radius + 1.0;
    ((path.position - field.bounds.min).cmplt(reach), (field.bounds.max - path.position).cmplt(reach))
}

#[inline]
pub(super) fn is_clear(path: &Parabola, radius: f32, seconds: f32, field: &Field) -> bool {
    let (near_min, near_max) = within_reach(path, radius, seconds, field);
    !(near_min | near_max).any()
}

#[inline]
pub(super) fn propose(flight: &mut Flight, field: &Field, restitution: f32) {
    let Rect { min, max } = field.bounds;
    let (near_min, near_max) = within_reach(&flight.path, flight.radius, flight.remaining, field);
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
