//! Every sound effect, as notes.

use super::{
    Cue, Mixer, Note,
    Timbre::{self, *},
};
use crate::rules::pentatonic;
use bevy::prelude::Message;

/// A sound effect. Write one as a message to play it.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum Sound {
    /// A line rings: the longer, the lower. `force` runs from 0 to 1.
    Line {
        /// Units.
        length: f32,
        /// How hard it was struck.
        force: f32,
    },
    /// A wall, or a brick that holds, struck with this force.
    Knock(f32),
    /// A brick breaks. The note climbs with the number broken in this flight.
    Break(u32),
    /// The same for a target.
    Target(u32),
    /// The paddle returns a ball.
    Paddle,
    /// A bonus is banked.
    Bank,
    /// A named shot.
    Trick,
    /// A pick-up is collected.
    Pickup,
    /// An explosion.
    Blast,
    /// A life is lost.
    Miss,
    /// The level is won.
    Win,
    /// The level is lost.
    Loss,
    /// The focus moves in a menu.
    Step,
    /// A menu item is chosen.
    Choose,
}

impl Sound {
    /// One of each.
    pub const SAMPLES: [Self; 14] = {
        use Sound::*;
        [
            Line { length: 200.0, force: 1.0 },
            Knock(1.0),
            Break(1),
            Target(1),
            Paddle,
            Bank,
            Trick,
            Pickup,
            Blast,
            Miss,
            Win,
            Loss,
            Step,
            Choose,
        ]
    };

    /// Its samples, alone and at full volume.
    pub fn render(self) -> Vec<f32> {
        let mut mixer = Mixer::new([1.0, 0.0]);
        mixer.cue(Cue::Play(self));
        std::iter::from_fn(|| mixer.is_busy().then(|| mixer.next())?).collect()
    }

    /// What to play.
    pub fn notes(self) -> Vec<Note> {
        let run = |timbre: Timbre, steps: &[i32], gap: f32, gain: f32, length: f32| {
            steps
                .iter()
                .enumerate()
                .map(|(place, &step)| {
                    Note::new(timbre, pentatonic(step), gain, length).after(place as f32 * gap)
                })
                .collect()
        };
        let climb = |chain: u32| 3 + chain.min(12) as i32;
        match self {
            Self::Line { length, force } => {
                // Like a string: half the length is an octave, five steps, higher.
                let step = (5.0 * (320.0 / length.max(1.0)).log2()).round().clamp(-5.0, 10.0);
                vec![Note::new(String, pentatonic(step as i32), 0.08 + 0.24 * force, 0.7)]
            }
            Self::Knock(force) => vec![Note::new(Thump, pentatonic(-2), 0.04 + 0.2 * force, 0.1)],
            Self::Break(chain) => vec![
                Note::new(Bell, pentatonic(climb(chain)), 0.24, 0.4),
                Note::new(Rush, 3000.0, 0.06, 0.08),
            ],
            Self::Target(chain) => run(Bell, &[climb(chain), climb(chain) + 5], 0.05, 0.22, 0.65),
            Self::Paddle => vec![Note::new(Thump, pentatonic(-5), 0.42, 0.2)],
            Self::Bank => run(Bell, &[10, 13, 15], 0.05, 0.1, 0.25),
            Self::Trick => run(String, &[5, 8, 10], 0.07, 0.14, 0.45),
            Self::Pickup => run(Bell, &[5, 7, 8, 10], 0.045, 0.16, 0.3),
            Self::Blast => {
                vec![Note::new(Rush, 500.0, 0.5, 0.6), Note::new(Thump, pentatonic(-10), 0.4, 0.45)]
            }
            Self::Miss => run(String, &[-1, -3, -6], 0.11, 0.24, 0.5),
            Self::Win => run(Bell, &[0, 2, 3, 5, 7, 8, 10], 0.1, 0.18, 1.3),
            Self::Loss => run(String, &[2, -1, -3, -6], 0.24, 0.22, 1.1),
            Self::Step => vec![Note::new(Bell, pentatonic(8), 0.06, 0.07)],
            Self::Choose => run(Bell, &[8, 10], 0.045, 0.1, 0.16),
        }
    }
}
