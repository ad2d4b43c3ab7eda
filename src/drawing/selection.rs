//! What can be done to the selected pieces.

use super::{Board, Draft, ToolState, names, tools::GRID};
use crate::{
    format::{Level, Piece, Placement},
    rules::{Family, Kinds},
};
use bevy::prelude::*;

pub(super) struct MirrorSelection {
    pub as_copy: bool,
}

impl Command for MirrorSelection {
    type Out = ();

    fn apply(self, world: &mut World) {
        world.resource_scope(|world, board: Mut<Board>| {
            let Board { tools, draft, .. } = board.into_inner();
            if self.as_copy { tools.mirror_copy(draft, world) } else { tools.mirror(draft, world) }
        });
    }
}

impl ToolState {
    /// Moves or turns the selection.
    pub fn place(&self, draft: &mut Draft, how: Placement) {
        if how == (Placement { pivot: how.pivot, ..default() }) {
            return;
        }
        for &index in &self.selection {
            draft.edit(index, |piece| self.kinds.place(piece, &how));
        }
    }

    /// Turns the selection about its middle, by degrees anticlockwise.
    pub fn turn(&self, draft: &mut Draft, turn: f32) {
        let corners = self.selection.iter().filter_map(|&index| draft.piece(index)).flat_map(Piece::outline);
        let pivot = corners.fold(Rect::EMPTY, |bounds, corner| bounds.union_point(corner)).center();
        self.place(draft, Placement { pivot, turn, ..default() });
    }

    /// Moves the selection to its mirror image across the middle of the field. `world` knows the kinds.
    pub fn mirror(&self, draft: &mut Draft, world: &World) {
        let how = Placement { pivot: draft.header().size / 2.0, mirror: true, ..default() };
        let kinds = world.resource::<Kinds>();
        for &index in &self.selection {
            draft.edit(index, |piece| {
                if let Piece::Line(line) = piece
                    && line
                        .kind
                        .as_ref()
                        .and_then(|kind| kinds.get(Family::Line, kind))
                        .is_some_and(|kind| kind.sided)
                {
                    line.reverse();
                }
                kinds.schemas().place(piece, &how);
            });
        }
    }

    /// Adds the selection's mirror image, and selects that.
    pub fn mirror_copy(&mut self, draft: &mut Draft, world: &World) {
        self.copy(draft);
        self.mirror(draft, world);
    }

    /// Copies the selection in place, and selects the copies. If a level could not hold them, there are none.
    pub fn copy(&mut self, draft: &mut Draft) {
        let copies: Vec<_> = self.selection.iter().filter_map(|&index| draft.piece(index).cloned()).collect();
        let fits = Level::can_hold(draft.pieces().map(|piece| &**piece).chain(&copies));
        let add = |mut piece: Piece| {
            // A name is one group's, and a link one pair's.
            if let Piece::Group(group) = &mut piece {
                group.name = names::unused_group_name(draft);
            }
            names::link(&mut piece, draft, &self.kinds);
            draft.add(piece)
        };
        self.selection = copies.into_iter().filter(|_| fits).map(add).collect();
    }

    /// Copies the selection a little to one side, where it can be seen.
    pub fn duplicate(&mut self, draft: &mut Draft) {
        self.copy(draft);
        self.place(draft, Placement { shift: Vec2::new(2.0, -2.0) * GRID, ..default() });
    }

    /// Removes the selection.
    pub fn delete(&mut self, draft: &mut Draft) {
        let removed = std::mem::take(&mut self.selection);
        draft.remove(|index| removed.contains(&index));
    }

    /// Replaces each selected wall with single bricks, which can then be moved apart.
    pub fn break_up(&mut self, draft: &mut Draft) {
        self.selection.retain(|&index| matches!(draft.piece(index), Some(Piece::Wall(_))));
        let walls = self.selection.iter().filter_map(|&index| {
            if let Some(Piece::Wall(wall)) = draft.piece(index) { Some(wall) } else { None }
        });
        let mut bricks: Vec<_> = walls.flat_map(|wall| wall.bricks()).map(Piece::Brick).collect();
        // Placing them where they are rounds their numbers.
        for brick in bricks.iter_mut() {
            brick.place(&Placement::default());
        }
        self.delete(draft);
        self.selection = bricks.into_iter().map(|brick| draft.add(brick)).collect();
    }

    /// Goes one step back in the draft's history.
    pub fn undo(&mut self, draft: &mut Draft) {
        self.finish(draft);
        self.selection.clear();
        draft.undo();
    }

    /// Goes one step forward in it.
    pub fn redo(&mut self, draft: &mut Draft) {
        self.finish(draft);
        self.selection.clear();
        draft.redo();
    }
}
