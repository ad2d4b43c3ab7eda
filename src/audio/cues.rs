//! Turns what happens in the game into cues for the mixer, which runs on the sound device's thread.

use super::{Cue, Note, Sound, entering::hear_zones, output};
use crate::{
    physics::{AngledLine, Hit, Struck, TickAppExt, TickSet},
    rules::{
        Banked, Burst, Caught, Collected, CurrentLevel, Family, KindName, Kinds, LifeLost, Outcome,
        RoundEnded, Scored, Served, Stroke, TrickShot,
    },
    storage::{Settings, Store},
};
use bevy::{prelude::*, winit::EventLoopProxyWrapper};
use std::{
    sync::mpsc::{SyncSender, sync_channel},
    time::Duration,
};

const QUEUE: usize = 64;
/// No more hits, and no more breaks, than this are heard in one frame.
const MOST_AT_ONCE: usize = 3;

/// Nor more notes than this, so that they leave room in the queue.
const MOST_NOTES: usize = 16;

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<Sound>()
        .init_resource::<Muted>()
        // Within the tick, because what broke is gone by the end of the frame.
        .add_tick_systems(TickSet::React, hear_hits)
        // An app with no real window, as in a test, opens no sound device either.
        .add_systems(Startup, start_output.run_if(resource_exists::<EventLoopProxyWrapper>))
        .add_systems(PostUpdate, (hear_zones, hear_game, send_cues.run_if(resource_exists::<Queue>)).chain());
}

fn start_output(mut commands: Commands) {
    let (sender, receiver) = sync_channel(QUEUE);
    std::thread::spawn(|| output::play(receiver));
    commands.insert_resource(Queue(sender));
}

/// The game's own effects are off, as behind the title screen. Menus and music still sound.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct Muted(pub bool);

#[derive(Resource)]
struct Queue(SyncSender<Cue>);

fn hear_hits(
    mut sounds: MessageWriter<Sound>,
    mut notes: MessageWriter<Note>,
    mut hits: MessageReader<Hit>,
    names: Query<&KindName>,
    lines: Query<(&AngledLine, Option<&Stroke>)>,
    mut heard: Local<(Duration, usize)>,
    kinds: Res<Kinds>,
    muted: Res<Muted>,
    time: Res<Time<Real>>,
) {
    if heard.0 != time.elapsed() {
        *heard = (time.elapsed(), 0);
    }
    for hit in hits.read().take(MOST_AT_ONCE - heard.1).filter(|_| !muted.0) {
        heard.1 += 1;
        let force = (hit.velocity_change.length() / 1400.0).min(1.0);
        let (family, usual) = match hit.struck {
            Struck::Line(line) => {
                let length = lines
                    .get(line)
                    .map_or(40.0, |(line, stroke)| stroke.map_or(line.length, |stroke| stroke.length));
                (Family::Line, Some(Sound::Line { length, force }))
            }
            Struck::Wall(_) | Struck::Brick(..) => (Family::Brick, Some(Sound::Knock(force))),
            Struck::Other(_) => (Family::Zone, None),
        };
        let kind = hit.struck.entity().and_then(|piece| kinds.get(family, &names.get(piece).ok()?.0));
        if let Some(kind) = kind.filter(|kind| !kind.sound.is_empty()) {
            notes.write_batch(kind.sound.iter().copied());
        } else {
            sounds.write_batch(usual);
        }
    }
    hits.clear();
}

fn hear_game(
    mut sounds: MessageWriter<Sound>,
    mut banked: MessageReader<Banked>,
    mut scored: MessageReader<Scored>,
    mut caught: MessageReader<Caught>,
    mut served: MessageReader<Served>,
    mut tricks: MessageReader<TrickShot>,
    mut collected: MessageReader<Collected>,
    mut bursts: MessageReader<Burst>,
    mut misses: MessageReader<LifeLost>,
    mut ended: MessageReader<RoundEnded>,
    muted: Res<Muted>,
) {
    let mut heard = Vec::from_iter(banked.read().last().map(|_| Sound::Bank));
    heard.extend(
        scored.read().take(MOST_AT_ONCE).map(|scored| {
            if scored.target { Sound::Target(scored.chain) } else { Sound::Break(scored.chain) }
        }),
    );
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
    mut notes: MessageReader<Note>,
    muted: Res<Muted>,
    mut sent: Local<[Option<Cue>; 2]>,
    queue: Res<Queue>,
    settings: Res<Store<Settings>>,
    level: Res<CurrentLevel>,
) {
    // Squared, because loudness is heard by ratio.
    let volumes =
        [settings.effects_volume, settings.music_volume].map(|percent| (percent as f32 / 100.0).powi(2));
    // A full queue may drop an effect, but a setting is offered until it is taken.
    for (sent, cue) in sent.iter_mut().zip([Cue::Volumes(volumes), Cue::World(level.world)]) {
        if *sent != Some(cue) && queue.0.try_send(cue).is_ok() {
            *sent = Some(cue);
        }
    }
    for &sound in sounds.read() {
        queue.0.try_send(Cue::Play(sound)).ok();
    }
    for &note in notes.read().take(MOST_NOTES).filter(|_| !muted.0) {
        queue.0.try_send(Cue::Note(note)).ok();
    }
    notes.clear();
}
