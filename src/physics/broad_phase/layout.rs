//! How the field is cut into cells.

use super::bounds::Bounds;
use bevy::prelude::*;

/// A cell's side in units, unless the field is so large that it would have too many.
const CELL: f32 = 32.0;
const MAX_CELLS_A_SIDE: f32 = 512.0;
/// A cell also lists what is this near to it, in units, so that an ordinary ball reads one cell.
pub(super) const MARGIN: f32 = 16.0;

#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub origin: Vec2,
    pub cell: f32,
    pub per_unit: f32,
    pub size: UVec2,
    /// The middle of the last cell, counted in cells.
    last: Vec2,
}

impl Layout {
    pub fn covering(bounds: Rect) -> Self {
        let cell = CELL.max(bounds.size().max_element() / MAX_CELLS_A_SIDE);
        let size = (bounds.size() / cell).as_uvec2() + 3;
        Self { origin: bounds.min - cell, cell, per_unit: cell.recip(), size, last: size.as_vec2() - 0.5 }
    }

    #[inline]
    pub fn cell_at(&self, point: Vec2) -> UVec2 {
        whole_part(((point - self.origin) * self.per_unit).min(self.last))
    }

    #[inline]
    pub fn index(&self, x: u32, y: u32) -> usize {
        (y * self.size.x + x) as usize
    }

    /// Visits the cells within the margin of `bounds`, row by row along its spine, so that a
    /// long diagonal line costs its length and not the area of its bounding box.
    pub fn cells_near(&self, bounds: &Bounds, mut visit: impl FnMut(usize)) {
        let Bounds { frame, shape, .. } = bounds;
        let (spine, radius) = (frame.axis * shape.half_size.x, shape.half_size.y + shape.rounding + MARGIN);
        let outer = bounds.half_extents() + MARGIN;
        let (first, last) = (self.cell_at(frame.origin - outer), self.cell_at(frame.origin + outer));
        for y in first.y..=last.y {
            let bottom = self.origin.y + y as f32 * self.cell - frame.origin.y;
            let x_at = |height: f32| (height / spine.y).clamp(-1.0, 1.0) * spine.x;
            let (a, b) = if spine.y.abs() < 1.0 {
                (-spine.x, spine.x)
            } else {
                (x_at(bottom - radius), x_at(bottom + self.cell + radius))
            };
            let left = self.cell_at(frame.origin + (a.min(b) - radius)).x.max(first.x);
            let right = self.cell_at(frame.origin + (a.max(b) + radius)).x.min(last.x);
            for x in left..=right {
                visit(self.index(x, y));
            }
        }
    }
}

/// Rounds down a value from 0 to 2²². Adding 2²³ leaves the whole
/// number in a float's low bits, which is several times cheaper than Rust's checked `as`.
#[inline]
pub(super) fn whole_part(value: Vec2) -> UVec2 {
    const SHIFT: f32 = (1 << 23) as f32;
    UVec2::from(
        (value.max(Vec2::splat(0.5)) - 0.5 + SHIFT)
            .to_array()
            .map(|shifted| shifted.to_bits().wrapping_sub(SHIFT.to_bits())),
    )
}
