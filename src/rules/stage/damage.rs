//! What upgrades do to bricks: blasts, bolts and sparks, and turning them explosive or gold.

use super::StageTuning;
use crate::{
    geometry::Frame,
    physics::{Armoured, Ball, Brick, Durability, Intangible, Position, Serial, TickLength, Velocity},
    rules::{Burst, Fleeting, KindName, Target},
};
use bevy::{ecs::system::SystemParam, math::FloatOrd, prelude::*};
use serde::{Deserialize, Serialize};
use std::f32::consts::TAU;

/// Seconds before a blast goes off, so that the eye can follow a chain.
const FUSE: f32 = 0.08;
const MOST_BLASTS: usize = 24;
const BLAST_HITS: u32 = 3;
const SPARK_SPEED: f32 = 640.0;
const AIMED_SPARK_SPEED: f32 = 1050.0;
const SPARK_SECONDS: f32 = 1.1;
const SPARK_RADIUS: f32 = 3.0;
/// Radians over which aimed sparks spread.
const SPARK_FAN: f32 = 0.8;

/// The ball that is paid for what this spark or blast breaks, or for this brick, and the upgrade to thank.
#[derive(Component, Clone, Serialize, Deserialize)]
pub(super) struct Cause {
    pub ball: Serial,
    pub upgrade: String,
}

#[derive(Component, Serialize, Deserialize)]
#[require(Serial)]
pub(super) struct Blast {
    at: Vec2,
    radius: f32,
    fuse: f32,
}

type Fragile = (Without<Armoured>, Without<Intangible>);

#[derive(SystemParam)]
pub(super) struct Damage<'w, 's> {
    commands: Commands<'w, 's>,
    bricks: Query<'w, 's, (Entity, &'static Serial, &'static Brick, &'static mut Durability), Fragile>,
    plain: Query<'w, 's, &'static KindName, Without<Target>>,
    blasts: Query<'w, 's, (), With<Blast>>,
    sparks: Query<'w, 's, (), With<Fleeting>>,
    tuning: Res<'w, StageTuning>,
}

impl Damage<'_, '_> {
    fn nearest(&self, to: Vec2, count: u32, only_plain: bool) -> Vec<Entity> {
        let is_plain = |brick| self.plain.get(brick).is_ok_and(|kind| kind.0 == "plain");
        let standing = self
            .bricks
            .iter()
            .filter(|&(brick, .., health)| health.left > 0 && (!only_plain || is_plain(brick)));
        let mut ranked = Vec::from_iter(
            standing.map(|(entity, &serial, brick, _)| (FloatOrd(brick.centre.distance(to)), serial, entity)),
        );
        ranked.sort_unstable();
        // From the paddle, whatever is nearest is far off.
        let reach = ranked.first().filter(|_| only_plain).map_or(0.0, |(distance, ..)| distance.0)
            + self.tuning.reach;
        ranked
            .into_iter()
            .take(count as usize)
            .filter(|(distance, ..)| distance.0 <= reach)
            .map(|(.., brick)| brick)
            .collect()
    }

    pub fn blast(&mut self, at: Vec2, radius: f32, cause: Cause) {
        if self.blasts.iter().len() < MOST_BLASTS && radius.is_finite() {
            self.commands.spawn((Blast { at, radius, fuse: FUSE }, cause));
        }
    }

    pub fn zap(&mut self, at: Vec2, count: u32, cause: Cause) {
        for brick in self.nearest(at, count, false) {
            if let Ok((.., mut health)) = self.bricks.get_mut(brick) {
                strike(&mut self.commands, brick, &mut health, 1, &cause);
            }
        }
    }

    pub fn ignite(&mut self, at: Vec2, count: u32) {
        for brick in self.nearest(at, count, true) {
            self.commands.entity(brick).try_insert(KindName::new("explosive"));
        }
    }

    pub fn gild(&mut self, at: Vec2, count: u32) {
        for brick in self.nearest(at, count, true) {
            self.commands.entity(brick).try_insert(Target);
        }
    }

    pub fn sparks(&mut self, from: Vec2, count: u32, toward: Vec2, cause: Cause) {
        let count = count.min(self.tuning.most_sparks.saturating_sub(self.sparks.iter().len() as u32));
        let (middle, spread) = match toward.try_normalize() {
            Some(way) => (way * AIMED_SPARK_SPEED, SPARK_FAN),
            None => (Vec2::NEG_Y * SPARK_SPEED, TAU),
        };
        for spark in 0..count {
            let turn = spread * ((spark as f32 + 0.5) / count as f32 - 0.5);
            let velocity = Velocity(Frame::new(Vec2::ZERO, turn).direction_to_world(middle));
            let spark =
                (Ball::with_radius(SPARK_RADIUS), Position(from), velocity, Fleeting { left: SPARK_SECONDS });
            self.commands.spawn((spark, cause.clone()));
        }
    }
}

fn strike(commands: &mut Commands, brick: Entity, health: &mut Durability, hits: u32, cause: &Cause) {
    health.damage(hits, None);
    if health.left == 0 {
        commands.entity(brick).try_insert_if_new(cause.clone());
    }
}

pub(super) fn blast(
    mut commands: Commands,
    mut blasts: Query<(&Serial, Entity, &mut Blast, &Cause)>,
    mut bricks: Query<(Entity, &Brick, &mut Durability), Fragile>,
    mut bursts: MessageWriter<Burst>,
    tick: Res<TickLength>,
) {
    for (_, entity, mut blast, cause) in blasts.iter_mut().sort::<&Serial>() {
        blast.fuse -= tick.0;
        if blast.fuse > 0.0 {
            continue;
        }
        commands.entity(entity).despawn();
        bursts.write(Burst { at: blast.at, radius: 1.3 * blast.radius, color: Color::srgb(1.0, 0.55, 0.25) });
        for (brick, _, mut health) in bricks
            .iter_mut()
            .filter(|(_, brick, health)| health.left > 0 && brick.centre.distance(blast.at) <= blast.radius)
        {
            strike(&mut commands, brick, &mut health, BLAST_HITS, cause);
        }
    }
}
