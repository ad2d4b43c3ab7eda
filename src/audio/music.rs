//! The backing track: slow chords under a wandering melody, different in each world.

use super::{Note, Timbre};
use crate::rules::pentatonic;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

const BEATS_IN_A_BAR: u32 = 8;

/// Seconds a beat, the root of each bar as a step of the scale, the melody's timbre, and which beats it plays on.
const TUNES: [(f32, [i32; 4], Timbre, u8); 6] = [
    (0.38, [0, -2, -1, -3], Timbre::Bell, 0b0100_1001),
    (0.24, [-1, 0, -2, 1], Timbre::String, 0b0110_1101),
    (0.42, [1, -1, 0, -2], Timbre::Bell, 0b0001_0111),
    (0.28, [-1, -1, -4, -3], Timbre::String, 0b1010_1001),
    (0.5, [-3, -1, 0, 1], Timbre::Bell, 0b0010_0101),
    (0.32, [0, -3, -3, 0], Timbre::Bell, 0b1001_1001),
];

pub(super) struct Composer {
    /// From 1.
    pub world: u32,
    beat: u32,
    melody: i32,
    random: Pcg32,
}

impl Composer {
    pub fn new() -> Self {
        Self { world: 1, beat: 0, melody: 2, random: Pcg32::seed_from_u64(1) }
    }

    /// The notes of the next beat, and how many seconds it lasts.
    pub fn next_beat(&mut self) -> (Vec<Note>, f32) {
        let (seconds, roots, timbre, rhythm) = TUNES[(self.world as usize).clamp(1, TUNES.len()) - 1];
        let (root, beat) =
            (roots[(self.beat / BEATS_IN_A_BAR) as usize % roots.len()], self.beat % BEATS_IN_A_BAR);
        self.beat = self.beat.wrapping_add(1);
        let mut notes = Vec::new();
        if beat == 0 {
            let length = seconds * BEATS_IN_A_BAR as f32 * 1.4;
            notes.extend(
                [-5, -2, 2].map(|step| Note::new(Timbre::Pad, pentatonic(root + step), 0.07, length)),
            );
        }
        if rhythm >> beat & 1 == 1 {
            self.melody = (self.melody + self.random.random_range(-2..=2)).clamp(0, 7);
            notes.push(Note::new(timbre, pentatonic(root + self.melody), 0.06, seconds * 4.0));
        }
        (notes, seconds)
    }
}
