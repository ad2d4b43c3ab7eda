//! Works out each [`Obstacle`], and its place in the index, again when what it comes from has changed.

use super::{
    AngledLine, Armoured, Ball, Brick, Clock, Collider, Course, Field, Force, Intangible, LineAcceleration,
    LineTuning, Motion, Outline, Pivot, Position, Restitution, Sensor, Serial, Surface, TickLength, Zone,
    broad_phase::{ObstacleKind, SpatialIndex},
    obstacle::{Custom, Obstacle},
};
use crate::geometry::Frame;
use bevy::{ecs::query::QueryData, prelude::*};
use std::sync::Arc;

pub(super) fn plugin(app: &mut App) {
    // Observers, because `RemovedComponents` forgets in frames that hold no tick.
    app.add_observer(
        |gone: On<Remove, (AngledLine, Brick, Zone, Collider)>, mut index: ResMut<SpatialIndex>| {
            index.remove(gone.entity);
        },
    )
    .add_observer(
        |lost: On<Remove, (Motion, Course, Outline, Sensor, Force, Intangible, Armoured)>,
         mut index: ResMut<SpatialIndex>| {
            index.mark_stale(lost.entity);
        },
    );
}

#[derive(QueryData)]
pub(super) struct Parts {
    serial: &'static Serial,
    shape: AnyOf<(&'static AngledLine, &'static Brick, &'static Zone, &'static Collider)>,
    outline: Option<&'static Outline>,
    surface: Option<&'static Surface>,
    motion: Option<(&'static Motion, Option<&'static LineAcceleration>, Option<&'static Pivot>)>,
    course: Option<&'static Course>,
    sensor: Option<&'static Sensor>,
    force: Option<&'static Force>,
    intangible: Has<Intangible>,
    armoured: Has<Armoured>,
}

pub(super) fn update_obstacles(
    mut obstacles: Query<(&mut Obstacle, Parts)>,
    changed: Query<
        Entity,
        Or<(
            Changed<Collider>,
            Changed<Outline>,
            Changed<Surface>,
            Changed<Course>,
            Changed<Sensor>,
            Changed<Force>,
            Added<Intangible>,
            Added<Armoured>,
        )>,
    >,
    moved: Query<
        Entity,
        (
            Or<(
                Changed<AngledLine>,
                Changed<Brick>,
                Changed<Zone>,
                Changed<Motion>,
                Changed<LineAcceleration>,
            )>,
            Without<Course>,
        ),
    >,
    moved_colliders: Query<Entity, (With<Collider>, Changed<Position>)>,
    all: Query<Entity, With<Obstacle>>,
    positions: Query<&Position, Without<Ball>>,
    mut index: ResMut<SpatialIndex>,
    field: Res<Field>,
    restitution: Res<Restitution>,
    line_tuning: Res<LineTuning>,
    clock: Res<Clock>,
    tick: Res<TickLength>,
) {
    let mut stale = index.take_stale();
    let has_jumped = index.as_of != clock.0;
    if has_jumped
        || field.is_changed()
        || restitution.is_changed()
        || line_tuning.is_changed()
        || tick.is_changed()
    {
        *index = SpatialIndex::covering(field.bounds);
        index.as_of = clock.0;
        stale.extend(&all);
    } else {
        // `for_each` goes a table at a time, which is several times as fast where little has changed.
        changed.iter().chain(&moved).chain(&moved_colliders).for_each(|entity| stale.push(entity));
    }
    for entity in stale {
        let Ok((obstacle, parts)) = obstacles.get_mut(entity) else { continue };
        let mut custom = Custom { sensor: parts.sensor.copied(), force: parts.force.cloned(), ..default() };
        let (kind, frame, shape) = match (parts.shape, positions.get(entity)) {
            ((Some(line), ..), _) => (ObstacleKind::Line, line.frame(), line.shape(&line_tuning)),
            ((_, Some(brick), ..), _) => {
                if let Some(hull) = parts.outline.map(|outline| outline.hull(brick.size)) {
                    custom.nearest = Some(Arc::new(move |point| hull.nearest(point)));
                }
                (ObstacleKind::Brick, brick.frame(), brick.shape())
            }
            ((.., Some(zone), _), _) => (ObstacleKind::Zone, zone.frame(), zone.shape()),
            ((.., Some(collider)), Ok(position)) => {
                (custom.nearest, custom.response) = (collider.nearest.clone(), collider.response.clone());
                let origin = position.0 - collider.velocity * tick.0;
                (ObstacleKind::Collider, Frame { origin, axis: Vec2::X }, collider.shape)
            }
            _ => continue,
        };
        let (is_line, surface, collider) =
            (kind == ObstacleKind::Line, parts.surface.copied().unwrap_or_default(), parts.shape.3);
        let kind = if custom.sensor.is_some() { ObstacleKind::Collider } else { kind };
        let is_plain = matches!(custom, Custom { nearest: None, response: None, sensor: None, force: None });
        let obstacle = obstacle.into_inner();
        *obstacle = Obstacle {
            serial: *parts.serial,
            kind: (!parts.intangible).then_some(kind),
            is_line,
            armoured: parts.armoured,
            foreseen: collider.is_none_or(|collider| collider.foreseen),
            frame,
            shape,
            reach: shape.reach(),
            as_of: clock.0,
            surface,
            restitution: surface.restitution.unwrap_or(if is_line {
                restitution.line
            } else {
                restitution.brick
            }),
            custom: (!is_plain).then(|| Arc::new(custom)),
            ..default()
        };
        if let Some(course) = parts.course.filter(|_| collider.is_none()) {
            course.start(obstacle, clock.0, tick.0);
        } else if let Some(collider) = collider {
            keep_moving(obstacle, Motion { velocity: collider.velocity, spin: 0.0 }, Vec2::ZERO, None);
        } else if let Some((&motion, acceleration, pivot)) = parts.motion {
            keep_moving(obstacle, motion, acceleration.map_or(Vec2::ZERO, |it| it.0), pivot);
        }
        index.insert(entity, obstacle, tick.0);
    }
    index.purge();
}

fn keep_moving(obstacle: &mut Obstacle, motion: Motion, acceleration: Vec2, pivot: Option<&Pivot>) {
    obstacle.set_motion(motion, acceleration);
    obstacle.drifts = motion.velocity != Vec2::ZERO || acceleration != Vec2::ZERO;
    if let Some(pivot) = pivot.map(Pivot::point).filter(|_| motion.spin != 0.0) {
        obstacle.offset = obstacle.frame.direction_to_local(obstacle.frame.origin - pivot);
        // Rounded up, so that it stays the same as the piece turns.
        obstacle.reach = (obstacle.reach + obstacle.offset.length()).ceil();
        obstacle.frame.origin = pivot;
    }
}
