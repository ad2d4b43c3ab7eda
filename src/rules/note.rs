//! Sounds as plain data. The window plays them; with no window they cost nothing.

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Note>();
}

/// What a note is played on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Timbre {
    /// Clear, with a little shimmer.
    Bell,
    /// Round, like a string.
    String,
    /// A knock that drops onto its pitch.
    Thump,
    /// Noise, no brighter than the pitch.
    Rush,
    /// Slow to swell, for chords.
    Pad,
}

/// A pitch with a start and an end. Write one as a message to play it, at the player's volume.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct Note {
    /// What it is played on.
    pub timbre: Timbre,
    /// Hertz.
    pub pitch: f32,
    /// Its peak, from 0 to 1.
    pub gain: f32,
    /// Seconds before it starts.
    pub delay: f32,
    /// Seconds until it is silent.
    pub length: f32,
}

impl Note {
    /// A note that starts at once.
    pub fn new(timbre: Timbre, pitch: f32, gain: f32, length: f32) -> Self {
        Self { timbre, pitch, gain, delay: 0.0, length }
    }

    /// The same, on a step of the game's scale: 0 is middle C, and five steps are an octave.
    pub fn in_key(timbre: Timbre, step: i32, gain: f32, length: f32) -> Self {
        Self::new(timbre, pentatonic(step), gain, length)
    }

    /// The same note, `delay` seconds later.
    pub fn after(self, delay: f32) -> Self {
        Self { delay, ..self }
    }
}

/// The pitch of a step of the major pentatonic scale, counted from middle C. Any of its notes
/// sound well together, so effects never clash with the music or each other.
pub(crate) fn pentatonic(step: i32) -> f32 {
    let semitones = 12 * step.div_euclid(5).clamp(-8, 8) + [0, 2, 4, 7, 9][step.rem_euclid(5) as usize];
    261.63 * (semitones as f32 / 12.0).exp2()
}
