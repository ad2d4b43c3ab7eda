//! What a formation is drawn with. Its x runs from -350 to 350 about the middle, and its y from 0 up to 380.

use crate::{
    format::{BrickEntry, BrickStyle, Level, LineEntry, Piece, Placement},
    geometry::Frame,
};
use bevy::prelude::*;
use rand::RngExt;
use rand_pcg::Pcg32;
use std::ops::RangeInclusive;

/// Where its [0, 0] is in the field.
const ORIGIN: Vec2 = Vec2::new(480.0, 390.0);
const HALF_WIDTH: f32 = 350.0;
const HEIGHT: f32 = 380.0;
const BRICK: Vec2 = Vec2::new(34.0, 22.0);
const GAP: f32 = 4.0;
const PEG: f32 = 22.0;

pub(super) struct Sketch {
    random: Pcg32,
    level: Level,
    /// Whatever is drawn is also drawn mirrored.
    symmetric: bool,
    /// Circles that stay empty, for what turns in them.
    hollows: Vec<(Vec2, f32)>,
}

/// The point at `degrees` round `centre`.
pub(super) fn around(centre: impl Into<Vec2>, radius: f32, degrees: f32) -> Vec2 {
    Frame::new(centre.into(), degrees.to_radians()).to_world(Vec2::X * radius)
}

impl Sketch {
    pub fn new(random: Pcg32) -> Self {
        Self { random, level: default(), symmetric: false, hollows: Vec::new() }
    }

    /// A whole number from `range`.
    pub fn pick(&mut self, range: RangeInclusive<i32>) -> f32 {
        self.random.random_range(range) as f32
    }

    /// From now on, each piece has a twin across the middle.
    pub fn symmetric(&mut self) -> &mut Self {
        self.symmetric = true;
        self
    }

    fn add(&mut self, piece: Piece) {
        let mut twin = piece.clone();
        twin.place(&Placement { mirror: true, ..default() });
        let centre = |piece: &Piece| {
            piece.outline().into_iter().fold(Rect::EMPTY, |all, corner| all.union_point(corner)).center()
        };
        let has_twin = self.symmetric && centre(&piece).x.abs() > 1.0;
        self.level.push(piece);
        if has_twin {
            self.level.push(twin);
        }
    }

    pub fn line<P: Into<Vec2>>(&mut self, points: impl IntoIterator<Item = P>) -> &mut Self {
        let points = Some(points.into_iter().map(|point| point.into().round()).collect());
        self.add(Piece::Line(LineEntry { points, ..default() }));
        self
    }

    pub fn arc(&mut self, centre: impl Into<Vec2>, radius: f32, degrees: [f32; 2]) -> &mut Self {
        self.add(Piece::Line(LineEntry {
            at: Some(centre.into().round()),
            radius: Some(radius),
            arc: Some(degrees),
            ..default()
        }));
        self
    }

    pub fn bumper(&mut self, centre: impl Into<Vec2>, radius: f32) -> &mut Self {
        let (at, kind) = (centre.into().round(), Some("bumper".into()));
        self.hollows.extend([(at, radius), (if self.symmetric { at.with_x(-at.x) } else { at }, radius)]);
        self.add(Piece::Line(LineEntry {
            at: Some(at),
            radius: Some(radius),
            arc: Some([0.0, 360.0]),
            kind,
            ..default()
        }));
        self
    }

    pub fn spinner(&mut self, centre: impl Into<Vec2>, length: f32) -> &mut Self {
        let (at, kind) = (centre.into().round(), Some("spinning".into()));
        self.hollows
            .extend([at, if self.symmetric { at.with_x(-at.x) } else { at }].map(|at| (at, length / 2.0)));
        self.add(Piece::Line(LineEntry { at: Some(at), length: Some(length), kind, ..default() }));
        self
    }

    fn brick(&mut self, at: Vec2, angle: f32, gold: bool, round: bool) {
        let style = BrickStyle { target: gold, kind: round.then(|| "peg".into()), ..default() };
        let size = if round { Vec2::splat(PEG) } else { BRICK };
        self.add(Piece::Brick(BrickEntry { at: at.round(), size, angle: angle.round(), style }));
    }

    /// Bricks on a grid wherever `inside`, gold wherever `gold`.
    pub fn fill(&mut self, inside: impl Fn(Vec2) -> bool, gold: impl Fn(Vec2) -> bool) -> &mut Self {
        self.grid(BRICK + GAP, false, inside, gold)
    }

    /// The same with pegs in staggered rows, `spacing` apart.
    pub fn pegs(
        &mut self,
        spacing: f32,
        inside: impl Fn(Vec2) -> bool,
        gold: impl Fn(Vec2) -> bool,
    ) -> &mut Self {
        self.grid(Vec2::new(spacing, (0.87 * spacing).round()), true, inside, gold)
    }

    fn grid(
        &mut self,
        cell: Vec2,
        round: bool,
        inside: impl Fn(Vec2) -> bool,
        gold: impl Fn(Vec2) -> bool,
    ) -> &mut Self {
        let columns = (HALF_WIDTH / cell.x) as i32;
        for row in 0..=(HEIGHT / cell.y) as i32 {
            for column in if self.symmetric { 0 } else { -columns }..=columns {
                let at = Vec2::new(column as f32 + if round && row % 2 == 1 { 0.5 } else { 0.0 }, row as f32)
                    * cell;
                if inside(at) {
                    self.brick(at, 0.0, gold(at), round);
                }
            }
        }
        self
    }

    /// A line, with `rows` of bricks lying on it. Every third of the lowest is gold.
    pub fn shelf(&mut self, from: impl Into<Vec2>, to: impl Into<Vec2>, rows: u32) -> &mut Self {
        let (from, to) = (from.into(), to.into());
        let along = (to - from).normalize_or_zero();
        let (up, count) = (along.perp() * along.x.signum(), (from.distance(to) / (BRICK.x + GAP)) as u32);
        for (row, place) in (0..rows).flat_map(|row| (0..count).map(move |place| (row, place))) {
            let at = from.midpoint(to) + along * (BRICK.x + GAP) * (place as f32 - (count - 1) as f32 / 2.0);
            let angle = bevy::math::ops::atan(along.y / along.x).to_degrees();
            self.brick(
                at + up * (18.0 + (BRICK.y + GAP) * row as f32),
                angle,
                row == 0 && place % 3 == 1,
                false,
            );
        }
        self.line([from, to])
    }

    /// Bricks round part of a circle. One in every `gold` is gold, or none for 0.
    pub fn ring(
        &mut self,
        centre: impl Into<Vec2>,
        radius: f32,
        [start, end]: [f32; 2],
        gold: u32,
    ) -> &mut Self {
        let centre = centre.into();
        let count = ((radius - BRICK.y / 2.0) * (end - start).to_radians() / (BRICK.x + GAP / 2.0)) as u32;
        for place in 0..count {
            let degrees = start.lerp(end, (place as f32 + 0.5) / count as f32);
            let from_end = place.min(count - 1 - place);
            self.brick(
                around(centre, radius, degrees),
                (degrees + 90.0) % 180.0,
                gold > 0 && from_end % gold == gold / 2,
                false,
            );
        }
        self
    }

    /// The level, without any brick that is out of bounds or in the way of a line or an earlier brick, and mirrored or not.
    pub fn finish(mut self) -> Level {
        let lines = Vec::from_iter(self.level.lines.iter().cloned().map(Piece::Line));
        let bounds = Rect::new(-HALF_WIDTH, 0.0, HALF_WIDTH, HEIGHT);
        let mut kept: Vec<BrickEntry> = Vec::new();
        for brick in std::mem::take(&mut self.level.bricks) {
            let solid = |brick: &BrickEntry| crate::physics::Brick {
                angle: brick.angle.to_radians(),
                ..crate::physics::Brick::new(brick.at, brick.size - 2.0)
            };
            let outline = Piece::Brick(brick.clone()).outline();
            let probes = outline.array_windows().flat_map(|&[a, b]| [a, a.lerp(b, 0.33), a.lerp(b, 0.67)]);
            let probes = Vec::from_iter(probes.chain([brick.at]));
            let is_cut = |line: &Piece| {
                line.distance(brick.at) < BRICK.x && probes.iter().any(|&probe| line.distance(probe) < 5.5)
            };
            if bounds.contains(brick.at)
                && !lines.iter().any(is_cut)
                && self
                    .hollows
                    .iter()
                    .all(|&(centre, radius)| probes.iter().all(|probe| probe.distance(centre) > radius + 6.0))
                && !kept.iter().any(|other| {
                    other.at.distance(brick.at) < 2.0 * BRICK.x && solid(other).is_within(0.5, &solid(&brick))
                })
            {
                kept.push(brick);
            }
        }
        self.level.bricks = kept;
        let how = Placement { mirror: self.random.random(), shift: ORIGIN, ..default() };
        let (mut level, pieces) = self.level.into_pieces();
        for mut piece in pieces {
            piece.place(&how);
            level.push(piece);
        }
        level
    }
}
