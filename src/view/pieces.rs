//! Gives every ball, line, brick, zone and pick-up its mesh. Those that look alike share one.

use super::{
    Draw,
    art::{self, BrickFace, Drawn},
    canvas::Canvas,
    layers,
    palette::Theme,
};
use crate::{
    format::Mode,
    geometry::RoundedBox,
    physics::{
        AngledLine, Ball, BallTuning, Brick, Durability, Field, Intangible, LineTuning, Outline, Piercing,
        Sensor, Zone,
    },
    rules::{
        CurrentLevel, Family, Held, Holds, KindName, Kinds, Look, Markings, OwnColor, Pickup, PickupTuning,
        Round, StartingPlace, Stroke, Target,
    },
};
use bevy::{ecs::system::SystemParam, platform::collections::HashMap, prelude::*};

pub const PIERCING: Color = Color::srgb(1.0, 0.4, 0.15);

/// Balls beyond this many get no mesh of their own, and are drawn as a crowd.
const MOST_BALL_MESHES: usize = 24;

/// A line that is being drawn has a new mesh in every frame. Past this many, the unused are dropped.
const MOST_SPARE_MESHES: usize = 512;

pub(super) fn plugin(app: &mut App) {
    // Whichever component says what it is, that now counts as changed.
    app.add_observer(
        |lost: On<Remove, (OwnColor, Markings)>,
         mut pieces: Query<AnyOf<(&mut Ball, &mut AngledLine, &mut Brick, &mut Zone)>>| {
            match pieces.get_mut(lost.entity) {
                Ok((Some(mut ball), ..)) => ball.set_changed(),
                Ok((_, Some(mut line), ..)) => line.set_changed(),
                Ok((.., Some(mut brick), _)) => brick.set_changed(),
                Ok((.., Some(mut zone))) => zone.set_changed(),
                _ => {}
            }
        },
    )
    // Bevy cannot draw one entity as both a sprite and a mesh.
    .add_observer(|own: On<Add, Sprite>, mut commands: Commands, drawn: Query<(), With<Tint>>| {
        if drawn.contains(own.entity) {
            commands.entity(own.entity).try_remove::<(Mesh2d, MeshMaterial2d<ColorMaterial>)>();
        }
    });
    let forget = |mut cache: ResMut<MeshCache>| cache.meshes.clear();
    app.init_resource::<MeshCache>().add_systems(
        PostUpdate,
        (
            forget.run_if(resource_changed::<Theme>.or_else(resource_changed::<Field>)),
            drop_unused_meshes,
            update_brick_meshes,
            update_line_meshes,
            update_zone_meshes,
            update_ball_meshes,
            update_pickup_meshes,
            fade_intangibles,
        )
            .chain()
            .in_set(Draw::Meshes),
    );
}

/// All that decides what a mesh looks like. Sizes are in sixteenths of a unit.
#[derive(Clone, PartialEq, Eq, Hash)]
enum MeshKey {
    Brick(Appearance, BrickFace),
    Line(Appearance, art::LineFace),
    Zone(Appearance),
    Ball { piercing: bool, color: Option<[u8; 4]> },
    Pickup(String),
}

/// A piece's kind, shape and own markings.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Appearance(String, [u32; 3], Option<u64>, Option<[u8; 4]>);

type OwnLook<'a> = (Option<&'a Markings>, Option<&'a OwnColor>);

fn bytes_of(color: Option<&OwnColor>) -> Option<[u8; 4]> {
    color.map(|color| color.0.to_srgba().to_u8_array())
}

impl Appearance {
    fn new(kind: Option<&KindName>, shape: RoundedBox, (markings, color): OwnLook) -> Self {
        let size = [shape.half_size.x, shape.half_size.y, shape.rounding]
            .map(|length| (length * 16.0).round() as u32);
        Self(name_of(kind).into(), size, markings.map(|markings| markings.id), bytes_of(color))
    }
}

#[derive(Resource)]
pub(super) struct MeshCache {
    meshes: HashMap<MeshKey, (Handle<Mesh>, Color)>,
    /// How many were in use when they were last counted.
    in_use: usize,
    /// The colours are in the meshes; these only brighten them, from not at all to a full flash.
    pub materials: [Handle<ColorMaterial>; 4],
    /// For a piece that balls pass through.
    faded: Handle<ColorMaterial>,
}

impl FromWorld for MeshCache {
    fn from_world(world: &mut World) -> Self {
        let brightened =
            |times: f32| ColorMaterial { color: LinearRgba::rgb(times, times, times).into(), ..default() };
        Self {
            meshes: default(),
            in_use: 0,
            faded: world.add_asset(ColorMaterial { color: Color::WHITE.with_alpha(0.06), ..default() }),
            materials: [1.0, 1.5, 2.4, 4.0].map(|times| world.add_asset(brightened(times))),
        }
    }
}

/// The colour that a piece was drawn in, for its shards and sparks.
#[derive(Component, Clone, Copy)]
pub(super) struct Tint(pub Color);

#[derive(SystemParam)]
struct PieceMeshes<'w, 's> {
    commands: Commands<'w, 's>,
    cache: ResMut<'w, MeshCache>,
    assets: ResMut<'w, Assets<Mesh>>,
    entities: Query<'w, 's, (Option<&'static Mesh2d>, &'static mut Transform), Without<Sprite>>,
    theme: Res<'w, Theme>,
    kinds: Res<'w, Kinds>,
}

impl PieceMeshes<'_, '_> {
    fn look(&self, family: Family, name: &str) -> Look {
        self.kinds.get(family, name).map_or(Look::default(), |kind| kind.look)
    }

    /// `draw` returns the colour that it drew in. An entity that has a sprite of its own keeps it.
    fn set(
        &mut self,
        entity: Entity,
        key: MeshKey,
        layer: f32,
        scale: f32,
        draw: impl FnOnce(&mut Canvas, &Theme) -> Color,
    ) {
        let Ok((current, mut transform)) = self.entities.get_mut(entity) else { return };
        let (mesh, tint) = self
            .cache
            .meshes
            .entry(key)
            .or_insert_with(|| {
                let mut canvas = Canvas::default();
                let tint = draw(&mut canvas, &self.theme);
                (self.assets.add(canvas.into_mesh()), tint)
            })
            .clone();
        (transform.translation.z, transform.scale) = (layer, Vec3::splat(scale));
        if current.is_none_or(|current| current.0 != mesh) {
            self.commands.entity(entity).try_insert((
                Mesh2d(mesh),
                MeshMaterial2d(self.cache.materials[0].clone()),
                Tint(tint),
            ));
        }
    }
}

fn drop_unused_meshes(mut cache: ResMut<MeshCache>) {
    cache.in_use = cache.in_use.min(cache.meshes.len());
    if cache.meshes.len() > cache.in_use + MOST_SPARE_MESHES {
        cache.meshes.retain(
            |_, (mesh, _)| matches!(mesh, Handle::Strong(handle) if std::sync::Arc::strong_count(handle) > 1),
        );
        cache.in_use = cache.meshes.len();
    }
}

fn name_of(kind: Option<&KindName>) -> &str {
    kind.map_or("plain", |kind| &kind.0)
}

fn update_brick_meshes(
    mut meshes: PieceMeshes,
    bricks: Query<(
        Entity,
        &Brick,
        (Option<&KindName>, OwnLook, Option<&Outline>),
        Option<&StartingPlace>,
        Option<&Durability>,
        Has<Target>,
        Has<Holds>,
    )>,
    changed: Query<
        (),
        Or<(
            Changed<Brick>,
            Changed<KindName>,
            Changed<Markings>,
            Changed<OwnColor>,
            Changed<Durability>,
            Added<Target>,
            Added<Holds>,
        )>,
    >,
    targets: Query<(), With<Target>>,
    mut was_marked: Local<bool>,
    field: Res<Field>,
    round: Res<Round>,
    level: Res<CurrentLevel>,
) {
    // In the editor no tick runs to tell the round of a new target.
    let is_marked = !targets.is_empty() || round.marked;
    let all = meshes.theme.is_changed() | (std::mem::replace(&mut *was_marked, is_marked) != is_marked);
    for (entity, brick, (kind, markings, outline), start, durability, target, holds_drop) in
        bricks.iter().filter(|(entity, ..)| all || changed.contains(*entity))
    {
        let (shape, look) = (brick.shape(), meshes.look(Family::Brick, name_of(kind)));
        let shade = if target || look.color.is_some() {
            0
        } else {
            // One that moves keeps its shade, or it would need a new mesh on the way.
            art::shade_at(start.map_or(brick.centre, |start| start.centre).y / field.bounds.max.y)
        };
        let counts = !is_marked && durability.is_some() && level.mode != Mode::Sandbox;
        let face = BrickFace { target, counts, holds_drop, shade, cracks: art::cracks(durability) };
        // Targets lie on top, so that their glow is not cut by their neighbours.
        let layer = layers::BRICK + if target { 0.5 } else { 0.0 };
        meshes.set(
            entity,
            MeshKey::Brick(Appearance::new(kind, shape, markings), face),
            layer,
            1.0,
            |canvas, theme| {
                let (drawn, hull) = (
                    Drawn::new(look, markings, shape.half_extents()),
                    outline.map(|outline| outline.hull(brick.size)),
                );
                art::brick(canvas, shape, hull.as_ref(), &drawn, face, theme);
                art::brick_color(&drawn.look, face, &theme.palette)
            },
        );
    }
}

fn update_line_meshes(
    mut meshes: PieceMeshes,
    lines: Query<(
        Entity,
        &AngledLine,
        Option<&KindName>,
        OwnLook,
        Option<&Durability>,
        Option<&Stroke>,
        Has<Sensor>,
    )>,
    changed: Query<
        (),
        Or<(
            Changed<AngledLine>,
            Added<Sensor>,
            Changed<KindName>,
            Changed<Markings>,
            Changed<OwnColor>,
            Changed<Durability>,
        )>,
    >,
    thickness: Res<LineTuning>,
) {
    let all = meshes.theme.is_changed() || thickness.is_changed();
    for (entity, line, kind, markings, durability, stroke, is_sensor) in
        lines.iter().filter(|(entity, ..)| all || changed.contains(*entity))
    {
        let (shape, look) = (line.shape(&thickness), meshes.look(Family::Line, name_of(kind)));
        let face = art::LineFace::new(line.length, stroke, durability, is_sensor);
        let key = MeshKey::Line(Appearance::new(kind, shape, markings), face);
        meshes.set(entity, key, layers::LINE, 1.0, |canvas, theme| {
            let drawn = Drawn::new(look, markings, shape.half_extents());
            art::line(canvas, shape, &drawn, face, theme);
            art::line_color(&drawn.look, &theme.palette)
        });
    }
}

fn update_zone_meshes(
    mut meshes: PieceMeshes,
    zones: Query<(Entity, &Zone, Option<&KindName>, OwnLook)>,
    changed: Query<(), Or<(Changed<Zone>, Changed<KindName>, Changed<Markings>, Changed<OwnColor>)>>,
) {
    let all = meshes.theme.is_changed();
    for (entity, zone, kind, markings) in zones.iter().filter(|(entity, ..)| all || changed.contains(*entity))
    {
        let (shape, look) = (zone.shape(), meshes.look(Family::Zone, name_of(kind)));
        meshes.set(
            entity,
            MeshKey::Zone(Appearance::new(kind, shape, markings)),
            layers::ZONE,
            1.0,
            |canvas, theme| {
                let drawn = Drawn::new(look, markings, shape.half_extents());
                art::zone(canvas, shape, &drawn, theme);
                art::line_color(&drawn.look, &theme.palette)
            },
        );
    }
}

fn fade_intangibles(
    mut materials: Query<(&mut MeshMaterial2d<ColorMaterial>, Has<Intangible>), With<Tint>>,
    mut solid_again: RemovedComponents<Intangible>,
    intangible: Query<Entity, With<Intangible>>,
    cache: Res<MeshCache>,
) {
    for piece in solid_again.read().chain(&intangible) {
        if let Ok((mut material, is_intangible)) = materials.get_mut(piece) {
            let wanted = if is_intangible { &cache.faded } else { &cache.materials[0] };
            if material.0 != *wanted {
                material.0 = wanted.clone();
            }
        }
    }
}

fn update_ball_meshes(
    mut meshes: PieceMeshes,
    mut lost_piercing: RemovedComponents<Piercing>,
    balls: Query<
        (Entity, Ref<Ball>, Option<Ref<Piercing>>, Option<Ref<OwnColor>>, Has<Mesh2d>),
        Without<Sprite>,
    >,
    with_mesh: Query<Entity, (With<Ball>, With<Mesh2d>)>,
    without_mesh: Query<Entity, (With<Ball>, Without<Mesh2d>, Without<Sprite>)>,
    held: Query<Entity, (With<Held>, Without<Mesh2d>)>,
    sizes: Res<BallTuning>,
) {
    let all = meshes.theme.is_changed() || sizes.is_changed() || lost_piercing.read().count() > 0;
    let room = MOST_BALL_MESHES
        .checked_sub(with_mesh.iter().len() + without_mesh.iter().len())
        .map_or(0, |_| MOST_BALL_MESHES);
    for (entity, ball, piercing, color, has_mesh) in
        balls.iter_many(with_mesh.iter().chain(without_mesh.iter().take(room)).chain(&held))
    {
        if all
            || !has_mesh
            || color.is_some_and(|color| color.is_changed())
            || ball.is_changed()
            || piercing.is_some_and(|piercing| piercing.is_added())
        {
            let usual = if piercing.is_some() { PIERCING } else { meshes.theme.palette.line };
            let halo = color.map_or(usual, |color| color.0);
            let scale = ball.radius(&sizes) / art::BALL_RADIUS;
            meshes.set(
                entity,
                MeshKey::Ball { piercing: piercing.is_some(), color: bytes_of(color.as_deref()) },
                layers::BALL,
                scale,
                |canvas, theme| {
                    art::ball(canvas, halo, color.is_some(), theme);
                    halo
                },
            );
        }
    }
}

fn update_pickup_meshes(
    mut meshes: PieceMeshes,
    pickups: Query<(Entity, &Pickup)>,
    tuning: Res<PickupTuning>,
) {
    for (entity, Pickup { kind, .. }) in &pickups {
        let look = meshes.look(Family::Pickup, kind);
        meshes.set(
            entity,
            MeshKey::Pickup(kind.clone()),
            layers::PICKUP,
            tuning.radius / art::PICKUP_RADIUS,
            |canvas, theme| {
                art::pickup(canvas, &look, theme);
                art::line_color(&look, &theme.palette)
            },
        );
    }
}
