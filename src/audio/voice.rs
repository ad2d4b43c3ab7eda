//! The voice that plays one note.

use crate::rules::{Note, Timbre};
use fundsp::prelude32::{AudioUnit, lfo, lowpole_hz, noise, sine, sine_hz};

pub(super) struct Voice {
    note: Note,
    oscillator: Box<dyn AudioUnit>,
    played: u32,
    sample_rate: u32,
}

impl Voice {
    pub fn new(note: Note, sample_rate: u32) -> Self {
        // An extension's note may hold anything. `max` and `min` also drop a NaN.
        let within = |value: f32, least: f32, most: f32| value.max(least).min(most);
        let note = Note {
            pitch: within(note.pitch, 20.0, sample_rate as f32 / 8.0),
            gain: within(note.gain, 0.0, 1.0),
            delay: within(note.delay, 0.0, 10.0),
            length: within(note.length, 0.01, 10.0),
            ..note
        };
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
