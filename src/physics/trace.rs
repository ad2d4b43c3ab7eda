//! Looks ahead: takes an imaginary ball through the same passes as a real one.

use super::{
    Ball, BallTuning, Captured, Durability, Flight, Hit, IgnoresForces, PassSet, Piercing, Position, Sensor,
    Serial, Velocity, bounce,
    brick_collision::brick_contact,
    broad_phase::{Pairs, Search},
    collider::collider_contact,
    contact::Contacts,
    forces::SteadyForce,
    hits::Impact,
    segment_collision::line_contact,
    space::SpaceParam,
    wall_collision::wall_contact,
};
use crate::geometry::Parabola;
use bevy::{ecs::system::SystemParam, prelude::*};

/// Predicts a ball's path from the next tick on, with the forces, zones, sensors and moving pieces of the last.
///
/// It does not know what a system will change meanwhile, such as a gate that a switch opens.
#[derive(SystemParam)]
pub struct Tracer<'w, 's> {
    space: SpaceParam<'w, 's>,
    balls: Query<
        'w,
        's,
        (
            (&'static Ball, &'static Position, &'static Velocity, &'static SteadyForce),
            (Option<&'static Captured>, Has<Piercing>, Has<IgnoresForces>),
        ),
    >,
    durabilities: Query<'w, 's, &'static Durability>,
    sensors: Query<'w, 's, (Entity, &'static Serial), With<Sensor>>,
    ball_tuning: Res<'w, BallTuning>,
}

impl<'w, 's> Tracer<'w, 's> {
    /// Starts an imaginary ball. Nothing in the world changes.
    pub fn launch(&self, position: Vec2, velocity: Vec2, radius: f32) -> Trace<'_, 'w, 's> {
        Trace {
            tracer: self,
            position,
            velocity,
            seconds: 0.0,
            delay: 0.0,
            piercing: false,
            broken: Vec::new(),
            jumped: false,
            radius,
            clock: self.space.clock.0,
            steady_force: Vec2::ZERO,
            ignores_forces: false,
            captured: None,
            damaged: Vec::new(),
            pairs: default(),
        }
    }

    /// Starts an imaginary copy of `ball`. What systems add straight to its `Acceleration` is taken to stay the same.
    pub fn follow(&self, ball: Entity) -> Option<Trace<'_, 'w, 's>> {
        let ((ball, position, velocity, steady), (captured, piercing, ignores_forces)) =
            self.balls.get(ball).ok()?;
        Some(Trace {
            piercing,
            steady_force: if steady.0.is_finite() { steady.0 } else { Vec2::ZERO },
            ignores_forces,
            captured: captured.and_then(|captured| self.holder_of(*captured)),
            ..self.launch(position.0, velocity.0, ball.radius(&self.ball_tuning))
        })
    }

    fn holder_of(&self, captured: Captured) -> Option<(Entity, Captured)> {
        self.sensors.iter().find(|(_, serial)| **serial == captured.by).map(|(holder, _)| (holder, captured))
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
    /// How long from now it is imagined to start, which matters to whatever moves.
    pub delay: f32,
    /// Whether it flies through what it breaks.
    pub piercing: bool,
    /// What it would have broken, or gone through, so far.
    pub broken: Vec<Entity>,
    /// It went through a portal in the last step.
    pub jumped: bool,
    /// Units.
    pub radius: f32,
    tracer: &'t Tracer<'w, 's>,
    clock: f64,
    steady_force: Vec2,
    ignores_forces: bool,
    captured: Option<(Entity, Captured)>,
    damaged: Vec<Entity>,
    pairs: Pairs,
}

impl Trace<'_, '_, '_> {
    /// The same ball, starting afresh from `position` at `velocity`.
    pub fn relaunch(&self, position: Vec2, velocity: Vec2) -> Self {
        let Self { piercing, steady_force, ignores_forces, .. } = *self;
        Self { piercing, steady_force, ignores_forces, ..self.tracer.launch(position, velocity, self.radius) }
    }

    /// Flies for one tick, and tells `on_hit` of each hit.
    pub fn step(&mut self, on_hit: impl FnMut(&Hit)) {
        let (tick, start) = (self.tracer.space.tick.0, self.clock + f64::from(self.delay));
        (self.clock, self.seconds, self.jumped) = (self.clock + f64::from(tick), self.seconds + tick, false);
        let space = self.tracer.space.at(start, &self.broken);
        if let Some((holder, captured)) = self.captured.take()
            && let Some((obstacle, _)) = space.obstacle(holder)
        {
            let is_due = start >= captured.until;
            (self.position, self.velocity) = captured.ride(&obstacle, if is_due { 0.0 } else { tick });
            if !is_due {
                return self.captured = Some((holder, captured));
            }
        }
        let mut pull = space.physics.gravity + self.steady_force;
        if !self.ignores_forces {
            pull += space.force_on(self.position, self.velocity, self.delay + self.seconds);
        }
        self.fly(start, pull, on_hit);
    }

    fn fly(&mut self, start: f64, pull: Vec2, mut on_hit: impl FnMut(&Hit)) {
        let SpaceParam { physics, tick, .. } = &self.tracer.space;
        let path = Parabola { position: self.position, velocity: self.velocity, acceleration: pull };
        let path = path.limited_to(physics.max_speed, tick.0);
        let mut flight = Flight { radius: self.radius, path, elapsed: 0.0, remaining: tick.0 };
        let (mut contacts, mut impact) = (Contacts::default(), None::<Impact>);
        let mut search = Search::new(Entity::PLACEHOLDER, None);
        for step in PassSet::ORDER.iter().cycle() {
            let space = &self.tracer.space.at(start, &self.broken);
            let standing = |&(_, entity): &(Entity, Entity)| Some((entity, space.obstacle(entity)?.0));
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
                        contacts.offer(line_contact(&flight, entity, line.shape, &line));
                    }
                }
                PassSet::BrickCollision => {
                    for (entity, brick) in self.pairs.bricks.iter().filter_map(standing) {
                        contacts.offer(brick_contact(&flight, entity, brick.shape, &brick));
                    }
                }
                PassSet::OtherCollision => {
                    for (entity, other) in self.pairs.colliders.iter().filter_map(standing) {
                        contacts.offer(collider_contact(&flight, entity, &other));
                    }
                }
                PassSet::Integration if !search.is_settled(&contacts) => {}
                PassSet::Integration => {
                    let Some(contact) = contacts.next.take() else { break };
                    flight = flight.after(contact.touch.time);
                    let resolved =
                        bounce::resolve(&mut flight, &contact, &mut contacts, pull, self.piercing, space);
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
        (self.position, self.velocity, self.jumped) = (end.position, end.velocity, contacts.jumped);
        self.captured = contacts.captured.and_then(|captured| self.tracer.holder_of(*captured));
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
