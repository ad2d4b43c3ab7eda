//! Recording a run as one small file, and playing it again.
//!
//! A replay holds the level, the whole tuning, the inputs, and every second a keyframe: the hash of
//! the state and what changed in it. Played by the release that made it, the inputs alone give the
//! same run. If a later release bounces differently, each keyframe puts the run back on its track,
//! so an old replay stays watchable with no old physics in the code.

mod file;
mod playback;
mod recorder;

pub use file::{Keyframe, Replay};
pub use playback::{Divergence, Playback};
pub use recorder::{Recorded, Recorder};

use bevy::prelude::*;

/// Records while the [`Recorder`] resource exists, and plays while a [`Playback`] does.
pub struct ReplayPlugin;

impl Plugin for ReplayPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((playback::plugin, recorder::plugin));
    }
}
