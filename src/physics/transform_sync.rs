//! Copies the physics into `Transform`s, smoothed between ticks.

use super::{AngledLine, Brick, Motion, Paused, Pivot, Position, PreviousPosition, TickLength};
use bevy::{ecs::system::SystemParam, prelude::*};

/// Keeps the `Transform` of every ball, line and brick that has one in step with the physics.
/// Depth and scale are left alone, and nothing is copied the other way.
pub struct TransformSyncPlugin;

/// Where [`TransformSyncPlugin`] writes, in `PostUpdate`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct TransformSync;

impl Plugin for TransformSyncPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(
            PostUpdate,
            (place_balls, place_lines, place_bricks)
                .chain()
                .in_set(TransformSync)
                .before(TransformSystems::Propagate),
        );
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

fn place(transform: &mut Transform, at: Vec2) {
    transform.translation = at.extend(transform.translation.z);
}

fn place_balls(mut balls: Query<(&mut Transform, &Position, &PreviousPosition)>, between: Interpolation) {
    for (mut transform, position, previous) in &mut balls {
        place(&mut transform, previous.0.unwrap_or(position.0).lerp(position.0, between.fraction()));
    }
}

fn place_lines(
    mut lines: Query<
        (&mut Transform, &AngledLine, Option<&Motion>, Option<&Pivot>),
        Or<(Changed<AngledLine>, Added<Transform>, With<Motion>)>,
    >,
    between: Interpolation,
    tick: Res<TickLength>,
) {
    let behind = (1.0 - between.fraction()) * tick.0;
    for (mut transform, line, motion, pivot) in &mut lines {
        let motion = motion.copied().unwrap_or_default();
        let pivot = pivot.map_or(line.centre, Pivot::point);
        let arm = Vec2::from_angle(-motion.spin * behind).rotate(line.centre - pivot);
        place(&mut transform, pivot + arm - motion.velocity * behind);
        transform.rotation = Quat::from_rotation_z(line.angle - motion.spin * behind);
    }
}

fn place_bricks(mut bricks: Query<(&mut Transform, &Brick), Or<(Changed<Brick>, Added<Transform>)>>) {
    for (mut transform, brick) in &mut bricks {
        place(&mut transform, brick.centre);
        transform.rotation = Quat::from_rotation_z(brick.angle);
    }
}
