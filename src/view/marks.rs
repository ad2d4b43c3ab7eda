//! Dots, rings and strokes that last one frame. Sprites are kept and reused to show them.

use super::{Draw, Textures, layers};
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Marks>().add_systems(PostUpdate, show_marks.in_set(Draw::Animate).in_set(ShowMarks));
}

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct ShowMarks;

/// This frame's marks, in world units.
#[derive(Resource, Default)]
pub struct Marks(Vec<(MarkShape, Transform, Color)>);

#[derive(Clone, Copy)]
pub enum MarkShape {
    Dot,
    Ring,
    Box,
}

impl Marks {
    /// A dot behind the pieces.
    pub fn dot(&mut self, at: Vec2, radius: f32, color: Color) {
        self.add(MarkShape::Dot, at.extend(layers::GUIDE), Vec2::splat(2.0 * radius), 0.0, color);
    }

    /// A ring behind the pieces.
    pub fn ring(&mut self, at: Vec2, radius: f32, color: Color) {
        self.add(MarkShape::Ring, at.extend(layers::GUIDE), Vec2::splat(2.0 * radius), 0.0, color);
    }

    /// A mark over everything in the field, and over the marks before it.
    pub fn on_top(&mut self, shape: MarkShape, at: Vec2, size: Vec2, angle: f32, color: Color) {
        self.add(shape, at.extend(layers::OVERLAY + self.0.len() as f32 * 1e-3), size, angle, color);
    }

    fn add(&mut self, shape: MarkShape, translation: Vec3, size: Vec2, angle: f32, color: Color) {
        let transform =
            Transform { translation, rotation: Quat::from_rotation_z(angle), scale: size.extend(1.0) };
        self.0.push((shape, transform, color));
    }
}

#[derive(Component)]
struct Mark;

fn show_marks(
    mut commands: Commands,
    mut marks: ResMut<Marks>,
    mut sprites: Query<(&mut Sprite, &mut Transform, &mut Visibility), With<Mark>>,
    textures: Res<Textures>,
) {
    let mut wanted = marks.0.drain(..).map(|(shape, transform, color)| {
        let image = match shape {
            MarkShape::Ring if transform.scale.x < 52.0 => textures.small_ring.clone(),
            MarkShape::Ring => textures.ring.clone(),
            MarkShape::Dot => textures.dot.clone(),
            MarkShape::Box => default(),
        };
        (Sprite { image, color, custom_size: Some(Vec2::ONE), ..default() }, transform)
    });
    for (mut sprite, mut transform, mut visibility) in &mut sprites {
        let mark = wanted.next();
        visibility.set_if_neq(if mark.is_some() { Visibility::Inherited } else { Visibility::Hidden });
        if let Some(mark) = mark {
            (*sprite, *transform) = mark;
        }
    }
    for mark in wanted {
        commands.spawn((Mark, mark));
    }
}
