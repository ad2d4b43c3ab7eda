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
