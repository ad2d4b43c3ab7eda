//! The synthesised sound, measured.

use bankshot::audio::{Cue, Mixer, SAMPLE_RATE, Sound};
use bevy::math::Vec2;

const RATE: f32 = SAMPLE_RATE as f32;

/// The loudest semitone from two octaves below middle C to three above, counted from middle C.
fn semitone(samples: &[f32]) -> i32 {
    let strength = |semitone: &i32| {
        let turn = std::f32::consts::TAU * 261.63 * (*semitone as f32 / 12.0).exp2() / RATE;
        samples
            .iter()
            .enumerate()
            .map(|(n, sample)| Vec2::from_angle(turn * n as f32) * *sample)
            .sum::<Vec2>()
            .length()
            .to_bits()
    };
    (-24..=36).max_by_key(strength).unwrap()
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

#[test]
fn every_effect_is_audible_short_unclipped_and_starts_and_ends_at_zero() {
    for sound in Sound::SAMPLES {
        let samples = sound.render();
        let length = sound.notes().iter().map(|note| note.delay + note.length).fold(0.0, f32::max);
        assert!((samples.len() as f32 / RATE - length).abs() < 0.001 && length < 2.0, "{sound:?}");
        assert!((0.03..0.8).contains(&peak(&samples)), "{sound:?}");
        assert!(peak(&samples[..3]) < 0.01 && peak(&samples[samples.len() - 20..]) < 0.001, "{sound:?}");
    }
}

#[test]
fn breaks_climb_the_pentatonic_scale() {
    assert_eq!(
        [2, 3, 4, 5, 6, 7].map(|chain| semitone(&Sound::Break(chain).render())),
        [12, 14, 16, 19, 21, 24]
    );
}

#[test]
fn a_line_of_half_the_length_rings_an_octave_higher_and_a_harder_hit_louder() {
    let ring = |length, force| Sound::Line { length, force }.render();
    assert_eq!([semitone(&ring(320.0, 1.0)), semitone(&ring(160.0, 1.0))], [0, 12]);
    assert!(peak(&ring(320.0, 1.0)) > 2.0 * peak(&ring(320.0, 0.1)));
}

#[test]
fn a_flood_of_effects_neither_clips_nor_piles_up() {
    let mut mixer = Mixer::new([1.0, 1.0]);
    (0..10_000).for_each(|_| mixer.cue(Cue::Play(Sound::Blast)));
    assert!(peak(&mixer.by_ref().take(SAMPLE_RATE as usize).collect::<Vec<_>>()) < 0.91);
    assert!(!mixer.is_busy());
}

#[test]
fn each_world_has_its_own_quiet_music_and_no_change_clicks() {
    let mut heard = Vec::new();
    for world in 1..=6 {
        let mut mixer = Mixer::new([1.0, 1.0]);
        let mut samples = Vec::new();
        for cue in [Cue::World(world), Cue::World(1), Cue::Volumes([0.0; 2])] {
            mixer.cue(cue);
            samples.extend(mixer.by_ref().take(2 * SAMPLE_RATE as usize));
        }
        assert!((0.03..0.35).contains(&peak(&samples)));
        assert!(samples.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.03));
        assert!(!heard.contains(&samples));
        heard.push(samples);
    }
}
