//! Writes every sound effect, and some of each world's music, as WAV files:
//! `cargo run --example render_sounds -- FOLDER`.

use bankshot::audio::{Cue, Mixer, SAMPLE_RATE, Sound};
use fundsp::wave::Wave;
use std::{env, fs, io, path::PathBuf};

fn main() -> io::Result<()> {
    let folder = PathBuf::from(env::args_os().nth(1).unwrap_or("target/sounds".into()));
    fs::create_dir_all(&folder)?;
    let save = |name: String, samples: Vec<f32>| {
        Wave::from_samples(SAMPLE_RATE.into(), &samples).save_wav16(folder.join(name + ".wav"))
    };
    for sound in Sound::SAMPLES {
        save(format!("{sound:?}").chars().filter(char::is_ascii_alphanumeric).collect(), sound.render())?;
    }
    for world in 1..=5 {
        let mut mixer = Mixer::new([0.0, 1.0]);
        mixer.cue(Cue::World(world));
        save(format!("World{world}"), mixer.take(20 * SAMPLE_RATE as usize).collect())?;
    }
    println!("{}", folder.display());
    Ok(())
}
