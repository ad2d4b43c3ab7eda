//! Balls that wait on the paddle, and their release.

use super::{Launcher, Paddle, PaddleTuning, PlayerInput, StateAppExt};
use crate::physics::{
    Ball, BallTuning, Pinned, Position, PreviousPosition, Serial, TickAppExt, TickLength, TickSet, Velocity,
};
use bevy::{math::ops, prelude::*};
use serde::{Deserialize, Serialize};
use std::f32::consts::TAU;

/// How near the tips a waiting ball rolls, as an offset.
const ROLL: f32 = 0.85;

pub(super) fn plugin(app: &mut App) {
    app.track::<Held>("held")
        .add_message::<Served>()
        .add_tick_systems(TickSet::Prepare, carry_and_release)
        .add_observer(seat_at_once);
}

/// This ball rides on the paddle. Its [`Velocity`] is the one that it would leave with.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[reflect(Component)]
#[require(Pinned)]
pub struct Held {
    /// Where it sits, from -1 to 1.
    pub offset: f32,
    /// It rolls from tip to tip, so that the player picks the angle by timing.
    pub rolling: bool,
    /// Seconds that it has waited.
    pub waited: f32,
    /// The wait after which it leaves by itself.
    pub limit: Option<f32>,
}

impl Held {
    /// A ball that rolls until the player serves it.
    pub fn for_serve() -> Self {
        Self { offset: 0.0, rolling: true, waited: 0.0, limit: None }
    }

    /// A ball that stays at `offset` for at most `seconds`.
    pub fn at(offset: f32, seconds: f32) -> Self {
        Self { offset, rolling: false, waited: 0.0, limit: Some(seconds) }
    }
}

/// A held ball was released.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct Served {
    /// The ball.
    pub ball: Entity,
}

fn seat_at_once(
    added: On<Add, Held>,
    mut balls: Query<(&Ball, &Held, &mut Position, &mut PreviousPosition)>,
    paddle: Single<&Paddle>,
    sizes: Res<BallTuning>,
) {
    if let Ok((ball, held, mut position, mut previous)) = balls.get_mut(added.entity) {
        (position.0, previous.0) = (paddle.seat(held.offset, ball.radius(&sizes)), None);
    }
}

fn carry_and_release(
    mut commands: Commands,
    mut input: ResMut<PlayerInput>,
    mut balls: Query<(
        Entity,
        &Serial,
        &Ball,
        &mut Held,
        &mut Position,
        &mut PreviousPosition,
        &mut Velocity,
    )>,
    mut served: MessageWriter<Served>,
    paddle: Single<&Paddle>,
    launcher: Launcher,
    tuning: Res<PaddleTuning>,
    sizes: Res<BallTuning>,
    tick: Res<TickLength>,
) {
    let serve = std::mem::take(&mut input.serve);
    let mut released = Vec::new();
    for (entity, &serial, ball, mut held, mut position, mut previous, mut velocity) in &mut balls {
        held.waited += tick.0;
        if held.rolling && !serve {
            held.offset = ROLL * ops::sin(TAU * held.waited / tuning.serve_period);
        }
        previous.0 = Some(position.0);
        position.0 = paddle.seat(held.offset, ball.radius(&sizes));
        velocity.0 = launcher.velocity(held.offset);
        if serve || held.limit.is_some_and(|limit| held.waited >= limit) {
            commands.entity(entity).remove::<(Held, Pinned)>();
            released.push((serial, entity));
        }
    }
    released.sort_unstable();
    served.write_batch(released.into_iter().map(|(_, ball)| Served { ball }));
}
