//! Draws every ball that has no picture of its own, all in one draw call.

use super::{Draw, layers, palette::Theme};
use crate::{
    interpolation::Interpolation,
    physics::{Ball, BallTuning, Position, PreviousPosition, Velocity},
};
use bevy::{
    asset::{RenderAssetUsages, embedded_asset},
    camera::visibility::NoFrustumCulling,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
    render::render_resource::{AsBindGroup, Extent3d, TextureDimension, TextureFormat},
    shader::ShaderRef,
    sprite_render::{AlphaMode2d, Material2d, Material2dPlugin},
};

/// The mesh is built for a whole number of these many balls, so that pouring rarely rebuilds it.
const BLOCK: usize = 2 * ROW;
/// The width of the texture that holds them, which every driver allows.
const ROW: usize = 2048;
/// A ball is white at this speed.
const WHITE_HOT: f32 = 700.0;

pub(super) fn plugin(app: &mut App) {
    embedded_asset!(app, "crowd.wgsl");
    app.add_plugins(Material2dPlugin::<CrowdMaterial>::default())
        .add_systems(PostUpdate, draw_crowd.in_set(Draw::Animate));
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
struct CrowdMaterial {
    /// A texel for each ball. OpenGL 3.3 has no storage buffers.
    #[texture(0, filterable = false, visibility(vertex))]
    balls: Handle<Image>,
    #[uniform(1)]
    cool: LinearRgba,
}

const SHADER: &str = "embedded://bankshot/view/crowd.wgsl";

impl Material2d for CrowdMaterial {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }
}

#[derive(Component)]
struct Crowd {
    slots: usize,
    texture: Handle<Image>,
}

fn quads(slots: usize) -> Mesh {
    let corners = (0..slots).flat_map(|slot| {
        [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, y)| [x, y, slot as f32])
    });
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, corners.collect::<Vec<_>>())
        .with_inserted_indices(Indices::U32(
            (0..slots as u32).flat_map(|slot| [0, 1, 2, 0, 2, 3].map(|corner| 4 * slot + corner)).collect(),
        ))
}

fn draw_crowd(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<CrowdMaterial>>,
    mut images: ResMut<Assets<Image>>,
    balls: Query<(&Ball, &Position, &PreviousPosition, &Velocity), (Without<Mesh2d>, Without<Sprite>)>,
    crowds: Query<(Entity, &Crowd)>,
    sizes: Res<BallTuning>,
    theme: Res<Theme>,
    between: Interpolation,
) {
    let slots = balls.iter().len().next_multiple_of(BLOCK);
    let mut slot_values = Vec::with_capacity(slots);
    let fraction = between.fraction();
    balls.iter().for_each(|(ball, position, previous, velocity)| {
        let at = previous.0.unwrap_or(position.0).lerp(position.0, fraction);
        let heat = (velocity.length_squared() / (WHITE_HOT * WHITE_HOT)).min(1.0);
        slot_values.push([at.x, at.y, ball.radius(&sizes), heat].map(f32::to_le_bytes));
    });
    // A slot with no radius draws nothing.
    slot_values.resize(slots, default());
    let bytes = slot_values.into_flattened().into_flattened();

    for (entity, crowd) in &crowds {
        match images.get_mut(&crowd.texture).filter(|_| crowd.slots == slots && !theme.is_changed()) {
            Some(mut texture) => return texture.data = Some(bytes),
            None => commands.entity(entity).despawn(),
        }
    }
    if slots > 0 {
        let size = Extent3d { width: ROW as u32, height: (slots / ROW) as u32, ..default() };
        let texture =
            images.add(Image::new(size, TextureDimension::D2, bytes, TextureFormat::Rgba32Float, default()));
        let material =
            materials.add(CrowdMaterial { balls: texture.clone(), cool: theme.palette.bricks[0].into() });
        let picture = (
            Mesh2d(meshes.add(quads(slots))),
            MeshMaterial2d(material),
            Transform::from_xyz(0.0, 0.0, layers::TRAIL),
        );
        commands.spawn((Crowd { slots, texture }, picture, NoFrustumCulling));
    }
}
