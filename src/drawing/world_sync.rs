//! Keeps the world's entities like a draft's pieces, touching only those that changed.

use super::Draft;
use crate::{
    format::{BrickEntry, Level, Piece},
    rules,
};
use bevy::{platform::collections::HashMap, prelude::*};
use std::sync::Arc;

/// Drawn lines are counted from here, clear of those of the level beneath them.
const FIRST_STROKE: u32 = 1 << 30;

#[derive(Default)]
pub struct WorldSync {
    /// By the address of the piece, which is held so that the address is not used again.
    shown: HashMap<usize, (Arc<Piece>, Vec<Entity>)>,
    /// The draft's revision and header as they were last shown.
    seen: Option<(u64, Level)>,
    strokes: u32,
}

impl WorldSync {
    /// Shows `draft`. If nothing is shown yet, or its settings have changed, the level `beneath` it starts first.
    pub(super) fn show(&mut self, world: &mut World, draft: &Draft, beneath: &Level) {
        if self.seen.as_ref().is_some_and(|(revision, _)| *revision == draft.revision()) {
            return;
        }
        if self.seen.as_ref().is_none_or(|(_, header)| !look_alike(header, draft.header())) {
            rules::start_level(world, Arc::new(beneath.clone()));
            self.shown.clear();
        }
        self.seen = Some((draft.revision(), draft.header().clone()));
        let mut stale = std::mem::take(&mut self.shown);
        let mut new = Vec::new();
        for piece in draft.pieces() {
            match stale.remove_entry(&Arc::as_ptr(piece).addr()) {
                Some((address, shown)) => {
                    self.shown.insert(address, shown);
                }
                None => new.push(piece),
            }
        }
        // Painting one brick makes a new wall, which takes over the other bricks of the old.
        let (mut spare, mut removed) = (HashMap::<_, Vec<_>>::new(), Vec::new());
        for (piece, entities) in stale.into_values() {
            match &*piece {
                Piece::Wall(wall) => wall
                    .bricks()
                    .zip(entities)
                    .for_each(|old| spare.entry(place_of(&old.0)).or_default().push(old)),
                _ => removed.extend(entities),
            }
        }
        for piece in new {
            self.strokes = self.strokes.wrapping_add(1);
            let mut spawn = |piece: &Piece| rules::spawn_piece(world, piece, FIRST_STROKE | self.strokes);
            let entities = match &**piece {
                Piece::Wall(wall) => {
                    let entity_for = |brick: BrickEntry| {
                        let old = spare
                            .get_mut(&place_of(&brick))
                            .and_then(|old| old.pop_if(|(old, _)| *old == brick));
                        old.map_or_else(|| spawn(&Piece::Brick(brick))[0], |(_, entity)| entity)
                    };
                    wall.bricks().map(entity_for).collect()
                }
                other => spawn(other),
            };
            self.shown.insert(Arc::as_ptr(piece).addr(), (piece.clone(), entities));
        }
        removed.extend(spare.into_values().flatten().map(|(_, entity)| entity));
        // In a running sandbox a brick may have been broken already.
        for entity in removed {
            world.try_despawn(entity).ok();
        }
    }
}

fn place_of(brick: &BrickEntry) -> [u32; 2] {
    brick.at.to_array().map(f32::to_bits)
}

/// Whether two headers differ only in what the field does not show, such as a name or a par.
fn look_alike(a: &Level, b: &Level) -> bool {
    (a.mode, a.size, a.world, &a.tuning) == (b.mode, b.size, b.world, &b.tuning)
}
