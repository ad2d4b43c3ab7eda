//! Turns a level into entities.

use super::{
    GameModes, Group, Holds, KindName, Kinds, Overrides, Pickup, StartingPlace, StateAppExt, Target,
    Upgrades, keys::Entries, kinds::follow_tuning,
};
use crate::{
    format::{
        BallEntry, BrickEntry, GroupEntry, Level, LineEntry, Mode, PickupEntry, Piece, Vocabulary, ZoneEntry,
    },
    physics::{
        AngledLine, Ball, Brick, Clock, Field, Placed, Position, Serial, Serials, Surface, Velocity, Zone,
    },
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
    vocabulary_of(world.resource(), world.resource(), world.resource(), world.resource())
}

/// The same, for a system.
pub fn vocabulary_of(kinds: &Kinds, modes: &GameModes, upgrades: &Upgrades, tuning: &Tuning) -> Vocabulary {
    let modes = modes.iter().map(|mode| mode.name).collect();
    let upgrades = upgrades.iter().map(|upgrade| upgrade.id.clone()).collect();
    Vocabulary {
        tuning: tuning.schema().clone(),
        kinds: kinds.schemas().clone(),
        modes,
        upgrades,
        unfinished: false,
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
    super::state::note_initial_values(world);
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
    world.insert_resource(Clock(0.0));
    world.resource_mut::<Entries>().0.clear();

    Tuning::set_layer(world, Layer::Level, level.tuning.clone());
    follow_tuning(world);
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
    for zone in &level.zones {
        spawn_zone(world, zone);
    }
    for group in &level.groups {
        spawn_group(world, group);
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
        Piece::Zone(zone) => vec![spawn_zone(world, zone)],
        Piece::Group(group) => vec![spawn_group(world, group)],
    }
}

/// Brings back a brick of the level that was broken. It has its `serial` again, so that a seek finds its keys.
pub fn respawn_brick(world: &mut World, serial: Serial, brick: BrickEntry) {
    let next = std::mem::replace(&mut world.resource_mut::<Serials>().0, serial.0);
    let entry = world.resource::<Entries>().0.get(&serial).cloned();
    let now =
        std::mem::replace(&mut world.resource_mut::<Clock>().0, entry.map_or(0.0, |(_, place)| place.since));
    spawn_brick(world, brick);
    world.resource_mut::<Serials>().0 = next;
    world.resource_mut::<Clock>().0 = now;
}

fn ball_bundle(ball: &BallEntry) -> (Ball, Position, Velocity) {
    (Ball { radius: ball.radius }, Position(ball.at), Velocity(ball.velocity))
}

fn pickup_bundle(pickup: &PickupEntry) -> (Pickup, Position) {
    (Pickup::hanging(&pickup.kind), Position(pickup.at))
}

fn spawn_line(world: &mut World, entry: &LineEntry, index: u32) -> Vec<Entity> {
    let corners = entry.corners().unwrap_or_default();
    let length = corners.windows(2).map(|ends| ends[0].distance(ends[1])).sum();
    let LineEntry { hits, restitution, thickness, .. } = *entry;
    let (overrides, keys) = (Overrides { hits, restitution }, Arc::new(entry.keys.clone()));
    let turn_at = |corner: usize| {
        let [from, at, to] = *corners.get(corner.checked_sub(1)?..)?.first_chunk()?;
        Some(ops::atan2((at - from).perp_dot(to - at), (at - from).dot(to - at)))
    };
    let (middle, start) = (entry.pivot(), corners.first().copied().unwrap_or_default());
    let mut before = 0.0;
    let spawn_segment = |(segment, ends): (usize, &[Vec2])| {
        let line = AngledLine { thickness, ..AngledLine::between(ends[0], ends[1]) };
        let stroke = Stroke { index, length, before, turns: [turn_at(segment), turn_at(segment + 1)] };
        before += line.length;
        let segment = world.spawn((line, stroke, Surface { restitution, ..default() }));
        finish(
            segment,
            overrides,
            entry.kind.clone(),
            &keys,
            StartingPlace { middle, start, ..place_of(line) },
        )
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
    let overrides = Overrides { hits: style.hits, restitution: style.restitution };
    finish(entity, overrides, style.kind, &Arc::new(style.keys), place_of(brick))
}

fn spawn_zone(world: &mut World, entry: &ZoneEntry) -> Entity {
    let size = entry.extent().unwrap_or_default();
    let zone =
        Zone { centre: entry.at, size, angle: entry.angle.to_radians(), round: entry.radius.is_some() };
    finish(
        world.spawn(zone),
        default(),
        Some(entry.kind.clone()),
        &Arc::new(entry.keys.clone()),
        place_of(zone),
    )
}

fn spawn_group(world: &mut World, entry: &GroupEntry) -> Entity {
    finish(
        world.spawn(Group(entry.name.clone())),
        default(),
        entry.kind.clone(),
        &Arc::new(entry.keys.clone()),
        default(),
    )
}

fn place_of(piece: impl Placed) -> StartingPlace {
    let (centre, angle) = piece.centre_and_angle();
    StartingPlace { centre, angle, middle: centre, start: centre, since: 0.0 }
}

fn finish(
    mut piece: EntityWorldMut,
    overrides: Overrides,
    kind: Option<String>,
    keys: &Arc<toml::Table>,
    place: StartingPlace,
) -> Entity {
    if overrides != Overrides::default() {
        piece.insert(overrides);
    }
    if let Some(&serial) = piece.get().filter(|_| kind.is_some() || !keys.is_empty()) {
        let place = StartingPlace { since: piece.resource::<Clock>().0, ..place };
        piece.resource_mut::<Entries>().0.insert(serial, (keys.clone(), place));
    }
    piece.insert(KindName(kind.unwrap_or_else(|| "plain".into()))).id()
}
