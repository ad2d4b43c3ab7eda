//! Motion that is known ahead, as a function of time.

use super::{
    AngledLine, Brick, LineTuning, Motion, TickLength, Zone, broad_phase::SpatialIndex, obstacle::Obstacle,
};
use crate::geometry::{Frame, RoundedBox};
use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use std::{f64::consts::TAU, sync::Arc};

/// Units by which a tick's parabola may stray outside a course's range.
const LEEWAY: f32 = 2.0;
/// Seconds for which a piece is steered in every tick, once a ball has come near.
const AWAKE_FOR: f64 = 0.5;

/// Seconds that the physics has run for, up to the start of the tick under way or to come. Each level starts it at 0.
#[derive(Resource, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref, Serialize, Deserialize)]
#[reflect(Resource, Default)]
pub struct Clock(pub f64);

/// How far something has moved from where it began.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    /// Units.
    pub shift: Vec2,
    /// Radians anticlockwise, counted on through every whole turn.
    pub turn: f64,
}

impl Pose {
    /// The turn, less its whole turns.
    pub fn angle(&self) -> f32 {
        // `%` on an `f64` is a call into libm, and ten times as slow.
        (self.turn - TAU * (self.turn * (1.0 / TAU)) as i64 as f64) as f32
    }
}

/// Moves a line, brick or zone by a function of the [`Clock`]. Unlike a changing [`Motion`], it is foreseen exactly.
///
/// It decides the piece's centre and angle. Keep the function free of jumps.
#[derive(Component, Reflect, Clone)]
#[reflect(opaque, Component)]
pub struct Course {
    pose: Arc<dyn Fn(f64) -> Pose + Send + Sync>,
    pivot: Vec2,
    /// From the pivot to the piece's centre, in the piece's own frame.
    offset: Vec2,
    angle: f32,
    /// Every shift that it makes, and whether it ever turns.
    range: Option<(Rect, bool)>,
}

impl Course {
    /// For a piece that lies at `centre` and `angle` while `pose` gives zero. It turns about its centre.
    pub fn new(centre: Vec2, angle: f32, pose: impl Fn(f64) -> Pose + Send + Sync + 'static) -> Self {
        Self { pose: Arc::new(pose), pivot: centre, offset: Vec2::ZERO, angle, range: None }
    }

    /// Makes it turn about the point `pivot`, which shifts with it.
    pub fn about(self, pivot: Vec2) -> Self {
        let centre = Frame::new(self.pivot, self.angle).to_world(self.offset);
        Self { pivot, offset: Frame::new(pivot, self.angle).to_local(centre), ..self }
    }

    /// Tells it that every shift lies in `shifts`, and whether it ever `turns`. That only makes it cheaper.
    pub fn within(self, shifts: Rect, turns: bool) -> Self {
        Self { range: Some((shifts, turns)), ..self }
    }

    /// The piece's centre and angle when the clock reads `seconds`.
    pub fn place_at(&self, seconds: f64) -> (Vec2, f32) {
        self.place_in((self.pose)(seconds))
    }

    #[inline]
    fn place_in(&self, pose: Pose) -> (Vec2, f32) {
        let (pivot, angle) = (self.pivot + pose.shift, self.angle + pose.angle());
        (
            if self.offset == Vec2::ZERO { pivot } else { Frame::new(pivot, angle).to_world(self.offset) },
            angle,
        )
    }

    #[inline]
    fn is_in_range(&self, Pose { shift, turn }: Pose) -> bool {
        self.range.is_some_and(|(shifts, turns)| {
            (shifts.min - shift).max(shift - shifts.max).max_element() <= LEEWAY / 2.0
                && (turns || turn == 0.0)
        })
    }

    /// Sets `obstacle` moving through the tick that starts at `start`, on the parabola through that tick's
    /// start, middle and end.
    #[inline]
    pub(super) fn steer(&self, obstacle: &mut Obstacle, start: f64, tick: f32) {
        let [from, middle, to] = [0.0, 0.5, 1.0].map(|share| (self.pose)(start + share * f64::from(tick)));
        let (bend, rate) = ((to.shift - middle.shift) - (middle.shift - from.shift), tick.recip());
        let angle = self.angle + from.angle();
        if angle != obstacle.angle {
            (obstacle.angle, obstacle.frame) = (angle, Frame::new(Vec2::ZERO, angle));
        }
        (obstacle.frame.origin, obstacle.as_of) = (self.pivot + from.shift, start);
        let motion = Motion {
            velocity: (to.shift - from.shift - 2.0 * bend) * rate,
            spin: (to.turn - from.turn) as f32 * rate,
        };
        obstacle.set_motion(motion, bend * (4.0 * rate * rate));
        obstacle.drifts |= !(self.is_in_range(from) && self.is_in_range(middle) && self.is_in_range(to))
            || bend.abs().max_element() > 4.0 * LEEWAY;
    }

    /// Puts a new `obstacle` on it.
    pub(super) fn start(&self, obstacle: &mut Obstacle, now: f64, tick: f32) {
        (obstacle.offset, obstacle.angle) = (self.offset, f32::NAN);
        (obstacle.course, obstacle.reach) =
            (Some(Arc::new(self.clone())), obstacle.reach + self.offset.length());
        self.steer(obstacle, now, tick);
    }

    /// A box that holds `obstacle` at all times, unless that has drifted out of the range.
    pub(super) fn envelope(&self, obstacle: &Obstacle) -> Option<(Frame, RoundedBox)> {
        let (shifts, turns) = self.range.filter(|_| !obstacle.drifts)?;
        let (middle, half) = (self.pivot + shifts.center(), shifts.half_size() + LEEWAY);
        if turns {
            return Some((Frame::new(middle, 0.0), RoundedBox { half_size: half, rounding: obstacle.reach }));
        }
        let frame = Frame::new(middle, self.angle);
        let play = Vec2::new(frame.axis.abs().dot(half), frame.axis.perp().abs().dot(half));
        let shape = RoundedBox { half_size: obstacle.shape.half_size + play, ..obstacle.shape };
        Some((Frame { origin: frame.to_world(self.offset), ..frame }, shape))
    }

    /// False if `point` is always further than `distance` from the piece's centre, as the hub of a wheel is from its rim.
    pub(super) fn may_come_within(&self, distance: f32, point: Vec2) -> bool {
        self.range.is_none_or(|(shifts, _)| {
            let from_rim = point.distance(self.pivot + shifts.center()) - self.offset.length();
            from_rim.abs() <= distance + shifts.half_size().length() + 2.0 * LEEWAY
        })
    }
}

/// Brings an obstacle that a ball has come near up to date, and keeps it so for a while.
pub(super) fn wake(obstacle: &mut Obstacle, now: f64, tick: f32) {
    if let Some(course) = obstacle.course.clone().filter(|_| obstacle.is_behind(now)) {
        course.steer(obstacle, now, tick);
        obstacle.awake_until = now + AWAKE_FOR;
    }
}

/// Ends the tick: moves the clock on, puts each piece where its course has taken it, and steers those that are awake for the next.
pub(super) fn follow_courses(
    mut pieces: Query<(Entity, &Course, &mut Obstacle, AnyOf<(&mut AngledLine, &mut Brick, &mut Zone)>)>,
    mut clock: ResMut<Clock>,
    mut index: ResMut<SpatialIndex>,
    line_tuning: Res<LineTuning>,
    tick: Res<TickLength>,
) {
    clock.0 += f64::from(tick.0);
    index.as_of = clock.0;
    pieces.iter_mut().for_each(|(entity, course, obstacle, piece)| {
        let obstacle = obstacle.into_inner();
        let pose = (course.pose)(clock.0);
        let (centre, angle) = course.place_in(pose);
        // Forces and captured balls need theirs without any search.
        if clock.0 < obstacle.awake_until
            || obstacle.drifts
            || obstacle.custom.is_some()
            || !course.is_in_range(pose)
        {
            course.steer(obstacle, clock.0, tick.0);
        }
        // These change in every tick, so a change of shape has to be looked for.
        let shape = match piece {
            (Some(mut line), ..) => {
                line.set_if_neq(AngledLine { centre, angle, ..*line });
                line.shape(&line_tuning)
            }
            (_, Some(mut brick), _) => {
                brick.set_if_neq(Brick { centre, angle, ..*brick });
                brick.shape()
            }
            (.., Some(mut zone)) => {
                zone.set_if_neq(Zone { centre, angle, ..*zone });
                zone.shape()
            }
            _ => return,
        };
        if shape != obstacle.shape {
            index.mark_stale(entity);
        } else if obstacle.drifts {
            index.insert(entity, obstacle, tick.0);
        }
    });
}
