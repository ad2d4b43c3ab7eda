//! Any one entry of a level, and the ways to move it.

use super::{
    BallEntry, BrickEntry, GroupEntry, Level, LineEntry, PickupEntry, WallEntry, ZoneEntry,
    level_reader::{MAX_BALLS, MAX_GROUPS, MAX_PICKUPS, MAX_PIECES, MAX_WALLS, MAX_ZONES},
};
use crate::geometry::{Frame, RoundedBox};
use bevy::math::{BVec2, Vec2};
use serde::Serialize;
use std::f32::consts::TAU;

/// Farther out than any field, and within what a file may hold.
const FARTHEST: f32 = 100_000.0;
/// A corner is not moved nearer than this to the next.
const SHORTEST_SEGMENT: f32 = 1.0;
/// How large a ball or a pick-up is to the pointer.
const TOKEN_RADIUS: f32 = 14.0;

/// One entry of a level.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Piece {
    /// A line, polyline or arc.
    Line(LineEntry),
    /// A single brick.
    Brick(BrickEntry),
    /// Rows of bricks.
    Wall(WallEntry),
    /// A ball.
    Ball(BallEntry),
    /// A hanging pick-up.
    Pickup(PickupEntry),
    /// A zone.
    Zone(ZoneEntry),
    /// A group, without its pieces.
    Group(GroupEntry),
}

/// A mirroring from left to right, then a turn, both about `pivot`; then a shift.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Placement {
    /// The point that the mirroring and the turn leave in place.
    pub pivot: Vec2,
    /// Whether to mirror.
    pub mirror: bool,
    /// Degrees anticlockwise.
    pub turn: f32,
    /// Units.
    pub shift: Vec2,
}

/// To a hundredth, so that saved files stay readable. Adding zero turns `-0` into the `0` that a file holds.
pub(crate) fn tidy(point: Vec2) -> Vec2 {
    ((point * 100.0).round() / 100.0 + 0.0).clamp(Vec2::splat(-FARTHEST), Vec2::splat(FARTHEST))
}

fn tidy_angle(degrees: f32) -> f32 {
    ((degrees + 180.0).rem_euclid(360.0) * 100.0 - 18_000.0).round() / 100.0 + 0.0
}

impl Placement {
    pub(super) fn direction(&self, direction: Vec2) -> Vec2 {
        let mirrored = if self.mirror { direction.with_x(-direction.x) } else { direction };
        tidy(Frame::new(Vec2::ZERO, self.turn.to_radians()).direction_to_world(mirrored))
    }

    pub(super) fn point(&self, point: Vec2) -> Vec2 {
        let placed = tidy(self.pivot + self.direction(point - self.pivot) + self.shift);
        // A coordinate that a shift or a mirror leaves alone is not even rounded.
        let is_kept = BVec2::new(self.shift.x == 0.0 && !self.mirror, self.shift.y == 0.0);
        if self.turn == 0.0 && !is_kept.all() { Vec2::select(is_kept, point, placed) } else { placed }
    }

    /// The new angle of something that points one way.
    fn heading(&self, degrees: f32) -> f32 {
        tidy_angle(if self.mirror { 180.0 - degrees } else { degrees } + self.turn)
    }

    /// The new angle of a box, whose top stays on top in a mirror.
    fn tilt(&self, degrees: f32) -> f32 {
        tidy_angle(if self.mirror { -degrees } else { degrees } + self.turn)
    }
}

impl Piece {
    /// What a level file calls each sort.
    pub const KEYS: [&str; 7] = ["group", "line", "brick", "wall", "zone", "ball", "pickup"];

    /// What a level file calls this sort.
    pub fn key(&self) -> &'static str {
        match self {
            Self::Line(_) => "line",
            Self::Brick(_) => "brick",
            Self::Wall(_) => "wall",
            Self::Ball(_) => "ball",
            Self::Pickup(_) => "pickup",
            Self::Zone(_) => "zone",
            Self::Group(_) => "group",
        }
    }

    /// The keys of its kind and its family that it gives.
    pub fn keys(&self) -> Option<&toml::Table> {
        match self {
            Self::Line(LineEntry { keys, .. })
            | Self::Wall(WallEntry { keys, .. })
            | Self::Zone(ZoneEntry { keys, .. })
            | Self::Group(GroupEntry { keys, .. }) => Some(keys),
            Self::Brick(brick) => Some(&brick.style.keys),
            Self::Ball(_) | Self::Pickup(_) => None,
        }
    }

    /// The same, to change.
    pub fn keys_mut(&mut self) -> Option<&mut toml::Table> {
        match self {
            Self::Line(LineEntry { keys, .. })
            | Self::Wall(WallEntry { keys, .. })
            | Self::Zone(ZoneEntry { keys, .. })
            | Self::Group(GroupEntry { keys, .. }) => Some(keys),
            Self::Brick(brick) => Some(&mut brick.style.keys),
            Self::Ball(_) | Self::Pickup(_) => None,
        }
    }

    /// Moves, turns or mirrors its shape. [`KindSchemas::place`](super::KindSchemas::place) takes its keys along.
    pub fn place(&mut self, how: &Placement) {
        let turns = how.mirror || how.turn != 0.0;
        match self {
            Self::Line(line) => {
                let points = [&mut line.from, &mut line.to, &mut line.at].into_iter().flatten();
                points.chain(line.points.iter_mut().flatten()).for_each(|point| *point = how.point(*point));
                if turns {
                    line.angle = line.length.map(|_| how.heading(line.angle.unwrap_or(0.0)));
                    let sense = if how.mirror { -1.0 } else { 1.0 };
                    line.arc = line.arc.map(|[start, end]| {
                        [how.heading(start), how.heading(start) + sense * (end - start).clamp(-360.0, 360.0)]
                    });
                }
            }
            Self::Brick(brick) => {
                (brick.at, brick.angle) =
                    (how.point(brick.at), if turns { how.tilt(brick.angle) } else { brick.angle })
            }
            Self::Wall(wall) => {
                (wall.at, wall.angle) =
                    (how.point(wall.at), if turns { how.tilt(wall.angle) } else { wall.angle });
                if how.mirror {
                    wall.flip();
                }
            }
            Self::Ball(ball) => {
                (ball.at, ball.velocity) =
                    (how.point(ball.at), if turns { how.direction(ball.velocity) } else { ball.velocity })
            }
            Self::Pickup(pickup) => pickup.at = how.point(pickup.at),
            Self::Zone(zone) => {
                (zone.at, zone.angle) =
                    (how.point(zone.at), if turns { how.tilt(zone.angle) } else { zone.angle })
            }
            Self::Group(_) => {}
        }
    }

    /// Its outline: the corners of a line, or a closed loop round anything else.
    pub fn outline(&self) -> Vec<Vec2> {
        let round = |at, degrees: f32, size: Vec2| {
            let frame = Frame::new(at, degrees.to_radians());
            [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5), (-0.5, -0.5)]
                .map(|corner| frame.to_world(Vec2::from(corner) * size))
                .into()
        };
        match self {
            Self::Line(line) => line.corners().unwrap_or_default(),
            Self::Brick(brick) => round(brick.at, brick.angle, brick.size),
            Self::Wall(wall) => round(wall.at, wall.angle, wall.extent()),
            Self::Ball(BallEntry { at, .. }) | Self::Pickup(PickupEntry { at, .. }) => {
                round(*at, 0.0, Vec2::splat(2.0 * TOKEN_RADIUS))
            }
            &Self::Zone(ZoneEntry { at, radius: Some(radius), .. }) => {
                (0..=48).map(|step| at + Vec2::from_angle(step as f32 * TAU / 48.0) * radius).collect()
            }
            Self::Zone(zone) => round(zone.at, zone.angle, zone.extent().unwrap_or_default()),
            Self::Group(group) => round(group.handle(), 45.0, Vec2::splat(TOKEN_RADIUS * 1.5)),
        }
    }

    /// From `point` to its nearest solid part; 0 or less inside one.
    pub fn distance(&self, point: Vec2) -> f32 {
        let to_brick = |brick: &BrickEntry| {
            RoundedBox::rectangle(brick.size)
                .nearest(Frame::new(brick.at, brick.angle.to_radians()).to_local(point))
                .distance
        };
        let to_segment = |ends: &[Vec2]| {
            let along = ends[1] - ends[0];
            point.distance(
                ends[0]
                    + along
                        * ((point - ends[0]).dot(along) / along.length_squared().max(f32::EPSILON))
                            .clamp(0.0, 1.0),
            )
        };
        match self {
            Self::Line(_) => self.outline().windows(2).map(to_segment).fold(f32::MAX, f32::min),
            Self::Brick(brick) => to_brick(brick),
            Self::Wall(wall) => {
                let (frame, brick) =
                    (Frame::new(Vec2::ZERO, wall.angle.to_radians()), RoundedBox::rectangle(wall.size));
                wall.cells()
                    .map(|(_, at)| brick.nearest(frame.to_local(point - at)).distance)
                    .fold(f32::MAX, f32::min)
            }
            Self::Ball(BallEntry { at, .. }) | Self::Pickup(PickupEntry { at, .. }) => {
                at.distance(point) - TOKEN_RADIUS
            }
            // By its edge or its centre, so that what lies in it can be picked too.
            Self::Zone(zone) => self
                .outline()
                .windows(2)
                .map(to_segment)
                .fold(zone.at.distance(point) - TOKEN_RADIUS / 2.0, f32::min),
            Self::Group(group) => group.handle().distance(point) - TOKEN_RADIUS,
        }
    }
}

impl GroupEntry {
    /// Where it is shown and picked: its pivot, or else the corner of the field.
    pub fn handle(&self) -> Vec2 {
        self.pivot().unwrap_or(Vec2::splat(2.0 * TOKEN_RADIUS))
    }
}

impl LineEntry {
    /// The points by which it can be reshaped: its corners, or an arc's start, end and middle.
    pub fn handles(&self) -> Vec<Vec2> {
        match (self.at, self.radius, self.arc) {
            (Some(at), Some(radius), Some([start, end])) => [start, end, start.midpoint(end)]
                .map(|degrees| at + Vec2::from_angle(degrees.to_radians()) * radius)
                .into(),
            _ => self.corners().unwrap_or_default(),
        }
    }

    /// Moves one of its [`handles`](Self::handles). The line keeps the form in which it was written.
    pub fn move_handle(&mut self, handle: usize, to: Vec2) {
        let mut corners = self.handles();
        let Some(corner) = corners.get_mut(handle) else { return };
        *corner = tidy(to);
        let beside = [handle.wrapping_sub(1), handle + 1].map(|index| corners.get(index));
        if self.arc.is_none()
            && beside.into_iter().flatten().any(|other| other.distance(to) < SHORTEST_SEGMENT)
        {
            return;
        }
        let polar =
            |vector: Vec2| (tidy(Vec2::X * vector.length()).x, tidy_angle(vector.to_angle().to_degrees()));
        match (self.at, &mut self.arc) {
            (Some(at), Some(arc)) if handle < 2 => {
                // The arc keeps its direction, and one end brought round to the other closes a ring.
                let (other, sense) = (arc[1 - handle], (arc[handle] - arc[1 - handle]).signum());
                let span = ((polar(to - at).1 - other) * sense).round().rem_euclid(360.0);
                let other = if other.abs() > 360.0 { other % 360.0 } else { other };
                (arc[1 - handle], arc[handle]) =
                    (other, other + sense * if span == 0.0 { 360.0 } else { span });
            }
            (Some(at), Some(_)) => self.radius = Some(polar(to - at).0.round().max(1.0)),
            (Some(_), None) => {
                let (length, angle) = polar(corners[1] - corners[0]);
                (self.at, self.length, self.angle) =
                    (Some(tidy(corners[0].midpoint(corners[1]))), Some(length), Some(angle));
            }
            _ if self.points.is_some() => self.points = Some(corners),
            _ => (self.from, self.to) = (Some(corners[0]), Some(corners[1])),
        }
    }

    /// Swaps its start and its end, which turns a booster round and a one-way line over.
    pub fn reverse(&mut self) {
        std::mem::swap(&mut self.from, &mut self.to);
        self.points.iter_mut().for_each(|points| points.reverse());
        self.arc.iter_mut().for_each(|arc| arc.reverse());
        self.angle = self.length.map(|_| tidy_angle(self.angle.unwrap_or(0.0) + 180.0));
    }
}

impl Level {
    /// The level without its pieces, and the pieces.
    pub fn into_pieces(mut self) -> (Self, Vec<Piece>) {
        let mut pieces: Vec<_> = self.lines.drain(..).map(Piece::Line).collect();
        pieces.extend(self.walls.drain(..).map(Piece::Wall));
        pieces.extend(self.bricks.drain(..).map(Piece::Brick));
        pieces.extend(self.pickups.drain(..).map(Piece::Pickup));
        pieces.extend(self.zones.drain(..).map(Piece::Zone));
        pieces.extend(self.groups.drain(..).map(Piece::Group));
        pieces.extend(self.balls.drain(..).map(Piece::Ball));
        (self, pieces)
    }

    /// Whether so many `pieces` are within the limits of a level file.
    pub(crate) fn can_hold<'a>(pieces: impl Iterator<Item = &'a Piece>) -> bool {
        let mut counts = [0; 7];
        for piece in pieces {
            match piece {
                Piece::Line(_) => counts[0] += piece.outline().len().saturating_sub(1),
                Piece::Brick(_) => counts[1] += 1,
                Piece::Wall(wall) => {
                    (counts[1], counts[2]) = (counts[1] + wall.cells().count(), counts[2] + 1)
                }
                Piece::Ball(_) => counts[3] += 1,
                Piece::Pickup(_) => counts[4] += 1,
                Piece::Zone(_) => counts[5] += 1,
                Piece::Group(_) => counts[6] += 1,
            }
        }
        counts
            .iter()
            .zip([MAX_PIECES, MAX_PIECES, MAX_WALLS, MAX_BALLS, MAX_PICKUPS, MAX_ZONES, MAX_GROUPS])
            .all(|(count, most)| *count <= most)
    }

    /// Adds `piece` after the others of its sort.
    pub fn push(&mut self, piece: Piece) {
        match piece {
            Piece::Line(line) => self.lines.push(line),
            Piece::Brick(brick) => self.bricks.push(brick),
            Piece::Wall(wall) => self.walls.push(wall),
            Piece::Ball(ball) => self.balls.push(ball),
            Piece::Pickup(pickup) => self.pickups.push(pickup),
            Piece::Zone(zone) => self.zones.push(zone),
            Piece::Group(group) => self.groups.push(group),
        }
    }
}
