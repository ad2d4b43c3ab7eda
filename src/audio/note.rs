//! One note, and the voice that plays it.

use fundsp::prelude32::{AudioUnit, lfo, lowpole_hz, noise, sine, sine_hz};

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

/// A pitch with a start and an end.
#[derive(Clone, Copy, Debug, PartialEq)]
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

    /// The same note, `delay` seconds later.
    pub fn after(self, delay: f32) -> Self {
        Self { delay, ..self }
    }
}

/// The pitch of a step of the major pentatonic scale, counted from middle C. Any of its notes
/// sound well together, so effects never clash with the music or each other.
pub fn pentatonic(step: i32) -> f32 {
    let semitones = 12 * step.div_euclid(5) + [0, 2, 4, 7, 9][step.rem_euclid(5) as usize];
    261.63 * (semitones as f32 / 12.0).exp2()
}

pub(super) struct Voice {
    note: Note,
    oscillator: Box<dyn AudioUnit>,
    played: u32,
    sample_rate: u32,
}

impl Voice {
    pub fn new(note: Note, sample_rate: u32) -> Self {
        let pitch = note.pitch;
        let partials = |second: f32, third: f32, overtone: f32| {
            (sine_hz(pitch) + sine_hz(pitch * 2.0) * second + sine_hz(pitch * overtone) * third)
                * (1.0 / (1.0 + second + third))
        };
        let mut oscillator: Box<dyn AudioUnit> = match note.timbre {
            Timbre::Bell => Box::new(partials(0.25, 0.1, 4.0)),
            Timbre::String => Box::new(partials(0.45, 0.2, 3.0)),
            Timbre::Pad => Box::new(partials(0.2, 0.5, 1.004)),
            Timbre::Thump => {
                Box::new(lfo(move |seconds: f32| pitch * (1.0 + (-seconds * 70.0).exp())) >> sine())
            }
            Timbre::Rush => Box::new((noise() >> lowpole_hz(pitch) >> lowpole_hz(pitch)) * 3.0),
        };
        oscillator.set_sample_rate(sample_rate.into());
        Self { note, oscillator, played: 0, sample_rate }
    }

    fn seconds(&self) -> f32 {
        self.played as f32 / self.sample_rate as f32 - self.note.delay
    }

    pub fn is_over(&self) -> bool {
        self.seconds() >= self.note.length
    }

    /// The envelope starts and ends at zero, so no note clicks.
    pub fn next_sample(&mut self) -> f32 {
        let (seconds, Note { timbre, gain, length, .. }) = (self.seconds(), self.note);
        self.played += 1;
        if !(0.0..length).contains(&seconds) {
            return 0.0;
        }
        let attack = if timbre == Timbre::Pad { length * 0.4 } else { 0.004 };
        let left = ((length - seconds) / (length - attack)).min(1.0);
        let decay = if timbre == Timbre::Pad { left } else { left * left * left };
        self.oscillator.get_mono() * gain * (seconds / attack).min(1.0) * decay
    }
}
