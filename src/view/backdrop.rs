//! The field's background and walls.

use super::{
    Draw, Zoom, art,
    canvas::{Canvas, Vertex, round_stroke},
    layers,
    palette::{INK, Theme},
};
use crate::physics::Field;
use bevy::{prelude::*, sprite_render::AlphaMode2d};
use bevy_prototype_lyon::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PostUpdate,
        draw_field.run_if(resource_changed::<Field>.or_else(resource_changed::<Theme>)).in_set(Draw::Meshes),
    )
    .add_systems(PostUpdate, hold_frame_still.in_set(Draw::Animate));
}

#[derive(Component)]
struct Backdrop;

/// Stays where it is in the window while the camera zooms, so that the field keeps its edges.
#[derive(Component)]
struct Unzoomed;

/// Hides what the zoom pushes beyond those edges.
#[derive(Component)]
struct Mask;

fn hold_frame_still(
    mut frames: Query<&mut Transform, With<Unzoomed>>,
    mut masks: Query<&mut Visibility, With<Mask>>,
    zoom: Res<Zoom>,
) {
    for mut transform in &mut frames {
        let mut wanted = zoom.undone();
        wanted.translation.z = transform.translation.z;
        transform.set_if_neq(wanted);
    }
    for mut visibility in &mut masks {
        visibility.set_if_neq(if zoom.is_active() { Visibility::Inherited } else { Visibility::Hidden });
    }
}

fn draw_field(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
    old: Query<Entity, With<Backdrop>>,
    field: Res<Field>,
    theme: Res<Theme>,
) {
    for entity in &old {
        commands.entity(entity).despawn();
    }
    let mut canvas = Canvas::default();
    art::sky(&mut canvas, field.bounds, &theme.palette);
    let material = materials.add(ColorMaterial { alpha_mode: AlphaMode2d::Opaque, ..default() });
    commands.spawn((
        Backdrop,
        Mesh2d(meshes.add(canvas.into_mesh())),
        MeshMaterial2d(material),
        Transform::from_xyz(0.0, 0.0, layers::BACKDROP),
    ));

    // The walls are drawn just outside the field, so a ball turns where it is seen to touch them.
    let width = field.bounds.height() / 260.0;
    let Rect { min, max } = field.bounds.inflate(width / 2.0);
    let walls = shapes::Polygon {
        points: vec![min, min.with_y(max.y), max, max.with_y(min.y)],
        closed: !field.open_floor,
    };
    let stroke = round_stroke(art::blend(INK, theme.palette.line, 0.45), width);
    commands.spawn((
        Backdrop,
        Unzoomed,
        ShapeBuilder::with(&walls).stroke(stroke).build(),
        Transform::from_xyz(0.0, 0.0, layers::FRAME),
    ));

    let mut canvas = Canvas::default();
    let ring = |Rect { min, max }| {
        [min, min.with_y(max.y), max, max.with_y(min.y), min]
            .map(|at| Vertex { at, color: INK.into() })
            .to_vec()
    };
    canvas.sheet(&[ring(field.bounds), ring(field.bounds.inflate(field.bounds.size().max_element()))]);
    commands.spawn((
        Backdrop,
        Unzoomed,
        Mask,
        Mesh2d(meshes.add(canvas.into_mesh())),
        MeshMaterial2d(materials.add(ColorMaterial::default())),
        Transform::from_xyz(0.0, 0.0, layers::MASK),
    ));
}
