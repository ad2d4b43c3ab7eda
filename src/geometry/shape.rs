//! Distances to shapes.

use bevy::math::Vec2;

/// The part of a shape's surface that is closest to some point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Nearest {
    /// From the surface to the point; negative inside the shape.
    pub distance: f32,
    /// The unit vector out of the surface there.
    pub normal: Vec2,
    /// True at a corner or on a curve, false on a flat face.
    pub curved: bool,
}

impl Nearest {
    /// For a `point` given relative to the centre of a circle.
    #[inline]
    pub fn on_circle(point: Vec2, radius: f32) -> Self {
        Self { distance: point.length() - radius, normal: point.normalize_or(Vec2::Y), curved: true }
    }

    /// For a point that is `distance` out from a flat face.
    #[inline]
    pub fn on_face(distance: f32, normal: Vec2) -> Self {
        Self { distance, normal, curved: false }
    }
}

/// A box around the origin, grown by `rounding` in every direction.
///
/// Every built-in solid is one: a line has no height, a brick no rounding, and a peg only rounding.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RoundedBox {
    /// Half the width and height, before rounding.
    pub half_size: Vec2,
    /// The radius of the corners.
    pub rounding: f32,
}

impl RoundedBox {
    /// A flat line with round ends.
    pub fn capsule(length: f32, thickness: f32) -> Self {
        Self { half_size: Vec2::new(length / 2.0, 0.0), rounding: thickness / 2.0 }
    }

    /// A box with sharp corners.
    pub fn rectangle(size: Vec2) -> Self {
        Self { half_size: size / 2.0, rounding: 0.0 }
    }

    /// A disc.
    pub fn circle(radius: f32) -> Self {
        Self { half_size: Vec2::ZERO, rounding: radius }
    }

    /// Half the width and height, rounding included.
    pub fn half_extents(&self) -> Vec2 {
        self.half_size + self.rounding
    }

    /// The distance from the centre to the farthest point.
    pub fn reach(&self) -> f32 {
        self.half_size.length() + self.rounding
    }

    /// The surface closest to `point`.
    #[inline]
    pub fn nearest(&self, point: Vec2) -> Nearest {
        let beyond = point.abs() - self.half_size;
        // `Vec2::signum` would be two calls into libm.
        let side = Vec2::new(1f32.copysign(point.x), 1f32.copysign(point.y));
        if beyond.x > 0.0 && beyond.y > 0.0 {
            Nearest::on_circle(beyond * side, self.rounding)
        } else if beyond.x > beyond.y {
            Nearest::on_face(beyond.x - self.rounding, Vec2::new(side.x, 0.0))
        } else {
            Nearest::on_face(beyond.y - self.rounding, Vec2::new(0.0, side.y))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_corner_has_its_own_normal() {
        let brick = RoundedBox::rectangle(Vec2::new(60.0, 20.0));
        for side in [Vec2::ONE, Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0)] {
            let nearest = brick.nearest(Vec2::new(33.0, 14.0) * side);
            assert_eq!(nearest.distance, 5.0);
            assert!(nearest.normal.abs_diff_eq(Vec2::new(0.6, 0.8) * side, 1e-6));
        }
    }

    #[test]
    fn a_point_inside_leaves_by_the_closest_face() {
        let nearest = RoundedBox::rectangle(Vec2::new(60.0, 20.0)).nearest(Vec2::new(-28.0, 1.0));
        assert_eq!(nearest, Nearest::on_face(-2.0, Vec2::NEG_X));
    }
}
