//! A map that tells at a glance, with no branch and no collider read, that most balls touch nothing.
//!
//! Each small patch of the field keeps a flat floor that its nearest obstacle lies wholly behind,
//! and how far off every other obstacle is.

use super::{
    collider::{Collider, SLACK},
    grid::{Grid, Layout, MARGIN},
};
use crate::geometry::Parabola;
use bevy::prelude::*;

/// Patches along each side of a grid cell. A cell's then fill one cache line.
const SPLIT: u32 = 4;
/// Distances are kept in steps of this many units, always rounded toward "not clear".
const STEP: f32 = 0.125;
/// A normal is kept as two whole numbers of up to this size.
const UNIT: f32 = 126.0;

#[derive(Clone, Copy)]
struct Patch {
    normal: [i8; 2],
    /// How far the patch's centre is above the floor, in double steps.
    height: i8,
    /// From anywhere in the patch to any other obstacle.
    room: u8,
}

const OPEN: Patch = Patch { normal: [0, 0], height: i8::MAX, room: (MARGIN / STEP) as u8 };

#[derive(Default)]
pub(super) struct Clearance {
    /// Empty until a crowd first needs it.
    patches: Vec<[Patch; (SPLIT * SPLIT) as usize]>,
}

impl Clearance {
    /// Surveys each cell that has changed. The grids have one layout.
    pub fn update(&mut self, mut grids: [&mut Grid; 2]) {
        let layout = grids[0].layout;
        self.patches.resize(layout.size.element_product() as usize, [OPEN; _]);
        for cell in grids.each_mut().map(|grid| grid.take_changed_cells()).concat() {
            let corner = UVec2::new(cell as u32 % layout.size.x, cell as u32 / layout.size.x) * SPLIT;
            for (index, patch) in (0..).zip(&mut self.patches[cell]) {
                let centre = centre_of(corner + UVec2::new(index % SPLIT, index / SPLIT), &layout);
                *patch = survey(
                    centre,
                    layout.cell / SPLIT as f32,
                    grids.iter().flat_map(|grid| grid.in_cell(cell)),
                );
            }
        }
    }

    /// True only if a ball on `path` surely touches no line or brick in the next `seconds`.
    #[inline]
    pub fn is_clear(&self, layout: &Layout, path: &Parabola, radius: f32, seconds: f32) -> bool {
        let half_way = path.velocity * (seconds / 2.0);
        let middle = path.position + half_way;
        let place = whole_part((middle - layout.origin) * (layout.per_unit * SPLIT as f32))
            .min(layout.size * SPLIT - 1);
        let (cell, within) = (place / SPLIT, place % SPLIT);
        let patch = self.patches[layout.index(cell.x, cell.y)][(within.y * SPLIT + within.x) as usize];

        // The path is the straight line through `middle`, and the most that it can sag from that.
        let girth = radius + SLACK + 0.5 * path.acceleration.abs().element_sum() * seconds * seconds;
        let normal = Vec2::new(patch.normal[0].into(), patch.normal[1].into()) * (1.0 / UNIT);
        let height = f32::from(patch.height) * (2.0 * STEP) + (middle - centre_of(place, layout)).dot(normal);
        let room = f32::from(patch.room) * STEP - girth;
        (height - half_way.dot(normal).abs() > girth * 1.01)
            & (room > 0.0)
            & (room * room > half_way.length_squared())
    }
}

/// Rounds down a value from 0 to 2²². Adding 2²³ leaves the whole
/// number in a float's low bits, which is several times cheaper than Rust's checked `as`.
#[inline]
fn whole_part(value: Vec2) -> UVec2 {
    const SHIFT: f32 = (1 << 23) as f32;
    UVec2::from(
        (value - 0.5 + SHIFT).to_array().map(|shifted| shifted.to_bits().wrapping_sub(SHIFT.to_bits())),
    )
}

#[inline]
fn centre_of(patch: UVec2, layout: &Layout) -> Vec2 {
    layout.origin + (patch.as_ivec2().as_vec2() + 0.5) * (layout.cell / SPLIT as f32)
}

fn survey<'a>(centre: Vec2, side: f32, colliders: impl Iterator<Item = &'a Collider>) -> Patch {
    let half_diagonal = side * std::f32::consts::FRAC_1_SQRT_2;
    let (mut nearest, mut room) = (None::<(f32, Vec2, &Collider)>, MARGIN);
    for collider in colliders {
        let surface = collider.nearest(centre);
        let mut passed_over = surface.distance;
        if collider.is_moving() {
            passed_over = if collider.motion.spin == 0.0 {
                surface.distance
            } else {
                centre.distance(collider.frame.origin) - collider.reach
            } - collider.travel;
        } else if nearest.is_none_or(|(distance, ..)| surface.distance < distance) {
            passed_over = nearest
                .replace((surface.distance, surface.normal, collider))
                .map_or(f32::MAX, |(distance, ..)| distance);
        }
        room = room.min(passed_over - half_diagonal);
    }
    let room = (room / STEP) as u8;
    let Some((_, normal, collider)) = nearest else { return Patch { room, ..OPEN } };
    // The floor is put behind the whole shape for the rounded normal, so the rounding is harmless.
    let whole = (normal * UNIT).round();
    let normal = whole / UNIT;
    let extent = collider.frame.direction_to_local(normal).abs().dot(collider.shape.half_size)
        + collider.shape.rounding * normal.length();
    let height = ((centre - collider.frame.origin).dot(normal) - extent) / (2.0 * STEP);
    Patch {
        normal: [whole.x as i8, whole.y as i8],
        height: height.floor() as i8,
        room: if height < i8::MIN.into() { 0 } else { room },
    }
}
