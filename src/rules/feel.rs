//! Constants that only the window reads. They are registered with the rules so that one tuning
//! file is valid with or without a window.

use crate::tuning::{TuningAppExt, TuningSection};
use bevy::prelude::*;
use schemars::JsonSchema;
use serde::Deserialize;

pub(super) fn plugin(app: &mut App) {
    app.add_tuning::<FeelTuning>();
}

/// How the game feels. None of it changes the simulation.
#[derive(Resource, Reflect, Deserialize, JsonSchema)]
#[reflect(Resource)]
pub struct FeelTuning {
    /// Units a second at which keys and sticks move the paddle.
    #[schemars(range(min = 10, max = 100_000))]
    pub key_speed: f32,
    /// The share of a stick's travel that does nothing.
    #[schemars(range(min = 0, max = 0.9))]
    pub dead_zone: f32,
    /// Times the usual speed while fast-forward is held.
    #[schemars(range(min = 1, max = 20))]
    pub fast_forward: f32,
    /// Times the usual speed around the winning hit.
    #[schemars(range(min = 0.05, max = 1))]
    pub final_hit_pace: f32,
    /// Units that the strongest blast shakes the picture.
    #[schemars(range(min = 0, max = 100))]
    pub shake: f32,
    /// Pieces that a brick bursts into.
    #[schemars(range(max = 100))]
    pub shards: u32,
    /// Seconds of its path that a ball leaves behind.
    #[schemars(range(min = 0, max = 2))]
    pub trail: f32,
}

impl TuningSection for FeelTuning {
    const NAME: &str = "feel";
}
