//! A distance field that shows, with no branch and no obstacle read, that most balls touch nothing.
//!
//! Each small patch of the field keeps a flat floor that its nearest obstacle lies wholly behind,
//! and how far off every other obstacle is.

use super::{
    bounds::{Bounds, SweptCapsule},
    grid::{Grid, set_bits},
    layout::{Layout, MARGIN, whole_part},
};
use crate::{
    geometry::Parabola,
    physics::{Ball, Position, Velocity, flight::SolverState},
};
use bevy::prelude::*;

/// Balls that lie side by side in memory.
pub(super) type Balls<'a> = (&'a [Entity], &'a [Ball], &'a [Position], &'a [Velocity], &'a [SolverState]);

/// Balls are tested this many at a time, in loops that become vector instructions.
const BLOCK: usize = 64;
/// Patches along each side of a grid cell. A cell's then fill one cache line.
const SPLIT: u32 = 4;
/// A cell with more obstacles than this has no room worth looking for.
const CROWDED: usize = 24;
/// Distances are kept in steps of this many units, always rounded toward "not clear".
const STEP: f32 = 0.125;
/// A normal is kept as two whole numbers of up to this size.
const UNIT: f32 = 126.0;
/// Covers the rounding in the length of such a normal.
const TILT: f32 = 1.001;

/// Four bytes, packed into one number so that vector instructions can take it apart.
#[derive(Clone, Copy)]
struct Patch(u32);

impl Patch {
    const OPEN: Self = Self::new([0, 0], i8::MAX, (MARGIN / STEP) as u8);
    const BLOCKED: Self = Self::new([0, 0], 0, 0);

    /// `height` is that of the patch's centre above the floor, in double steps. `room` is from
    /// anywhere in the patch to any other obstacle, in steps.
    const fn new(normal: [i8; 2], height: i8, room: u8) -> Self {
        Self(u32::from_le_bytes([normal[0] as u8, normal[1] as u8, height as u8, room]))
    }

    /// True only if a [`SweptCapsule`], whose middle is `offset` from the patch's centre, surely touches no obstacle.
    #[inline]
    fn is_clear(self, offset: Vec2, half_way: Vec2, radius: f32) -> bool {
        let signed = |byte: u32| f32::from((self.0 >> (8 * byte)) as i8);
        let normal = Vec2::new(signed(0), signed(1)) * (1.0 / UNIT);
        let height = signed(2) * (2.0 * STEP) + offset.dot(normal) - half_way.dot(normal).abs();
        let room = f32::from((self.0 >> 24) as u8) * STEP - radius;
        (height > radius * TILT) & (room > 0.0) & (room * room > half_way.length_squared())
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

    /// Measures each cell that has changed in `grid`, which has this map's layout.
    pub fn update(&mut self, grid: &mut Grid) {
        const IN_A_CELL: usize = (SPLIT * SPLIT) as usize;
        let (layout, mut near) = (self.layout, Vec::new());
        self.patches.resize(layout.size.element_product() as usize * IN_A_CELL, Patch::OPEN);
        for cell in grid.take_changed_cells() {
            let corner = UVec2::new(cell as u32 % layout.size.x, cell as u32 / layout.size.x) * SPLIT;
            let patches = &mut self.patches[cell * IN_A_CELL..][..IN_A_CELL];
            near.clear();
            near.extend(grid.in_cell(cell).take(CROWDED + 1).copied());
            // What slides would have its cells measured in every tick, which costs more than it saves.
            if near.len() > CROWDED || near.iter().any(|bounds| bounds.slides) {
                patches.fill(Patch::BLOCKED);
                continue;
            }
            for (index, patch) in (0..).zip(patches) {
                let centre = centre_of(corner + UVec2::new(index % SPLIT, index / SPLIT), &layout);
                *patch = measure(centre, layout.cell / SPLIT as f32, &near);
            }
        }
    }

    /// Those of the `balls` that may touch an obstacle or the `field`'s edges within `seconds`.
    pub fn select(&self, balls: Balls, default_radius: f32, field: Rect, seconds: f32) -> Vec<Entity> {
        let mut selected = Vec::new();
        for first in (0..balls.0.len()).step_by(BLOCK) {
            let unclear = test_block(self, balls, first, default_radius, field, seconds);
            selected.extend(set_bits(unclear).map(|ball| balls.0[first + ball]));
        }
        selected
    }

    /// Where a patch is kept.
    #[inline]
    fn place_of(&self, patch: UVec2) -> u32 {
        let (cell, within) = (patch / SPLIT, patch % SPLIT);
        ((cell.y * self.layout.size.x + cell.x) * SPLIT + within.y) * SPLIT + within.x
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

/// A bit for each ball of the block from `first` that is not surely clear.
///
/// It is compiled for each width of vector, and the widest that the processor has is used.
#[multiversion::multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq", "x86_64+avx2"))]
fn test_block(
    map: &Clearance,
    balls: Balls,
    first: usize,
    default_radius: f32,
    field: Rect,
    seconds: f32,
) -> u64 {
    // Slices of one known length need no bounds checks, which would stop the vectors.
    let count = (balls.0.len() - first).min(BLOCK);
    let (sizes, positions) = (&balls.1[first..][..count], &balls.2[first..][..count]);
    let (velocities, states) = (&balls.3[first..][..count], &balls.4[first..][..count]);

    // Each number gets an array of its own, which is how vector instructions want them.
    let [mut off_x, mut off_y, mut half_x, mut half_y, mut radii] = [[0.0; BLOCK]; 5];
    let (mut places, mut unclear) = ([0; BLOCK], [0u32; BLOCK]);
    for ball in 0..count {
        let path = Parabola {
            position: positions[ball].0,
            velocity: velocities[ball].0,
            acceleration: states[ball].acceleration,
        };
        let capsule = SweptCapsule::of(&path, sizes[ball].radius.unwrap_or(default_radius), seconds);
        let [left, right, ceiling, floor] = capsule.reaches_edges(field);
        let patch = map.patch_at(capsule.middle);
        [off_x[ball], off_y[ball]] = (capsule.middle - centre_of(patch, &map.layout)).into();
        [half_x[ball], half_y[ball]] = capsule.half_way.into();
        (radii[ball], places[ball]) = (capsule.radius, map.place_of(patch));
        unclear[ball] = u32::from(left | right | ceiling | floor);
    }
    let patches = places.map(|place| map.patches[place as usize]);
    for ball in 0..BLOCK {
        let (offset, half_way) = (Vec2::new(off_x[ball], off_y[ball]), Vec2::new(half_x[ball], half_y[ball]));
        unclear[ball] |= u32::from(!patches[ball].is_clear(offset, half_way, radii[ball]));
    }
    let bits =
        |half: &[u32]| u64::from((0..).zip(half).fold(0, |bits: u32, (bit, &ball)| bits | ball << bit));
    (bits(&unclear[..32]) | bits(&unclear[32..]) << 32) & u64::MAX >> (BLOCK - count)
}

/// The patch at `centre`, among the obstacles `near` it.
fn measure(centre: Vec2, side: f32, near: &[Bounds]) -> Patch {
    let half_diagonal = side * std::f32::consts::FRAC_1_SQRT_2;
    let (mut nearest, mut room) = (None::<(f32, Vec2, &Bounds)>, MARGIN);
    for bounds in near {
        let surface = bounds.shape.nearest(bounds.frame.to_local(centre));
        let mut other = surface.distance;
        if nearest.is_none_or(|(distance, ..)| surface.distance < distance) {
            other = nearest
                .replace((surface.distance, surface.normal, bounds))
                .map_or(f32::MAX, |(distance, ..)| distance);
        }
        room = room.min(other - half_diagonal);
    }
    let room = (room / STEP) as u8;
    let Some((_, normal, Bounds { frame, shape, .. })) = nearest else {
        return Patch::new([0, 0], i8::MAX, room);
    };
    // The floor is put behind the whole shape for the rounded normal, so the rounding is harmless.
    let whole = (frame.direction_to_world(normal) * UNIT).to_array().map(|part| part as i8);
    let normal = Vec2::from(whole.map(f32::from)) / UNIT;
    let extent = frame.direction_to_local(normal).abs().dot(shape.half_size) + shape.rounding;
    let height = ((centre - frame.origin).dot(normal) - extent) / (2.0 * STEP);
    let room = if height < i8::MIN.into() { 0 } else { room };
    Patch::new(whole, ((height + 128.0) as u8).wrapping_sub(128) as i8, room)
}
