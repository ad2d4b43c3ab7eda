//! Where every line, brick and collider is.

use super::{
    bounds::{Bounds, ObstacleKind, SweptCapsule},
    clearance::Clearance,
    grid::Grid,
    layout::Layout,
};
use crate::{geometry::Parabola, physics::obstacle::Obstacle};
use bevy::{ecs::entity::EntityHashSet, prelude::*};

#[derive(Resource)]
pub(in crate::physics) struct SpatialIndex {
    pub(super) grid: Grid,
    clearance: Clearance,
    moving_solids: EntityHashSet,
    hidden: Vec<Entity>,
}

impl SpatialIndex {
    pub fn covering(field: Rect) -> Self {
        let layout = Layout::covering(field);
        Self {
            grid: Grid::new(layout),
            clearance: Clearance::new(layout),
            moving_solids: default(),
            hidden: default(),
        }
    }

    /// Adds or replaces an obstacle, for a tick of `seconds`.
    pub fn insert(&mut self, entity: Entity, obstacle: &Obstacle, kind: ObstacleKind, seconds: f32) {
        self.grid.insert(Bounds::of(entity, obstacle, kind, seconds));
        if obstacle.is_moving() && obstacle.is_solid() {
            self.moving_solids.insert(entity);
        } else {
            self.moving_solids.remove(&entity);
        }
    }

    pub fn remove(&mut self, entity: Entity) {
        self.grid.remove(entity);
        self.moving_solids.remove(&entity);
    }

    /// Frees the room of all that was removed or replaced.
    pub fn purge(&mut self) {
        self.grid.purge();
    }

    /// For something that broke or was passed through. If it is still there in the next tick, it is met again.
    pub fn hide_for_this_tick(&mut self, entity: Entity) {
        self.remove(entity);
        self.hidden.push(entity);
    }

    pub fn take_hidden(&mut self) -> Vec<Entity> {
        std::mem::take(&mut self.hidden)
    }

    pub fn has_moving_solids(&self) -> bool {
        !self.moving_solids.is_empty()
    }

    /// Visits everything that may come within `distance` of `point` in this tick, some perhaps twice.
    pub fn for_each_near(&self, point: Vec2, distance: f32, mut visit: impl FnMut(Entity)) {
        let around = SweptCapsule::of(&Parabola { position: point, ..default() }, distance, 0.0);
        self.grid.for_each_near(&around, |bounds| visit(bounds.entity));
    }

    /// The clearance map, brought up to date. There is none while something is too large for the grid's cells.
    pub(super) fn clearance(&mut self) -> Option<&Clearance> {
        self.grid.is_all_in_cells().then(|| {
            self.clearance.update(&mut self.grid);
            &self.clearance
        })
    }
}
