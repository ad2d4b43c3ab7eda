//! Plays the mixer on the default sound device, and opens that again whenever it goes or changes.
//!
//! Bevy's own audio opens its device once, with a long buffer, so the game owns the stream.

use super::{Cue, Mixer};
use bevy::log::info;
use cpal::{
    BufferSize, Device, Error, ErrorKind, FromSample, SampleFormat, SizedSample, Stream, StreamConfig,
    traits::{DeviceTrait, HostTrait, StreamTrait},
};
use std::{
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TryRecvError},
    },
    thread,
    time::Duration,
};

/// Blocks of samples a second. A device queues two, which is 27 ms.
const BLOCKS_A_SECOND: u32 = 75;
/// Between tries to open a device.
const RETRY: Duration = Duration::from_secs(1);
/// A device that takes no samples for this long is gone, though it may not say so.
const STALL: Duration = Duration::from_millis(1500);

/// What the device's thread and [`play`] share.
struct Shared {
    mixer: Mixer,
    cues: Receiver<Cue>,
    /// The device has taken samples since this was last cleared.
    is_playing: bool,
}

fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Shared {
    /// Keeps the settings in the queue and drops its effects, which are late. False once the game has ended.
    fn skip_late_cues(&mut self) -> bool {
        loop {
            match self.cues.try_recv() {
                Ok(Cue::Play(_)) => {}
                Ok(setting) => self.mixer.cue(setting),
                Err(error) => return error == TryRecvError::Empty,
            }
        }
    }
}

/// Plays `cues`. It returns when it has no device and their sender is gone.
pub(super) fn play(cues: Receiver<Cue>) {
    let shared = Arc::new(Mutex::new(Shared { mixer: Mixer::new([0.0; 2]), cues, is_playing: false }));
    while lock(&shared).skip_late_cues() {
        // ALSA would print several lines for each try.
        #[cfg(target_os = "linux")]
        let _messages = alsa::Output::local_error_handler();
        let Err(error) = play_until_lost(&shared);
        info!("no sound for now: {error}");
        thread::sleep(RETRY);
    }
}

fn play_until_lost(shared: &Arc<Mutex<Shared>>) -> Result<std::convert::Infallible, Error> {
    let device = cpal::default_host().default_output_device().ok_or(ErrorKind::DeviceNotAvailable)?;
    let usual = device.default_output_config()?;
    lock(shared).mixer.restart(usual.sample_rate());
    let open = match usual.sample_format() {
        SampleFormat::I16 => open::<i16>,
        SampleFormat::I24 => open::<cpal::I24>,
        SampleFormat::I32 => open::<i32>,
        _ => open::<f32>,
    };
    let (report, failures) = mpsc::sync_channel(1);
    let short = BufferSize::Fixed(usual.sample_rate() / BLOCKS_A_SECOND);
    let stream = open(&device, StreamConfig { buffer_size: short, ..usual.config() }, shared, report.clone())
        .or_else(|_| open(&device, usual.config(), shared, report))?;
    stream.play()?;
    loop {
        match failures.recv_timeout(STALL) {
            Ok(error) => return Err(error),
            Err(RecvTimeoutError::Timeout) if std::mem::take(&mut lock(shared).is_playing) => {}
            Err(_) => return Err(ErrorKind::DeviceNotAvailable.into()),
        }
    }
}

fn open<T: SizedSample + FromSample<f32>>(
    device: &Device,
    config: StreamConfig,
    shared: &Arc<Mutex<Shared>>,
    report: SyncSender<Error>,
) -> Result<Stream, Error> {
    let (shared, channels) = (shared.clone(), usize::from(config.channels));
    let fill = move |block: &mut [T], _: &_| {
        let Shared { mixer, cues, is_playing } = &mut *lock(&shared);
        *is_playing = true;
        for cue in cues.try_iter() {
            mixer.cue(cue);
        }
        block.fill(T::EQUILIBRIUM);
        for (frame, sample) in block.chunks_mut(channels).zip(mixer) {
            // The front pair only, where there are more.
            frame[..channels.min(2)].fill(T::from_sample(sample));
        }
    };
    let on_error = move |error: Error| {
        // The stream plays on after these.
        if !matches!(error.kind(), ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied) {
            report.try_send(error).ok();
        }
    };
    device.build_output_stream(config, fill, on_error, None)
}
