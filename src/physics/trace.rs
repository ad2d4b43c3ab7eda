//! Looks ahead: takes an imaginary ball through the same passes as a real one.

use super::{
    Collider, Durability, Flight, Hit, PassSet, bounce,
    brick_collision::brick_contact,
    broad_phase::{Pairs, Search},
    collider::collider_contact,
    contact::Contacts,
    hits::Impact,
    obstacle::Space,
    segment_collision::line_contact,
    wall_collision::wall_contact,
};
use crate::geometry::Parabola;
use bevy::{ecs::system::SystemParam, prelude::*};

/// Predicts a ball's path among the walls, lines, bricks and colliders as they stood at the last tick.
///
/// It knows gravity and spinning lines. It does not know other forces, nor where a sliding line will have gone.
#[derive(SystemParam)]
pub struct Tracer<'w, 's> {
    space: Space<'w, 's>,
    durabilities: Query<'w, 's, &'static Durability>,
    colliders: Query<'w, 's, &'static Collider>,
}

impl<'w, 's> Tracer<'w, 's> {
    /// Starts an imaginary ball. Nothing in the world changes.
    pub fn launch(&self, position: Vec2, velocity: Vec2, radius: f32) -> Trace<'_, 'w, 's> {
        Trace {
            tracer: self,
            position,
            velocity: velocity.clamp_length_max(self.space.physics.max_speed),
            seconds: 0.0,
            delay: 0.0,
            piercing: false,
            broken: Vec::new(),
            radius,
            damaged: Vec::new(),
            pairs: default(),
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
    /// What it would have broken, or gone through, so far.
    pub broken: Vec<Entity>,
    tracer: &'t Tracer<'w, 's>,
    radius: f32,
    damaged: Vec<Entity>,
    pairs: Pairs,
}

impl Trace<'_, '_, '_> {
    /// Flies for one tick, and tells `on_hit` of each hit.
    pub fn step(&mut self, mut on_hit: impl FnMut(&Hit)) {
        let Tracer { space, colliders, .. } = self.tracer;
        let (gravity, tick) = (space.physics.gravity, space.tick.0);
        let path = Parabola { position: self.position, velocity: self.velocity, acceleration: gravity };
        let mut flight = Flight {
            radius: self.radius,
            path: path.limited_to(space.physics.max_speed, tick),
            // The obstacles are as they were when the last tick began.
            elapsed: tick + self.delay + self.seconds,
            remaining: tick,
        };
        let (mut contacts, mut impact) = (Contacts::default(), None::<Impact>);
        let mut search = Search::new(Entity::PLACEHOLDER, None);
        for step in PassSet::ORDER.iter().cycle() {
            let standing = |&(_, entity): &(Entity, Entity)| {
                let (obstacle, _) = space.obstacles.get(entity).ok()?;
                (!self.broken.contains(&entity)).then_some((entity, obstacle))
            };
            match step {
                PassSet::BroadPhase => {
                    self.pairs.clear();
                    if !self.pairs.find(&mut search, &flight, space) {
                        break;
                    }
                }
                PassSet::WallCollision => {
                    for &(_, wall) in &self.pairs.walls {
                        contacts.offer(wall_contact(&flight, wall, &space.field));
                    }
                }
                PassSet::SegmentCollision => {
                    for (entity, line) in self.pairs.lines.iter().filter_map(standing) {
                        contacts.offer(line_contact(&flight, entity, line.shape, line));
                    }
                }
                PassSet::BrickCollision => {
                    for (entity, brick) in self.pairs.bricks.iter().filter_map(standing) {
                        contacts.offer(brick_contact(&flight, entity, brick.shape, brick));
                    }
                }
                PassSet::OtherCollision => {
                    for (entity, other) in self.pairs.colliders.iter().filter_map(standing) {
                        if colliders.get(entity).is_ok_and(|collider| collider.foreseen) {
                            contacts.offer(collider_contact(&flight, entity, other));
                        }
                    }
                }
                PassSet::Integration if !search.is_settled(&contacts) => {}
                PassSet::Integration => {
                    let Some(contact) = contacts.next.take() else { break };
                    flight = flight.after(contact.touch.time);
                    let resolved =
                        bounce::resolve(&mut flight, &contact, &mut contacts, gravity, self.piercing, space);
                    (impact, search) = (resolved.impact, Search::new(search.ball, resolved.left_behind));
                }
                PassSet::Damage => {
                    if let Some(impact) = impact.take() {
                        on_hit(&impact.hit);
                        self.imagine_damage(impact);
                    }
                    if flight.remaining <= 0.0 {
                        break;
                    }
                }
            }
        }
        let end = flight.path.after(flight.remaining);
        (self.position, self.velocity, self.seconds) = (end.position, end.velocity, self.seconds + tick);
    }

    fn imagine_damage(&mut self, Impact { hit, damage }: Impact) {
        let Some(entity) = hit.struck.entity().filter(|_| damage > 0) else { return };
        self.damaged.push(entity);
        let taken = self.damaged.iter().filter(|&&other| other == entity).count();
        let is_worn_out = self.tracer.durabilities.get(entity).is_ok_and(|it| taken >= it.left as usize);
        if is_worn_out || damage == Impact::THROUGH {
            self.broken.push(entity);
        }
    }
}
