//! Convex polygons.

use super::Nearest;
use bevy::math::Vec2;

/// The smallest convex polygon round some points.
#[derive(Clone, Debug, PartialEq)]
pub struct ConvexHull {
    /// Anticlockwise.
    corners: Vec<Vec2>,
}

impl ConvexHull {
    /// The `points` may come in any order, and those within are dropped.
    pub fn of(points: impl IntoIterator<Item = Vec2>) -> Self {
        let mut points: Vec<_> = points.into_iter().filter(|point| point.is_finite()).collect();
        points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
        points.dedup();
        if points.len() < 3 {
            return Self { corners: points };
        }
        // Andrew's monotone chain: along the bottom, and back along the top.
        let mut corners = Vec::new();
        for _ in 0..2 {
            let start = corners.len();
            for &point in &points {
                while let [.., a, b] = corners[start..]
                    && Vec2::perp_dot(b - a, point - b) <= 0.0
                {
                    corners.pop();
                }
                corners.push(point);
            }
            corners.pop();
            points.reverse();
        }
        Self { corners }
    }

    /// Anticlockwise.
    pub fn corners(&self) -> &[Vec2] {
        &self.corners
    }

    /// The surface closest to `point`.
    pub fn nearest(&self, point: Vec2) -> Nearest {
        // The edge that a point is furthest in front of is its nearest, if it lies beside that edge at all.
        let (mut face, mut is_beside, mut corner) =
            (Nearest::on_face(f32::MIN, Vec2::Y), false, None::<Vec2>);
        for (&from, &to) in self.corners.iter().zip(self.corners.iter().cycle().skip(1)) {
            let (edge, offset) = (to - from, point - from);
            if corner.is_none_or(|nearest| offset.length_squared() < nearest.length_squared()) {
                corner = Some(offset);
            }
            if let Some(normal) =
                (-edge.perp()).try_normalize().filter(|normal| offset.dot(*normal) > face.distance)
            {
                face = Nearest::on_face(offset.dot(normal), normal);
                let is_within = face.distance < 0.0;
                is_beside = is_within || (0.0..=edge.length_squared()).contains(&offset.dot(edge));
            }
        }
        if is_beside { face } else { Nearest::on_circle(corner.unwrap_or(point), 0.0) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::RoundedBox;

    #[test]
    fn the_hull_of_a_boxs_points_in_any_order_is_as_far_from_anywhere_as_the_box() {
        let points = [(30.0, 10.0), (-30.0, -10.0), (5.0, 2.0), (30.0, -10.0), (0.0, 10.0), (-30.0, 10.0)];
        let (hull, shape) =
            (ConvexHull::of(points.map(Vec2::from)), RoundedBox::rectangle(Vec2::new(60.0, 20.0)));
        assert_eq!(hull.corners().len(), 4);
        for step in 0..400 {
            let point = Vec2::new((step % 20) as f32 * 5.3 - 51.0, (step / 20) as f32 * 3.1 - 30.2);
            let (found, wanted) = (hull.nearest(point), shape.nearest(point));
            assert!(
                (found.distance - wanted.distance).abs() < 1e-4 && found.curved == wanted.curved,
                "{point}"
            );
            assert!(found.normal.abs_diff_eq(wanted.normal, 1e-4), "{point}");
        }
    }
}
