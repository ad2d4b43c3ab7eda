//! The spatial index: a uniform grid that lists the colliders near each cell.

use super::{
    Contact, Flight,
    collider::{Collider, SLACK},
};
use bevy::{ecs::entity::EntityHashMap, prelude::*};

/// A cell's side in units, unless the field is so large that it would have too many.
const CELL: f32 = 32.0;
const MAX_CELLS_A_SIDE: f32 = 512.0;
/// A cell also lists what is this near to it, in units, so that an ordinary ball reads one cell.
pub(super) const MARGIN: f32 = 16.0;

pub(super) struct Grid {
    pub layout: Layout,
    /// Indices into `colliders`.
    cells: Vec<Vec<u32>>,
    colliders: Vec<Collider>,
    slots: EntityHashMap<u32>,
    vacant: Vec<u32>,
    /// Cells whose lists have changed, each once, and which cells those are.
    changed: Vec<usize>,
    is_changed: Vec<bool>,
}

impl Grid {
    pub fn covering(bounds: Rect) -> Self {
        let cell = CELL.max(bounds.size().max_element() / MAX_CELLS_A_SIDE);
        let size = (bounds.size() / cell).as_uvec2() + 3;
        Self {
            layout: Layout { origin: bounds.min - cell, cell, per_unit: cell.recip(), size },
            cells: vec![Vec::new(); size.element_product() as usize],
            colliders: Vec::new(),
            slots: default(),
            vacant: Vec::new(),
            changed: Vec::new(),
            is_changed: vec![false; size.element_product() as usize],
        }
    }

    /// Adds `collider`, in place of any that its entity had.
    pub fn insert(&mut self, collider: Collider) {
        self.remove(collider.entity);
        if !collider.is_finite() {
            return;
        }
        let slot = self.vacant.pop().unwrap_or_else(|| {
            self.colliders.push(collider);
            self.colliders.len() as u32 - 1
        });
        self.colliders[slot as usize] = collider;
        self.slots.insert(collider.entity, slot);
        self.edit_cells_near(&collider, |cell| cell.push(slot));
    }

    pub fn remove(&mut self, entity: Entity) {
        if let Some(slot) = self.slots.remove(&entity) {
            let collider = self.colliders[slot as usize];
            self.edit_cells_near(&collider, |cell| cell.retain(|&other| other != slot));
            self.vacant.push(slot);
        }
    }

    fn edit_cells_near(&mut self, collider: &Collider, edit: impl Fn(&mut Vec<u32>)) {
        self.layout.cells_near(collider, |cell| {
            edit(&mut self.cells[cell]);
            if !std::mem::replace(&mut self.is_changed[cell], true) {
                self.changed.push(cell);
            }
        });
    }

    pub fn take_changed_cells(&mut self) -> Vec<usize> {
        self.changed.iter().for_each(|&cell| self.is_changed[cell] = false);
        std::mem::take(&mut self.changed)
    }

    /// Every collider within the margin of a cell.
    pub fn in_cell(&self, cell: usize) -> impl Iterator<Item = &Collider> {
        self.cells[cell].iter().map(|&slot| &self.colliders[slot as usize])
    }

    /// Visits every collider within `reach` of `point`, some perhaps twice, and a few beyond.
    #[inline]
    pub fn for_each_near(&self, point: Vec2, reach: f32, mut visit: impl FnMut(&Collider)) {
        let reach = reach + SLACK;
        let mut visit_cell = |x, y| {
            for &slot in &self.cells[self.layout.index(x, y)] {
                let collider = &self.colliders[slot as usize];
                if collider.may_be_near(point, reach) {
                    visit(collider);
                }
            }
        };
        if reach <= MARGIN {
            let cell = self.layout.cell_at(point);
            visit_cell(cell.x, cell.y);
        } else {
            let spread = reach - MARGIN;
            let (first, last) = (self.layout.cell_at(point - spread), self.layout.cell_at(point + spread));
            for y in first.y..last.y + 1 {
                (first.x..last.x + 1).for_each(|x| visit_cell(x, y));
            }
        }
    }

    /// Offers the flight its `contact_with` each collider near its path. A fast ball's path is
    /// walked a stretch at a time and left at the first contact, so cost does not grow with speed.
    #[inline]
    pub fn propose(&self, flight: &mut Flight, contact_with: impl Fn(&Flight, &Collider) -> Option<Contact>) {
        if self.slots.is_empty() {
            return;
        }
        let path = flight.path;
        let speed = path.top_speed(flight.remaining);
        let stride =
            (2.0 * (MARGIN - flight.radius - 2.0 * SLACK)).max(self.layout.cell / 2.0).max(flight.radius);
        let stretch = if speed * flight.remaining <= stride {
            flight.remaining
        } else {
            (stride / speed).max(flight.remaining * 1e-5)
        };
        let mut start = 0.0;
        loop {
            let middle = path.after(start + stretch / 2.0).position;
            self.for_each_near(middle, flight.radius + speed * stretch / 2.0, |collider| {
                if let Some(contact) = contact_with(flight, collider) {
                    flight.offer(contact);
                }
            });
            start += stretch;
            if start >= flight.horizon() {
                break;
            }
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub origin: Vec2,
    pub cell: f32,
    pub per_unit: f32,
    pub size: UVec2,
}

impl Layout {
    #[inline]
    fn cell_at(&self, point: Vec2) -> UVec2 {
        ((point - self.origin) * self.per_unit).as_uvec2().min(self.size - 1)
    }

    #[inline]
    pub fn index(&self, x: u32, y: u32) -> usize {
        (y * self.size.x + x) as usize
    }

    /// Visits the cells within the margin of `collider`, row by row along its spine, so that a
    /// long diagonal line costs its length and not the area of its bounding box.
    fn cells_near(&self, collider: &Collider, mut visit: impl FnMut(usize)) {
        let Collider { frame, shape, .. } = collider;
        let (spine, girth) = if collider.motion.spin == 0.0 {
            (frame.axis * shape.half_size.x, shape.half_size.y + shape.rounding)
        } else {
            (Vec2::ZERO, collider.reach)
        };
        let girth = girth + collider.travel + MARGIN;
        let outer = collider.half_bounds + MARGIN;
        let (first, last) = (self.cell_at(frame.origin - outer), self.cell_at(frame.origin + outer));
        for y in first.y..=last.y {
            let bottom = self.origin.y + y as f32 * self.cell - frame.origin.y;
            let x_at = |height: f32| (height / spine.y).clamp(-1.0, 1.0) * spine.x;
            let (a, b) = if spine.y.abs() < 1.0 {
                (-spine.x, spine.x)
            } else {
                (x_at(bottom - girth), x_at(bottom + self.cell + girth))
            };
            let left = self.cell_at(frame.origin + (a.min(b) - girth)).x.max(first.x);
            let right = self.cell_at(frame.origin + (a.max(b) + girth)).x.min(last.x);
            (left..=right).for_each(|x| visit(self.index(x, y)));
        }
    }
}
