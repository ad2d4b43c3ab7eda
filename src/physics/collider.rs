//! Shapes that are neither lines nor bricks, such as the paddle and pick-ups, and balls against them.

use super::{
    Ball, BallTuning, Contact, ContactPass, Flight, PassSet, Position, Response, Serial, Struck, Velocity,
    broad_phase::BroadPhase, contact::Contacts, flight::SolverState, obstacle::Obstacle,
    sensor::sensor_contact,
};
use crate::geometry::{Nearest, RoundedBox};
use bevy::prelude::*;
use std::sync::Arc;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(ContactPass, collide_with_colliders.in_set(PassSet::OtherCollision));
}

pub(super) type NearestFn = Arc<dyn Fn(Vec2) -> Nearest + Send + Sync>;
pub(super) type ResponseFn = Arc<dyn Fn(&Flight) -> Response + Send + Sync>;

/// A convex shape at a [`Position`]. Balls bounce off it as off a brick, or as its
/// [`Surface`](super::Surface) says, and each hit is a [`Struck::Other`].
#[derive(Component, Reflect, Clone)]
#[reflect(opaque, Component)]
#[require(Position, Serial, Obstacle)]
pub struct Collider {
    /// How fast it comes to its [`Position`] in this tick. Moving it there is up to you.
    pub velocity: Vec2,
    /// Whether a [`Tracer`](super::Tracer), and so the serve's arc and the bot, sees it.
    pub foreseen: bool,
    /// Its shape, or a box that holds the shape that `nearest` describes.
    pub(super) shape: RoundedBox,
    pub(super) nearest: Option<NearestFn>,
    pub(super) response: Option<ResponseFn>,
}

impl Collider {
    /// A box, a capsule or a disc.
    pub fn new(shape: RoundedBox) -> Self {
        Self { velocity: Vec2::ZERO, foreseen: true, shape, nearest: None, response: None }
    }

    /// Any convex shape that fits in `size`, given its `nearest` surface to a point measured from its centre.
    pub fn convex(size: Vec2, nearest: impl Fn(Vec2) -> Nearest + Send + Sync + 'static) -> Self {
        Self { nearest: Some(Arc::new(nearest)), ..Self::new(RoundedBox::rectangle(size)) }
    }

    /// Answers a ball that has just reached it with `response`, instead of a bounce. Balls may then be inside it.
    pub fn with_response(self, response: impl Fn(&Flight) -> Response + Send + Sync + 'static) -> Self {
        Self { response: Some(Arc::new(response)), ..self }
    }
}

fn collide_with_colliders(
    mut balls: Query<(&Ball, &Position, &Velocity, &SolverState, &mut Contacts)>,
    colliders: Query<&Obstacle>,
    broad_phase: Res<BroadPhase>,
    ball_tuning: Res<BallTuning>,
) -> Result {
    for &(ball, entity) in &broad_phase.pairs.colliders {
        let (ball, position, velocity, state, mut contacts) = balls.get_mut(ball)?;
        let flight = Flight::new(ball.radius(&ball_tuning), position, velocity, state);
        contacts.offer(
            colliders.get(entity).ok().and_then(|collider| collider_contact(&flight, entity, collider)),
        );
    }
    Ok(())
}

pub(super) fn collider_contact(flight: &Flight, entity: Entity, collider: &Obstacle) -> Option<Contact> {
    if collider.sensor().is_some() {
        return sensor_contact(flight, entity, collider);
    }
    let (frame, local) = collider.view_of(flight);
    let touch = local.against(|point| collider.nearest_in_frame(point))?;
    collider.contact(touch, &frame, Struck::Other(entity))
}
