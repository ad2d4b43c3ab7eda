//! Frames, shapes and sweeps: pure functions that know nothing of the ECS.

mod frame;
mod parabola;
mod polygon;
mod shape;
mod sweep;

pub use frame::Frame;
pub use parabola::Parabola;
pub use polygon::ConvexHull;
pub use shape::{Nearest, RoundedBox};
pub use sweep::{Sweep, Touch};

use bevy::math::{Rect, Vec2};

/// `Rect::from_center_size` without its panic, for a size that may come from a damaged replay.
pub(crate) fn rect_around(centre: Vec2, size: Vec2) -> Rect {
    Rect::from_corners(centre - size / 2.0, centre + size / 2.0)
}
