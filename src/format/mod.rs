//! The level and tuning formats: text in, checked values or a [`Problem`] out.
//!
//! Nothing here touches the disk or the world.

mod level;
mod level_reader;
mod level_shapes;
mod problem;
mod rule;
mod source;
mod tuning;

pub use level::{BallEntry, BrickEntry, BrickStyle, Level, LineEntry, Mode, PickupEntry, WallEntry};
pub use level_reader::{KindNames, MAX_BALLS, MAX_FIELD, MAX_PIECES, Vocabulary};
pub(crate) use problem::suggest;
pub use problem::{Excerpt, Problem, Severity, printable};
pub use source::{MAX_FILE_BYTES, Source};
pub use tuning::{TuningSchema, overlay};

/// The newest version of the level and tuning formats that this release reads.
pub const FORMAT: u32 = 1;
