//! Keeps the world's entities like a draft's pieces, touching only those that changed.

use super::Draft;
use crate::{
    format::{Level, Piece},
    rules,
};
use bevy::{platform::collections::HashMap, prelude::*};
use std::sync::Arc;

/// Drawn lines are counted from here, clear of those of the level beneath them.
const FIRST_STROKE: u32 = 1 << 30;

#[derive(Default)]
pub(super) struct Mirror {
    /// By the address of the piece, which is held so that the address is not used again.
    shown: HashMap<usize, (Arc<Piece>, Vec<Entity>)>,
    /// The draft's revision and header as they were last shown.
    seen: Option<(u64, Level)>,
    strokes: u32,
}

impl Mirror {
    /// Shows `draft`. If nothing is shown yet, or its settings have changed, the level that `beneath` gives starts first.
    pub fn show(&mut self, world: &mut World, draft: &Draft, beneath: impl FnOnce() -> Level) {
        if self.seen.as_ref().is_some_and(|(revision, _)| *revision == draft.revision()) {
            return;
        }
        if self.seen.as_ref().is_none_or(|(_, header)| header != draft.header()) {
            rules::start_level(world, Arc::new(beneath()));
            self.shown.clear();
        }
        self.seen = Some((draft.revision(), draft.header().clone()));
        let mut stale = std::mem::take(&mut self.shown);
        for piece in draft.pieces() {
            let address = Arc::as_ptr(piece).addr();
            let shown = stale.remove(&address).unwrap_or_else(|| {
                self.strokes = self.strokes.wrapping_add(1);
                (piece.clone(), rules::spawn_piece(world, piece, FIRST_STROKE | self.strokes))
            });
            self.shown.insert(address, shown);
        }
        // In a running sandbox a brick may have been broken already.
        stale
            .into_values()
            .flat_map(|(_, entities)| entities)
            .for_each(|entity| _ = world.try_despawn(entity));
    }
}
