//! What pressing, dragging and releasing do to a draft. Nothing here knows of a window.

use super::{Draft, names};
use crate::format::{
    BRICK_SIZE, BallEntry, BrickStyle, KindSchemas, LineEntry, PickupEntry, Piece, Placement, ZoneEntry,
    find_kind,
};
use bevy::prelude::*;
use std::{collections::BTreeSet, sync::Arc};

/// Units between the points of the grid.
pub(super) const GRID: f32 = 10.0;
/// Degrees between the angles that a line snaps to.
const ANGLE_STEP: f32 = 15.0;
/// A ball's velocity is this many times the arrow that is dragged from it.
pub const SPEED_PER_UNIT: f32 = 5.0;

/// What the pointer does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    /// Picks pieces, moves them, and reshapes a line by its handles.
    Select,
    /// Drags out a straight line.
    Line,
    /// Adds a corner at each click.
    Polyline,
    /// Drags from an arc's centre to its middle.
    Arc,
    /// Paints bricks.
    Brick,
    /// Rubs out what it passes over.
    Erase,
    /// Places a ball, and drags out its velocity.
    Ball,
    /// Hangs a pick-up.
    Pickup,
    /// Drags out a zone.
    Zone,
    /// Places a group's pivot.
    Group,
    /// Drags out the editor's test shot.
    Shot,
    /// Pours balls into a sandbox.
    Pour,
    /// Drags out a sandbox's gravity.
    Gravity,
}

/// What new pieces are like.
#[derive(Clone, Debug, PartialEq)]
pub struct Brush {
    /// A line with no shape.
    pub line: LineEntry,
    /// The kind of brick, and what it holds.
    pub brick: BrickStyle,
    /// The size of a brick.
    pub brick_size: Vec2,
    /// The kind of pick-up.
    pub pickup: String,
    /// A zone with no place. It is round if it has a radius.
    pub zone: ZoneEntry,
}

impl Brush {
    /// Drops any key that the chosen kinds do not have.
    pub fn drop_foreign_keys(&mut self, kinds: &KindSchemas) {
        for (family, kind, keys) in [
            (&kinds.lines, self.line.kind.as_deref(), &mut self.line.keys),
            (&kinds.bricks, self.brick.kind.as_deref(), &mut self.brick.keys),
        ] {
            if let Some(kind) = find_kind(family, kind) {
                kind.drop_foreign(keys);
            }
        }
    }
}

/// What points snap to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Snap {
    /// The grid.
    pub grid: bool,
    /// Steps of 15 degrees.
    pub angle: bool,
    /// The ends and corners of lines.
    pub ends: bool,
}

#[derive(Clone, Debug, PartialEq)]
enum Gesture {
    /// A new line or ball, from where the press was.
    Draw(Vec2),
    /// The corners clicked so far.
    Polyline(Vec<Vec2>),
    /// Painting or erasing, last at this point.
    Stroke(Vec2),
    Move(Vec2),
    Reshape {
        piece: usize,
        handle: usize,
    },
    Lasso(Vec2),
}

/// The tool in use, and what it is in the middle of.
#[derive(Clone, Debug)]
pub struct ToolState {
    /// What the pointer does.
    pub tool: Tool,
    /// What new pieces are like.
    pub brush: Brush,
    /// What points snap to.
    pub snap: Snap,
    /// The indices of the selected pieces.
    pub selection: BTreeSet<usize>,
    /// How near, in units, the pointer must be to pick something.
    pub reach: f32,
    /// No straight line is drawn longer than this.
    pub longest_line: f32,
    /// What the keys of each kind stand for.
    pub kinds: Arc<KindSchemas>,
    gesture: Option<Gesture>,
    pointer: Vec2,
}

impl ToolState {
    /// With `tool` chosen and nothing selected.
    pub fn new(tool: Tool) -> Self {
        Self {
            tool,
            brush: Brush {
                line: default(),
                brick: default(),
                brick_size: BRICK_SIZE,
                pickup: "multiball".into(),
                zone: ZoneEntry { kind: "wind".into(), ..default() },
            },
            snap: Snap { grid: true, angle: false, ends: true },
            selection: default(),
            reach: 10.0,
            longest_line: f32::INFINITY,
            kinds: default(),
            gesture: None,
            pointer: Vec2::NAN,
        }
    }

    /// Whether a gesture is under way, so that the draft should not be committed yet.
    pub fn is_busy(&self) -> bool {
        self.gesture.is_some()
    }

    /// The rectangle being dragged round pieces to select them.
    pub fn lasso(&self) -> Option<Rect> {
        if let Some(Gesture::Lasso(from)) = self.gesture {
            Some(Rect::from_corners(from, self.pointer))
        } else {
            None
        }
    }

    /// The handles of the selected line, if one alone is selected.
    pub fn handles(&self, draft: &Draft) -> Vec<Vec2> {
        match self.selection.first().and_then(|&index| draft.piece(index)) {
            Some(Piece::Line(line)) if self.selection.len() == 1 => line.handles(),
            _ => Vec::new(),
        }
    }

    /// The piece under `at`; of several, the nearest, and then the newest.
    pub fn pick(&self, draft: &Draft, at: Vec2) -> Option<usize> {
        let near = draft
            .pieces()
            .enumerate()
            .rev()
            .map(|(index, piece)| (index, piece.distance(at).max(0.0)))
            .filter(|(_, distance)| *distance <= self.reach);
        near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    }

    /// The button goes down. With `adding`, a selection grows instead of being replaced.
    pub fn press(&mut self, draft: &mut Draft, at: Vec2, adding: bool) {
        if let Some(Gesture::Polyline(mut corners)) = self.gesture.clone() {
            draft.roll_back_pieces();
            if corners.last().is_some_and(|last| last.distance(at) <= self.reach) {
                return self.finish(draft);
            }
            corners.push(self.snapped(draft, at, corners.last().copied()));
            (self.gesture, self.pointer) = (Some(Gesture::Polyline(corners)), Vec2::NAN);
            return self.drag(draft, at);
        }
        draft.commit();
        let start = self.snapped(draft, at, None);
        self.gesture = match self.tool {
            Tool::Select => Some(self.grab(draft, at, adding)),
            Tool::Line | Tool::Arc | Tool::Ball | Tool::Pickup | Tool::Zone | Tool::Group => {
                Some(Gesture::Draw(start))
            }
            Tool::Polyline => Some(Gesture::Polyline(vec![start])),
            Tool::Brick | Tool::Erase => Some(Gesture::Stroke(at)),
            Tool::Shot | Tool::Pour | Tool::Gravity => None,
        };
        if self.tool != Tool::Select {
            self.selection.clear();
            self.pointer = Vec2::NAN;
            self.drag(draft, at);
        }
        self.pointer = at;
    }

    fn grab(&mut self, draft: &Draft, at: Vec2, adding: bool) -> Gesture {
        let handle = self.handles(draft).iter().position(|handle| handle.distance(at) <= self.reach);
        if let (Some(&piece), Some(handle)) = (self.selection.first(), handle) {
            return Gesture::Reshape { piece, handle };
        }
        let picked = self.pick(draft, at);
        if !adding && picked.is_none_or(|picked| !self.selection.contains(&picked)) {
            self.selection.clear();
        }
        self.selection.extend(picked);
        if picked.is_some() { Gesture::Move(at) } else { Gesture::Lasso(at) }
    }

    /// The pointer moves. A shape is made afresh from the last commit each time, so no rounding builds up.
    pub fn drag(&mut self, draft: &mut Draft, at: Vec2) {
        let Some(gesture) = self.gesture.clone().filter(|_| std::mem::replace(&mut self.pointer, at) != at)
        else {
            return;
        };
        if !matches!(gesture, Gesture::Stroke(_) | Gesture::Lasso(_)) {
            draft.roll_back_pieces();
        }
        match gesture {
            Gesture::Draw(from) => {
                if let Some(mut piece) = self.drawn(draft, from, at) {
                    names::link(&mut piece, draft, &self.kinds);
                    draft.add(piece);
                }
            }
            Gesture::Polyline(mut corners) => {
                corners.push(self.snapped(draft, at, corners.last().copied()));
                self.add_polyline(draft, corners);
            }
            Gesture::Stroke(from) => {
                // A fast stroke must not skip the cells between two frames.
                let steps = (from.distance(at) / (self.brush.brick_size.min_element() / 2.0))
                    .ceil()
                    .clamp(1.0, 500.0);
                (1..=steps as u32).for_each(|step| self.dab(draft, from.lerp(at, step as f32 / steps)));
                self.gesture = Some(Gesture::Stroke(at));
            }
            Gesture::Move(from) => {
                self.place(draft, Placement { shift: self.on_grid(at - from), ..default() })
            }
            Gesture::Reshape { piece, handle } => {
                let handles = self.handles(draft);
                let to = self.snapped(draft, at, (handles.len() == 2).then(|| handles[1 - handle]));
                draft.edit(piece, |piece| {
                    if let Piece::Line(line) = piece {
                        line.move_handle(handle, to)
                    }
                });
            }
            Gesture::Lasso(_) => {}
        }
    }

    /// The button comes up.
    pub fn release(&mut self, draft: &mut Draft) {
        if let Some(lasso) = self.lasso() {
            let caught = draft
                .pieces()
                .enumerate()
                .filter(|(_, piece)| piece.outline().iter().all(|&corner| lasso.contains(corner)));
            self.selection.extend(caught.map(|(index, _)| index));
        }
        if !matches!(self.gesture, Some(Gesture::Polyline(_))) {
            self.finish(draft);
        }
    }

    /// Ends the gesture and keeps what it made. A polyline ends at its last click.
    pub fn finish(&mut self, draft: &mut Draft) {
        if let Some(Gesture::Polyline(corners)) = self.gesture.take() {
            draft.roll_back_pieces();
            self.add_polyline(draft, corners);
        }
        draft.commit();
    }

    /// Ends the gesture and drops what it made.
    pub fn cancel(&mut self, draft: &mut Draft) {
        if self.gesture.take().is_some() {
            draft.roll_back_pieces();
        }
    }

    fn on_grid(&self, point: Vec2) -> Vec2 {
        let step = if self.snap.grid { GRID } else { 1.0 };
        (point / step).round().clamp(Vec2::splat(-9999.0), Vec2::splat(9999.0)) * step
    }

    /// Where `at` snaps to, for the free end of a line whose other end is `anchor`.
    pub fn snapped(&self, draft: &Draft, at: Vec2, anchor: Option<Vec2>) -> Vec2 {
        let lines = draft
            .pieces()
            .filter_map(|piece| if let Piece::Line(line) = &**piece { Some(line) } else { None });
        let ends = lines
            .filter(|_| self.snap.ends)
            .flat_map(LineEntry::handles)
            .filter(|end| end.distance(at) <= self.reach);
        let end = ends.min_by(|a, b| a.distance(at).total_cmp(&b.distance(at)));
        let point = match (end, anchor) {
            (Some(end), _) => end,
            (None, Some(anchor)) if self.snap.angle => {
                let degrees = ((at - anchor).to_angle().to_degrees() / ANGLE_STEP).round() * ANGLE_STEP;
                anchor
                    + Vec2::from_angle(degrees.to_radians()) * self.on_grid(Vec2::X * at.distance(anchor)).x
            }
            _ => self.on_grid(at),
        };
        let point = anchor
            .filter(|anchor| anchor.distance(point) > self.longest_line)
            .map_or(point, |anchor| anchor.move_towards(point, self.longest_line));
        crate::format::tidy(point)
    }

    fn drawn(&self, draft: &Draft, from: Vec2, at: Vec2) -> Option<Piece> {
        let to = self.snapped(draft, at, Some(from));
        let style = self.brush.line.clone();
        match self.tool {
            Tool::Ball => Some(Piece::Ball(BallEntry {
                at: from,
                velocity: (to - from) * SPEED_PER_UNIT,
                radius: None,
            })),
            Tool::Pickup => Some(Piece::Pickup(PickupEntry { at: to, kind: self.brush.pickup.clone() })),
            Tool::Group => Some(Piece::Group(names::new_group(draft, to))),
            _ if from.distance(to) < 1.0 => None,
            Tool::Zone if self.brush.zone.radius.is_some() => Some(Piece::Zone(ZoneEntry {
                at: from,
                radius: Some(from.distance(to).round().min(1e5)),
                ..self.brush.zone.clone()
            })),
            Tool::Zone => {
                let size = crate::format::tidy((to - from).abs().max(Vec2::splat(GRID)));
                Some(Piece::Zone(ZoneEntry {
                    at: crate::format::tidy(from.midpoint(to)),
                    size: Some(size),
                    ..self.brush.zone.clone()
                }))
            }
            Tool::Arc => {
                let middle = (to - from).to_angle().to_degrees().round();
                let (radius, arc) =
                    (Some(from.distance(to).round().min(1e5)), Some([middle - 60.0, middle + 60.0]));
                Some(Piece::Line(LineEntry { at: Some(from), radius, arc, ..style }))
            }
            _ => Some(Piece::Line(LineEntry { from: Some(from), to: Some(to), ..style })),
        }
    }

    fn add_polyline(&self, draft: &mut Draft, mut corners: Vec<Vec2>) {
        corners.dedup();
        if corners.len() > 1 {
            draft.add(Piece::Line(LineEntry { points: Some(corners), ..self.brush.line.clone() }));
        }
    }
}
