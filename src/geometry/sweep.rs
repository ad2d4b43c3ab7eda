//! When a flying ball first touches a convex shape.
//!
//! A convex shape lies wholly behind the tangent at its nearest point, so the ball cannot reach
//! the shape before it reaches that flat floor. Moving the ball there and looking again finds a
//! face in one step and a curve in a few, and can never step through anything.

use super::{Frame, Nearest, Parabola, parabola::time_to_floor};
use bevy::math::Vec2;

/// The gap that counts as touching, for each unit of the largest coordinate in play: about two
/// roundings of an `f32`.
const TOUCH_PER_UNIT: f32 = 2.5e-7;
/// How far curves and corners are set back from faces, in touching gaps. A ball that slides over
/// a seam then clears the next piece's corner whatever the rounding.
const CORNER_SETBACK: f32 = 3.0;
/// An overlap, in units, that rounding cannot explain: the ball is inside.
const INSIDE_DEPTH: f32 = 0.05;
/// The share of a ball's speed that may point into a surface through rounding alone.
const PARALLEL: f32 = 1e-6;
/// Steps before a sweep reports how far it got. Only huge, fast spinners need so many.
const MAX_STEPS: u32 = 64;

/// Where a sweep ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Touch {
    /// Seconds from the start of the path.
    pub time: f32,
    /// The unit vector out of the surface.
    pub normal: Vec2,
    /// How far the ball must move along the normal to be clear.
    pub depth: f32,
    /// The ball began well inside the shape.
    pub inside: bool,
    /// False if the sweep ran out of steps: the path is clear up to `time`, and no more is known.
    pub reached: bool,
}

/// A ball's path for some time, to be tested against a shape in the same frame.
#[derive(Clone, Copy, Debug)]
pub struct Sweep {
    /// The path of the ball's centre.
    pub path: Parabola,
    /// The ball's radius.
    pub radius: f32,
    /// How long the path lasts, in seconds.
    pub duration: f32,
    /// The largest coordinate that the path was worked out from. It sets the tolerances.
    pub scale: f32,
}

impl Sweep {
    /// The first touch of a still, convex shape, described by its `nearest` surface to any point.
    #[inline(always)]
    pub fn against(&self, nearest: impl Fn(Vec2) -> Nearest) -> Option<Touch> {
        self.against_spinning(0.0, nearest)
    }

    /// The first touch of a convex shape that turns about the origin at `spin` radians a second.
    #[inline(always)]
    pub fn against_spinning(&self, spin: f32, nearest: impl Fn(Vec2) -> Nearest) -> Option<Touch> {
        let touching = TOUCH_PER_UNIT * (self.scale + self.radius);
        let setback = CORNER_SETBACK * touching;
        let swerve = if spin == 0.0 { 0.0 } else { self.greatest_swerve(spin) };
        let mut time = 0.0;
        for step in 1..=MAX_STEPS {
            let (ball, turn) = self.in_turning_frame(time, spin);
            let surface = nearest(ball.position);
            let gap = surface.distance - self.radius + if surface.curved { setback } else { 0.0 };
            let rise = ball.velocity.dot(surface.normal);
            let lift = ball.acceleration.dot(surface.normal);

            let reached = gap <= touching && {
                let left = self.duration - time;
                let approaching = rise < -PARALLEL * ball.velocity.abs().element_sum();
                // In a turning frame `lift` is not the whole story, so there the ball is left to approach.
                let pressed =
                    spin == 0.0 && 2.0 * lift * left * left < -touching && rise < -0.49 * lift * left;
                approaching || pressed || gap < -setback - touching
            };
            if reached || step == MAX_STEPS {
                return Some(Touch {
                    time,
                    normal: turn.rotate(surface.normal),
                    depth: (-gap).max(0.0),
                    inside: step == 1 && gap < -INSIDE_DEPTH - 2.0 * setback,
                    reached,
                });
            }
            time += time_to_floor(gap.max(touching / 2.0), rise, lift - swerve)?;
            if time > self.duration {
                break;
            }
        }
        None
    }

    /// The ball at `time` as the turning shape sees it, and how far the shape has turned.
    #[inline]
    fn in_turning_frame(&self, time: f32, spin: f32) -> (Parabola, Vec2) {
        let ball = self.path.after(time);
        if spin == 0.0 {
            return (ball, Vec2::X);
        }
        let turned = Frame::new(Vec2::ZERO, spin * time);
        (ball.seen_from(&turned, spin * ball.position.perp()), turned.axis)
    }

    /// The most that a turning frame adds to the ball's acceleration: Coriolis, centrifugal, and
    /// gravity's own turning.
    fn greatest_swerve(&self, spin: f32) -> f32 {
        let speed = self.path.top_speed(self.duration);
        let distance = self.path.position.length() + speed * self.duration;
        let gained = self.path.acceleration.length() * self.duration;
        spin.abs() * (2.0 * speed + spin.abs() * distance + gained)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::RoundedBox;

    fn flight(position: Vec2, velocity: Vec2, acceleration: Vec2) -> Sweep {
        Sweep {
            path: Parabola { position, velocity, acceleration },
            radius: 8.0,
            duration: 1.0,
            scale: 500.0,
        }
    }

    #[test]
    fn a_dropped_ball_meets_a_peg_when_the_parabola_says() {
        let sweep = flight(Vec2::new(0.0, 68.0), Vec2::ZERO, Vec2::new(0.0, -400.0));
        let touch = sweep.against(|point| Nearest::on_circle(point, 10.0)).unwrap();
        assert!((touch.time - 0.5).abs() < 1e-4);
    }

    #[test]
    fn a_ball_that_skims_a_face_does_not_feel_its_corner() {
        let brick = RoundedBox::rectangle(Vec2::new(60.0, 20.0));
        let sweep = flight(Vec2::new(-100.0, 18.0), Vec2::new(500.0, 0.0), Vec2::ZERO);
        assert_eq!(sweep.against(|point| brick.nearest(point)), None);
    }

    #[test]
    fn a_spinning_line_strikes_a_still_ball() {
        let line = RoundedBox::capsule(200.0, 0.0);
        let sweep = flight(Vec2::new(0.0, 16.0), Vec2::ZERO, Vec2::ZERO);
        let touch = sweep.against_spinning(2.0, |point| line.nearest(point)).unwrap();
        assert!((touch.time * 2.0 - 60f32.to_radians()).abs() < 1e-3);
    }
}
