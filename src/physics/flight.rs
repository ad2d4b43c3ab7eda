//! What is left of a ball's tick.

use super::{
    Acceleration, Ball, BallTuning, Field, PhysicsTuning, Pinned, Position, PreviousPosition, TickLength,
    Velocity, bounce,
};
use crate::geometry::{Frame, Nearest, Parabola, Sweep, Touch};
use bevy::prelude::*;

/// Units. A ball this near the floor, that neither rises nor falls, lies on it.
const ON_THE_FLOOR: f32 = 0.01;

/// How far a ball is through the tick. With its [`Position`] and [`Velocity`] it makes a [`Flight`].
#[derive(Component, Clone, Copy, Debug, Default)]
pub(super) struct SolverState {
    /// Its [`Acceleration`], less any that a surface bears or that would pass the top speed.
    pub acceleration: Vec2,
    pub elapsed: f32,
    pub remaining: f32,
}

/// A ball's path for the rest of a tick, if nothing is in its way.
#[derive(Clone, Copy, Debug)]
pub struct Flight {
    /// The ball's radius.
    pub radius: f32,
    /// Where it is and how it would go on.
    pub path: Parabola,
    /// Seconds of the tick already spent.
    pub elapsed: f32,
    /// Seconds of the tick still to spend.
    pub remaining: f32,
}

impl Flight {
    #[inline]
    pub(super) fn new(radius: f32, position: &Position, velocity: &Velocity, state: &SolverState) -> Self {
        let path = Parabola { position: position.0, velocity: velocity.0, acceleration: state.acceleration };
        Self { radius, path, elapsed: state.elapsed, remaining: state.remaining }
    }

    #[inline]
    pub(super) fn to_components(self) -> (Position, Velocity, SolverState) {
        let Self { path: Parabola { position, velocity, acceleration }, elapsed, remaining, .. } = self;
        (Position(position), Velocity(velocity), SolverState { acceleration, elapsed, remaining })
    }

    /// The same flight, `seconds` on.
    #[inline]
    pub fn after(&self, seconds: f32) -> Self {
        let (elapsed, remaining) = (self.elapsed + seconds, self.remaining - seconds);
        Self { path: self.path.after(seconds), elapsed, remaining, ..*self }
    }

    /// When this ball first touches a still, convex shape, described by its `nearest` surface to
    /// any point of the world. No speed can tunnel through it.
    #[inline]
    pub fn sweep(&self, nearest: impl Fn(Vec2) -> Nearest) -> Option<Touch> {
        self.along(self.path, 0.0).against(nearest)
    }

    /// The flight as seen from `frame`, which moves at `velocity` and holds a shape that extends
    /// `reach` from its origin.
    #[inline]
    pub fn seen_from(&self, frame: &Frame, velocity: Vec2, reach: f32) -> Sweep {
        self.along(self.path.seen_from(frame, velocity), reach)
    }

    #[inline]
    fn along(&self, path: Parabola, reach: f32) -> Sweep {
        let travel = path.velocity.abs().max_element() * self.remaining;
        let scale = self.path.position.abs().max_element() + travel + reach;
        Sweep { path, radius: self.radius, duration: self.remaining, scale }
    }
}

/// Gives each ball the whole tick to spend, at no more than the top speed.
pub(super) fn begin_flights(
    mut balls: Query<
        (&Ball, &mut Position, &mut PreviousPosition, &mut Velocity, &mut Acceleration, &mut SolverState),
        Without<Pinned>,
    >,
    physics: Res<PhysicsTuning>,
    ball_tuning: Res<BallTuning>,
    field: Res<Field>,
    tick: Res<TickLength>,
) {
    let (max_speed, seconds) = (physics.max_speed, tick.0);
    // A table at a time, so that these loops become vector instructions.
    for (sizes, mut positions, mut previous, mut velocities, mut accelerations, mut states) in
        balls.contiguous_iter_mut().expect("every part of a ball is stored in tables")
    {
        let paths = positions.iter().zip(&*velocities).zip(&*accelerations);
        let all_within = paths.fold(true, |all, ((position, velocity), acceleration)| {
            let path = Parabola { position: position.0, velocity: velocity.0, acceleration: acceleration.0 };
            all & path.is_within(max_speed, seconds)
        });
        for (state, acceleration) in states.bypass_change_detection().iter_mut().zip(&*accelerations) {
            *state = SolverState { acceleration: acceleration.0, elapsed: 0.0, remaining: seconds };
        }
        if !field.open_floor {
            // Most balls of a sandbox end on its floor, and this spares each a contact in every tick.
            for (row, velocity) in velocities.iter().enumerate().filter(|(_, velocity)| velocity.y == 0.0) {
                let gap = positions[row].y - field.bounds.min.y - sizes[row].radius(&ball_tuning);
                let state = &mut states.bypass_change_detection()[row];
                if (0.0..ON_THE_FLOOR).contains(&gap) && state.acceleration.y < 0.0 {
                    state.acceleration =
                        bounce::sliding(velocity.x, state.acceleration, physics.friction, seconds);
                }
            }
        }
        if !all_within {
            let balls = positions.iter_mut().zip(&mut *velocities).zip(&mut *accelerations).zip(&mut *states);
            for (((position, velocity), acceleration), state) in balls {
                // One bad value from a user's system must not spread NaN through the game.
                let finite_or = |value: Vec2, fallback| if value.is_finite() { value } else { fallback };
                position.0 = finite_or(position.0, field.bounds.center());
                velocity.0 = finite_or(velocity.0, Vec2::ZERO);
                acceleration.0 = finite_or(acceleration.0, Vec2::ZERO);
                let path = Parabola {
                    position: position.0,
                    velocity: velocity.0,
                    acceleration: finite_or(state.acceleration, Vec2::ZERO),
                };
                let limited = path.limited_to(max_speed, seconds);
                (velocity.0, state.acceleration) = (limited.velocity, limited.acceleration);
            }
        }
        for (previous, position) in previous.iter_mut().zip(&*positions) {
            previous.0 = Some(position.0);
        }
    }
}
