//! Which slots each cell of a grid lists, and which cells have changed.

use smallvec::SmallVec;

/// In place of a cell's only slot.
pub(super) const NONE: u32 = u32::MAX;
pub(super) const SEVERAL: u32 = u32::MAX - 1;

pub(super) struct Cells {
    lists: Vec<SmallVec<[u32; 6]>>,
    /// The same for cells that list one at most. Most do, and this is small enough to stay in the cache.
    only: Vec<u32>,
    /// How many there are in all the lists.
    pub listed: usize,
    /// Those that list a slot which is no longer in use.
    stale: CellSet,
    pub changed: CellSet,
}

impl Cells {
    pub fn new(count: usize) -> Self {
        let (stale, changed) = (CellSet::new(count), CellSet::new(count));
        Self { lists: vec![SmallVec::new(); count], only: vec![NONE; count], listed: 0, stale, changed }
    }

    pub fn add(&mut self, cell: usize, slot: u32) {
        self.lists[cell].push(slot);
        self.listed += 1;
        self.note_change(cell);
    }

    pub fn mark_stale(&mut self, cell: usize) {
        self.stale.insert(cell);
    }

    /// Goes through each stale cell once, however many of its slots have gone.
    pub fn purge(&mut self, is_in_use: impl Fn(u32) -> bool) {
        for cell in self.stale.take() {
            self.listed -= self.lists[cell].len();
            self.lists[cell].retain(|slot| is_in_use(*slot));
            self.listed += self.lists[cell].len();
            self.note_change(cell);
        }
    }

    fn note_change(&mut self, cell: usize) {
        self.only[cell] = match self.lists[cell][..] {
            [] => NONE,
            [slot] => slot,
            _ => SEVERAL,
        };
        self.changed.insert(cell);
    }

    /// The cell's one slot, or [`NONE`] or [`SEVERAL`].
    #[inline(always)]
    pub fn only(&self, cell: usize) -> u32 {
        self.only[cell]
    }

    #[inline(always)]
    pub fn slots(&self, cell: usize) -> &[u32] {
        match &self.only[cell] {
            &NONE => &[],
            &SEVERAL => &self.lists[cell],
            slot => std::slice::from_ref(slot),
        }
    }
}

pub(super) struct CellSet {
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
    pub fn take(&mut self) -> Vec<usize> {
        self.members.iter().for_each(|&cell| self.is_member[cell] = false);
        std::mem::take(&mut self.members)
    }
}
