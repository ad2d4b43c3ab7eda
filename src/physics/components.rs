//! What the physics moves, and what it moves among.

use super::{
    BallTuning, LineTuning, Serial, Wall, contact::Contacts, flight::SolverState, forces::SteadyForce,
    obstacle::Obstacle, transform_sync::place_new,
};
use crate::geometry::{ConvexHull, Frame, Nearest, RoundedBox};
use bevy::{math::ops, prelude::*};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A ball. Give it a [`Position`] or a `Transform` and, if it is to start moving, a [`Velocity`].
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(Component, Default)]
#[require(Position, PreviousPosition, Velocity, Acceleration, SteadyForce, Serial, SolverState, Contacts)]
pub struct Ball {
    /// Its own radius. `None` follows the tuning.
    pub radius: Option<f32>,
}

impl Ball {
    /// A ball whose size does not follow the tuning.
    pub fn with_radius(radius: f32) -> Self {
        Self { radius: Some(radius) }
    }

    /// The radius in force.
    #[inline]
    pub fn radius(&self, tuning: &BallTuning) -> f32 {
        self.radius.unwrap_or(tuning.radius)
    }
}

/// The centre of a ball or a collider. Its `Transform` follows it, and it follows its `Transform`.
#[derive(
    Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut, Serialize, Deserialize,
)]
#[reflect(Component, Default)]
#[require(Transform)]
#[component(on_add = place_new::<Position>)]
pub struct Position(pub Vec2);

/// Where the ball was when the last tick began, for drawing between ticks.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Default)]
pub struct PreviousPosition(pub Option<Vec2>);

/// Units a second.
#[derive(
    Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut, Serialize, Deserialize,
)]
#[reflect(Component, Default)]
pub struct Velocity(pub Vec2);

/// Units a second squared, for this tick. Gravity sets it and forces add to it.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(Component, Default)]
pub struct Acceleration(pub Vec2);

/// The physics leaves this ball alone, as while it waits on the paddle.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[reflect(Component, Default)]
pub struct Pinned;

/// This ball destroys anything with [`Durability`] and flies on through it.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[reflect(Component, Default)]
pub struct Piercing;

/// A straight, two-sided line with round ends.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[reflect(Component)]
#[require(Surface, Serial, Transform, Obstacle)]
#[component(on_add = place_new::<AngledLine>)]
pub struct AngledLine {
    /// Its midpoint.
    pub centre: Vec2,
    /// From end to end, not counting the round caps.
    pub length: f32,
    /// Radians anticlockwise from the x axis.
    pub angle: f32,
    /// Its own thickness. `None` follows the tuning.
    pub thickness: Option<f32>,
}

impl AngledLine {
    /// A line by its midpoint, length and angle in radians.
    pub fn new(centre: Vec2, length: f32, angle: f32) -> Self {
        Self { centre, length, angle, thickness: None }
    }

    /// A line by its two ends.
    pub fn between(from: Vec2, to: Vec2) -> Self {
        let along = to - from;
        Self::new(from.midpoint(to), along.length(), ops::atan2(along.y, along.x))
    }

    /// The frame in which this line is a flat floor.
    pub fn frame(&self) -> Frame {
        Frame::new(self.centre, self.angle)
    }

    /// Where it starts and where it ends.
    pub fn ends(&self) -> [Vec2; 2] {
        let half = self.frame().axis * self.length / 2.0;
        [self.centre - half, self.centre + half]
    }

    /// Its outline in its own frame.
    #[inline]
    pub fn shape(&self, tuning: &LineTuning) -> RoundedBox {
        RoundedBox::capsule(self.length, self.thickness.unwrap_or(tuning.thickness))
    }
}

/// A solid box or disc. It breaks only if it has [`Durability`].
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[reflect(Component)]
#[require(Surface, Serial, Transform, Obstacle)]
#[component(on_add = place_new::<Brick>)]
pub struct Brick {
    /// Its centre.
    pub centre: Vec2,
    /// Width and height.
    pub size: Vec2,
    /// Radians anticlockwise.
    pub angle: f32,
    /// It is the largest disc that fits in `size`.
    pub round: bool,
}

impl Brick {
    /// An upright box.
    pub fn new(centre: Vec2, size: Vec2) -> Self {
        Self { centre, size, angle: 0.0, round: false }
    }

    /// Whether `other` is no more than `gap` away, taking both to lie the way that this one does.
    pub fn is_within(&self, gap: f32, other: &Self) -> bool {
        let touching = (self.size + other.size) / 2.0;
        // Most are far off, and need no frame worked out.
        (other.centre - self.centre).abs().max_element() <= touching.element_sum() + gap
            && (self.frame().to_local(other.centre).abs() - touching).max(Vec2::ZERO).length() <= gap
    }

    /// The frame in which this brick is upright.
    pub fn frame(&self) -> Frame {
        Frame::new(self.centre, self.angle)
    }

    /// Its outline in its own frame.
    #[inline]
    pub fn shape(&self) -> RoundedBox {
        box_or_disc(self.size, self.round)
    }
}

#[inline]
fn box_or_disc(size: Vec2, round: bool) -> RoundedBox {
    if round { RoundedBox::circle(size.min_element() / 2.0) } else { RoundedBox::rectangle(size) }
}

/// Gives a [`Brick`] a convex shape of its own, within its box.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(opaque, Component)]
pub struct Outline(Arc<[Vec2]>);

impl Outline {
    /// The convex hull of `corners`, whose x and y each run from -1 to 1 across the brick.
    pub fn new(corners: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self(corners.into_iter().map(|corner| corner.into().clamp(Vec2::NEG_ONE, Vec2::ONE)).collect())
    }

    /// The shape of a brick of this `size`.
    pub fn hull(&self, size: Vec2) -> ConvexHull {
        ConvexHull::of(self.0.iter().map(|&corner| corner * size / 2.0))
    }
}

/// A box or disc that is not solid. Give it a [`Force`](super::Force) or a [`Sensor`](super::Sensor).
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[reflect(Component)]
#[require(Serial, Transform, Obstacle)]
#[component(on_add = place_new::<Zone>)]
pub struct Zone {
    /// Its centre.
    pub centre: Vec2,
    /// Width and height.
    pub size: Vec2,
    /// Radians anticlockwise.
    pub angle: f32,
    /// It is the largest disc that fits in `size`.
    pub round: bool,
}

impl Zone {
    /// An upright box.
    pub fn new(centre: Vec2, size: Vec2) -> Self {
        Self { centre, size, angle: 0.0, round: false }
    }

    /// A disc.
    pub fn circle(centre: Vec2, radius: f32) -> Self {
        Self { round: true, ..Self::new(centre, Vec2::splat(2.0 * radius)) }
    }

    /// The frame in which this zone is upright.
    pub fn frame(&self) -> Frame {
        Frame::new(self.centre, self.angle)
    }

    /// Its outline in its own frame.
    #[inline]
    pub fn shape(&self) -> RoundedBox {
        box_or_disc(self.size, self.round)
    }
}

/// No ball meets or feels this line, brick, zone or collider.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default)]
pub struct Intangible;

/// How a line or brick returns a ball.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(Component, Default)]
pub struct Surface {
    /// The share of the head-on speed that a bounce keeps. `None` follows the tuning.
    pub restitution: Option<f32>,
    /// The least speed at which a ball leaves it, along the normal.
    pub kick: f32,
    /// The least speed at which a ball leaves it, along its own x axis. 0 has no effect.
    pub boost: f32,
    /// It is solid only from above, in its own frame.
    pub one_way: bool,
}

/// How many more hits something takes. At zero it is reported [`Broken`](super::Broken) and despawned.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[reflect(Component)]
pub struct Durability {
    /// Hits still to take.
    pub left: u32,
    /// Hits that it takes when whole.
    pub full: u32,
    /// The ball behind the latest damage.
    #[serde(skip)]
    pub last_hit_by: Option<Entity>,
}

impl Durability {
    /// Whole, and breaking at the `hits`th hit.
    pub fn new(hits: u32) -> Self {
        Self { left: hits, full: hits, last_hit_by: None }
    }

    /// Takes `hits` of damage, credited to the ball `by`.
    pub fn damage(&mut self, hits: u32, by: Option<Entity>) {
        if self.left > 0 {
            self.left = self.left.saturating_sub(hits);
            self.last_hit_by = by;
        }
    }
}

/// No ball, piercing or not, and no blast wears down this piece's [`Durability`]. Only your own call to `damage` does.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default)]
pub struct Armoured;

/// The walled box in which balls fly.
#[derive(Resource, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Resource)]
pub struct Field {
    /// The inner faces of the walls.
    pub bounds: Rect,
    /// There is no floor: a ball that falls out is [lost](super::BallLost).
    pub open_floor: bool,
}

impl Field {
    /// Four solid walls.
    pub fn closed(bounds: Rect) -> Self {
        Self { bounds, open_floor: false }
    }

    /// The edges that are solid.
    pub(super) fn walls(&self) -> impl Iterator<Item = Wall> {
        Wall::ALL.into_iter().filter(|wall| *wall != Wall::Floor || !self.open_floor)
    }

    /// The face of `wall`, from `point`.
    #[inline]
    pub(super) fn nearest(&self, wall: Wall, point: Vec2) -> Nearest {
        let corner = if matches!(wall, Wall::Left | Wall::Floor) { self.bounds.min } else { self.bounds.max };
        Nearest::on_face((point - corner).dot(wall.normal()), wall.normal())
    }
}

impl Default for Field {
    /// What Bevy's default camera sees in its default window.
    fn default() -> Self {
        Self::closed(Rect::from_center_size(Vec2::ZERO, Vec2::new(1280.0, 720.0)))
    }
}
