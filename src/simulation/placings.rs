//! Tries a puzzle with lines put down at random, to see how hard it is.

use super::Simulation;
use crate::{
    format::{Level, LineEntry, Role, find_kind},
    physics::{Ball, Brick, Durability, Field, PhysicsTuning, Tracer},
    rules::{KindName, Kinds, Outcome},
};
use bevy::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use std::{f32::consts::TAU, sync::Arc};

/// A try is given up after this many seconds.
const TIME_LIMIT: f32 = 60.0;
/// Seconds for which a ball is followed before it is played in full instead.
const FORESIGHT: f32 = 8.0;

impl Simulation {
    /// As many lines as `level` needs for every medal, of its kinds and its full length, anywhere and at any angle.
    pub fn random_placing(&self, level: &Level, seed: u64) -> Vec<LineEntry> {
        let (mut random, kinds) = (Pcg32::seed_from_u64(seed), self.world().resource::<Kinds>().schemas());
        let place = |index: usize| {
            let middle = level.size * Vec2::new(random.random(), random.random());
            let half = Vec2::from_angle(random.random_range(0.0..TAU)) * level.puzzle.length / 2.0;
            let kind = level.puzzle.kinds.get(index);
            let pair = level.puzzle.kinds.iter().take(index).filter(|other| Some(*other) == kind).count() / 2;
            let keys =
                find_kind(&kinds.lines, kind.map(String::as_str)).into_iter().flat_map(|kind| &kind.keys);
            let links = keys.filter(|key| key.role == Some(Role::Link));
            let keys = links.map(|key| (key.name.clone(), pair.to_string().into())).collect();
            LineEntry {
                from: Some(middle - half),
                to: Some(middle + half),
                kind: kind.cloned(),
                keys,
                ..default()
            }
        };
        (0..level.puzzle.best as usize).map(place).collect()
    }

    /// Whether the puzzle `level` is won with these lines `drawn`.
    pub fn solves(&mut self, level: &Level, drawn: &[LineEntry]) -> bool {
        let level = level.with_drawn(drawn, self.world().resource::<Kinds>().schemas());
        self.start(Arc::new(level));
        self.tick();
        if self.round().outcome == Outcome::Running
            && self.world_mut().run_system_cached(all_miss).unwrap_or(false)
        {
            return false;
        }
        let ticks = TIME_LIMIT * self.world().resource::<PhysicsTuning>().tick_rate;
        self.run(ticks as u64) == Outcome::Won
    }
}

/// Whether every ball will fall out with nothing broken or switched. Most do, and this is far quicker than playing.
fn all_miss(
    tracer: Tracer,
    balls: Query<Entity, With<Ball>>,
    pieces: Query<(&KindName, Has<Brick>, Has<Durability>)>,
    field: Res<Field>,
) -> bool {
    // Any brick but steel may be some sort of switch.
    let matters = |piece| {
        pieces.get(piece).is_ok_and(|(kind, is_brick, breaks)| breaks || (is_brick && kind.0 != "steel"))
    };
    balls.iter().filter_map(|ball| tracer.follow(ball)).all(|mut trace| {
        let mut is_miss = true;
        while is_miss && trace.position.y > field.bounds.min.y - trace.radius {
            trace.step(|hit| is_miss &= hit.struck.entity().is_none_or(|struck| !matters(struck)));
            is_miss &= trace.seconds < FORESIGHT;
        }
        is_miss
    })
}
