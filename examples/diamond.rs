//! An obstacle with a shape of your own: `cargo run --example diamond -- play`.
//!
//! Say how far any point is from a convex shape, and the sweep does the rest at any speed.

use bankshot::prelude::*;
use bevy::prelude::*;
use bevy_prototype_lyon::prelude::*;

const CORNERS: [Vec2; 4] =
    [Vec2::new(90.0, 0.0), Vec2::new(0.0, 45.0), Vec2::new(-90.0, 0.0), Vec2::new(0.0, -45.0)];

fn main() -> std::process::ExitCode {
    bankshot::run(plugin)
}

/// Puts a diamond in every level.
pub fn plugin(app: &mut App) {
    app.add_systems(LevelStart, spawn_diamond);
}

fn spawn_diamond(mut commands: Commands, field: Res<Field>) {
    let centre = field.bounds.center().with_y(300.0);
    let picture = ShapeBuilder::with(&shapes::Polygon { points: CORNERS.into(), closed: true })
        .fill(Color::srgb(0.7, 0.6, 1.0))
        .build();
    let collider = Collider::convex(2.0 * (CORNERS[0] + CORNERS[1]), nearest);
    let surface = Surface { restitution: Some(1.0), ..default() };
    commands.spawn((collider, surface, picture, Transform::from_translation(centre.extend(4.0))));
}

fn nearest(point: Vec2) -> Nearest {
    // By symmetry only the edge in the point's own quarter matters.
    let (mirrored, edge) = (point.abs(), CORNERS[1] - CORNERS[0]);
    let along = (mirrored - CORNERS[0]).dot(edge) / edge.length_squared();
    if (0.0..=1.0).contains(&along) {
        let normal = -edge.normalize().perp();
        Nearest::on_face((mirrored - CORNERS[0]).dot(normal), normal * point.signum())
    } else {
        Nearest::on_circle(point - CORNERS[usize::from(along > 1.0)] * point.signum(), 0.0)
    }
}
