//! A shape's own coordinate system.

use bevy::math::{Vec2, ops};

/// An origin and a direction. In a line's frame the line lies flat along x.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    /// The frame's (0, 0), in the world.
    pub origin: Vec2,
    /// The frame's x axis, in the world: a unit vector.
    pub axis: Vec2,
}

impl Default for Frame {
    fn default() -> Self {
        Self { origin: Vec2::ZERO, axis: Vec2::X }
    }
}

impl Frame {
    /// The frame at `origin`, turned anticlockwise by `angle` radians.
    pub fn new(origin: Vec2, angle: f32) -> Self {
        // `ops` gives the same bits on every platform; `f32::sin_cos` does not.
        let (sin, cos) = ops::sin_cos(angle);
        Self { origin, axis: Vec2::new(cos, sin) }
    }

    /// A world point, as seen from this frame.
    #[inline]
    pub fn to_local(&self, point: Vec2) -> Vec2 {
        self.direction_to_local(point - self.origin)
    }

    /// A world direction or velocity, as seen from this frame.
    #[inline]
    pub fn direction_to_local(&self, direction: Vec2) -> Vec2 {
        Vec2::new(self.axis.dot(direction), self.axis.perp_dot(direction))
    }

    /// A point of this frame, in the world.
    #[inline]
    pub fn to_world(&self, point: Vec2) -> Vec2 {
        self.origin + self.direction_to_world(point)
    }

    /// A direction or velocity of this frame, in the world.
    #[inline]
    pub fn direction_to_world(&self, direction: Vec2) -> Vec2 {
        self.axis.rotate(direction)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_along_the_axis_is_on_local_x_and_comes_back() {
        let frame = Frame::new(Vec2::new(10.0, 20.0), 90f32.to_radians());
        let local = frame.to_local(Vec2::new(10.0, 25.0));
        assert!(local.abs_diff_eq(Vec2::new(5.0, 0.0), 1e-5));
        assert!(frame.to_world(local).abs_diff_eq(Vec2::new(10.0, 25.0), 1e-5));
    }
}
