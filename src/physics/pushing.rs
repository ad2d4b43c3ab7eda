//! Moving lines and bricks push a ball that cannot bounce out of their way: one wedged in a corner, one that
//! has had all its contacts, or one that starts inside them.
//!
//! The lines move in substeps too short to pass the ball's centre. After each, the ball takes the
//! shortest way out of everything that it overlaps. Only if there is none is it crushed, and then
//! the fastest line passes over it.

use super::{Flight, obstacle::Obstacle, space::Space};
use crate::geometry::{Nearest, Parabola};
use bevy::prelude::*;
use smallvec::SmallVec;
use std::borrow::Cow;

/// Neither a line nor the ball moves further at once than this share of the ball's radius.
const STEP: f32 = 0.4;
/// Bounds the work. With a ball of the usual size it is enough for 390,000 units a second.
const MAX_SUBSTEPS: f32 = 1024.0;
/// A ball that must go more than this many radii in one substep to get out is crushed.
const FARTHEST_ESCAPE: f32 = 4.0;
/// The overlap that counts as none, for each unit of the ball's coordinates: a few roundings of an `f32`.
const ROUNDING: f32 = 5e-7;
/// Units. A ball that is deeper than this in a one-way or moving line is already on its way through.
const PASSING_DEPTH: f32 = 0.05;
/// Units. A surface that is nearer than this holds the ball back.
const TOUCHING: f32 = 0.02;

/// Spends the rest of a ball's tick. Given its `pull` in free flight, it is wedged in a corner and goes wherever
/// that does. Otherwise it stays where it is, unless it is pushed.
pub(super) fn spend_tick(flight: &mut Flight, pull: Option<Vec2>, space: &Space) {
    if space.index.has_moving_solids() {
        push_along(flight, pull, space);
    }
    flight.remaining = 0.0;
}

/// Frees a ball that is `depth` inside a moving line. Returns false if it is crushed.
#[cold]
pub(super) fn push_out(flight: &mut Flight, space: &Space, depth: f32) -> bool {
    let (position, limit) = (flight.path.position, depth + flight.radius);
    let solids = Solids::near(space, flight, limit, |obstacle| obstacle.surface.one_way);
    let place = solids.free_place(position, flight.elapsed, limit);
    flight.path.position = place.unwrap_or(position);
    place.is_some()
}

#[cold]
fn push_along(flight: &mut Flight, pull: Option<Vec2>, space: &Space) {
    let max_speed = space.physics.max_speed;
    let (radius, shortest) = (flight.radius, flight.remaining / MAX_SUBSTEPS);
    let mut is_first = true;
    while flight.remaining > 0.0 {
        let start = flight.path.position;
        let mut solids = Solids::near(space, flight, FARTHEST_ESCAPE * radius, Obstacle::is_permeable);
        if std::mem::take(&mut is_first) && !solids.obstacles.iter().any(|obstacle| obstacle.moves) {
            return;
        }
        let own = match pull {
            Some(acceleration) => Parabola { acceleration, ..flight.path },
            None => Parabola { position: start, ..default() },
        };
        let speed_of = |line: &Obstacle| {
            line.point_velocity(start, flight.elapsed).length()
                + line.acceleration.length() * flight.remaining
        };
        let line_speed = solids.obstacles.iter().map(|line| speed_of(line)).fold(0.0, f32::max);
        let own_speed = own.top_speed(flight.remaining);
        // However fast a line is, the ball must not step through what stands still.
        let seconds =
            (STEP * radius / line_speed).max(shortest).min(STEP * radius / own_speed.min(max_speed));
        let seconds = seconds.max(shortest).min(flight.remaining);
        let wanted = start.move_towards(own.after(seconds).position, STEP * radius);
        let limit =
            (max_speed.max(2.0 * line_speed) * seconds + 2.0 * PASSING_DEPTH).min(FARTHEST_ESCAPE * radius);
        let now = flight.elapsed + seconds;

        let mut is_crushed = false;
        flight.path.position = loop {
            if let Some(place) = solids.free_place(wanted, now, limit + wanted.distance(start)) {
                break place;
            }
            is_crushed = true;
            let lines = solids.obstacles.iter().enumerate().filter(|(_, line)| line.moves);
            let crushing = lines.filter(|(_, line)| line.nearest(start, now).distance < radius + TOUCHING);
            match crushing.max_by(|(_, a), (_, b)| speed_of(a).total_cmp(&speed_of(b))) {
                Some((fastest, _)) => solids.obstacles.remove(fastest),
                None => break start,
            };
        };
        if pull.is_some() || is_crushed {
            // A ball that rattled as the gap closed must not keep that speed.
            let velocity = if is_crushed { Vec2::ZERO } else { own.after(seconds).velocity };
            let velocity = solids.free_velocity(flight.path.position, velocity, now);
            flight.path.velocity = velocity.clamp_length_max(max_speed);
        }
        (flight.elapsed, flight.remaining) = (now, flight.remaining - seconds);
    }
}

/// What a ball must be kept out of.
struct Solids<'a> {
    space: &'a Space<'a>,
    radius: f32,
    /// In the order of their serials, so that ties go the same way every time.
    obstacles: SmallVec<[Cow<'a, Obstacle>; 4]>,
}

/// A demand that a ball move, or speed up, by at least `amount` along `normal`.
#[derive(Clone, Copy)]
struct Constraint {
    normal: Vec2,
    amount: f32,
}

impl<'a> Solids<'a> {
    /// Whatever may come within `range` of the ball, less what it `may_cross` and is crossing.
    fn near(
        space: &'a Space<'a>,
        flight: &Flight,
        range: f32,
        may_cross: impl Fn(&Obstacle) -> bool,
    ) -> Self {
        let (position, radius, mut obstacles) =
            (flight.path.position, flight.radius, SmallVec::<[Cow<Obstacle>; 4]>::new());
        let reach = (1.0 + STEP) * radius + range;
        space.for_each_near(position, reach, |obstacle| {
            if !obstacle.may_swing_within(reach, position, flight.elapsed + flight.remaining) {
                return;
            }
            let Nearest { distance, normal, .. } = obstacle.nearest(position, flight.elapsed);
            let is_below =
                obstacle.surface.one_way && obstacle.frame_at(flight.elapsed).axis.perp_dot(normal) <= 0.0;
            if !(may_cross(&obstacle) && (is_below || distance < radius - PASSING_DEPTH)) {
                obstacles.push(obstacle);
            }
        });
        obstacles.sort_unstable_by_key(|obstacle| obstacle.serial);
        obstacles.dedup_by_key(|obstacle| obstacle.serial);
        Self { space, radius, obstacles }
    }

    /// Each surface nearest to `point`, with its line or brick, `seconds` into the tick.
    fn surfaces(&self, point: Vec2, seconds: f32) -> impl Iterator<Item = (Nearest, Option<&Obstacle>)> {
        let field = &self.space.field;
        let walls = field.walls().map(move |wall| (field.nearest(wall, point), None));
        walls.chain(
            self.obstacles.iter().map(move |obstacle| (obstacle.nearest(point, seconds), Some(&**obstacle))),
        )
    }

    /// The nearest place, within `limit` of `start`, that overlaps nothing and is on the same side of everything.
    fn free_place(&self, start: Vec2, seconds: f32, limit: f32) -> Option<Vec2> {
        let (step, tolerance) = (STEP * self.radius, ROUNDING * (start.abs().max_element() + 1000.0));
        let mut place = start;
        for _ in 0..8 + (2.0 * limit / step) as u32 {
            let overlaps = self.surfaces(place, seconds).map(|(surface, _)| Constraint {
                normal: surface.normal,
                amount: self.radius - surface.distance,
            });
            let push = least_change(&overlaps.collect::<SmallVec<[_; 16]>>(), tolerance)?;
            if push == Vec2::ZERO {
                return Some(place);
            }
            place += push.clamp_length_max(step);
            if place.distance(start) > limit {
                break;
            }
        }
        None
    }

    /// The velocity nearest to `velocity` that takes a ball at `point` into nothing that it touches.
    fn free_velocity(&self, point: Vec2, velocity: Vec2, seconds: f32) -> Vec2 {
        let touched =
            self.surfaces(point, seconds).filter(|(surface, _)| surface.distance < self.radius + TOUCHING);
        let closing = touched.map(|(Nearest { normal, .. }, obstacle)| {
            let surface = obstacle.map_or(Vec2::ZERO, |obstacle| obstacle.point_velocity(point, seconds));
            Constraint { normal, amount: (surface - velocity).dot(normal) }
        });
        least_change(&closing.collect::<SmallVec<[_; 16]>>(), 1e-3)
            .map_or(Vec2::ZERO, |change| velocity + change)
    }
}

/// The shortest vector that meets the worst of the `constraints`, and whichever that leaves worst.
/// There is none if those two face each other squarely.
fn least_change(constraints: &[Constraint], tolerance: f32) -> Option<Vec2> {
    let worst_after = |change: Vec2| {
        let unmet = |constraint: &Constraint| constraint.amount - constraint.normal.dot(change);
        constraints
            .iter()
            .filter(|constraint| unmet(constraint) > tolerance)
            .max_by(|a, b| unmet(a).total_cmp(&unmet(b)))
    };
    let Some(first) = worst_after(Vec2::ZERO) else { return Some(Vec2::ZERO) };
    let Some(second) = worst_after(first.normal * first.amount) else {
        return Some(first.normal * first.amount);
    };
    let sine = first.normal.perp_dot(second.normal);
    (sine.abs() > 1e-4)
        .then(|| (second.amount * first.normal.perp() - first.amount * second.normal.perp()) / sine)
}
