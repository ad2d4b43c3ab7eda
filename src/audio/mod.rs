//! Sound effects and music, synthesised as they play.
//!
//! One endless stream mixes everything, and the game sends it notes through a bounded queue. With
//! no sound device nothing reads the queue, so it fills and later notes are dropped.

mod cues;
mod mixer;
mod music;
mod note;
mod sounds;

pub use mixer::{Cue, Mixer, SAMPLE_RATE};
pub use note::{Note, Timbre};
pub use sounds::Sound;

pub(crate) use cues::{Muted, plugin};
