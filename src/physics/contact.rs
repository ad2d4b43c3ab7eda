//! A contact that might happen, and the report of one that did.

use super::Serial;
use crate::geometry::Touch;
use bevy::prelude::*;

/// One of the field's edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wall {
    /// At the least x.
    Left,
    /// At the greatest x.
    Right,
    /// At the greatest y.
    Ceiling,
    /// At the least y.
    Floor,
}

/// Where a brick was struck, in its own frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BrickSide {
    /// The upper face.
    Top,
    /// The lower face.
    Bottom,
    /// The left face.
    Left,
    /// The right face.
    Right,
    /// The upper left corner.
    TopLeft,
    /// The upper right corner.
    TopRight,
    /// The lower left corner.
    BottomLeft,
    /// The lower right corner.
    BottomRight,
}

/// What a ball met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Struck {
    /// An edge of the field.
    Wall(Wall),
    /// An [`AngledLine`](super::AngledLine).
    Line(Entity),
    /// A [`Brick`](super::Brick), and where on it.
    Brick(Entity, BrickSide),
    /// Something with a proposer of its own, such as the paddle.
    Other(Entity),
}

impl Struck {
    /// The entity, for anything but a wall.
    pub fn entity(self) -> Option<Entity> {
        match self {
            Self::Wall(_) => None,
            Self::Line(entity) | Self::Brick(entity, _) | Self::Other(entity) => Some(entity),
        }
    }
}

/// What a contact does to the ball.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Response {
    /// It bounces, slides or comes to rest.
    Bounce {
        /// The share of the head-on speed that is kept.
        restitution: f32,
        /// The least speed at which it leaves, along the normal.
        kick: f32,
        /// The least velocity at which it leaves, along the surface.
        boost: Vec2,
        /// How the surface moves at the point of contact.
        surface_velocity: Vec2,
    },
    /// It leaves from a given place at a given velocity, however it came.
    Launch {
        /// The ball's new centre.
        from: Vec2,
        /// The ball's new velocity.
        velocity: Vec2,
    },
    /// It flies on, and the thing that it met is not met again this tick.
    Pass,
}

impl Response {
    /// A plain bounce off something still.
    pub fn bounce(restitution: f32) -> Self {
        Self::Bounce { restitution, kick: 0.0, boost: Vec2::ZERO, surface_velocity: Vec2::ZERO }
    }
}

/// A contact that will happen unless an earlier one is proposed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    /// When, and with what normal in the world's frame.
    pub touch: Touch,
    /// With what.
    pub struck: Struck,
    /// To what effect.
    pub response: Response,
    /// Of two contacts at the same instant, the lower goes first.
    pub order: Serial,
    /// The acceleration that a ball needs to ride the surface, or `None` if that stands still.
    pub surface_acceleration: Option<Vec2>,
}

impl Contact {
    /// A contact with `entity`, a shape of your own.
    pub fn with(entity: Entity, touch: Touch, response: Response) -> Self {
        Self {
            touch,
            struck: Struck::Other(entity),
            response,
            order: Serial(u32::MAX),
            surface_acceleration: None,
        }
    }
}

/// A ball struck something. Resting and sliding are not hits.
///
/// A tick's hits are written in order of time.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// The ball.
    pub ball: Entity,
    /// What it struck.
    pub struck: Struck,
    /// Where they touched.
    pub point: Vec2,
    /// The unit vector out of the struck surface.
    pub normal: Vec2,
    /// The ball's velocity after the hit, less its velocity before.
    pub velocity_change: Vec2,
    /// Seconds into the tick.
    pub time: f32,
}
