//! Turns what happens in the game into cues for the mixer, which runs on the sound device's thread.

use super::{Cue, Mixer, SAMPLE_RATE, Sound};
use crate::{
    physics::{AngledLine, Hit, Struck},
    rules::{
        Burst, Caught, Collected, CurrentLevel, LifeLost, Outcome, RoundEnded, Scored, Served, Stroke,
        TrickShot,
    },
    storage::{Settings, Store},
};
use bevy::{
    audio::{AddAudioSource, ChannelCount, SampleRate, Source},
    prelude::*,
};
use std::{
    sync::{
        Arc, Mutex,
        mpsc::{Receiver, SyncSender, sync_channel},
    },
    time::Duration,
};

const QUEUE: usize = 64;
/// Samples between looks at the queue: about a millisecond and a half.
const BLOCK: u32 = 64;
/// No more hits, and no more breaks, than this are heard in one frame.
const MOST_AT_ONCE: usize = 3;

pub(crate) fn plugin(app: &mut App) {
    let (sender, receiver) = sync_channel(QUEUE);
    app.add_audio_source::<Soundtrack>()
        .add_message::<Sound>()
        .init_resource::<Muted>()
        .insert_resource(Queue(sender));
    let soundtrack = app.world_mut().add_asset(Soundtrack(Arc::new(Mutex::new(receiver))));
    app.world_mut().spawn(AudioPlayer::<Soundtrack>(soundtrack));
    app.add_systems(PostUpdate, (hear_game, send_cues).chain());
}

/// The game's own effects are off, as behind the title screen. Menus and music still sound.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct Muted(pub bool);

#[derive(Resource)]
struct Queue(SyncSender<Cue>);

fn hear_game(
    mut sounds: MessageWriter<Sound>,
    mut hits: MessageReader<Hit>,
    mut scored: MessageReader<Scored>,
    mut caught: MessageReader<Caught>,
    mut served: MessageReader<Served>,
    mut tricks: MessageReader<TrickShot>,
    mut collected: MessageReader<Collected>,
    mut bursts: MessageReader<Burst>,
    mut misses: MessageReader<LifeLost>,
    mut ended: MessageReader<RoundEnded>,
    lines: Query<(&AngledLine, Option<&Stroke>)>,
    muted: Res<Muted>,
) {
    let impacts = hits.read().take(MOST_AT_ONCE).filter_map(|hit| {
        let force = (hit.velocity_change.length() / 1400.0).min(1.0);
        match hit.struck {
            Struck::Line(line) => {
                let length = lines
                    .get(line)
                    .map_or(40.0, |(line, stroke)| stroke.map_or(line.length, |stroke| stroke.length));
                Some(Sound::Line { length, force })
            }
            Struck::Wall(_) | Struck::Brick(..) => Some(Sound::Knock(force)),
            Struck::Other(_) => None,
        }
    });
    let mut heard: Vec<_> = impacts.collect();
    heard.extend(
        scored.read().take(MOST_AT_ONCE).map(|scored| {
            if scored.target { Sound::Target(scored.chain) } else { Sound::Break(scored.chain) }
        }),
    );
    hits.clear();
    scored.clear();
    heard.extend(
        caught
            .read()
            .last()
            .into_iter()
            .flat_map(|caught| [Some(Sound::Paddle), (caught.banked > 0).then_some(Sound::Bank)])
            .flatten(),
    );
    heard.extend(served.read().last().map(|_| Sound::Paddle));
    heard.extend(tricks.read().last().map(|_| Sound::Trick));
    heard.extend(collected.read().last().map(|_| Sound::Pickup));
    heard.extend(bursts.read().last().map(|_| Sound::Blast));
    let miss = misses.read().last().map(|_| Sound::Miss);
    heard.extend(
        ended
            .read()
            .last()
            .map(|ended| if ended.0 == Outcome::Won { Sound::Win } else { Sound::Loss })
            .or(miss),
    );
    if !muted.0 {
        sounds.write_batch(heard);
    }
}

fn send_cues(
    mut sounds: MessageReader<Sound>,
    queue: Res<Queue>,
    settings: Res<Store<Settings>>,
    level: Res<CurrentLevel>,
) {
    // Squared, because loudness is heard by ratio.
    let volumes =
        [settings.effects_volume, settings.music_volume].map(|percent| (percent as f32 / 100.0).powi(2));
    let changes = [
        settings.is_changed().then_some(Cue::Volumes(volumes)),
        level.is_changed().then_some(Cue::World(level.world)),
    ];
    for cue in changes.into_iter().flatten().chain(sounds.read().copied().map(Cue::Play)) {
        queue.0.try_send(cue).ok();
    }
}

#[derive(Asset, TypePath)]
struct Soundtrack(Arc<Mutex<Receiver<Cue>>>);

struct Stream {
    cues: Arc<Mutex<Receiver<Cue>>>,
    mixer: Mixer,
    played: u32,
}

impl Decodable for Soundtrack {
    type Decoder = Stream;

    fn decoder(&self) -> Stream {
        Stream { cues: self.0.clone(), mixer: Mixer::new([0.0; 2]), played: 0 }
    }
}

impl Iterator for Stream {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.played.is_multiple_of(BLOCK)
            && let Ok(cues) = self.cues.try_lock()
        {
            cues.try_iter().for_each(|cue| self.mixer.cue(cue));
        }
        self.played = self.played.wrapping_add(1);
        self.mixer.next()
    }
}

impl Source for Stream {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        ChannelCount::MIN
    }

    fn sample_rate(&self) -> SampleRate {
        const { SampleRate::new(SAMPLE_RATE).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
