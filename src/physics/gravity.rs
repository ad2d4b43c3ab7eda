//! Gravity: the first force on every ball.

use super::{Acceleration, Ball, PhysicsTuning, TickAppExt, TickSet};
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_tick_systems(TickSet::Gravity, apply_gravity);
}

/// Sets an acceleration instead of changing the velocity, so that integration can follow the true
/// parabola and energy does not drift.
fn apply_gravity(mut balls: Query<&mut Acceleration, With<Ball>>, physics: Res<PhysicsTuning>) {
    let gravity = physics.gravity;
    balls.iter_mut().for_each(|mut acceleration| acceleration.0 = gravity);
}
