//! Flight under constant acceleration.

use super::Frame;
use bevy::math::Vec2;

/// Where a point is, and how it goes on from there.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Parabola {
    /// Units.
    pub position: Vec2,
    /// Units a second.
    pub velocity: Vec2,
    /// Units a second squared.
    pub acceleration: Vec2,
}

impl Parabola {
    /// The same path, `seconds` later. This is exact: there is no step size.
    #[inline]
    pub fn after(&self, seconds: f32) -> Self {
        let gained = self.acceleration * seconds;
        Self {
            position: self.position + (self.velocity + 0.5 * gained) * seconds,
            velocity: self.velocity + gained,
            acceleration: self.acceleration,
        }
    }

    /// The same path, as seen from `frame` while that moves at `frame_velocity`.
    #[inline]
    pub fn seen_from(&self, frame: &Frame, frame_velocity: Vec2) -> Self {
        Self {
            position: frame.to_local(self.position),
            velocity: frame.direction_to_local(self.velocity - frame_velocity),
            acceleration: frame.direction_to_local(self.acceleration),
        }
    }

    /// Whether it is finite, and no faster than `max_speed` for the next `seconds`.
    #[inline]
    pub fn is_within(&self, max_speed: f32, seconds: f32) -> bool {
        let is_slower = |velocity: Vec2| velocity.length_squared() <= max_speed * max_speed;
        is_slower(self.velocity)
            & is_slower(self.velocity + self.acceleration * seconds)
            & ((self.position.x + self.position.y).abs() < f32::INFINITY)
    }

    /// The same path, held to `max_speed` now and for the next `seconds`.
    #[inline]
    pub fn limited_to(&self, max_speed: f32, seconds: f32) -> Self {
        let velocity = self.velocity.clamp_length_max(max_speed);
        let end = velocity + self.acceleration * seconds;
        // The speed is greatest at one end of the time or the other.
        if end.length_squared() <= max_speed * max_speed || seconds == 0.0 {
            return Self { velocity, ..*self };
        }
        let excess = end - end.clamp_length_max(max_speed);
        Self { position: self.position, velocity, acceleration: self.acceleration - excess / seconds }
    }

    /// A speed that the path does not exceed in the next `seconds`.
    #[inline]
    pub fn top_speed(&self, seconds: f32) -> f32 {
        self.velocity.length() + self.acceleration.abs().element_sum() * seconds
    }
}

/// When something `height` above a flat floor comes down to it, if ever.
/// `rise` and `lift` are its upward velocity and acceleration.
#[inline]
pub(super) fn time_to_floor(height: f32, rise: f32, lift: f32) -> Option<f32> {
    let discriminant = rise * rise - 2.0 * lift * height;
    if discriminant <= 0.0 {
        None
    } else if rise <= 0.0 {
        // Each form of the quadratic formula is used where it does not cancel.
        Some(2.0 * height / (discriminant.sqrt() - rise))
    } else {
        (lift < 0.0).then(|| (rise + discriminant.sqrt()) / -lift)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_floor_is_met_by_whatever_comes_down() {
        assert_eq!(time_to_floor(10.0, -5.0, 0.0), Some(2.0));
        assert_eq!(time_to_floor(20.0, 0.0, -10.0), Some(2.0));
        assert_eq!(time_to_floor(0.0, 10.0, -10.0), Some(2.0));
        assert_eq!(time_to_floor(10.0, 5.0, 0.0), None);
        assert_eq!(time_to_floor(10.0, -1.0, 10.0), None);
    }
}
