//! Lines, bricks and zones that are steered from tick to tick.

use super::{Course, Placed, TickLength};
use crate::geometry::Frame;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use std::f32::consts::TAU;

/// How a line, brick or zone moves through a tick. Balls are swept against the motion and take it on.
///
/// Looking ahead takes it to stay the same. For one that is known to change, see [`Course`].
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(Component, Default)]
pub struct Motion {
    /// Units a second, as the tick begins.
    pub velocity: Vec2,
    /// Radians a second, anticlockwise about its [`Pivot`], or else its centre.
    pub spin: f32,
}

/// How fast the velocity of a piece's [`Motion`] changes within a tick, in units a second squared.
///
/// It is optional. Without it a change of velocity is a jolt between ticks, on which a resting ball rattles.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(Component, Default)]
pub struct LineAcceleration(pub Vec2);

/// Makes a piece spin about a point other than its centre. Those with the same pivot and [`Motion`] turn as one.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[reflect(Component)]
pub struct Pivot {
    point: Vec2,
    /// Radians. The piece is placed from this in each tick, so that rounding never pulls a piece apart.
    turned: f32,
    /// From the point to the piece's centre, and its angle, before any turning.
    arm: Vec2,
    angle: f32,
}

impl Pivot {
    /// For a line, brick or zone, as it lies now, to turn about `point`.
    pub fn new(point: Vec2, piece: &impl Placed) -> Self {
        let (centre, angle) = piece.centre_and_angle();
        Self { point, turned: 0.0, arm: centre - point, angle }
    }

    /// Where it is now. It slides with the piece.
    pub fn point(&self) -> Vec2 {
        self.point
    }
}

/// Puts each piece where the sweeps have just assumed that it ends up.
pub(super) fn move_pieces<T: Placed>(
    mut pieces: Query<(&mut T, &Motion, Option<&LineAcceleration>, Option<&mut Pivot>), Without<Course>>,
    tick: Res<TickLength>,
) {
    for (mut piece, motion, acceleration, pivot) in &mut pieces {
        let gained = acceleration.map_or(Vec2::ZERO, |acceleration| acceleration.0) * tick.0;
        let (shift, turn) = ((motion.velocity + 0.5 * gained) * tick.0, motion.spin * tick.0);
        if (shift, turn) == (Vec2::ZERO, 0.0) {
            continue;
        }
        let (centre, angle) = piece.centre_and_angle();
        *piece = if let Some(mut pivot) = pivot {
            pivot.point += shift;
            pivot.turned = (pivot.turned + turn) % TAU;
            piece.placed_at(
                Frame::new(pivot.point, pivot.turned).to_world(pivot.arm),
                pivot.angle + pivot.turned,
            )
        } else {
            piece.placed_at(centre + shift, (angle + turn) % TAU)
        };
    }
}
