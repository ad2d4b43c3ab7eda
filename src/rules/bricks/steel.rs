//! The steel brick: nothing breaks it.

use crate::prelude::*;
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    let look = Look::new(Color::srgb(0.5, 0.55, 0.63), |pen, half| {
        let slant = half.min_element() * 0.55;
        pen.along(half.x - slant, 11.0, |pen, x| {
            _ = pen.line([(x - slant / 2.0, -slant), (x + slant / 2.0, slant)])
        });
    });
    app.add_kind(Family::Brick, Kind::new("steel", ()).about("Never breaks").look(look.hollow()));
}
