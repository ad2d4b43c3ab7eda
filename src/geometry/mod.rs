//! Frames, shapes and sweeps: pure functions that know nothing of the ECS.

mod frame;
mod parabola;
mod shape;
mod sweep;

pub use frame::Frame;
pub use parabola::Parabola;
pub use shape::{Nearest, RoundedBox};
pub use sweep::{Sweep, Touch};
