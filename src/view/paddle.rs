//! Draws the paddle, where the hand is now and not where the last tick saw it.

use super::{
    Draw, art,
    canvas::{Canvas, outline},
    layers,
    palette::{INK, Theme},
    pieces::MeshCache,
};
use crate::{
    geometry::RoundedBox,
    input::Steering,
    interpolation::Interpolation,
    physics::Field,
    rules::{Aiming, Caught, Held, Paddle, PlayerInput},
};
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PostUpdate,
        (update_paddle_mesh.in_set(Draw::Meshes), place_paddle.in_set(Draw::Animate).in_set(PaddlePlaced)),
    );
}

/// After this, held balls are where they will be drawn.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct PaddlePlaced;

#[derive(Component)]
struct DrawnSize(Vec2);

fn update_paddle_mesh(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    paddle: Single<(Entity, &Paddle, Option<&DrawnSize>)>,
    cache: Res<MeshCache>,
    theme: Res<Theme>,
) {
    let (entity, paddle, drawn) = *paddle;
    if drawn.is_some_and(|drawn| drawn.0 == paddle.size) && !theme.is_changed() {
        return;
    }
    let (shape, color, half) = (paddle.shape(), theme.palette.line, paddle.size / 2.0);
    let mut canvas = Canvas::default();
    if theme.glow {
        canvas.glow(shape, 22.0, color.with_alpha(0.3), [None; 2]);
    }
    canvas.shade(&outline(shape, 0.0), |at| art::blend(color, Color::WHITE, 0.35 + 0.35 * at.y / half.y));
    canvas.fill(
        &outline(RoundedBox::capsule(2.0 * shape.half_size.x, half.y * 1.2), 0.0),
        art::blend(INK, color, 0.25),
    );
    // The notches lean the way that a ball leaves from there.
    for offset in [-0.75, -0.375, 0.0, 0.375, 0.75f32] {
        let lean = Vec2::from_angle(-offset * 0.87).perp() * half.y * 0.35;
        let at = Vec2::X * offset * half.x;
        canvas.stroke(&[at - lean, at + lean], false, 2.0, color);
    }
    commands.entity(entity).insert((
        DrawnSize(paddle.size),
        Mesh2d(meshes.add(canvas.into_mesh())),
        MeshMaterial2d(cache.materials[0].clone()),
    ));
}

fn place_paddle(
    paddle: Single<(&Paddle, &mut Transform)>,
    mut held: Query<(&Held, &mut Transform), Without<Paddle>>,
    mut caught: MessageReader<Caught>,
    mut squash: Local<f32>,
    steering: Res<Steering>,
    aiming: Aiming,
    input: Res<PlayerInput>,
    field: Res<Field>,
    between: Interpolation,
    time: Res<Time<Real>>,
) {
    let (paddle, mut transform) = paddle.into_inner();
    let x = match input.paddle {
        Some(wanted) if steering.active && aiming.place(&input).is_none() => paddle.fitted(wanted, &field),
        _ => paddle.previous_x.lerp(paddle.centre.x, between.fraction()),
    };
    *squash = if caught.read().count() > 0 { 1.0 } else { (*squash - 4.0 * time.delta_secs()).max(0.0) };
    let spring = *squash * ((1.0 - *squash) * 9.0).cos();
    transform.translation = Vec3::new(x, paddle.centre.y - 5.0 * spring, layers::PADDLE);
    transform.scale = Vec3::new(1.0 + 0.07 * spring, 1.0 - 0.25 * spring, 1.0);
    for (held, mut ball) in &mut held {
        ball.translation.x = x + held.offset * paddle.size.x / 2.0;
    }
}
