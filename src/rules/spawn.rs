//! Turns a level into entities.

use super::{Family, Holds, KindName, Kinds, Overrides, Pickup, StateAppExt, Target};
use crate::{
    format::{BallEntry, BrickEntry, Level, LineEntry, Mode, PickupEntry, Piece, Vocabulary},
    physics::{AngledLine, Ball, Brick, Field, Pivot, Position, Serial, Serials, Surface, Velocity},
    tuning::{Layer, Tuning},
};
use bevy::{
    ecs::schedule::{ScheduleLabel, SingleThreadedExecutor},
    math::ops,
    prelude::*,
};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

pub(super) fn plugin(app: &mut App) {
    let nothing = Level { mode: Mode::Sandbox, ..default() };
    app.insert_resource(CurrentLevel(Arc::new(nothing)))
        .track::<Stroke>("stroke")
        .init_schedule(LevelEnd)
        .edit_schedule(LevelStart, |schedule| {
            schedule.set_executor(SingleThreadedExecutor::new());
        });
}

/// The level being played.
#[derive(Resource, Reflect, Clone, Deref)]
#[reflect(opaque, Resource)]
pub struct CurrentLevel(pub Arc<Level>);

/// Runs each time a level starts or restarts, once its pieces exist. Spawn your own here.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct LevelStart;

/// Runs just before a level is cleared away for another.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct LevelEnd;

/// Ties together the segments of one line, polyline or arc of a level file.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[reflect(Component)]
pub struct Stroke {
    /// Which of the level's lines this is part of.
    pub index: u32,
    /// The length of all its segments together.
    pub length: f32,
    /// The length of the segments before this one.
    pub before: f32,
    /// Where another segment joins at its start, and at its end: the radians by which the line turns left there.
    pub turns: [Option<f32>; 2],
}

/// What was spawned before the first level, as in `Startup`, belongs to no level and stays.
#[derive(Resource, Clone, Copy)]
struct FirstOfLevel(Serial);

/// The names that level and tuning files may use in this world.
pub fn vocabulary(world: &World) -> Vocabulary {
    vocabulary_of(world.resource(), world.resource())
}

/// The same, for a system.
pub fn vocabulary_of(kinds: &Kinds, tuning: &Tuning) -> Vocabulary {
    let names = |family| kinds.of(family).iter().map(|kind| (kind.name, kind.hits.is_some())).collect();
    Vocabulary {
        tuning: tuning.schema().clone(),
        lines: names(Family::Line),
        bricks: names(Family::Brick),
        pickups: names(Family::Pickup),
    }
}

/// [`start_level`] as a command.
pub struct StartLevel(pub Arc<Level>);

impl Command for StartLevel {
    type Out = ();

    fn apply(self, world: &mut World) {
        start_level(world, self.0);
    }
}

/// Removes the last level, with everything spawned during it, and starts `level`.
pub fn start_level(world: &mut World, level: Arc<Level>) {
    world.run_schedule(LevelEnd);
    let next = Serial(world.resource::<Serials>().0);
    let FirstOfLevel(first) = *world.get_resource_or_insert_with(|| FirstOfLevel(next));
    let mut pieces = world.query::<(Entity, &Serial)>();
    let old: Vec<_> =
        pieces.iter(world).filter(|(_, serial)| **serial >= first).map(|(entity, _)| entity).collect();
    for entity in old {
        // A piece may already have gone with its parent.
        world.try_despawn(entity).ok();
    }
    world.insert_resource(Serials(first.0));

    Tuning::set_layer(world, Layer::Level, level.tuning.clone());
    world.insert_resource(Field {
        bounds: Rect::from_corners(Vec2::ZERO, level.size),
        open_floor: level.mode != Mode::Sandbox,
    });
    for (index, line) in level.lines.iter().enumerate() {
        spawn_line(world, line, index as u32);
    }
    for brick in level.all_bricks() {
        spawn_brick(world, brick);
    }
    world.spawn_batch(level.pickups.iter().map(pickup_bundle));
    world.spawn_batch(level.balls.iter().map(ball_bundle));
    world.insert_resource(CurrentLevel(level));
    world.run_schedule(LevelStart);
}

/// Adds one piece to the running level, and returns its entities. `index` tells its line from others.
pub fn spawn_piece(world: &mut World, piece: &Piece, index: u32) -> Vec<Entity> {
    match piece {
        Piece::Line(line) => spawn_line(world, line, index),
        Piece::Brick(brick) => vec![spawn_brick(world, brick.clone())],
        Piece::Wall(wall) => wall.bricks().map(|brick| spawn_brick(world, brick)).collect(),
        Piece::Ball(ball) => vec![world.spawn(ball_bundle(ball)).id()],
        Piece::Pickup(pickup) => vec![world.spawn(pickup_bundle(pickup)).id()],
    }
}

fn ball_bundle(ball: &BallEntry) -> (Ball, Position, Velocity) {
    (Ball { radius: ball.radius }, Position(ball.at), Velocity(ball.velocity))
}

fn pickup_bundle(pickup: &PickupEntry) -> (Pickup, Position) {
    (Pickup::hanging(&pickup.kind), Position(pickup.at))
}

fn kind_or_plain(kind: Option<String>) -> KindName {
    KindName(kind.unwrap_or_else(|| "plain".into()))
}

fn spawn_line(world: &mut World, entry: &LineEntry, index: u32) -> Vec<Entity> {
    let corners = entry.corners().unwrap_or_default();
    let length = corners.windows(2).map(|ends| ends[0].distance(ends[1])).sum();
    let LineEntry { hits, restitution, spin, slide, period, thickness, .. } = *entry;
    let overrides = Overrides { hits, restitution, spin, slide, period };
    let turn_at = |corner: usize| {
        let [from, at, to] = *corners.get(corner.checked_sub(1)?..)?.first_chunk()?;
        Some(ops::atan2((at - from).perp_dot(to - at), (at - from).dot(to - at)))
    };
    let kind = world.resource::<Kinds>().get(Family::Line, entry.kind.as_deref().unwrap_or("plain"));
    let spins = spin.is_some() || kind.is_some_and(|kind| kind.spin(world).is_some());
    let pivot = (spins && (corners.len() > 2 || entry.arc.is_some())).then(|| entry.pivot());
    let mut before = 0.0;
    let spawn_segment = |(segment, ends): (usize, &[Vec2])| {
        let line = AngledLine { thickness, ..AngledLine::between(ends[0], ends[1]) };
        let stroke = Stroke { index, length, before, turns: [turn_at(segment), turn_at(segment + 1)] };
        before += line.length;
        let mut segment = world.spawn((line, stroke, Surface { restitution, ..default() }));
        if let Some(pivot) = pivot {
            segment.insert(Pivot::new(pivot, &line));
        }
        finish(segment, overrides, entry.kind.clone())
    };
    corners.windows(2).enumerate().map(spawn_segment).collect()
}

fn spawn_brick(world: &mut World, BrickEntry { at, size, angle, style }: BrickEntry) -> Entity {
    let brick = Brick { angle: angle.to_radians(), ..Brick::new(at, size) };
    let mut entity = world.spawn((brick, Surface { restitution: style.restitution, ..default() }));
    if style.target {
        entity.insert(Target);
    }
    if let Some(kind) = style.drop {
        entity.insert(Holds(kind));
    }
    finish(entity, Overrides { hits: style.hits, restitution: style.restitution, ..default() }, style.kind)
}

fn finish(mut entity: EntityWorldMut, overrides: Overrides, kind: Option<String>) -> Entity {
    if overrides != Overrides::default() {
        entity.insert(overrides);
    }
    entity.insert(kind_or_plain(kind)).id()
}
