//! Sound effects and music, synthesised as they play.
//!
//! One [`Mixer`] runs on the sound device's thread, and the game sends it cues through a bounded queue.

mod cues;
mod entering;
mod mixer;
mod music;
mod output;
mod sounds;
mod voice;

pub use crate::rules::{Note, Timbre};
pub use mixer::{Cue, Mixer, SAMPLE_RATE};
pub use sounds::Sound;

pub(crate) use cues::{Muted, plugin};
