//! Pouring balls from the pointer.

use crate::{
    drawing::{Board, Tool},
    format::MAX_BALLS,
    physics::{Ball, Position, Velocity},
};
use bevy::prelude::*;

/// The radius of the stream, in units.
const RADIUS: f32 = 24.0;

#[derive(Resource)]
pub(super) struct Spout {
    /// Balls a second.
    pub flow: f32,
    /// The part of a ball that the last frame owed, and how many have been poured.
    owed: f32,
    poured: u32,
}

impl Default for Spout {
    fn default() -> Self {
        Self { flow: 300.0, owed: 0.0, poured: 0 }
    }
}

pub(super) fn pour(
    mut commands: Commands,
    mut spout: ResMut<Spout>,
    balls: Query<(), With<Ball>>,
    board: Res<Board>,
    time: Res<Time<Real>>,
) {
    let Some([from, at]) =
        board.drag.filter(|_| board.tools.tool == Tool::Pour && balls.iter().len() < MAX_BALLS)
    else {
        // So that even a click pours one.
        spout.owed = 1.0;
        return;
    };
    let (first, owed) = (spout.poured, spout.owed + spout.flow * time.delta_secs().min(0.1));
    (spout.poured, spout.owed) = (first + owed as u32, owed.fract());
    commands.spawn_batch((first..spout.poured).map(move |ball| {
        // Two irrational steps scatter the balls evenly, so that no two take the same path.
        let [turn, spread] =
            [0.754_877_666, 0.569_840_291].map(|step| (f64::from(ball) * step).fract() as f32);
        let offset = Vec2::from_angle(turn * std::f32::consts::TAU) * spread.sqrt() * RADIUS;
        (Ball::default(), Position(at + offset), Velocity((at - from) * 2.0 + offset * 3.0))
    }));
}
