//! The start of the sweep: a ball that can touch nothing this tick just flies, and every other
//! becomes a [`Flight`].
//!
//! The test is only a short cut. A ball that it clears ends exactly where the passes would put it.

use super::{
    Acceleration, Ball, BallTuning, Field, Flight, Flights, Pass, PhysicsTuning, Piercing, Pinned, Position,
    PreviousPosition, Serial, TickLength, Velocity, flight::WORTH_SPLITTING, obstacles::Obstacles,
    wall_collision,
};
use crate::geometry::Parabola;
use bevy::{prelude::*, tasks::ComputeTaskPool};
use std::hint::select_unpredictable;

/// With fewer balls than this, finding out whether the short cut may be taken costs more than it saves.
const WORTH_CLEARING: usize = 32;
/// Balls are tested this many at a time, in a loop with no branch to guess wrong.
const BLOCK: usize = 64;

/// The short cut knows only walls, lines and bricks. A pass with no ball in it shows whether any
/// other proposer has something to offer.
pub(super) fn ask_proposers(world: &mut World, balls: &mut QueryState<(), With<Ball>>) {
    let is_crowd = balls.iter(world).len() >= WORTH_CLEARING;
    world.resource_mut::<Flights>().others_propose = !is_crowd;
    if is_crowd {
        world.run_schedule(Pass);
    }
    if !world.resource::<Flights>().others_propose {
        world.resource_mut::<Obstacles>().update_clearance();
    }
}

pub(super) fn begin_flights(
    mut flights: ResMut<Flights>,
    mut balls: Query<
        (
            Entity,
            &Serial,
            &Ball,
            &mut Position,
            &mut PreviousPosition,
            &mut Velocity,
            &Acceleration,
            Has<Piercing>,
        ),
        Without<Pinned>,
    >,
    obstacles: Res<Obstacles>,
    sizes: Res<BallTuning>,
    physics: Res<PhysicsTuning>,
    field: Res<Field>,
    tick: Res<TickLength>,
) {
    let laws = &Laws {
        obstacles: (!flights.others_propose).then_some(&*obstacles),
        sizes: &sizes,
        field: *field,
        max_speed: physics.max_speed,
        seconds: tick.0,
    };
    let tables = balls.contiguous_iter_mut().expect("every part of a ball is stored in tables");
    for (entities, serials, balls, mut positions, mut previous, mut velocities, accelerations, piercing) in
        tables
    {
        let pool = ComputeTaskPool::try_get()
            .filter(|pool| entities.len() >= WORTH_SPLITTING && pool.thread_num() > 1);
        let share = entities.len().div_ceil(pool.map_or(1, |pool| pool.thread_num())).max(1);
        let changing =
            positions.chunks_mut(share).zip(previous.chunks_mut(share)).zip(velocities.chunks_mut(share));
        let runs = (0..).step_by(share).zip(changing).map(|(first, ((positions, previous), velocities))| {
            let range = first..first + positions.len();
            Run {
                entities: &entities[range.clone()],
                serials: &serials[range.clone()],
                balls: &balls[range.clone()],
                accelerations: &accelerations[range],
                positions,
                previous,
                velocities,
                piercing,
            }
        });
        match pool {
            Some(pool) => {
                let begin = |run: Run| {
                    let mut begun = Vec::with_capacity(share / 4);
                    run.begin(laws, &mut begun);
                    begun
                };
                let begun = pool.scope(|scope| runs.for_each(|run| scope.spawn(async move { begin(run) })));
                begun.into_iter().for_each(|begun| flights.active.extend(begun));
            }
            None => runs.for_each(|run| run.begin(laws, &mut flights.active)),
        }
    }
}

struct Laws<'a> {
    /// `None` if the short cut may not be taken.
    obstacles: Option<&'a Obstacles>,
    sizes: &'a BallTuning,
    field: Field,
    max_speed: f32,
    seconds: f32,
}

/// Balls that lie side by side in memory.
struct Run<'a> {
    entities: &'a [Entity],
    serials: &'a [Serial],
    balls: &'a [Ball],
    accelerations: &'a [Acceleration],
    positions: &'a mut [Position],
    previous: &'a mut [PreviousPosition],
    velocities: &'a mut [Velocity],
    piercing: bool,
}

impl Run<'_> {
    fn path(&self, ball: usize) -> Parabola {
        Parabola {
            position: self.positions[ball].0,
            velocity: self.velocities[ball].0,
            acceleration: self.accelerations[ball].0,
        }
    }

    fn begin(mut self, laws: &Laws, flights: &mut Vec<Flight>) {
        for first in (0..self.entities.len()).step_by(BLOCK) {
            let block = first..self.entities.len().min(first + BLOCK);
            let mut unclear = laws.obstacles.map_or(u64::MAX >> (BLOCK - block.len()), |obstacles| {
                self.fly_clear_balls(block, obstacles, laws)
            });
            while unclear != 0 {
                flights.push(self.flight(first + unclear.trailing_zeros() as usize, laws));
                unclear &= unclear - 1;
            }
        }
    }

    /// Returns a bit for each ball of `block` that was not clear, and so has not moved. NaN is never clear.
    fn fly_clear_balls(&mut self, block: std::ops::Range<usize>, obstacles: &Obstacles, laws: &Laws) -> u64 {
        let &Laws { sizes, field, max_speed, seconds, .. } = laws;
        let mut unclear = 0;
        for (bit, ball) in block.enumerate() {
            let (path, radius) = (self.path(ball), self.balls[ball].radius(sizes));
            let end = path.after(seconds);
            let within_limit =
                path.velocity.length_squared().max(end.velocity.length_squared()) <= max_speed * max_speed;
            let clear = within_limit
                & wall_collision::is_clear(&path, radius, seconds, &field)
                & obstacles.is_clear(&path, radius, seconds);
            self.previous[ball].0 = Some(path.position);
            (self.positions[ball].0, self.velocities[ball].0) =
                select_unpredictable(clear, (end.position, end.velocity), (path.position, path.velocity));
            unclear |= u64::from(!clear) << bit;
        }
        unclear
    }

    fn flight(&mut self, ball: usize, laws: &Laws) -> Flight {
        // One bad value from a user's system must not spread NaN through the game.
        let finite_or = |value: Vec2, fallback| if value.is_finite() { value } else { fallback };
        let Parabola { position, velocity, acceleration } = self.path(ball);
        let path = Parabola {
            position: finite_or(position, laws.field.bounds.center()),
            velocity: finite_or(velocity, Vec2::ZERO).clamp_length_max(laws.max_speed),
            acceleration: finite_or(acceleration, Vec2::ZERO),
        };
        self.previous[ball].0 = Some(path.position);
        let flight =
            Flight::new(self.entities[ball], self.balls[ball].radius(laws.sizes), path, laws.seconds);
        Flight { serial: self.serials[ball], piercing: self.piercing, ..flight }
    }
}
