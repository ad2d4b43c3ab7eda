//! Where a ball will come down, and which shot from there is best.

use super::SAFE_OFFSET;
use crate::{
    physics::{Durability, Struck, Trace},
    rules::{CurrentLevel, Goals, Launcher, Round, Stroke, Worthwhile},
};
use bevy::{ecs::system::SystemParam, prelude::*};

/// Nobody sees further ahead than this many seconds.
const HORIZON: f32 = 3.5;
/// Shots tried across the paddle.
const SHOTS: usize = 33;
/// How much of a shot's promise survives each bounce.
const TRUST: f32 = 0.9;

/// Where a ball's path ends, as far as can be seen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Landing {
    /// Where across the field.
    pub x: f32,
    /// How soon. 0 for a ball that is already past.
    pub seconds: f32,
    /// It was followed all the way down. Otherwise this is where it was last seen.
    pub foreseen: bool,
}

/// Follows `trace` down to `height`, through at most `bounces` off lines and bricks.
pub fn landing(mut trace: Trace, height: f32, bounces: u32) -> Landing {
    let (mut taken, mut before) = (0, trace.position);
    while trace.position.y > height || trace.velocity.y > 0.0 {
        if taken > bounces || trace.seconds > HORIZON {
            return Landing { x: trace.position.x, seconds: trace.seconds, foreseen: false };
        }
        before = trace.position;
        trace.step(|hit| taken += u32::from(!matches!(hit.struck, Struck::Wall(_))));
        if trace.jumped {
            before = trace.position;
        }
    }
    let share = ((before.y - height) / (before.y - trace.position.y).max(f32::EPSILON)).clamp(0.0, 1.0);
    Landing { x: before.x.lerp(trace.position.x, share), seconds: trace.seconds, foreseen: true }
}

#[derive(SystemParam)]
pub(super) struct Planner<'w, 's> {
    goals: Goals<'w, 's>,
    breakable: Query<'w, 's, (), With<Durability>>,
    worthwhile: Query<'w, 's, (), With<Worthwhile>>,
    strokes: Query<'w, 's, &'static Stroke>,
    level: Res<'w, CurrentLevel>,
    launcher: Launcher<'w>,
    round: Res<'w, Round>,
}

impl Planner<'_, '_> {
    /// The best place on the paddle for a shot of `ball` in `delay` seconds. `seat` says where the ball
    /// would leave from, or that the paddle cannot get there.
    pub fn best_offset(&self, ball: &Trace, delay: f32, seat: impl Fn(f32) -> Option<Vec2>) -> f32 {
        let offset_of = |shot: usize| SAFE_OFFSET * (2.0 * shot as f32 / (SHOTS - 1) as f32 - 1.0);
        let targets: Vec<_> = self.goals.iter(&self.round).map(|(_, brick)| brick.centre).collect();
        let worths: [_; SHOTS] = std::array::from_fn(|shot| {
            let mut trace = ball.relaunch(seat(offset_of(shot))?, self.launcher.velocity(offset_of(shot)));
            trace.delay = delay;
            Some(if self.level.stage.is_some() { self.points(trace) } else { self.worth(trace, &targets) })
        });
        // The hand is not exact, so a shot is as good as its neighbourhood.
        let blurred = |shot: usize| {
            let own = worths[shot]?;
            let beside =
                |other: Option<usize>| other.and_then(|other| *worths.get(other)?).unwrap_or(own / 2.0);
            Some((shot, own + 0.7 * (beside(shot.checked_sub(1)) + beside(Some(shot + 1)))))
        };
        (0..SHOTS)
            .filter_map(blurred)
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .map_or(0.0, |(shot, _)| offset_of(shot))
    }

    /// In a stage every brick counts, by the multiplier that the ball will have.
    fn points(&self, mut trace: Trace) -> f32 {
        let (floor, mut lines) = (trace.position.y, Vec::new());
        let (mut points, mut trust) = (0.0, 1.0);
        while trace.seconds < HORIZON && trace.position.y >= floor {
            trace.step(|hit| {
                let multiplier = 1.0 + lines.len() as f32;
                match hit.struck.entity().map(|entity| (entity, self.strokes.get(entity))) {
                    Some((_, Ok(line))) if !lines.contains(&line.index) => lines.push(line.index),
                    Some((entity, _)) if self.goals.contains(&self.round, entity) => {
                        points += 4.0 * trust * multiplier
                    }
                    Some((entity, _)) if self.breakable.contains(entity) => points += trust * multiplier,
                    _ => {}
                }
                trust *= TRUST.sqrt();
            });
        }
        // One that is still in play beyond what can be seen will earn more.
        points + if trace.position.y >= floor { 3.0 * trust * (1.0 + lines.len() as f32) } else { 0.0 }
    }

    /// Hits on targets count most, and then those on a switch that would open the way. Other bricks count by how near a target they are, since they are in the way.
    fn worth(&self, mut trace: Trace, targets: &[Vec2]) -> f32 {
        let nearness = |point: Vec2| {
            1.0 / (1.0 + targets.iter().map(|target| target.distance(point)).fold(f32::MAX, f32::min) / 60.0)
        };
        let floor = trace.position.y;
        let (mut worth, mut trust, mut nearest_miss) = (0.0, 1.0, 0.0f32);
        while trace.seconds < HORIZON && trace.position.y >= floor {
            trace.step(|hit| {
                match hit.struck.entity() {
                    Some(entity) if self.goals.contains(&self.round, entity) => worth += trust,
                    Some(entity) if self.worthwhile.contains(entity) => worth += 0.8 * trust,
                    Some(entity) if self.breakable.contains(entity) => {
                        worth += trust * 0.4 * nearness(hit.point)
                    }
                    _ => nearest_miss = nearest_miss.max(trust * nearness(hit.point)),
                }
                trust *= TRUST;
            });
        }
        worth + 0.1 * nearest_miss
    }
}
