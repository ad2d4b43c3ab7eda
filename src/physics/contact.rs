//! What a ball can meet, and which of its contacts comes first.

use super::{Captured, PreviousPosition, Serial};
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

impl Wall {
    pub(super) const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Ceiling, Self::Floor];

    /// The unit vector out of it, into the field.
    pub fn normal(self) -> Vec2 {
        [Vec2::X, Vec2::NEG_X, Vec2::NEG_Y, Vec2::Y][self as usize]
    }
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
    /// A [`Collider`](super::Collider), such as the paddle, or a [`Zone`](super::Zone) that is a sensor.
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

/// A contact that will happen unless an earlier one is found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    /// When, and with what normal in the world's frame.
    pub touch: Touch,
    /// With what.
    pub struck: Struck,
    /// Of two contacts at the same instant, the lower goes first.
    pub order: Serial,
    /// It is with something solid that moves.
    pub(super) moves: bool,
}

/// What a ball will meet next, and what it has met so far in this tick.
#[derive(Component, Clone, Debug, Default)]
pub(super) struct Contacts {
    pub next: Option<Contact>,
    pub count: u8,
    /// The surface that it slides on.
    pub support: Option<Support>,
    /// It is inside a moving line and has nowhere to go, so the line passes over it.
    pub crushed: bool,
    /// It went through a portal.
    pub jumped: bool,
    pub captured: Option<Box<Captured>>,
}

/// A surface that holds a ball up.
#[derive(Clone, Copy, Debug)]
pub(super) struct Support {
    pub normal: Vec2,
    /// How fast it moves along its normal.
    pub speed: f32,
    pub moves: bool,
}

impl Contacts {
    /// Keeps `contact` if it is the earliest so far.
    #[inline(always)]
    pub fn offer(&mut self, contact: Option<Contact>) {
        // Being inside something comes before any bounce.
        let rank = |contact: &Contact| (contact.touch.time, !contact.touch.inside, contact.order);
        if let Some(contact) = contact
            && !(self.crushed && contact.touch.inside && contact.moves)
            && self.next.as_ref().is_none_or(|next| rank(&contact) < rank(next))
        {
            self.next = Some(contact);
        }
    }
}

/// The balls that have had a contact in this tick.
#[derive(Resource, Default)]
pub(super) struct ContactsToReset(pub Vec<Entity>);

pub(super) fn finish_contacts(
    mut commands: Commands,
    mut balls: Query<(Entity, &mut Contacts, &mut PreviousPosition)>,
    mut to_reset: ResMut<ContactsToReset>,
) {
    let mut balls = balls.iter_many_mut(to_reset.0.drain(..));
    while let Some((ball, mut contacts, mut previous)) = balls.fetch_next() {
        let Contacts { jumped, captured, .. } = std::mem::take(&mut *contacts);
        if jumped {
            previous.0 = None;
        }
        if let Some(captured) = captured {
            commands.entity(ball).insert(*captured);
        }
    }
}
