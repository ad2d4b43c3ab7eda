//! Looks ahead: flies an imaginary ball with the same functions that move the real ones.

use super::{
    Durability, Field, Flight, Hit, MAX_CONTACTS, PhysicsTuning, Restitution, TickLength,
    brick_collision::brick_contact,
    collider::Collider,
    integration,
    obstacles::{Obstacles, Space},
    overlap,
    segment_collision::line_contact,
    wall_collision,
};
use crate::geometry::Parabola;
use bevy::{ecs::system::SystemParam, prelude::*};

/// Predicts a ball's path among the walls, lines and bricks as they stood at the last tick.
///
/// It knows gravity and spinning lines. It does not know other forces or other proposers, nor
/// where a sliding line will have gone.
#[derive(SystemParam)]
pub struct Tracer<'w, 's> {
    obstacles: Res<'w, Obstacles>,
    field: Res<'w, Field>,
    physics: Res<'w, PhysicsTuning>,
    restitution: Res<'w, Restitution>,
    tick: Res<'w, TickLength>,
    durabilities: Query<'w, 's, &'static Durability>,
}

impl<'w, 's> Tracer<'w, 's> {
    /// Starts an imaginary ball. Nothing in the world changes.
    pub fn launch(&self, position: Vec2, velocity: Vec2, radius: f32) -> Trace<'_, 'w, 's> {
        let velocity = velocity.clamp_length_max(self.physics.max_speed);
        Trace {
            tracer: self,
            position,
            velocity,
            seconds: 0.0,
            delay: 0.0,
            piercing: false,
            broken: Vec::new(),
            radius,
            damaged: Vec::new(),
        }
    }
}

/// An imaginary ball in flight.
pub struct Trace<'t, 'w, 's> {
    /// Where it is now.
    pub position: Vec2,
    /// How it moves now.
    pub velocity: Vec2,
    /// How long it has flown.
    pub seconds: f32,
    /// How long from now it is imagined to start, which matters to spinning lines.
    pub delay: f32,
    /// Whether it flies through what it breaks.
    pub piercing: bool,
    /// What it would have broken so far.
    pub broken: Vec<Entity>,
    tracer: &'t Tracer<'w, 's>,
    radius: f32,
    damaged: Vec<Entity>,
}

impl Trace<'_, '_, '_> {
    /// Flies for one tick, and tells `on_hit` of each hit.
    pub fn step(&mut self, mut on_hit: impl FnMut(&Hit)) {
        let Tracer { obstacles, field, physics, restitution, tick, durabilities } = self.tracer;
        let path =
            Parabola { position: self.position, velocity: self.velocity, acceleration: physics.gravity };
        let mut flight = Flight::new(Entity::PLACEHOLDER, self.radius, path, physics.max_speed, tick.0);
        // The index shows moving lines as they were when the last tick began.
        flight.elapsed = tick.0 + self.delay + self.seconds;
        flight.piercing = self.piercing;
        let space = Space { obstacles, field };
        for _ in 0..MAX_CONTACTS {
            let stands = |collider: &Collider| !self.broken.contains(&collider.entity);
            wall_collision::propose(&mut flight, field, restitution.wall);
            obstacles
                .lines
                .propose(&mut flight, |flight, line| line_contact(flight, line).filter(|_| stands(line)));
            obstacles
                .bricks
                .propose(&mut flight, |flight, brick| brick_contact(flight, brick).filter(|_| stands(brick)));
            overlap::free_if_embedded(&mut flight, space);
            if let Some(outcome) = integration::advance(&mut flight, space, physics, tick.0, |entity| {
                durabilities.contains(entity)
            }) {
                on_hit(&outcome.hit);
                if let Some(entity) = outcome.hit.struck.entity()
                    && let Ok(durability) = durabilities.get(entity)
                {
                    self.damaged.push(entity);
                    let taken = self.damaged.iter().filter(|&&other| other == entity).count();
                    if outcome.passed || taken >= durability.left as usize {
                        self.broken.push(entity);
                    }
                }
            }
            if flight.remaining <= 0.0 {
                break;
            }
        }
        (self.position, self.velocity) = (flight.path.position, flight.path.velocity);
        self.seconds += tick.0;
    }
}
