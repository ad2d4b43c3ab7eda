//! Painting bricks, and rubbing things out.

use super::{Draft, Tool, ToolState, tools::Brush};
use crate::format::{Piece, WallEntry};
use bevy::prelude::*;

/// Painted bricks have this gap, and join a wall like themselves that is within this many cells.
const GAP: f32 = 4.0;
const JOINING_CELLS: i32 = 3;

impl ToolState {
    pub(super) fn dab(&self, draft: &mut Draft, at: Vec2) {
        if self.tool == Tool::Brick { self.paint(draft, at) } else { self.erase(draft, at) }
    }

    /// Paints into the wall that is there or near, so that the file stays a few rows of characters.
    fn paint(&self, draft: &mut Draft, at: Vec2) {
        let Brush { brick, brick_size: size, .. } = &self.brush;
        let field = Rect::from_corners(Vec2::ZERO, draft.header().size);
        if !field.contains(at) {
            return;
        }
        let suitability = |(index, piece): (usize, &std::sync::Arc<Piece>)| match &**piece {
            Piece::Wall(_) | Piece::Brick(_) if piece.distance(at) <= GAP / 2.0 => Some((-1, index)),
            Piece::Wall(wall) if wall.size == *size => {
                Some((wall.cells_away(at), index)).filter(|(away, _)| *away <= JOINING_CELLS)
            }
            _ => None,
        };
        let found = draft.pieces().enumerate().filter_map(suitability).min().map(|(_, index)| index);
        let index = found.unwrap_or_else(|| {
            let (middle, pitch) = (Vec2::X * field.center().x, *size + GAP);
            let at = ((at - middle) / pitch).round() * pitch + middle;
            draft.add(Piece::Wall(WallEntry {
                at,
                size: *size,
                gap: GAP,
                angle: 0.0,
                legend: default(),
                keys: default(),
                rows: ".\n".into(),
            }))
        });
        draft.edit(index, |piece| match piece {
            Piece::Wall(wall) => wall.paint(at, Some(brick)),
            Piece::Brick(single) => single.style = brick.clone(),
            _ => {}
        });
    }

    fn erase(&self, draft: &mut Draft, at: Vec2) {
        let Some(index) = self.pick(draft, at) else { return };
        draft.edit(index, |piece| {
            if let Piece::Wall(wall) = piece {
                wall.paint(at, None)
            }
        });
        if !matches!(draft.piece(index), Some(Piece::Wall(wall)) if wall.bricks().next().is_some()) {
            draft.remove(|other| other == index);
        }
    }
}
