//! The start of the sweep: a ball that can touch nothing this tick just flies, and every other
//! becomes a [`Flight`].
//!
//! The test is only a short cut. A ball that it clears ends exactly where the passes would put it.

use super::{
    Acceleration, Ball, BallTuning, Field, Flight, Flights, Pass, PhysicsTuning, Piercing, Pinned, Position,
    PreviousPosition, Restitution, Serial, TickLength, Velocity,
    bounds::{SLACK, Stretch},
    clearance::Clearance,
    crew,
    masks::set_bits,
    obstacles::Obstacles,
    wall_collision,
};
use crate::geometry::Parabola;
use bevy::prelude::*;
use std::{array, hint::select_unpredictable};

/// With fewer balls than this, finding out whether the short cut may be taken costs more than it saves.
const WORTH_CLEARING: usize = 32;
/// Balls are tested this many at a time, in loops that become vector instructions.
const BLOCK: usize = 64;

/// The short cut knows only walls, lines and bricks. A pass with no ball in it shows whether any
/// other proposer has something to offer.
pub(super) fn ask_proposers(world: &mut World, balls: &mut QueryState<(), With<Ball>>) {
    let is_crowd = balls.iter(world).len() >= WORTH_CLEARING;
    world.resource_mut::<Flights>().others_propose = false;
    if is_crowd {
        world.run_schedule(Pass);
    }
    let short_cut = is_crowd
        && !world.resource::<Flights>().others_propose
        && world.resource_mut::<Obstacles>().update_clearance();
    world.resource_mut::<Flights>().short_cut = short_cut;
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
    restitution: Res<Restitution>,
    field: Res<Field>,
    tick: Res<TickLength>,
) {
    let laws = &Laws {
        clearance: flights.short_cut.then_some(&obstacles.clearance),
        sizes: sizes.clone(),
        field: *field,
        max_speed: physics.max_speed,
        walls_add_no_speed: restitution.wall <= 1.0,
        seconds: tick.0,
    };
    flights.teamwork.begin(balls.iter().len());
    let tables = balls.contiguous_iter_mut().expect("every part of a ball is stored in tables");
    for (entities, serials, balls, mut positions, mut previous, mut velocities, accelerations, piercing) in
        tables
    {
        let lanes = flights.teamwork.threads_for(entities.len());
        if flights.lanes.len() < lanes {
            flights.lanes.resize_with(lanes, default);
        }
        let share = entities.len().div_ceil(lanes).next_multiple_of(BLOCK).max(BLOCK);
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
        crew::share_out(runs.zip(&mut flights.lanes), lanes > 1, |(run, lane)| {
            run.begin(laws, &mut lane.active)
        });
    }
}

struct Laws<'a> {
    /// `None` if the short cut may not be taken.
    clearance: Option<&'a Clearance>,
    sizes: BallTuning,
    field: Field,
    max_speed: f32,
    walls_add_no_speed: bool,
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
    fn begin(mut self, laws: &Laws, flights: &mut Vec<Flight>) {
        for first in (0..self.entities.len()).step_by(BLOCK) {
            let block = first..self.entities.len().min(first + BLOCK);
            let mut unclear = u64::MAX >> (BLOCK - block.len());
            if let Some(clearance) = laws.clearance {
                unclear &= !fly_clear_balls(
                    &self.balls[block.clone()],
                    &mut self.positions[block.clone()],
                    &mut self.previous[block.clone()],
                    &mut self.velocities[block.clone()],
                    &self.accelerations[block],
                    clearance,
                    laws,
                );
            }
            flights.extend(set_bits(unclear).map(|ball| self.flight(first + ball, laws)));
        }
    }

    #[inline]
    fn flight(&mut self, ball: usize, laws: &Laws) -> Flight {
        // One bad value from a user's system must not spread NaN through the game.
        let finite_or = |value: Vec2, fallback| if value.is_finite() { value } else { fallback };
        let path = Parabola {
            position: finite_or(self.positions[ball].0, laws.field.bounds.center()),
            velocity: finite_or(self.velocities[ball].0, Vec2::ZERO),
            acceleration: finite_or(self.accelerations[ball].0, Vec2::ZERO),
        };
        self.previous[ball].0 = Some(path.position);
        let radius = self.balls[ball].radius(&laws.sizes);
        let flight = Flight::new(self.entities[ball], radius, path, laws.max_speed, laws.seconds);
        let reach = flight.radius
            + 2.0 * SLACK
            + (path.velocity.abs() + path.acceleration.abs() * laws.seconds).element_sum() * laws.seconds;
        let in_the_open = laws.clearance.is_some_and(|clearance| {
            laws.walls_add_no_speed
                & laws.field.bounds.contains(path.position)
                & clearance.is_open(path.position, reach)
        });
        Flight { serial: self.serials[ball], piercing: self.piercing, in_the_open, ..flight }
    }
}

/// Moves each ball of a block that is clear, and returns a bit for each of those. NaN is never clear.
///
/// It is compiled for each width of vector, and the widest that the processor has is used. All give the same bits.
#[multiversion::multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512dq", "x86_64+avx2"))]
fn fly_clear_balls(
    balls: &[Ball],
    positions: &mut [Position],
    previous: &mut [PreviousPosition],
    velocities: &mut [Velocity],
    accelerations: &[Acceleration],
    clearance: &Clearance,
    laws: &Laws,
) -> u64 {
    let &Laws { ref sizes, field, max_speed, seconds, .. } = laws;
    // Slices of one known length need no bounds checks, which would stop the vectors.
    let count = balls.len().min(BLOCK);
    let (positions, velocities) = (&mut positions[..count], &mut velocities[..count]);
    let (previous, accelerations) = (&mut previous[..count], &accelerations[..count]);

    let mut places = [0; BLOCK];
    for ball in 0..count {
        places[ball] = clearance.place_of(positions[ball].0 + velocities[ball].0 * (seconds / 2.0));
        previous[ball].0 = Some(positions[ball].0);
    }
    let patches: [_; BLOCK] = array::from_fn(|ball| clearance.patch(places[ball]));
    let mut cleared = 0;
    for ball in 0..count {
        let path = Parabola {
            position: positions[ball].0,
            velocity: velocities[ball].0,
            acceleration: accelerations[ball].0,
        };
        let (end, stretch) = (path.after(seconds), Stretch::of(&path, balls[ball].radius(sizes), seconds));
        let is_within_limit = |velocity: Vec2| velocity.length_squared() <= max_speed * max_speed;
        let clear = is_within_limit(path.velocity)
            & is_within_limit(end.velocity)
            & wall_collision::is_clear(&stretch, &field)
            & clearance.is_clear(patches[ball], &stretch);
        let chosen = |end: Vec2, start: Vec2| {
            Vec2::new(
                select_unpredictable(clear, end.x, start.x),
                select_unpredictable(clear, end.y, start.y),
            )
        };
        positions[ball].0 = chosen(end.position, path.position);
        velocities[ball].0 = chosen(end.velocity, path.velocity);
        cleared |= u64::from(clear) << ball;
    }
    cleared
}
