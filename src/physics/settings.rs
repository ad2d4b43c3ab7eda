//! The physics' sections of the tuning file.

use crate::tuning::{TuningAppExt, TuningSection};
use bevy::prelude::*;
use schemars::JsonSchema;
use serde::Deserialize;

pub(super) fn plugin(app: &mut App) {
    app.add_tuning::<PhysicsTuning>()
        .add_tuning::<Restitution>()
        .add_tuning::<BallTuning>()
        .add_tuning::<LineTuning>();
}

/// The laws of motion.
#[derive(Resource, Reflect, Clone, Debug, Deserialize, JsonSchema)]
#[reflect(Resource)]
pub struct PhysicsTuning {
    /// Ticks a second. The physics alone follows its app's fixed timestep instead.
    #[schemars(range(min = 10, max = 2000))]
    pub tick_rate: f32,
    /// Units a second squared.
    #[schemars(with = "[f32; 2]", inner(range(min = -100_000, max = 100_000)))]
    pub gravity: Vec2,
    /// Sliding friction, as a share of the force that presses a ball to a surface.
    #[schemars(range(min = 0, max = 10))]
    pub friction: f32,
    /// Units a second.
    #[schemars(range(min = 1, max = 1_000_000))]
    pub max_speed: f32,
}

impl TuningSection for PhysicsTuning {
    const NAME: &str = "physics";
}

/// The share of its head-on speed that a ball keeps in a bounce.
#[derive(Resource, Reflect, Clone, Debug, Deserialize, JsonSchema)]
#[reflect(Resource)]
pub struct Restitution {
    /// Off the field's edges.
    #[schemars(range(min = 0, max = 2))]
    pub wall: f32,
    /// Off lines.
    #[schemars(range(min = 0, max = 2))]
    pub line: f32,
    /// Off bricks.
    #[schemars(range(min = 0, max = 2))]
    pub brick: f32,
}

impl TuningSection for Restitution {
    const NAME: &str = "restitution";
}

/// Balls that have no size of their own.
#[derive(Resource, Reflect, Clone, Debug, Deserialize, JsonSchema)]
#[reflect(Resource)]
pub struct BallTuning {
    /// Units.
    #[schemars(range(min = 0.5, max = 200))]
    pub radius: f32,
}

impl TuningSection for BallTuning {
    const NAME: &str = "ball";
}

/// Lines that have no thickness of their own.
#[derive(Resource, Reflect, Clone, Debug, Deserialize, JsonSchema)]
#[reflect(Resource)]
pub struct LineTuning {
    /// Units.
    #[schemars(range(min = 0, max = 200))]
    pub thickness: f32,
}

impl TuningSection for LineTuning {
    const NAME: &str = "line";
}
