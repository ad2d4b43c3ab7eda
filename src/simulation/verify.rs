//! Recording and verifying with no window.

use super::Simulation;
use crate::{
    format::Problem,
    physics::Paused,
    replay::{Divergence, Playback, Recorded, Recorder, Replay},
};
use bevy::prelude::*;
use std::sync::Arc;

impl Simulation {
    /// Records each level that starts from now on.
    pub fn record(&mut self) {
        self.world_mut().init_resource::<Recorder>();
    }

    /// Ends the recording, and returns it. Call it as soon as the round ends, or sooner.
    pub fn take_replay(&mut self) -> Replay {
        let world = self.world_mut();
        let ended = world
            .resource_mut::<Messages<Recorded>>()
            .drain()
            .last()
            .map(|Recorded(replay)| Arc::unwrap_or_clone(replay));
        Recorder::finish(world).or(ended).unwrap_or_else(|| Recorder::empty(world))
    }

    /// Starts `replay`, which messages call `name`. Each [`tick`](Self::tick) then plays one tick of it.
    pub fn watch(&mut self, name: &str, replay: impl Into<Arc<Replay>>) -> Result<(), Problem> {
        self.world_mut().insert_resource(Paused(false));
        Playback::new(name, replay.into(), &self.vocabulary())?.start(self.world_mut());
        Ok(())
    }

    /// Plays `replay` and any later stages to the end, or to the first keyframe whose hash differs.
    pub fn verify(
        &mut self,
        name: &str,
        replay: impl Into<Arc<Replay>>,
    ) -> Result<Option<Divergence>, Problem> {
        let replay = replay.into();
        self.watch(name, replay.clone())?;
        let divergence = |simulation: &Self| simulation.world().resource::<Playback>().divergence();
        while self.round().ticks < replay.ticks() && divergence(self).is_none() {
            self.tick();
        }
        let mut found = divergence(self);
        for stage in &replay.later {
            if found.is_none() {
                found = self.verify(name, stage.clone())?;
            }
        }
        Ok(found)
    }
}
