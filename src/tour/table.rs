//! The pieces that the player places, and where they may go.

use super::{Catalog, Tour};
use crate::{
    format::{GroupEntry, Piece, Placement},
    rules::{Upgrade, Upgrades},
};
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

const fn area(left: f32, bottom: f32, right: f32, top: f32) -> Rect {
    Rect { min: Vec2::new(left, bottom), max: Vec2::new(right, top) }
}

/// Where a piece's middle may be: low in the field, or along a side.
pub const TABLE_AREAS: [Rect; 3] =
    [area(20.0, 150.0, 940.0, 340.0), area(20.0, 340.0, 100.0, 640.0), area(860.0, 340.0, 940.0, 640.0)];
/// Where all of it must be, which is clear of the paddle.
const ROOM: Rect = area(0.0, 110.0, 960.0, 790.0);
/// Units between two pieces' middles, at least.
const SPACING: f32 = 80.0;
/// Solid lines must leave a gap of this many units that a ball can go straight up through.
const OPENING: f32 = 240.0;
/// The kinds of line that never stop a ball on its way up.
const OPEN_KINDS: [&str; 3] = ["gate", "portal", "one_way"];

/// An upgrade's pieces on the table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PlacedUpgrade {
    /// The upgrade.
    pub id: String,
    /// Where its [0, 0] is.
    pub at: Vec2,
    /// Degrees anticlockwise.
    pub angle: f32,
    /// It is mirrored.
    pub mirrored: bool,
}

impl PlacedUpgrade {
    /// Its lines and zones, where they are.
    pub fn pieces(&self, catalog: &Catalog) -> Vec<Piece> {
        let how = Placement { pivot: Vec2::ZERO, mirror: self.mirrored, turn: self.angle, shift: self.at };
        let mut pieces =
            Vec::from_iter(catalog.get(&self.id).into_iter().flat_map(|upgrade| upgrade.pieces()));
        for piece in &mut pieces {
            catalog.kinds.place(piece, &how);
            // A mirror image of a one-way line would face down.
            if let Piece::Line(line) = piece
                && self.mirrored
                && line.kind.as_deref() == Some("one_way")
            {
                line.reverse();
            }
        }
        pieces
    }

    /// From left to right, what each of its lines hides from a ball below.
    fn shadows(&self, catalog: &Catalog) -> impl Iterator<Item = (f32, f32)> + use<> {
        // Turned far enough, a one-way line stops a rising ball too.
        let is_upright = Vec2::from_angle(self.angle.to_radians()).x > 0.1;
        self.pieces(catalog).into_iter().filter_map(move |piece| {
            let Piece::Line(line) = &piece else { return None };
            let is_open = line
                .kind
                .as_deref()
                .is_some_and(|kind| OPEN_KINDS.contains(&kind) && (is_upright || kind != "one_way"));
            let across = piece.outline().into_iter().map(|corner| corner.x);
            (!is_open)
                .then(|| across.fold((f32::MAX, f32::MIN), |(left, right), x| (left.min(x), right.max(x))))
        })
    }
}

impl Tour {
    /// Why `wanted` cannot be the table's `index`th, if it cannot.
    pub fn objection(&self, index: usize, wanted: &PlacedUpgrade, catalog: &Catalog) -> Option<&'static str> {
        let others =
            || self.table.iter().enumerate().filter(|(other, _)| *other != index).map(|(_, placed)| placed);
        if !TABLE_AREAS.iter().any(|area| area.contains(wanted.at)) {
            return Some("Pieces go low in the field, or along a side.");
        }
        if !wanted.pieces(catalog).iter().flat_map(Piece::outline).all(|corner| ROOM.contains(corner)) {
            return Some("It must be inside the field, and clear of the paddle.");
        }
        if others().any(|other| other.at.distance(wanted.at) < SPACING) {
            return Some("It is too near another piece.");
        }
        let mut shadows = Vec::from_iter(others().chain([wanted]).flat_map(|placed| placed.shadows(catalog)));
        shadows.push((ROOM.max.x, ROOM.max.x));
        shadows.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (widest, _) = shadows.iter().fold((0.0f32, 0.0f32), |(widest, edge), &(left, right)| {
            (widest.max(left - edge), edge.max(right))
        });
        (widest < OPENING).then_some("That would wall off the paddle.")
    }

    /// Moves the table's `index`th piece, unless there is an [objection](Self::objection).
    pub fn place(&mut self, index: usize, wanted: PlacedUpgrade, catalog: &Catalog) {
        if self.objection(index, &wanted, catalog).is_none()
            && let Some(placed) = self.table.get_mut(index).filter(|placed| placed.id == wanted.id)
        {
            *placed = wanted;
        }
    }

    /// A fair place for the pieces of `upgrade`: the middle for what a ball flies through, and the sides for what it strikes.
    pub(super) fn free_place(&self, upgrade: &Upgrade, catalog: &Catalog) -> Option<PlacedUpgrade> {
        let at = |x: f32, y: f32| PlacedUpgrade {
            id: upgrade.id.clone(),
            at: Vec2::new(480.0 + x, y),
            angle: 0.0,
            mirrored: x > 0.0,
        };
        let is_solid = at(0.0, 0.0).shadows(catalog).next().is_some();
        let columns: &[f32] = if is_solid { &[380.0, 290.0, 190.0] } else { &[0.0, 220.0, 340.0] };
        let places = columns
            .iter()
            .flat_map(|&x| [330.0, 245.0, 160.0].into_iter().flat_map(move |y| [(-x, y), (x, y)]));
        places
            .filter(|_| upgrade.is_placed())
            .map(|(x, y)| at(x, y))
            .find(|wanted| self.objection(usize::MAX, wanted, catalog).is_none())
    }
}

impl PlacedUpgrade {
    /// Its pieces as the table's `index`th, in a group that tells whose they are.
    pub fn grouped_pieces(&self, index: usize, catalog: &Catalog) -> Vec<Piece> {
        let (name, mut pieces) = (Upgrades::group_of(&self.id, index), self.pieces(catalog));
        for keys in pieces.iter_mut().filter_map(Piece::keys_mut) {
            keys.insert("group".into(), name.clone().into());
            if let Some(toml::Value::String(link)) = keys.get_mut("link") {
                *link = format!("{name} {link}");
            }
        }
        pieces.push(Piece::Group(GroupEntry { name, ..default() }));
        pieces
    }
}
