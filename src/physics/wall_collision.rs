//! Balls against the field's edges.

use super::{
    Contact, Field, Flight, Flights, Pass, PassSet, Response, Restitution, Serial, Struck, Wall,
    bounds::Stretch,
};
use crate::geometry::Nearest;
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Pass, collide_with_walls.in_set(PassSet::WallCollision));
}

fn collide_with_walls(mut flights: ResMut<Flights>, field: Res<Field>, restitution: Res<Restitution>) {
    let (field, restitution) = (*field, restitution.wall);
    flights.for_each_that(
        |flight| !is_clear(&flight.stretch(), &field),
        #[inline(always)]
        |flight| propose(flight, &field, restitution),
    );
}

/// Whether a ball might reach the left wall, the right, the ceiling and the floor.
#[inline]
fn within_reach(stretch: &Stretch, field: &Field) -> [bool; 4] {
    let reach = stretch.half_way.abs() + stretch.girth;
    let (to_min, to_max) = (stretch.middle - field.bounds.min, field.bounds.max - stretch.middle);
    [to_min.x < reach.x, to_max.x < reach.x, to_max.y < reach.y, (to_min.y < reach.y) & !field.open_floor]
}

#[inline]
pub(super) fn is_clear(stretch: &Stretch, field: &Field) -> bool {
    let [left, right, ceiling, floor] = within_reach(stretch, field);
    !(left | right | ceiling | floor)
}

#[inline(always)]
pub(super) fn propose(flight: &mut Flight, field: &Field, restitution: f32) {
    let Rect { min, max } = field.bounds;
    let [left, right, ceiling, floor] = within_reach(&flight.stretch(), field);
    for (near, wall, corner, normal) in [
        (left, Wall::Left, min, Vec2::X),
        (right, Wall::Right, max, Vec2::NEG_X),
        (ceiling, Wall::Ceiling, max, Vec2::NEG_Y),
        (floor, Wall::Floor, min, Vec2::Y),
    ] {
        if near
            && flight.left_behind != Some(Struck::Wall(wall))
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
