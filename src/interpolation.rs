//! Draws moving things between their last two ticks, so that they move smoothly at any frame rate.

use crate::physics::{
    AngledLine, FrameSync, Motion, Paused, Pivot, Placed, Position, PreviousPosition, TickLength,
};
use bevy::{
    ecs::{query::QueryFilter, system::SystemParam},
    prelude::*,
};

/// Smooths the `Transform` of every visible ball and moving line, for drawing only: once Bevy has
/// propagated it, it holds the true place again.
pub struct TransformSyncPlugin;

/// Where [`TransformSyncPlugin`] smooths, in `PostUpdate`. From here until `TransformSystems::Propagate`, the
/// `Transform` of such a thing is that of its picture, and a change to it lasts for one frame.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct TransformSync;

impl Plugin for TransformSyncPlugin {
    fn build(&self, app: &mut App) {
        let smooth = (smooth_balls, smooth_lines).chain().in_set(TransformSync);
        let restore = (restore::<Position, With<Visibility>>, restore::<AngledLine, With<Motion>>).chain();
        app.add_systems(PostUpdate, smooth.after(FrameSync).before(TransformSystems::Propagate))
            .add_systems(PostUpdate, restore.after(TransformSystems::Propagate).after(TransformSync));
    }
}

/// How far this frame lies between the last two ticks.
#[derive(SystemParam)]
pub struct Interpolation<'w> {
    time: Res<'w, Time<Fixed>>,
    paused: Res<'w, Paused>,
}

impl Interpolation<'_> {
    /// From 0, at the tick before last, to 1, at the last.
    pub fn fraction(&self) -> f32 {
        if self.paused.0 { 1.0 } else { self.time.overstep_fraction() }
    }
}

fn smooth_balls(
    mut balls: Query<(&mut Transform, &Position, &PreviousPosition), With<Visibility>>,
    between: Interpolation,
) {
    for (mut transform, position, previous) in &mut balls {
        Position(previous.0.unwrap_or(position.0).lerp(position.0, between.fraction()))
            .copy_to(&mut transform);
    }
}

fn smooth_lines(
    mut lines: Query<(&mut Transform, &AngledLine, &Motion, Option<&Pivot>)>,
    between: Interpolation,
    tick: Res<TickLength>,
) {
    let behind = (1.0 - between.fraction()) * tick.0;
    for (mut transform, line, motion, pivot) in &mut lines {
        let pivot = pivot.map_or(line.centre, Pivot::point);
        let arm = Vec2::from_angle(-motion.spin * behind).rotate(line.centre - pivot);
        let (centre, angle) = (pivot + arm - motion.velocity * behind, line.angle - motion.spin * behind);
        AngledLine { centre, angle, ..*line }.copy_to(&mut transform);
    }
}

fn restore<T: Placed, F: QueryFilter>(mut pieces: Query<(&T, &mut Transform), F>) {
    for (piece, mut transform) in &mut pieces {
        piece.copy_to(&mut transform);
    }
}
