//! The replay format: JSON in gzip, whose checksum tells a damaged or cut-off file.

use crate::{
    format::{MAX_FILE_BYTES, Problem},
    rules::{Changes, PlayerInput, RoundOptions},
};
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use serde::{Deserialize, Serialize};
use std::io::{Read, Write};

/// The most that a replay may unpack to.
const MAX_UNPACKED: u64 = 256 << 20;

/// No recording has keyframes further apart than this, so a seek is never long.
pub(super) const MAX_KEYFRAME_GAP: u64 = 200_000;
/// Each is read before a replay starts.
const MAX_TUNING_CHANGES: usize = 200_000;

/// One run, whole.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    /// The version of the format.
    pub format: u32,
    /// The release that recorded it.
    pub release: String,
    /// The level, as the text of a level file.
    pub level: String,
    /// The difficulty, the relaxed switch and the seed.
    pub options: RoundOptions,
    /// Every tuning key as the level started, as the text of a tuning file.
    pub tuning: String,
    /// The same after each later change, with the ticks that had run before it.
    pub tuning_changes: Vec<(u64, String)>,
    /// Runs of equal inputs: ticks, the paddle's place, and 1 for serve plus 2 for nudge.
    pub inputs: Vec<(u32, Option<f32>, u8)>,
    /// The names of the [actions](crate::rules::Actions) held, after each change, with the ticks that had run before it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub actions: Vec<(u64, Vec<String>)>,
    /// The first is at tick 0 and the last at the end.
    pub keyframes: Vec<Keyframe>,
    /// For a tour, the stages that came after this one, each a replay with none of its own.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub later: Vec<Replay>,
}

/// The state after some tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Keyframe {
    /// Ticks that had run.
    pub tick: u64,
    /// The state's hash, in hexadecimal.
    pub hash: String,
    /// From the keyframe before, or from nothing.
    pub changes: Changes,
}

impl Replay {
    /// The version of the format that this release writes.
    pub const FORMAT: u32 = 1;
    /// What a replay's file name ends in.
    pub const EXTENSION: &str = "replay";

    /// How long it is, without any [`later`](Self::later) stages.
    pub fn ticks(&self) -> u64 {
        self.keyframes.last().map_or(0, |keyframe| keyframe.tick)
    }

    /// One replay of all these `stages`, if there are any.
    pub fn joined(stages: impl IntoIterator<Item = Self>) -> Option<Self> {
        let mut stages = stages.into_iter();
        let first = stages.next()?;
        Some(Self { later: stages.collect(), ..first })
    }

    /// Each of its stages, as a replay of its own. Any run but a tour has one.
    pub fn into_stages(mut self) -> Vec<Self> {
        let later = std::mem::take(&mut self.later);
        [self].into_iter().chain(later).collect()
    }

    /// Whether the player ever served.
    pub fn has_serve(&self) -> bool {
        self.inputs.iter().any(|(.., buttons)| buttons & 1 != 0)
    }

    pub(super) fn push_input(&mut self, input: PlayerInput) {
        let (paddle, buttons) =
            (input.paddle.filter(|x| x.is_finite()), u8::from(input.serve) | u8::from(input.nudge) << 1);
        match self.inputs.last_mut() {
            Some((ticks, x, held)) if (*x, *held) == (paddle, buttons) && *ticks < u32::MAX => *ticks += 1,
            _ => self.inputs.push((1, paddle, buttons)),
        }
    }

    /// The actions that were held in the tick after `ticks` had run.
    pub(super) fn actions_at(&self, ticks: u64) -> &[String] {
        self.actions[..self.actions.partition_point(|(at, _)| *at <= ticks)]
            .last()
            .map_or(&[], |(_, held)| held)
    }

    /// Each run of inputs, with the tick count at which it ends.
    pub(super) fn timeline(&self) -> Vec<(u64, PlayerInput)> {
        let place = |end: &mut u64, &(ticks, paddle, buttons): &(u32, Option<f32>, u8)| {
            *end += u64::from(ticks);
            Some((*end, PlayerInput { paddle, serve: buttons & 1 != 0, nudge: buttons & 2 != 0 }))
        };
        self.inputs.iter().scan(0, place).collect()
    }

    /// The file's bytes, or why [`from_bytes`](Self::from_bytes) would not take them. Messages call it `name`.
    pub fn to_bytes(&self, name: &str) -> Result<Vec<u8>, Problem> {
        let json = serde_json::to_vec(self).expect("a replay is JSON");
        let mut packer = GzEncoder::new(Vec::new(), Compression::default());
        let bytes = packer.write_all(&json).and_then(|()| packer.finish()).expect("memory takes any bytes");
        let cause = if bytes.len() as u64 > MAX_FILE_BYTES || json.len() as u64 > MAX_UNPACKED {
            format!(
                "the replay would be over the limit of {} MB, or {} MB unpacked",
                MAX_FILE_BYTES >> 20,
                MAX_UNPACKED >> 20
            )
        } else if self.tuning_changes.len() > MAX_TUNING_CHANGES {
            format!("the replay would have more than {MAX_TUNING_CHANGES} changes of tuning")
        } else {
            return Ok(bytes);
        };
        Err(Problem::new(name, cause).hint("record fewer ticks, or fewer balls"))
    }

    /// Drops every other keyframe between the first and the last.
    pub(super) fn thin_keyframes(&mut self) {
        let (last, mut dropped) = (self.keyframes.len() - 1, None::<Changes>);
        for (index, mut keyframe) in std::mem::take(&mut self.keyframes).into_iter().enumerate() {
            if index % 2 == 1 && index < last {
                dropped = Some(keyframe.changes);
                continue;
            }
            if let Some(mut changes) = dropped.take() {
                changes.extend(keyframe.changes);
                keyframe.changes = changes;
            }
            self.keyframes.push(keyframe);
        }
    }

    /// Drops whatever came after the last keyframe.
    pub(super) fn end_at_last_keyframe(&mut self) {
        let end = self.ticks();
        self.tuning_changes.retain(|(tick, _)| *tick < end);
        self.actions.retain(|(tick, _)| *tick < end);
        let mut left = end;
        self.inputs.retain_mut(|(ticks, ..)| {
            *ticks = u64::from(*ticks).min(left) as u32;
            left -= u64::from(*ticks);
            *ticks > 0
        });
    }

    /// The replay in `bytes`, which messages call `name`.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, Problem> {
        let damaged = |cause: &dyn std::fmt::Display| {
            Problem::new(name, format!("this is not a whole replay: {cause}"))
                .hint("it is cut off, damaged or another kind of file; get a fresh copy")
        };
        let mut json = Vec::new();
        GzDecoder::new(bytes)
            .take(MAX_UNPACKED + 1)
            .read_to_end(&mut json)
            .map_err(|error| damaged(&error))?;
        if json.len() as u64 > MAX_UNPACKED {
            return Err(Problem::new(
                name,
                format!("the replay unpacks to more than the limit of {} MB", MAX_UNPACKED >> 20),
            ));
        }
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        let Version { format } = serde_json::from_slice(&json).map_err(|error| damaged(&error))?;
        if format > Self::FORMAT {
            return Err(Problem::new(
                name,
                format!(
                    "replay format {format} is newer than this Bankshot, which reads format {}",
                    Self::FORMAT
                ),
            )
            .hint("update Bankshot"));
        }
        let replay: Self = serde_json::from_slice(&json).map_err(|error| damaged(&error))?;
        let is_whole =
            replay.is_whole() && replay.later.iter().all(|stage| stage.is_whole() && stage.later.is_empty());
        if is_whole { Ok(replay) } else { Err(damaged(&"its inputs and keyframes do not fit together")) }
    }

    fn is_whole(&self) -> bool {
        self.keyframes.first().is_some_and(|first| first.tick == 0)
            && self.keyframes.is_sorted_by(|a, b| a.tick < b.tick && b.tick - a.tick <= MAX_KEYFRAME_GAP)
            && self.tuning_changes.len() <= MAX_TUNING_CHANGES
            && self.tuning_changes.is_sorted_by_key(|(tick, _)| tick)
            && self.actions.is_sorted_by_key(|(tick, _)| tick)
            && self.timeline().last().map_or(0, |(end, _)| *end) == self.ticks()
    }
}
