//! Draws moving things between their last two ticks, so that they move smoothly at any frame rate.

use crate::physics::{
    AngledLine, Brick, Clock, Course, FrameSync, Motion, Paused, Pivot, Placed, Position, PreviousPosition,
    TickLength, Zone,
};
use bevy::{
    ecs::{query::QueryFilter, system::SystemParam},
    prelude::*,
};

/// Smooths the `Transform` of every visible ball and moving piece, for drawing only: once Bevy has
/// propagated it, it holds the true place again.
pub struct TransformSyncPlugin;

/// Where [`TransformSyncPlugin`] smooths, in `PostUpdate`. From here until `TransformSystems::Propagate`, the
/// `Transform` of such a thing is that of its picture, and a change to it lasts for one frame.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct TransformSync;

impl Plugin for TransformSyncPlugin {
    fn build(&self, app: &mut App) {
        smooth::<Position, With<Visibility>, _>(app, smooth_balls);
        smooth::<AngledLine, Moving, _>(app, smooth_pieces::<AngledLine>);
        smooth::<Brick, Moving, _>(app, smooth_pieces::<Brick>);
        smooth::<Zone, Moving, _>(app, smooth_pieces::<Zone>);
    }
}

type Moving = Or<(With<Motion>, With<Course>)>;

fn smooth<T: Placed, F: QueryFilter + 'static, M>(app: &mut App, system: impl IntoSystem<(), (), M>) {
    let system = IntoSystem::into_system(system).in_set(TransformSync);
    app.add_systems(PostUpdate, system.after(FrameSync).before(TransformSystems::Propagate))
        .add_systems(PostUpdate, restore::<T, F>.after(TransformSystems::Propagate).after(TransformSync));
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

fn smooth_pieces<T: Placed>(
    mut pieces: Query<(&mut Transform, &T, AnyOf<(&Course, &Motion)>, Option<&Pivot>)>,
    between: Interpolation,
    clock: Res<Clock>,
    tick: Res<TickLength>,
) {
    let behind = (1.0 - between.fraction()) * tick.0;
    for (mut transform, piece, how, pivot) in &mut pieces {
        let (centre, angle) = match how {
            (Some(course), _) => course.place_at(clock.0 - f64::from(behind)),
            (None, motion) => {
                let (Motion { velocity, spin }, (centre, angle)) =
                    (motion.copied().unwrap_or_default(), piece.centre_and_angle());
                let pivot = pivot.map_or(centre, Pivot::point);
                (
                    pivot + Vec2::from_angle(-spin * behind).rotate(centre - pivot) - velocity * behind,
                    angle - spin * behind,
                )
            }
        };
        piece.placed_at(centre, angle).copy_to(&mut transform);
    }
}

fn restore<T: Placed, F: QueryFilter>(mut pieces: Query<(&T, &mut Transform), F>) {
    for (piece, mut transform) in &mut pieces {
        piece.copy_to(&mut transform);
    }
}
