//! Balls that wait on the paddle, and their release.

use super::{LastingBall, Launcher, Paddle, PaddleTuning, PlayerInput, StateAppExt};
use crate::physics::{
    Ball, BallTuning, Pinned, Position, PreviousPosition, Serial, TickAppExt, TickLength, TickSet, Velocity,
};
use bevy::{ecs::system::SystemParam, math::ops, prelude::*};
use serde::{Deserialize, Serialize};
use std::f32::consts::TAU;

/// Where a ball waits to be served, as an offset. From the middle it would only come straight back.
const USUAL_AIM: f32 = 0.3;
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
    /// It rolls from tip to tip while it is not aimed, if the tuning has a `serve_period`.
    pub rolling: bool,
    /// Seconds that it has waited.
    pub waited: f32,
    /// The wait after which it leaves by itself.
    pub limit: Option<f32>,
}

impl Held {
    /// A ball that waits until the player serves it.
    pub fn for_serve() -> Self {
        Self { offset: USUAL_AIM, rolling: true, waited: 0.0, limit: None }
    }

    /// A ball that stays at `offset` for at most `seconds`.
    pub fn at(offset: f32, seconds: f32) -> Self {
        Self { offset, rolling: false, waited: 0.0, limit: Some(seconds) }
    }
}

/// Whether the balls on the paddle can be aimed: there are some, and none is in flight.
#[derive(SystemParam)]
pub struct Aiming<'w, 's> {
    held: Query<'w, 's, (), With<Held>>,
    free: Query<'w, 's, (), (LastingBall, Without<Held>)>,
}

impl Aiming<'_, '_> {
    /// The player could aim now.
    pub fn is_possible(&self) -> bool {
        !self.held.is_empty() && self.free.is_empty()
    }

    /// Where along the field `input` puts the waiting ball, if it is aiming. The paddle then stands still.
    pub fn place(&self, input: &PlayerInput) -> Option<f32> {
        input.paddle.filter(|x| x.is_finite() && input.nudge && self.is_possible())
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
    aiming: Aiming,
    launcher: Launcher,
    tuning: Res<PaddleTuning>,
    sizes: Res<BallTuning>,
    tick: Res<TickLength>,
) {
    let (serve, aim) = (std::mem::take(&mut input.serve), aiming.place(&input));
    let mut released = Vec::new();
    for (entity, &serial, ball, mut held, mut position, mut previous, mut velocity) in &mut balls {
        held.waited += tick.0;
        if let Some(x) = aim {
            (held.offset, held.rolling) = (paddle.offset_of(x), false);
        } else if held.rolling && !serve && tuning.serve_period > 0.0 {
            held.offset = ROLL * ops::sin(TAU * held.waited / tuning.serve_period.max(0.2));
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
