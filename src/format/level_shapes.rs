//! Turns a level's shorthands into single segments and bricks.

use super::{BrickEntry, BrickStyle, GroupEntry, Level, LineEntry, WallEntry, ZoneEntry, kind_keys::pair};
use crate::geometry::Frame;
use bevy::math::Vec2;

/// The most that an arc turns at one joint, in degrees.
const ARC_STEP: f32 = 6.0;

impl LineEntry {
    /// The corners of the line from start to end, or `None` unless it has exactly one of the four forms.
    pub fn corners(&self) -> Option<Vec<Vec2>> {
        let direction = |degrees: f32| Frame::new(Vec2::ZERO, degrees.to_radians()).axis;
        match (self.from.zip(self.to), self.at, self.length, &self.points, self.radius.zip(self.arc)) {
            _ if self.from.is_some() != self.to.is_some() || self.radius.is_some() != self.arc.is_some() => {
                None
            }
            _ if self.angle.is_some() && self.length.is_none() => None,
            (Some((from, to)), None, None, None, None) => Some(vec![from, to]),
            (None, Some(at), Some(length), None, None) => {
                let half = direction(self.angle.unwrap_or(0.0)) * length / 2.0;
                Some(vec![at - half, at + half])
            }
            (None, None, None, Some(points), None) => Some(points.clone()),
            (None, Some(at), None, None, Some((radius, [start, end]))) => {
                let steps = ((end - start).abs() / ARC_STEP).ceil().max(1.0);
                Some(
                    (0..=steps as u32)
                        .map(|step| at + direction(start + (end - start) * step as f32 / steps) * radius)
                        .collect(),
                )
            }
            _ => None,
        }
    }

    /// What it spins about: the centre of an arc's circle, and any other line's centre of mass.
    pub fn pivot(&self) -> Vec2 {
        let corners = self.corners().unwrap_or_default();
        let (mut moment, mut length) = (Vec2::ZERO, 0.0);
        for ends in corners.windows(2) {
            moment += ends[0].midpoint(ends[1]) * ends[0].distance(ends[1]);
            length += ends[0].distance(ends[1]);
        }
        let centre_of_mass = if length > 0.0 { Some(moment / length) } else { corners.first().copied() };
        self.at.or(centre_of_mass).unwrap_or_default()
    }
}

impl WallEntry {
    /// The rows without the blank lines around them, trailing spaces, or the indent that they share.
    pub(super) fn trimmed_rows(&self) -> Vec<&str> {
        let mut rows: Vec<_> =
            self.rows.trim_end().lines().map(str::trim_end).skip_while(|row| row.is_empty()).collect();
        let indent_of = |row: &&str| row.len() - row.trim_start_matches([' ', '\t']).len();
        let indent = rows.iter().filter(|row| !row.is_empty()).map(indent_of).min().unwrap_or(0);
        for row in rows.iter_mut() {
            *row = row.get(indent..).unwrap_or_default();
        }
        rows
    }

    /// Each character that is not a gap, with the centre of its cell.
    pub(super) fn cells(&self) -> impl Iterator<Item = (char, Vec2)> {
        let rows = self.trimmed_rows();
        let columns = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
        let middle = (Vec2::new(columns as f32, rows.len() as f32) - 1.0) / 2.0;
        let (frame, pitch) = (Frame::new(self.at, self.angle.to_radians()), self.size + self.gap);
        rows.into_iter().enumerate().flat_map(move |(y, row)| {
            let filled = row.chars().enumerate().filter(|(_, symbol)| !matches!(symbol, '.' | ' '));
            filled.map(move |(x, symbol)| {
                (symbol, frame.to_world(Vec2::new(x as f32 - middle.x, middle.y - y as f32) * pitch))
            })
        })
    }

    /// What `symbol` stands for in this wall.
    pub(super) fn style_of(&self, symbol: char) -> Option<BrickStyle> {
        let own = self.legend.get(&*symbol.encode_utf8(&mut [0; 4])).cloned();
        own.or_else(|| {
            matches!(symbol, '#' | '@').then(|| BrickStyle { target: symbol == '@', ..BrickStyle::default() })
        })
    }

    /// The wall's bricks, row by row from the top.
    pub fn bricks(&self) -> impl Iterator<Item = BrickEntry> {
        let mut shared = self.keys.clone();
        if shared.contains_key("spin") || shared.contains_key("path") {
            // It moves as one piece, and not each brick about its own centre.
            shared.entry("pivot").or_insert(pair(self.at));
        }
        self.cells().filter_map(move |(symbol, at)| {
            let mut style = self.style_of(symbol)?;
            for (key, value) in &shared {
                style.keys.entry(key).or_insert(value.clone());
            }
            Some(BrickEntry { at, size: self.size, angle: self.angle, style })
        })
    }
}

impl ZoneEntry {
    /// Its width and height, or `None` unless it has exactly one of the two forms.
    pub fn extent(&self) -> Option<Vec2> {
        self.size.xor(self.radius.map(|radius| Vec2::splat(2.0 * radius)))
    }
}

impl GroupEntry {
    /// Its `pivot`, if it names one.
    pub fn pivot(&self) -> Option<Vec2> {
        self.keys.get("pivot")?.clone().try_into().ok()
    }
}

impl Level {
    /// The single bricks, then those of each wall.
    pub fn all_bricks(&self) -> impl Iterator<Item = BrickEntry> {
        self.bricks.iter().cloned().chain(self.walls.iter().flat_map(WallEntry::bricks))
    }
}
