//! The level and tuning formats: text in, checked values or a [`Problem`] out.
//!
//! Nothing here touches the disk or the world.

mod fingerprint;
pub mod key;
mod kind_keys;
mod lbreakout;
mod level;
mod level_names;
mod level_reader;
mod level_shapes;
mod level_writer;
mod part;
mod patch;
mod piece;
mod problem;
mod puzzle;
mod rule;
mod source;
mod split;
mod tuning;
mod upgrade;
mod vocabulary;
mod wall_editing;

pub(crate) use kind_keys::{Key, Role, find_kind, pair};
pub use kind_keys::{KindSchema, KindSchemas};
pub use lbreakout::ImportedSet;
pub use level::{
    BRICK_SIZE, BallEntry, BrickEntry, BrickStyle, GroupEntry, Level, LineEntry, Mode, PickupEntry,
    PuzzleRules, StageRules, WallEntry, ZoneEntry,
};
pub use level_reader::{MAX_BALLS, MAX_FIELD, MAX_PIECES};
pub(crate) use piece::tidy;
pub use piece::{Piece, Placement};
pub(crate) use problem::closest;
use problem::suggest;
pub use problem::{Excerpt, Problem, Severity, printable};
pub use source::{MAX_FILE_BYTES, Source};
pub use tuning::{TuningSchema, overlay, save_tuning};
pub use upgrade::{UpgradeEntry, UpgradeFamily, read_upgrades};
pub use vocabulary::Vocabulary;

/// The newest version of the level and tuning formats that this release reads.
pub const FORMAT: u32 = 1;
pub(crate) use rule::choices_of;
