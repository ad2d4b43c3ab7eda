//! Sound effects and music, synthesised as they play.
//!
//! One [`Mixer`] runs on the sound device's thread, and the game sends it cues through a bounded queue.

mod cues;
mod mixer;
mod music;
mod note;
mod output;
mod sounds;

pub use mixer::{Cue, Mixer, SAMPLE_RATE};
pub use note::{Note, Timbre};
pub use sounds::Sound;

pub(crate) use cues::{Muted, plugin};
