//! Keeps each `Transform` and the physics in step, whichever of them was changed.

use super::{AngledLine, Brick, Position, Serial, TickAppExt, TickSet, Zone};
use bevy::{
    ecs::{
        change_detection::Tick, component::Mutable, lifecycle::HookContext, query::ArchetypeFilter,
        system::SystemChangeTick, world::DeferredWorld,
    },
    math::ops,
    prelude::*,
};

/// The sweep syncs too, before and after it moves anything.
pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LastSync>().add_tick_systems(TickSet::Settled, sync_transforms).add_systems(
        PostUpdate,
        (sync_transforms, warn_of_parents).in_set(FrameSync).before(TransformSystems::Propagate),
    );
}

/// Takes in what a frame's other systems have changed, in `PostUpdate`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FrameSync;

/// A component that says where its entity is, and perhaps at what angle. Depth and scale are the `Transform`'s own.
pub trait Placed: Component<Mutability = Mutable> + Copy + PartialEq {
    /// Its centre, and its angle if it has one.
    fn place(&mut self) -> (&mut Vec2, Option<&mut f32>);

    /// The same, by value.
    fn centre_and_angle(mut self) -> (Vec2, f32) {
        let (centre, angle) = self.place();
        (*centre, angle.map_or(0.0, |angle| *angle))
    }

    /// A copy that lies elsewhere.
    fn placed_at(mut self, centre: Vec2, angle: f32) -> Self {
        let place = self.place();
        *place.0 = centre;
        if let Some(own) = place.1 {
            *own = angle;
        }
        self
    }

    /// Puts `transform` where this is.
    #[inline]
    fn copy_to(mut self, transform: &mut Transform) {
        let (centre, angle) = self.place();
        (transform.translation.x, transform.translation.y) = (centre.x, centre.y);
        if let Some(angle) = angle {
            transform.rotation = Quat::from_rotation_z(*angle);
        }
    }

    /// A copy that lies where `transform` does.
    fn moved_to(mut self, transform: &Transform) -> Self {
        let (centre, angle) = self.place();
        *centre = transform.translation.truncate();
        // A rotation that came from the angle must not round it on the way back.
        if let Some(angle) = angle.filter(|angle| transform.rotation != Quat::from_rotation_z(**angle)) {
            *angle = 2.0 * ops::atan2(transform.rotation.z, transform.rotation.w);
        }
        self
    }
}

impl Placed for Position {
    fn place(&mut self) -> (&mut Vec2, Option<&mut f32>) {
        (&mut self.0, None)
    }
}

impl Placed for AngledLine {
    fn place(&mut self) -> (&mut Vec2, Option<&mut f32>) {
        (&mut self.centre, Some(&mut self.angle))
    }
}

impl Placed for Brick {
    fn place(&mut self) -> (&mut Vec2, Option<&mut f32>) {
        (&mut self.centre, Some(&mut self.angle))
    }
}

impl Placed for Zone {
    fn place(&mut self) -> (&mut Vec2, Option<&mut f32>) {
        (&mut self.centre, Some(&mut self.angle))
    }
}

/// A new piece takes from its `Transform` whichever of its centre and angle it left at zero.
pub(super) fn place_new<T: Placed>(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let (Some(&(mut piece)), Some(&(mut transform))) =
        (world.get::<T>(entity), world.get::<Transform>(entity))
    else {
        return;
    };
    if transform != Transform::IDENTITY {
        let mut given = piece.moved_to(&transform);
        let ((centre, angle), (given_centre, given_angle)) = (piece.place(), given.place());
        if *centre == Vec2::ZERO {
            *centre = *given_centre;
        }
        if let Some((angle, given)) = angle.filter(|angle| **angle == 0.0).zip(given_angle) {
            *angle = *given;
        }
    }
    piece.copy_to(&mut transform);
    if let Some(mut last) = world.get_resource_mut::<LastSync>() {
        last.spawned.push((entity, transform));
    }
    let mut entity = world.entity_mut(entity);
    *entity.get_mut().expect("it was just read") = piece;
    *entity.get_mut().expect("it was just read") = transform;
}

/// Shared, since the system runs in several places and none should take another's writes for a user's.
#[derive(Resource, Default)]
pub(super) struct LastSync {
    tick: Tick,
    /// The pieces that are new since then, with where they began.
    spawned: Vec<(Entity, Transform)>,
}

/// If both were changed since the last sync, the physics' own component wins.
pub(super) fn sync_transforms(
    positions: Query<(&mut Position, &mut Transform)>,
    lines: Query<(&mut AngledLine, &mut Transform), Without<Position>>,
    bricks: Query<(&mut Brick, &mut Transform), (Without<Position>, Without<AngledLine>)>,
    zones: Query<(&mut Zone, &mut Transform), (Without<Position>, Without<AngledLine>, Without<Brick>)>,
    mut last: ResMut<LastSync>,
    ticks: SystemChangeTick,
) {
    let now = ticks.this_run();
    sync(positions, &last, now);
    sync(lines, &last, now);
    sync(bricks, &last, now);
    sync(zones, &last, now);
    *last = LastSync { tick: now, spawned: Vec::new() };
}

fn sync<T: Placed>(
    mut query: Query<(&mut T, &mut Transform), impl ArchetypeFilter>,
    last: &LastSync,
    now: Tick,
) {
    // A new piece counts as changed even if it still is where it began.
    for (entity, start) in &last.spawned {
        if let Ok((mut piece, transform)) = query.get_mut(*entity)
            && piece.moved_to(start) == *piece
        {
            *piece = piece.moved_to(&transform);
        }
    }
    let is_new = |tick: Tick| tick.is_newer_than(last.tick, now);
    let any_new = |ticks: &[Tick]| ticks.iter().fold(false, |any, &tick| any | is_new(tick));
    // A table at a time, since in most either nothing has changed or everything has.
    for (mut pieces, mut transforms) in query.contiguous_iter_mut().expect("pieces are stored in tables") {
        if !any_new(pieces.changed_ticks_slice()) && !any_new(transforms.changed_ticks_slice()) {
            continue;
        }
        if pieces.changed_ticks_slice().iter().fold(true, |all, &tick| all & is_new(tick)) {
            pieces.iter().zip(&mut *transforms).for_each(|(piece, transform)| piece.copy_to(transform));
            continue;
        }
        for row in 0..pieces.len() {
            let piece = pieces[row];
            if is_new(pieces.changed_ticks_slice()[row]) {
                piece.copy_to(&mut transforms.bypass_change_detection()[row]);
                transforms.changed_ticks_slice_mut()[row] = now;
            } else if is_new(transforms.changed_ticks_slice()[row])
                && piece.moved_to(&transforms[row]) != piece
            {
                pieces.bypass_change_detection()[row] = piece.moved_to(&transforms[row]);
                pieces.changed_ticks_slice_mut()[row] = now;
            }
        }
    }
}

fn warn_of_parents(
    pieces: Query<&ChildOf, With<Serial>>,
    transforms: Query<&Transform>,
    mut warned: Local<bool>,
) {
    let is_moved =
        |parent: &Transform| parent.translation.truncate() != Vec2::ZERO || parent.rotation != Quat::IDENTITY;
    if !*warned && transforms.iter_many(pieces.iter().map(ChildOf::parent)).any(is_moved) {
        *warned = true;
        say!(
            "warning: the physics ignores a parent's Transform; place each ball, line and brick in the world itself"
        );
    }
}
