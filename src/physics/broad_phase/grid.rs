//! A uniform grid that lists the obstacles near each cell.

use super::{
    bounds::{Bounds, SweptCapsule},
    layout::{Layout, MARGIN},
};
use bevy::{ecs::entity::EntityHashMap, prelude::*};
use smallvec::SmallVec;

/// An obstacle is not listed in cells once they list this many, which bounds a level's memory.
const MOST_LISTED: usize = 16 << 20;
/// Nor is one that moves and covers more square cells than this, which bounds the time of a tick.
const LARGEST_MOVER: f32 = 4096.0;

pub(in crate::physics) struct Grid {
    layout: Layout,
    /// They list slots, which are indices into `bounds`.
    cells: Vec<SmallVec<[u32; 4]>>,
    /// How many there are in all those lists.
    listed: usize,
    /// The slots that are in no cell, and that every ball must look at.
    oversized: Vec<u32>,
    bounds: Vec<Option<Bounds>>,
    /// Each entity's slot, and whether that is listed in cells.
    slots: EntityHashMap<(u32, bool)>,
    /// Slots that are no longer in use: those that may still be listed, and those that are free.
    removed: Vec<u32>,
    vacant: Vec<u32>,
    /// The cells that list a removed slot, and those whose list has changed.
    stale: CellSet,
    changed: CellSet,
}

impl Grid {
    pub(super) fn new(layout: Layout) -> Self {
        let count = layout.size.element_product() as usize;
        Self {
            layout,
            cells: vec![SmallVec::new(); count],
            listed: 0,
            oversized: Vec::new(),
            bounds: Vec::new(),
            slots: default(),
            removed: Vec::new(),
            vacant: Vec::new(),
            stale: CellSet::new(count),
            changed: CellSet::new(count),
        }
    }

    /// Adds `bounds`, in place of any that its entity had.
    pub fn insert(&mut self, bounds: Bounds) {
        if self.slots.get(&bounds.entity).is_some_and(|&(slot, _)| self.bounds[slot as usize] == Some(bounds))
        {
            return;
        }
        self.remove(bounds.entity);
        if !(bounds.frame.origin + bounds.half_extents()).is_finite() {
            return;
        }
        let slot = self.vacant.pop().unwrap_or_else(|| {
            self.bounds.push(None);
            self.bounds.len() as u32 - 1
        });
        self.bounds[slot as usize] = Some(bounds);
        let covered = (2.0 * (bounds.shape.half_extents() + MARGIN) * self.layout.per_unit).element_product();
        let is_listed = self.listed < MOST_LISTED && !(bounds.moves && covered > LARGEST_MOVER);
        self.slots.insert(bounds.entity, (slot, is_listed));
        if !is_listed {
            return self.oversized.push(slot);
        }
        self.layout.cells_near(&bounds, |cell| {
            self.cells[cell].push(slot);
            self.listed += 1;
            self.changed.insert(cell);
        });
    }

    /// No ball meets it from now on. Its slot stays listed until the next [`purge`](Self::purge).
    pub fn remove(&mut self, entity: Entity) {
        let Some((slot, is_listed)) = self.slots.remove(&entity) else { return };
        if let Some(bounds) = self.bounds[slot as usize].take().filter(|_| is_listed) {
            self.layout.cells_near(&bounds, |cell| self.stale.insert(cell));
        }
        self.removed.push(slot);
    }

    /// Goes through each stale cell once, however many of its slots have gone.
    pub fn purge(&mut self) {
        if self.removed.is_empty() {
            return;
        }
        for cell in self.stale.take() {
            self.listed -= self.cells[cell].len();
            self.cells[cell].retain(|slot| self.bounds[*slot as usize].is_some());
            self.listed += self.cells[cell].len();
            self.changed.insert(cell);
        }
        self.oversized.retain(|&slot| self.bounds[slot as usize].is_some());
        self.vacant.append(&mut self.removed);
    }

    pub fn is_all_in_cells(&self) -> bool {
        self.oversized.is_empty()
    }

    pub fn take_changed_cells(&mut self) -> Vec<usize> {
        self.changed.take()
    }

    /// Everything within the margin of a cell.
    #[inline(always)]
    pub fn in_cell(&self, cell: usize) -> impl Iterator<Item = &Bounds> {
        self.cells[cell].iter().flat_map(|&slot| &self.bounds[slot as usize])
    }

    /// Visits everything that may touch `capsule`, some perhaps twice.
    #[inline(always)]
    pub fn for_each_near(&self, capsule: &SweptCapsule, mut visit: impl FnMut(&Bounds)) {
        let spread = (capsule.half_way.abs() + (capsule.radius - MARGIN)).max(Vec2::ZERO);
        let (first, last) =
            (self.layout.cell_at(capsule.middle - spread), self.layout.cell_at(capsule.middle + spread));
        if first == last && self.is_all_in_cells() {
            return self.visit_touching(
                &self.cells[self.layout.index(first.x, first.y)],
                capsule,
                &mut visit,
            );
        }
        for y in first.y..=last.y {
            for x in first.x..=last.x {
                self.visit_touching(&self.cells[self.layout.index(x, y)], capsule, &mut visit);
            }
        }
        self.visit_touching(&self.oversized, capsule, &mut visit);
    }

    /// It tests many before it visits any, which spares the processor from guessing at each test.
    #[inline(always)]
    fn visit_touching(&self, slots: &[u32], capsule: &SweptCapsule, visit: &mut impl FnMut(&Bounds)) {
        for slots in slots.chunks(64) {
            let mut touching = 0;
            for (index, &slot) in slots.iter().enumerate() {
                let bounds = self.bounds[slot as usize].as_ref();
                touching |= u64::from(bounds.is_some_and(|bounds| bounds.may_touch(capsule))) << index;
            }
            for index in set_bits(touching) {
                if let Some(bounds) = &self.bounds[slots[index] as usize] {
                    visit(bounds);
                }
            }
        }
    }
}

/// The index of each bit that is set, lowest first.
#[inline(always)]
pub(super) fn set_bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

struct CellSet {
    members: Vec<usize>,
    is_member: Vec<bool>,
}

impl CellSet {
    fn new(count: usize) -> Self {
        Self { members: Vec::new(), is_member: vec![false; count] }
    }

    fn insert(&mut self, cell: usize) {
        if !std::mem::replace(&mut self.is_member[cell], true) {
            self.members.push(cell);
        }
    }

    /// Empties it, and returns what it held.
    fn take(&mut self) -> Vec<usize> {
        for &cell in &self.members {
            self.is_member[cell] = false;
        }
        std::mem::take(&mut self.members)
    }
}
