//! Gravity: the first force on every ball.

use super::{Acceleration, PhysicsTuning, TickAppExt, TickSet};
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_tick_systems(TickSet::Gravity, apply_gravity);
}

/// Sets an acceleration instead of changing the velocity, so that integration can follow the true
/// parabola and energy does not drift.
fn apply_gravity(physics: Res<PhysicsTuning>, mut balls: Query<&mut Acceleration>) {
    for mut accelerations in balls.contiguous_iter_mut().expect("accelerations are stored in tables") {
        accelerations.fill(Acceleration(physics.gravity));
    }
}
