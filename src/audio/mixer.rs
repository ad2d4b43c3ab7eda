//! Mixes the effects and the music into one endless stream of samples.

use super::{Note, Sound, music::Composer, voice::Voice};

/// Samples a second, unless a device has a rate of its own. There is one channel.
pub const SAMPLE_RATE: u32 = 44_100;
/// A sound that would need more voices than this is dropped. Cutting an old one short would click.
const MOST_VOICES: usize = 28;
/// The share of the way to a new volume that each sample goes, so that a change does not click.
const GLIDE: f32 = 0.001;

/// Something for the [`Mixer`] to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    /// Play an effect.
    Play(Sound),
    /// Play one note among the effects.
    Note(Note),
    /// Set the volumes of the effects and of the music, each from 0 to 1.
    Volumes([f32; 2]),
    /// Play this world's music from the next beat on.
    World(u32),
}

/// The sound of the game. As an iterator it gives samples, all between -1 and 1.
pub struct Mixer {
    /// The effects' voices, and the music's.
    voices: [Vec<Voice>; 2],
    volumes: [f32; 2],
    wanted_volumes: [f32; 2],
    composer: Composer,
    until_beat: u32,
    sample_rate: u32,
}

impl Mixer {
    /// A mixer with these volumes for the effects and the music.
    pub fn new(volumes: [f32; 2]) -> Self {
        Self {
            voices: [Vec::new(), Vec::new()],
            volumes,
            wanted_volumes: volumes,
            composer: Composer::new(),
            until_beat: 0,
            sample_rate: SAMPLE_RATE,
        }
    }

    /// Ends every note, and from now on gives this many samples a second.
    pub fn restart(&mut self, sample_rate: u32) {
        (self.voices, self.until_beat, self.sample_rate) = (Default::default(), 0, sample_rate);
    }

    /// Acts on `cue`.
    pub fn cue(&mut self, cue: Cue) {
        match cue {
            Cue::Play(sound) => self.play(&sound.notes()),
            Cue::Note(note) => self.play(&[note]),
            Cue::Volumes(volumes) => self.wanted_volumes = volumes,
            Cue::World(world) => self.composer.world = world,
        }
    }

    fn play(&mut self, notes: &[Note]) {
        if self.voices[0].len() + notes.len() <= MOST_VOICES {
            self.voices[0].extend(notes.iter().map(|&note| Voice::new(note, self.sample_rate)));
        }
    }

    /// Whether any effect is still sounding.
    pub fn is_busy(&self) -> bool {
        !self.voices[0].is_empty()
    }
}

impl Iterator for Mixer {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.until_beat == 0 {
            let (notes, seconds) = self.composer.next_beat();
            if self.wanted_volumes[1] > 0.0 {
                self.voices[1].extend(notes.into_iter().map(|note| Voice::new(note, self.sample_rate)));
            }
            self.until_beat = (seconds * self.sample_rate as f32) as u32;
        }
        self.until_beat -= 1;
        let mut sum = 0.0;
        for ((voices, volume), wanted) in
            self.voices.iter_mut().zip(&mut self.volumes).zip(self.wanted_volumes)
        {
            *volume += (wanted - *volume) * GLIDE;
            sum += voices.iter_mut().map(Voice::next_sample).sum::<f32>() * *volume;
            voices.retain(|voice| !voice.is_over());
        }
        // Quiet passages go through as they are, and a pile-up is rounded off instead of clipped.
        Some(0.9 * sum / (1.0 + sum * sum).sqrt())
    }
}
