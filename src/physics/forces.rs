//! Forces that are functions, so that a ball that is only imagined feels them too.

use super::{
    Acceleration, Position, TickAppExt, TickSet, Velocity,
    space::{Space, SpaceParam},
};
use bevy::prelude::*;
use smallvec::SmallVec;
use std::sync::Arc;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Forces>()
        .add_tick_systems(TickSet::Gravity, |mut forces: ResMut<Forces>| forces.0.clear());
}

/// A ball, real or imagined, as a force sees it.
#[derive(Clone, Copy, Debug)]
pub struct Sample<'a> {
    /// Where it will be halfway through the tick. A force that is taken there does not make an orbit grow.
    pub position: Vec2,
    /// Units a second.
    pub velocity: Vec2,
    /// Seconds from the tick in which the force was added. It is 0 for a real ball.
    pub ahead: f32,
    /// What an imagined ball has broken by then.
    pub broken: &'a [Entity],
}

/// The acceleration of a ball whose centre is in this [`Zone`](super::Zone). Both the ball and the result are in the
/// zone's own frame, with its centre at (0, 0).
#[derive(Component, Reflect, Clone)]
#[reflect(opaque, Component)]
pub struct Force(Arc<dyn Fn(&Sample) -> Vec2 + Send + Sync>);

impl Force {
    /// In units a second squared.
    pub fn new(acceleration: impl Fn(&Sample) -> Vec2 + Send + Sync + 'static) -> Self {
        Self(Arc::new(acceleration))
    }
}

/// This tick's forces that act everywhere. Add to it in [`TickSet::Forces`], in every tick.
#[derive(Resource, Reflect, Default)]
#[reflect(Resource)]
pub struct Forces(#[reflect(ignore)] Vec<Force>);

impl Forces {
    /// In units a second squared.
    pub fn add(&mut self, acceleration: impl Fn(&Sample) -> Vec2 + Send + Sync + 'static) {
        self.0.push(Force::new(acceleration));
    }
}

/// This ball feels no zone, and none of the [`Forces`].
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default)]
pub struct IgnoresForces;

/// What systems added straight to a ball's [`Acceleration`] in the last tick. Looking ahead takes it to stay the same.
#[derive(Component, Clone, Copy, Default)]
pub(super) struct SteadyForce(pub Vec2);

impl Space<'_> {
    /// What the forces and the zones add to the acceleration of a ball that starts a tick like this.
    #[inline]
    pub(super) fn force_on(&self, position: Vec2, velocity: Vec2, ahead: f32) -> Vec2 {
        let half_tick = self.tick.0 / 2.0;
        let ball =
            Sample { position: position + velocity * half_tick, velocity, ahead, broken: self.broken() };
        let mut total: Vec2 = self.forces.0.iter().map(|force| force.0(&ball)).sum();
        let mut by_zones = SmallVec::<[_; 4]>::new();
        self.for_each_zone_near(ball.position, |zone| {
            let frame = zone.frame_at(half_tick);
            let position = frame.to_local(ball.position) - zone.offset;
            if let Some(force) = zone.force().filter(|_| zone.shape.nearest(position).distance <= 0.0) {
                let local = Sample { position, velocity: frame.direction_to_local(velocity), ..ball };
                by_zones.push((zone.serial, frame.direction_to_world(force.0(&local))));
            }
        });
        // A sum of floats depends on its order.
        by_zones.sort_unstable_by_key(|&(serial, _)| serial);
        by_zones.dedup_by_key(|&mut (serial, _)| serial);
        for (_, force) in by_zones {
            total += force;
        }
        if total.is_finite() { total } else { Vec2::ZERO }
    }
}

pub(super) fn apply_forces(
    mut balls: Query<(&Position, &Velocity, &mut Acceleration, &mut SteadyForce, Has<IgnoresForces>)>,
    space: SpaceParam,
) {
    let (space, gravity) = (space.now(), space.physics.gravity);
    let any_force = !space.forces.0.is_empty() || space.index.has_zones();
    for (positions, velocities, mut accelerations, mut steady, ignores) in
        balls.contiguous_iter_mut().expect("every part of a ball is stored in tables")
    {
        for (steady, acceleration) in steady.bypass_change_detection().iter_mut().zip(&*accelerations) {
            steady.0 = acceleration.0 - gravity;
        }
        if any_force && !ignores {
            for ((acceleration, position), velocity) in
                accelerations.iter_mut().zip(positions).zip(velocities)
            {
                acceleration.0 += space.force_on(position.0, velocity.0, 0.0);
            }
        }
    }
}
