//! Where every line, brick, zone and collider is.

use super::{bounds::Bounds, clearance::Clearance, grid::Grid, layout::Layout};
use crate::physics::obstacle::Obstacle;
use bevy::{ecs::entity::EntityHashSet, prelude::*};

#[derive(Resource)]
pub(in crate::physics) struct SpatialIndex {
    /// All that a ball can have a contact with.
    pub solids: Grid,
    /// The zones that have a force, once there has been one.
    pub zones: Option<Grid>,
    /// What is foreseen, and may go anywhere.
    pub drifting: EntityHashSet,
    /// The clock's time that it is right for.
    pub as_of: f64,
    layout: Layout,
    clearance: Clearance,
    moving_solids: EntityHashSet,
    stale: Vec<Entity>,
}

impl SpatialIndex {
    pub fn covering(field: Rect) -> Self {
        let layout = Layout::covering(field);
        Self {
            solids: Grid::new(layout),
            zones: None,
            drifting: default(),
            as_of: 0.0,
            layout,
            clearance: Clearance::new(layout),
            moving_solids: default(),
            stale: default(),
        }
    }

    /// Adds or replaces an obstacle, for a tick of `seconds`.
    pub fn insert(&mut self, entity: Entity, obstacle: &Obstacle, seconds: f32) {
        let Some(bounds) = Bounds::of(entity, obstacle, seconds) else { return self.remove(entity) };
        if obstacle.is_met() {
            self.solids.insert(bounds);
        } else {
            self.solids.remove(entity);
        }
        if obstacle.force().is_some() {
            self.zones.get_or_insert_with(|| Grid::new(self.layout)).insert(bounds);
        } else if let Some(zones) = &mut self.zones {
            zones.remove(entity);
        }
        for (set, belongs) in [
            (&mut self.moving_solids, bounds.moves && obstacle.is_met() && obstacle.is_solid()),
            (&mut self.drifting, obstacle.drifts && obstacle.foreseen),
        ] {
            if belongs {
                set.insert(entity)
            } else {
                set.remove(&entity)
            };
        }
    }

    pub fn remove(&mut self, entity: Entity) {
        self.solids.remove(entity);
        if let Some(zones) = &mut self.zones {
            zones.remove(entity);
        }
        self.moving_solids.remove(&entity);
        self.drifting.remove(&entity);
    }

    /// Frees the room of all that was removed or replaced.
    pub fn purge(&mut self) {
        self.solids.purge();
        if let Some(zones) = &mut self.zones {
            zones.purge();
        }
    }

    /// For something that broke or was passed through. If it is still there in the next tick, it is met again.
    pub fn hide_for_this_tick(&mut self, entity: Entity) {
        self.remove(entity);
        self.mark_stale(entity);
    }

    /// Has its obstacle worked out again before the next sweep.
    pub fn mark_stale(&mut self, entity: Entity) {
        self.stale.push(entity);
    }

    pub fn take_stale(&mut self) -> Vec<Entity> {
        std::mem::take(&mut self.stale)
    }

    pub fn has_moving_solids(&self) -> bool {
        !self.moving_solids.is_empty()
    }

    pub fn has_zones(&self) -> bool {
        self.zones.is_some()
    }

    /// The clearance map, brought up to date. There is none while something is too large for the grid's cells.
    pub(super) fn clearance(&mut self) -> Option<&Clearance> {
        self.solids.is_all_in_cells().then(|| {
            self.clearance.update(&mut self.solids);
            &self.clearance
        })
    }
}
