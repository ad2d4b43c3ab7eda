//! Lines that slide and spin.

use super::{AngledLine, TickAppExt, TickLength, TickSet};
use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use std::f32::consts::TAU;

pub(super) fn plugin(app: &mut App) {
    app.add_tick_systems(TickSet::Sweep, move_lines);
}

/// How an [`AngledLine`] moves through a tick. Balls are swept against the motion and take it on.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Motion {
    /// Units a second.
    pub velocity: Vec2,
    /// Radians a second, anticlockwise about its centre.
    pub spin: f32,
}

/// Puts each line where the sweeps have just assumed that it ends up.
fn move_lines(mut lines: Query<(&mut AngledLine, &Motion)>, tick: Res<TickLength>) {
    for (mut line, motion) in &mut lines {
        if *motion != Motion::default() {
            line.centre += motion.velocity * tick.0;
            line.angle = (line.angle + motion.spin * tick.0) % TAU;
        }
    }
}
