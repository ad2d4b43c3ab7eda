//! A map that tells at a glance, with no branch and no collider read, that most balls touch nothing.
//!
//! Each small patch of the field keeps a flat floor that its nearest obstacle lies wholly behind,
//! and how far off every other obstacle is.

use super::{
    bounds::Stretch,
    collider::Collider,
    grid::Grid,
    layout::{Layout, MARGIN, whole_part},
};
use bevy::prelude::*;

/// Patches along each side of a grid cell. A cell's then fill one cache line.
const SPLIT: u32 = 4;
/// A cell with more colliders than this has no room worth looking for.
const CROWDED: usize = 24;
/// Distances are kept in steps of this many units, always rounded toward "not clear".
const STEP: f32 = 0.125;
/// A normal is kept as two whole numbers of up to this size.
const UNIT: f32 = 126.0;
/// Covers the rounding in the length of such a normal.
const TILT: f32 = 1.001;

/// Four bytes, packed into one number so that vector instructions can take it apart.
#[derive(Clone, Copy)]
pub(super) struct Patch(u32);

impl Patch {
    const OPEN: Self = Self::new([0, 0], i8::MAX, (MARGIN / STEP) as u8);
    const SHUT: Self = Self::new([0, 0], 0, 0);

    /// `height` is that of the patch's centre above the floor, in double steps. `room` is from
    /// anywhere in the patch to any other obstacle, in steps.
    const fn new(normal: [i8; 2], height: i8, room: u8) -> Self {
        Self(u32::from_le_bytes([normal[0] as u8, normal[1] as u8, height as u8, room]))
    }

    /// The normal, the height and the room, in units.
    #[inline]
    fn unpacked(self) -> (Vec2, f32, f32) {
        let signed = |byte: u32| f32::from((self.0 >> (8 * byte)) as i8);
        let room = f32::from((self.0 >> 24) as u8);
        (Vec2::new(signed(0), signed(1)) * (1.0 / UNIT), signed(2) * (2.0 * STEP), room * STEP)
    }
}

pub(super) struct Clearance {
    layout: Layout,
    /// Cell by cell. Empty until a crowd first needs it.
    patches: Vec<Patch>,
}

impl Clearance {
    pub fn new(layout: Layout) -> Self {
        Self { layout, patches: Vec::new() }
    }

    /// Surveys each cell that has changed in either of the `grids`, which have this map's layout.
    pub fn update(&mut self, mut grids: [&mut Grid; 2]) {
        const IN_A_CELL: usize = (SPLIT * SPLIT) as usize;
        let (layout, mut near) = (self.layout, Vec::new());
        self.patches.resize(layout.size.element_product() as usize * IN_A_CELL, Patch::OPEN);
        for cell in grids.each_mut().map(|grid| grid.take_changed_cells()).concat() {
            let corner = UVec2::new(cell as u32 % layout.size.x, cell as u32 / layout.size.x) * SPLIT;
            near.clear();
            near.extend(grids.iter().flat_map(|grid| grid.in_cell(cell)).take(CROWDED + 1).copied());
            // A sliding line would have its cells surveyed in every tick, which costs more than it saves.
            let is_shut = near.len() > CROWDED || near.iter().any(|collider| collider.travel > 0.0);
            for (index, patch) in (0..).zip(&mut self.patches[cell * IN_A_CELL..][..IN_A_CELL]) {
                let centre = centre_of(corner + UVec2::new(index % SPLIT, index / SPLIT), &layout);
                *patch =
                    if is_shut { Patch::SHUT } else { survey(centre, layout.cell / SPLIT as f32, &near) };
            }
        }
    }

    /// Where to find the [`patch`](Self::patch) that `point` is in.
    #[inline]
    pub fn place_of(&self, point: Vec2) -> u32 {
        let place = self.patch_at(point);
        let (cell, within) = (place / SPLIT, place % SPLIT);
        ((cell.y * self.layout.size.x + cell.x) * SPLIT + within.y) * SPLIT + within.x
    }

    #[inline]
    pub fn patch(&self, place: u32) -> Patch {
        self.patches[place as usize]
    }

    /// True only if `stretch`, whose middle is in `patch`, surely touches no line or brick.
    #[inline]
    pub fn is_clear(&self, patch: Patch, &Stretch { middle, half_way, girth }: &Stretch) -> bool {
        let (normal, height, room) = self.around(patch, middle);
        let room = room - girth;
        (height - half_way.dot(normal).abs() > girth * TILT)
            & (room > 0.0)
            & (room * room > half_way.length_squared())
    }

    /// True only if no line or brick is within `reach` of `point`.
    #[inline]
    pub fn is_open(&self, point: Vec2, reach: f32) -> bool {
        let (_, height, room) = self.around(self.patch(self.place_of(point)), point);
        (height > reach * TILT) & (room > reach)
    }

    /// The floor's normal, the height of `point` above it, and the room to anything else.
    #[inline]
    fn around(&self, patch: Patch, point: Vec2) -> (Vec2, f32, f32) {
        let (normal, height, room) = patch.unpacked();
        (normal, height + (point - centre_of(self.patch_at(point), &self.layout)).dot(normal), room)
    }

    #[inline]
    fn patch_at(&self, point: Vec2) -> UVec2 {
        let Layout { origin, per_unit, size, .. } = self.layout;
        whole_part((point - origin) * (per_unit * SPLIT as f32)).min(size * SPLIT - 1)
    }
}

#[inline]
fn centre_of(patch: UVec2, layout: &Layout) -> Vec2 {
    layout.origin + (patch.as_ivec2().as_vec2() + 0.5) * (layout.cell / SPLIT as f32)
}

fn survey(centre: Vec2, side: f32, colliders: &[Collider]) -> Patch {
    let half_diagonal = side * std::f32::consts::FRAC_1_SQRT_2;
    let (mut nearest, mut room) = (None::<(f32, Vec2, &Collider)>, MARGIN);
    for collider in colliders {
        let surface = collider.nearest(centre, 0.0);
        let mut passed_over = surface.distance;
        if collider.motion.spin != 0.0 {
            passed_over = centre.distance(collider.frame.origin) - collider.reach;
        } else if nearest.is_none_or(|(distance, ..)| surface.distance < distance) {
            passed_over = nearest
                .replace((surface.distance, surface.normal, collider))
                .map_or(f32::MAX, |(distance, ..)| distance);
        }
        room = room.min(passed_over - half_diagonal);
    }
    let room = (room / STEP) as u8;
    let Some((_, normal, collider)) = nearest else { return Patch::new([0, 0], i8::MAX, room) };
    // The floor is put behind the whole shape for the rounded normal, so the rounding is harmless.
    let whole = (normal * UNIT).to_array().map(|part| part as i8);
    let normal = Vec2::from(whole.map(f32::from)) / UNIT;
    let extent = collider.frame.direction_to_local(normal).abs().dot(collider.shape.half_size)
        + collider.shape.rounding;
    let height = ((centre - collider.frame.origin).dot(normal) - extent) / (2.0 * STEP);
    let room = if height < i8::MIN.into() { 0 } else { room };
    Patch::new(whole, ((height + 128.0) as u8).wrapping_sub(128) as i8, room)
}
