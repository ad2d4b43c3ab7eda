//! Everything that a ball moves among, now or in a tick to come.

use super::{
    Clock, Durability, Field, Forces, PhysicsTuning, Restitution, TickLength,
    broad_phase::{Bounds, SpatialIndex, SweptCapsule},
    obstacle::Obstacle,
};
use bevy::{ecs::system::SystemParam, prelude::*};
use std::{borrow::Cow, ops::Deref};

/// The obstacles, and the constants that a ball moves by.
#[derive(SystemParam)]
pub(super) struct SpaceParam<'w, 's> {
    /// Each with whether it can break.
    obstacles: Query<'w, 's, (&'static Obstacle, Has<Durability>)>,
    pub index: Res<'w, SpatialIndex>,
    pub field: Res<'w, Field>,
    pub forces: Res<'w, Forces>,
    pub physics: Res<'w, PhysicsTuning>,
    pub restitution: Res<'w, Restitution>,
    pub clock: Res<'w, Clock>,
    pub tick: Res<'w, TickLength>,
}

impl SpaceParam<'_, '_> {
    /// As a real ball finds it.
    #[inline(always)]
    pub fn now(&self) -> Space<'_> {
        Space { param: self, future: None }
    }

    /// As an imagined ball that has `broken` these would find it, in the tick that starts at `seconds`.
    pub fn at<'a>(&'a self, seconds: f64, broken: &'a [Entity]) -> Space<'a> {
        Space { param: self, future: Some((seconds, broken)) }
    }
}

/// The [`SpaceParam`] in one tick.
#[derive(Clone, Copy)]
pub(super) struct Space<'a> {
    param: &'a SpaceParam<'a, 'a>,
    future: Option<(f64, &'a [Entity])>,
}

impl<'a> Deref for Space<'a> {
    type Target = SpaceParam<'a, 'a>;

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        self.param
    }
}

impl<'a> Space<'a> {
    /// The clock's time as the tick begins.
    pub fn start(&self) -> f64 {
        self.future.map_or(self.clock.0, |(seconds, _)| seconds)
    }

    pub fn broken(&self) -> &'a [Entity] {
        self.future.map_or(&[], |(_, broken)| broken)
    }

    /// An obstacle as it lies and moves in this tick, and whether a ball damages it.
    #[inline(always)]
    pub fn obstacle(&self, entity: Entity) -> Option<(Cow<'a, Obstacle>, bool)> {
        let (obstacle, breakable) = self.param.obstacles.get(entity).ok()?;
        let breakable = breakable && !obstacle.armoured;
        match self.future {
            None if !obstacle.is_behind(self.clock.0) => Some((Cow::Borrowed(obstacle), breakable)),
            Some((_, broken)) if !obstacle.foreseen || broken.contains(&entity) => None,
            _ => Some((obstacle.at(self.start(), self.tick.0), breakable)),
        }
    }

    /// False if a moving obstacle surely stays further than `distance` from `point` for the first `seconds` of the tick.
    /// If that has to be worked out because it is asleep, it is added to `sleeping`.
    #[inline(always)]
    pub fn may_swing_within(
        &self,
        entity: Entity,
        distance: f32,
        point: Vec2,
        seconds: f32,
        sleeping: &mut Vec<Entity>,
    ) -> bool {
        let Ok((obstacle, _)) = self.obstacles.get(entity) else { return false };
        if self.future.is_none() && !obstacle.is_behind(self.clock.0) {
            return obstacle.may_swing_within(distance, point, seconds);
        }
        // Working out where it will be costs far more than this does.
        let reach = distance + obstacle.shape.half_extents().element_sum();
        if obstacle
            .course
            .as_ref()
            .is_some_and(|course| !obstacle.drifts && !course.may_come_within(reach, point))
        {
            return false;
        }
        sleeping.push(entity);
        obstacle.at(self.start(), self.tick.0).may_swing_within(distance, point, seconds)
    }

    /// Visits everything that may touch `capsule` in this tick, some perhaps twice.
    #[inline(always)]
    pub fn for_each_touching(&self, capsule: &SweptCapsule, mut visit: impl FnMut(&Bounds)) {
        self.index.solids.for_each_near(capsule, &mut visit);
        if self.future.is_some() {
            self.for_each_drifting(false, capsule, &mut visit);
        }
    }

    /// The index has these only where they are now.
    fn for_each_drifting(&self, zones: bool, capsule: &SweptCapsule, visit: &mut dyn FnMut(&Bounds)) {
        for &entity in &self.index.drifting {
            if let Some((obstacle, _)) = self.obstacle(entity)
                && let Some(bounds) = Bounds::of(entity, &obstacle, self.tick.0)
                && (if zones { obstacle.force().is_some() } else { obstacle.is_met() })
                && bounds.may_touch(capsule)
            {
                visit(&bounds);
            }
        }
    }

    /// Visits every solid that may come within `distance` of `point` in this tick, some perhaps twice.
    pub fn for_each_near(&self, point: Vec2, distance: f32, mut visit: impl FnMut(Cow<'a, Obstacle>)) {
        self.for_each_touching(&SweptCapsule::around(point, distance), |bounds| {
            if let Some((obstacle, _)) =
                self.obstacle(bounds.entity).filter(|(obstacle, _)| obstacle.is_solid())
            {
                visit(obstacle);
            }
        });
    }

    /// Visits every zone with a force that may hold `point` in this tick, some perhaps twice.
    #[inline]
    pub fn for_each_zone_near(&self, point: Vec2, mut visit: impl FnMut(&Obstacle)) {
        let Some(zones) = &self.index.zones else { return };
        let capsule = SweptCapsule::around(point, 0.0);
        let mut visit = |bounds: &Bounds| {
            if let Some((zone, _)) = self.obstacle(bounds.entity) {
                visit(&zone);
            }
        };
        zones.for_each_near(&capsule, &mut visit);
        if self.future.is_some() {
            self.for_each_drifting(true, &capsule, &mut visit);
        }
    }
}
