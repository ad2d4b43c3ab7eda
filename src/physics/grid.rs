//! The spatial index: a uniform grid that lists the colliders near each cell.

use super::{
    Contact, Flight, Flights, Struck,
    bounds::{Bounds, SLACK, Stretch},
    cells::{Cells, NONE, SEVERAL},
    collider::Collider,
    layout::{Layout, MARGIN},
    masks::{mask, set_bits},
};
use bevy::{ecs::entity::EntityHashMap, prelude::*};

/// A collider is not listed in cells once they list this many, which bounds a level's memory.
const MOST_LISTED: usize = 16 << 20;
/// Nor is one that moves and covers more square cells than this, which bounds the time of a tick.
const LARGEST_MOVER: f32 = 4096.0;

pub(super) struct Grid {
    layout: Layout,
    /// They list slots, which are indices into `colliders` and `bounds`.
    cells: Cells,
    /// Those that are in no cell, and that every ball must look at.
    sprawling: Vec<u32>,
    colliders: Vec<Collider>,
    bounds: Vec<Bounds>,
    /// Each entity's slot, and whether that is listed in cells.
    slots: EntityHashMap<(u32, bool)>,
    /// Slots that are no longer in use: those that may still be listed, and those that are free.
    removed: Vec<u32>,
    vacant: Vec<u32>,
}

impl Grid {
    pub fn new(layout: Layout) -> Self {
        Self {
            layout,
            cells: Cells::new(layout.size.element_product() as usize),
            sprawling: Vec::new(),
            colliders: Vec::new(),
            bounds: Vec::new(),
            slots: default(),
            removed: Vec::new(),
            vacant: Vec::new(),
        }
    }

    /// Adds `collider`, in place of any that its entity had.
    pub fn insert(&mut self, collider: Collider) {
        if let Some(&(slot, _)) = self.slots.get(&collider.entity)
            && collider.covers_the_same_ground_as(&self.colliders[slot as usize])
        {
            return self.fill(slot, collider);
        }
        self.remove(collider.entity);
        if !collider.is_finite() {
            return;
        }
        let slot = self.vacant.pop().unwrap_or_else(|| {
            self.colliders.push(collider);
            self.bounds.push(Bounds::NOWHERE);
            self.colliders.len() as u32 - 1
        });
        self.fill(slot, collider);
        let covered =
            (2.0 * (self.bounds[slot as usize].half_size + MARGIN) * self.layout.per_unit).element_product();
        let is_listed = self.cells.listed < MOST_LISTED && !(collider.is_moving() && covered > LARGEST_MOVER);
        self.slots.insert(collider.entity, (slot, is_listed));
        if is_listed {
            self.layout.cells_near(&collider, |cell| self.cells.add(cell, slot));
        } else {
            self.sprawling.push(slot);
        }
    }

    fn fill(&mut self, slot: u32, collider: Collider) {
        (self.colliders[slot as usize], self.bounds[slot as usize]) = (collider, collider.bounds());
    }

    /// No ball meets it from now on. It stays listed until the next [`purge`](Self::purge).
    pub fn remove(&mut self, entity: Entity) {
        if let Some((slot, is_listed)) = self.slots.remove(&entity) {
            if is_listed {
                self.layout.cells_near(&self.colliders[slot as usize], |cell| self.cells.mark_stale(cell));
            }
            self.bounds[slot as usize] = Bounds::NOWHERE;
            self.removed.push(slot);
        }
    }

    pub fn purge(&mut self) {
        if !self.removed.is_empty() {
            let is_in_use = |slot: u32| self.bounds[slot as usize].is_somewhere();
            self.cells.purge(is_in_use);
            self.sprawling.retain(|&slot| is_in_use(slot));
            self.vacant.append(&mut self.removed);
        }
    }

    /// Whether the cells list every collider.
    pub fn is_all_in_cells(&self) -> bool {
        self.sprawling.is_empty()
    }

    pub fn take_changed_cells(&mut self) -> Vec<usize> {
        self.cells.changed.take()
    }

    /// Every collider within the margin of a cell.
    pub fn in_cell(&self, cell: usize) -> impl Iterator<Item = &Collider> {
        self.cells.slots(cell).iter().map(|&slot| &self.colliders[slot as usize])
    }

    /// Whether the rest of `flight` is worth a [`propose`](Self::propose). For a slow ball it has no branch to guess wrong.
    #[inline(always)]
    pub fn may_meet(&self, flight: &Flight) -> bool {
        let stretch = flight.stretch();
        if stretch.half_way.abs().max_element() + stretch.girth > MARGIN || !self.is_all_in_cells() {
            return true;
        }
        let cell = self.layout.cell_at(stretch.middle);
        let only = self.cells.only(self.layout.index(cell.x, cell.y));
        let bounds = &self.bounds[(only as usize).min(self.bounds.len() - 1)];
        let is_near = bounds.may_be_near(&stretch, flight.left_behind.and_then(Struck::entity));
        (only == SEVERAL) | (only != NONE) & is_near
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
                |flight| !flight.in_the_open,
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
        let (mut next, mut beyond_cells) = (Some(first), !self.is_all_in_cells());
        loop {
            let slots = match next {
                Some(cell) => {
                    let step =
                        if cell.x < last.x { cell + UVec2::X } else { UVec2::new(first.x, cell.y + 1) };
                    next = (cell != last).then_some(step);
                    self.cells.slots(self.layout.index(cell.x, cell.y))
                }
                None if std::mem::take(&mut beyond_cells) => &self.sprawling,
                None => break,
            };
            for slots in slots.chunks(64) {
                let near = mask(
                    slots,
                    #[inline(always)]
                    |&slot| self.bounds[slot as usize].may_be_near(stretch, left_behind),
                );
                for index in set_bits(near) {
                    visit(&self.colliders[slots[index] as usize]);
                }
            }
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
                        && may_come_first(collider, flight)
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

/// Whether `collider` is near enough to be met before the flight's earliest contact so far.
#[inline(always)]
fn may_come_first(collider: &Collider, flight: &Flight) -> bool {
    let is_near =
        || collider.bounds().may_be_near(&Stretch::of(&flight.path, flight.radius, flight.horizon()), None);
    flight.contact.is_none() || collider.is_moving() || is_near()
}
