//! Lines that slide and spin.

use super::{AngledLine, TickLength};
use crate::geometry::Frame;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use std::f32::consts::TAU;

/// How an [`AngledLine`] moves through a tick. Balls are swept against the motion and take it on.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(Component, Default)]
pub struct Motion {
    /// Units a second, as the tick begins.
    pub velocity: Vec2,
    /// Radians a second, anticlockwise about its [`Pivot`], or else its centre.
    pub spin: f32,
}

/// How fast the velocity of a line's [`Motion`] changes within a tick, in units a second squared.
///
/// It is optional. Without it a change of velocity is a jolt between ticks, on which a resting ball rattles.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(Component, Default)]
pub struct LineAcceleration(pub Vec2);

/// Makes a line spin about a point other than its centre. Lines with the same pivot and [`Motion`] turn as one piece.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[reflect(Component)]
pub struct Pivot {
    point: Vec2,
    /// Radians. The line is placed from this in each tick, so that rounding never pulls a piece apart.
    turned: f32,
    /// From the point to the line's centre, and the line's angle, before any turning.
    arm: Vec2,
    angle: f32,
}

impl Pivot {
    /// For `line`, as it lies now, to turn about `point`.
    pub fn new(point: Vec2, line: &AngledLine) -> Self {
        Self { point, turned: 0.0, arm: line.centre - point, angle: line.angle }
    }

    /// Where it is now. It slides with the line.
    pub fn point(&self) -> Vec2 {
        self.point
    }
}

/// Puts each line where the sweeps have just assumed that it ends up.
pub(super) fn move_lines(
    mut lines: Query<(&mut AngledLine, &Motion, Option<&LineAcceleration>, Option<&mut Pivot>)>,
    tick: Res<TickLength>,
) {
    for (mut line, motion, acceleration, pivot) in &mut lines {
        let gained = acceleration.map_or(Vec2::ZERO, |acceleration| acceleration.0) * tick.0;
        let (shift, turn) = ((motion.velocity + 0.5 * gained) * tick.0, motion.spin * tick.0);
        if (shift, turn) == (Vec2::ZERO, 0.0) {
            continue;
        }
        if let Some(mut pivot) = pivot {
            pivot.point += shift;
            pivot.turned = (pivot.turned + turn) % TAU;
            line.centre = Frame::new(pivot.point, pivot.turned).to_world(pivot.arm);
            line.angle = pivot.angle + pivot.turned;
        } else {
            line.centre += shift;
            line.angle = (line.angle + turn) % TAU;
        }
    }
}
