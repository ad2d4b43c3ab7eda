//! Where something that moves by its keys is at any time.

use super::{Hinge, Movement};
use crate::prelude::*;
use bevy::{math::ops, prelude::*};
use serde::{Deserialize, Serialize};
use std::{f32::consts::TAU, sync::Arc};

/// When its swing or its path is changed in play, a piece goes to its new place at this many units a second.
const CATCH_UP_SPEED: f32 = 300.0;

/// All that decides how something moves from now on.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Controls {
    pub movement: Movement,
    pub hinge: Option<Hinge>,
    pub waiting: bool,
}

/// How far something had got when its controls last changed. Nothing else about its motion is state.
#[derive(Component, Clone, Serialize, Deserialize)]
pub(super) struct Timeline {
    pub controls: Controls,
    /// Where it was put.
    centre: Vec2,
    angle: f32,
    pivot: Vec2,
    /// The clock's time at that change.
    since: f64,
    /// Radians by its spin, whole swings or laps, and degrees by its hinge.
    turned: f64,
    laps: f64,
    lifted: f32,
    /// How far it was from where the new controls would have it.
    lag: Vec2,
}

impl Timeline {
    pub fn new(
        StartingPlace { centre, angle, since, .. }: StartingPlace,
        pivot: Vec2,
        controls: Controls,
    ) -> Self {
        Self { controls, centre, angle, pivot, since, turned: 0.0, laps: 0.0, lifted: 0.0, lag: Vec2::ZERO }
    }

    /// Goes on from where it is `now`, by other `controls`.
    pub fn change(&mut self, controls: Controls, now: f64) {
        let (before, elapsed) = (Track::of(self), now - self.since);
        let ((turned, laps), lifted) = (before.progress(elapsed), before.lifted_after(elapsed as f32));
        *self = Self { controls, since: now, turned, laps, lifted, lag: Vec2::ZERO, ..*self };
        self.lag = before.pose(now).shift - Track::of(self).pose(now).shift;
    }

    fn ever_turns(&self) -> bool {
        self.controls.movement.spin != 0.0
            || self.controls.hinge.is_some()
            || self.turned != 0.0
            || self.lifted != 0.0
    }

    pub fn ever_moves(&self) -> bool {
        let Movement { slide, path, .. } = &self.controls.movement;
        self.ever_turns() || *slide != Vec2::ZERO || !path.is_empty() || self.lag != Vec2::ZERO
    }

    /// The course of a piece that moves like this within a `carrier`, if it has one.
    pub fn course(&self, carrier: Option<Track>) -> Course {
        let own = Track::of(self);
        let (pivot, shifts, turns, course) = match carrier {
            Some(carrier) if self.ever_moves() => {
                let (arm, turns) = (self.pivot - carrier.pivot, carrier.turns);
                let mut within = own.shifts();
                if turns {
                    let radius = (arm + within.center()).length() + within.half_size().length();
                    within = crate::geometry::rect_around(-arm, Vec2::splat(2.0 * radius));
                }
                let shifts =
                    Rect::from_corners(carrier.shifts().min + within.min, carrier.shifts().max + within.max);
                let pose = move |seconds| {
                    let (inner, outer) = (own.pose(seconds), carrier.pose(seconds));
                    let shift = Frame::new(outer.shift, outer.angle()).to_world(arm + inner.shift) - arm;
                    Pose { shift, turn: inner.turn + outer.turn }
                };
                (self.pivot, shifts, turns || self.ever_turns(), Course::new(self.centre, self.angle, pose))
            }
            _ => {
                let track = carrier.unwrap_or(own);
                let (pivot, shifts, turns) = (track.pivot, track.shifts(), track.turns);
                (
                    pivot,
                    shifts,
                    turns,
                    Course::new(self.centre, self.angle, move |seconds| track.pose(seconds)),
                )
            }
        };
        if turns { course.about(pivot) } else { course }.within(shifts, turns)
    }
}

/// A timeline with its rates and its path worked out. It is read in every tick, so it is flat and small.
#[derive(Clone)]
pub(super) struct Track {
    since: f64,
    /// Radians and laps: how many at that time, and how many more in a second.
    progress: [f64; 2],
    rates: [f64; 2],
    slide: Vec2,
    lag: Vec2,
    /// From the pivot, through each point of the path, and back.
    legs: Option<Arc<[Leg]>>,
    hinge: Hinge,
    lifted: f32,
    /// The sign of the turn that lifts it.
    upward: f32,
    pivot: Vec2,
    turns: bool,
}

/// One straight part of a path.
struct Leg {
    /// Measured from the pivot.
    from: Vec2,
    /// The share of a lap at which it starts, and how far it would go in a whole lap.
    start: f32,
    stride: Vec2,
}

impl Track {
    pub fn of(timeline: &Timeline) -> Self {
        let &Timeline {
            controls: Controls { ref movement, hinge, waiting },
            since,
            turned,
            laps,
            lifted,
            lag,
            pivot,
            ..
        } = timeline;
        let points = movement.path.iter().map(|&point| point - pivot);
        let corners = Vec::from_iter([Vec2::ZERO].into_iter().chain(points).chain([Vec2::ZERO]));
        let length: f32 = corners.array_windows().map(|[from, to]| from.distance(*to)).sum();
        let (mut legs, mut way) = (Vec::new(), 0.0);
        for &[from, to] in corners.array_windows().filter(|[from, to]| from.distance(*to) > 0.0) {
            legs.push(Leg { from, start: way / length, stride: (to - from).normalize() * length });
            way += from.distance(to);
        }
        let rates = [f64::from(movement.spin).to_radians(), f64::from(movement.period.max(0.01)).recip()];
        Self {
            since,
            progress: [turned, laps],
            rates: if waiting { [0.0; 2] } else { rates },
            slide: movement.slide,
            lag,
            legs: (!legs.is_empty()).then(|| legs.into()),
            hinge: hinge.unwrap_or_default(),
            lifted,
            upward: (timeline.centre.x - pivot.x).signum(),
            pivot,
            turns: timeline.ever_turns(),
        }
    }

    /// Radians turned and laps made, `elapsed` seconds after the last change.
    #[inline]
    fn progress(&self, elapsed: f64) -> (f64, f64) {
        (self.progress[0] + self.rates[0] * elapsed, self.progress[1] + self.rates[1] * elapsed)
    }

    #[inline]
    fn lifted_after(&self, seconds: f32) -> f32 {
        let most = self.hinge.speed.abs() * seconds.max(0.0);
        self.lifted + (self.hinge.lift - self.lifted).max(-most).min(most)
    }

    #[inline(always)]
    fn pose(&self, seconds: f64) -> Pose {
        let elapsed = seconds - self.since;
        let (mut turn, laps) = self.progress(elapsed);
        let (share, mut shift) = ((laps - laps as i64 as f64) as f32, Vec2::ZERO);
        if self.slide != Vec2::ZERO {
            shift += self.slide * ops::sin(TAU * share);
        }
        if let Some(leg) =
            self.legs.as_ref().and_then(|legs| legs[..legs.partition_point(|leg| leg.start <= share)].last())
        {
            shift += leg.from + leg.stride * (share - leg.start);
        }
        if self.lag != Vec2::ZERO {
            shift += self.lag.move_towards(Vec2::ZERO, CATCH_UP_SPEED * elapsed.abs() as f32);
        }
        if self.hinge.speed != 0.0 || self.lifted != 0.0 {
            turn += f64::from(self.upward * self.lifted_after(elapsed as f32).to_radians());
        }
        Pose { shift, turn }
    }

    /// Every shift that it makes.
    fn shifts(&self) -> Rect {
        let legs = self.legs.iter().flat_map(|legs| legs.iter());
        let path = legs.fold(Rect::default(), |bounds, leg| bounds.union_point(leg.from));
        let play = self.slide.abs() + self.lag.abs();
        Rect::from_corners(path.min - play, path.max + play)
    }
}
