//! The spatial index: a uniform grid that lists the colliders near each cell.

use super::{
    Contact, Flight, Flights, Struck,
    bounds::{Bounds, SLACK, Stretch},
    collider::Collider,
    layout::{Layout, MARGIN},
    masks::{mask, set_bits},
};
use bevy::{ecs::entity::EntityHashMap, prelude::*};
use smallvec::SmallVec;

/// In place of a cell's only collider.
const NONE: u32 = u32::MAX;
const SEVERAL: u32 = u32::MAX - 1;

type Cell = SmallVec<[u32; 6]>;

pub(super) struct Grid {
    layout: Layout,
    /// Indices into `colliders`.
    cells: Vec<Cell>,
    /// The same for cells that have one at most. Most do, and this is small enough to stay in the cache.
    only: Vec<u32>,
    colliders: Vec<Collider>,
    /// Those of each of the `colliders`.
    bounds: Vec<Bounds>,
    slots: EntityHashMap<u32>,
    vacant: Vec<u32>,
    /// Cells whose lists have changed, each once, and which cells those are.
    changed: Vec<usize>,
    is_changed: Vec<bool>,
}

impl Grid {
    pub fn new(layout: Layout) -> Self {
        let size = layout.size;
        Self {
            layout,
            cells: vec![Cell::new(); size.element_product() as usize],
            only: vec![NONE; size.element_product() as usize],
            colliders: Vec::new(),
            bounds: Vec::new(),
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
            self.bounds.push(collider.bounds());
            self.colliders.len() as u32 - 1
        });
        (self.colliders[slot as usize], self.bounds[slot as usize]) = (collider, collider.bounds());
        self.slots.insert(collider.entity, slot);
        self.edit_cells_near(&collider, |cell| cell.push(slot));
    }

    pub fn remove(&mut self, entity: Entity) {
        if let Some(slot) = self.slots.remove(&entity) {
            let collider = self.colliders[slot as usize];
            self.edit_cells_near(&collider, |cell| cell.retain(|&mut other| other != slot));
            self.vacant.push(slot);
        }
    }

    fn edit_cells_near(&mut self, collider: &Collider, edit: impl Fn(&mut Cell)) {
        self.layout.cells_near(collider, |cell| {
            edit(&mut self.cells[cell]);
            self.only[cell] = match self.cells[cell][..] {
                [] => NONE,
                [slot] => slot,
                _ => SEVERAL,
            };
            if !std::mem::replace(&mut self.is_changed[cell], true) {
                self.changed.push(cell);
            }
        });
    }

    pub fn take_changed_cells(&mut self) -> Vec<usize> {
        self.changed.iter().for_each(|&cell| self.is_changed[cell] = false);
        std::mem::take(&mut self.changed)
    }

    #[inline(always)]
    fn slots_in(&self, cell: usize) -> &[u32] {
        match &self.only[cell] {
            &NONE => &[],
            &SEVERAL => &self.cells[cell],
            slot => std::slice::from_ref(slot),
        }
    }

    /// Every collider within the margin of a cell.
    pub fn in_cell(&self, cell: usize) -> impl Iterator<Item = &Collider> {
        self.slots_in(cell).iter().map(|&slot| &self.colliders[slot as usize])
    }

    /// Whether the rest of `flight` is worth a [`propose`](Self::propose). It has no branch to guess wrong.
    #[inline(always)]
    pub fn may_meet(&self, flight: &Flight) -> bool {
        let stretch = flight.stretch();
        let cell = self.layout.cell_at(stretch.middle);
        let only = self.only[self.layout.index(cell.x, cell.y)];
        let bounds = &self.bounds[(only as usize).min(self.bounds.len() - 1)];
        let is_near = bounds.may_be_near(&stretch, flight.left_behind.and_then(Struck::entity));
        (stretch.half_way.abs().max_element() + stretch.girth > MARGIN)
            | (only == SEVERAL)
            | (only != NONE) & is_near
    }

    /// Offers each flight its `contact_with` each collider near its path.
    #[inline(always)]
    pub fn propose_to_all(
        &self,
        flights: &mut Flights,
        contact_with: impl Fn(&Flight, &Collider) -> Option<Contact> + Sync + Copy,
    ) {
        if !self.slots.is_empty() {
            flights.for_each_that(
                #[inline(always)]
                |flight| self.may_meet(flight),
                #[inline(always)]
                |flight| self.propose(flight, contact_with),
            );
        }
    }

    /// Visits every collider that may touch `stretch`, some perhaps twice.
    #[inline(always)]
    pub fn for_each_near(
        &self,
        stretch: &Stretch,
        left_behind: Option<Entity>,
        mut visit: impl FnMut(&Collider),
    ) {
        let spread = (stretch.half_way.abs() + (stretch.girth - MARGIN)).max(Vec2::ZERO);
        let (first, last) =
            (self.layout.cell_at(stretch.middle - spread), self.layout.cell_at(stretch.middle + spread));
        let mut cell = first;
        loop {
            for slots in self.slots_in(self.layout.index(cell.x, cell.y)).chunks(64) {
                let near = mask(
                    slots,
                    #[inline(always)]
                    |&slot| self.bounds[slot as usize].may_be_near(stretch, left_behind),
                );
                for index in set_bits(near) {
                    visit(&self.colliders[slots[index] as usize]);
                }
            }
            if cell == last {
                break;
            }
            cell = if cell.x < last.x { cell + UVec2::X } else { UVec2::new(first.x, cell.y + 1) };
        }
    }

    /// Offers the flight its `contact_with` each collider near its path. A fast ball's path is
    /// walked a stretch at a time and left at the first contact, so cost does not grow with speed.
    #[inline(always)]
    pub fn propose(&self, flight: &mut Flight, contact_with: impl Fn(&Flight, &Collider) -> Option<Contact>) {
        if self.slots.is_empty() {
            return;
        }
        let (path, radius) = (flight.path, flight.radius);
        let speed = (path.velocity.abs() + path.acceleration.abs() * flight.remaining).max_element();
        let stride =
            if radius < MARGIN / 2.0 { 2.0 * (MARGIN - radius - 2.0 * SLACK) } else { MARGIN + radius };
        let seconds = if speed * flight.remaining <= stride {
            flight.remaining
        } else {
            (stride / speed).max(flight.remaining * 1e-5)
        };
        let left_behind = flight.left_behind.and_then(Struck::entity);
        let (mut start, mut swept) = (0.0, std::ptr::null());
        loop {
            let stretch = Stretch::of(&path.after(start), radius, seconds);
            self.for_each_near(
                &stretch,
                left_behind,
                #[inline(always)]
                |collider| {
                    // One stretch often finds what the last did.
                    if !std::ptr::eq(std::mem::replace(&mut swept, collider), collider)
                        && let Some(contact) = contact_with(flight, collider)
                    {
                        flight.offer(contact);
                    }
                },
            );
            start += seconds;
            if start >= flight.horizon() {
                break;
            }
        }
    }
}
