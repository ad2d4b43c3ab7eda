//! Balls against the field's edges.

use super::{
    Contact, Field, Flight, Flights, Pass, PassSet, Response, Restitution, Serial, Struck, Wall,
    bounds::Stretch,
};
use crate::geometry::Nearest;
use bevy::prelude::*;
use std::array;

/// Each wall, with its normal.
pub(super) const WALLS: [(Wall, Vec2); 4] =
    [(Wall::Left, Vec2::X), (Wall::Right, Vec2::NEG_X), (Wall::Ceiling, Vec2::NEG_Y), (Wall::Floor, Vec2::Y)];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Pass, collide_with_walls.in_set(PassSet::WallCollision));
}

fn collide_with_walls(mut flights: ResMut<Flights>, field: Res<Field>, restitution: Res<Restitution>) {
    let (field, restitution) = (*field, restitution.wall);
    flights.for_each_that(
        |_| true,
        #[inline(always)]
        |flight| walls_ahead(flight, &field) != [false; 4],
        #[inline(always)]
        |flight| propose(flight, &field, restitution),
    );
}

/// Whether a ball might reach each of the [`WALLS`].
#[inline]
fn within_reach(stretch: &Stretch, field: &Field) -> [bool; 4] {
    let reach = stretch.half_way.abs() + stretch.girth;
    let (to_min, to_max) = (stretch.middle - field.bounds.min, field.bounds.max - stretch.middle);
    [to_min.x < reach.x, to_max.x < reach.x, to_max.y < reach.y, to_min.y < reach.y]
}

/// Whether it stays clear of the edges, even an open one.
#[inline]
pub(super) fn is_clear(stretch: &Stretch, field: &Field) -> bool {
    let [left, right, ceiling, floor] = within_reach(stretch, field);
    !(left | right | ceiling | floor)
}

/// The same for the rest of a flight, without a wall that it has left behind.
#[inline(always)]
fn walls_ahead(flight: &Flight, field: &Field) -> [bool; 4] {
    let mut near = within_reach(&flight.stretch(), field);
    near[3] &= !field.open_floor;
    array::from_fn(|wall| near[wall] & (flight.left_behind != Some(Struck::Wall(WALLS[wall].0))))
}

/// The wall that has this `normal`, from `point`.
#[inline(always)]
pub(super) fn nearest(field: &Field, normal: Vec2, point: Vec2) -> Nearest {
    let corner = if normal.element_sum() > 0.0 { field.bounds.min } else { field.bounds.max };
    Nearest::on_face((point - corner).dot(normal), normal)
}

#[inline(always)]
pub(super) fn propose(flight: &mut Flight, field: &Field, restitution: f32) {
    for (near, (wall, normal)) in walls_ahead(flight, field).into_iter().zip(WALLS) {
        if near && let Some(touch) = flight.sweep(|point| nearest(field, normal, point)) {
            flight.offer(Contact {
                touch,
                struck: Struck::Wall(wall),
                response: Response::bounce(restitution),
                order: Serial(0),
                surface_acceleration: None,
            });
        }
    }
}
