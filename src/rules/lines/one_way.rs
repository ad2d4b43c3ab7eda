//! The one-way line: drawn left to right, it lets a ball up and holds it there.

use crate::prelude::*;
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    let look = Look::new(Color::srgb(0.72, 0.6, 1.0), |pen, half| {
        pen.along(half.x, 26.0, |pen, x| {
            _ = pen.fill([(x - 5.0, -half.y - 9.0), (x, -half.y - 2.0), (x + 5.0, -half.y - 9.0)])
        });
    });
    app.add_kind(
        Family::Line,
        Kind::new("one_way", OneWay).about("Open the way that it points").look(look).sided(),
    )
    .add_tick_systems(TickSet::Prepare, open_underside);
}

#[derive(Component, Clone)]
struct OneWay;

fn open_underside(mut lines: Query<&mut Surface, With<OneWay>>) {
    for mut surface in &mut lines {
        surface.set_if_neq(Surface { one_way: true, ..*surface });
    }
}
