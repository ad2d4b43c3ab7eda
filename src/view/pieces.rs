//! Gives every ball, line, brick and pick-up its mesh. Those that look alike share one.

use super::{
    Draw,
    art::{self, BrickFace},
    canvas::Canvas,
    layers,
    palette::Theme,
};
use crate::{
    format::Mode,
    geometry::RoundedBox,
    physics::{AngledLine, Ball, BallTuning, Brick, Durability, Field, LineTuning, Piercing},
    rules::{
        CurrentLevel, Family, Held, Holds, KindName, Kinds, Look, Pickup, PickupTuning, Round, Stroke, Target,
    },
};
use bevy::{ecs::system::SystemParam, platform::collections::HashMap, prelude::*};

pub const PIERCING: Color = Color::srgb(1.0, 0.4, 0.15);

/// Balls beyond this many get no mesh of their own, and are drawn as a crowd.
const MOST_DRESSED_BALLS: usize = 24;

/// A line that is being drawn has a new mesh in every frame. Past this many, the unworn are thrown out.
const MOST_SPARE_MESHES: usize = 512;

pub(super) fn plugin(app: &mut App) {
    let forget = |mut wardrobe: ResMut<Wardrobe>| wardrobe.meshes.clear();
    app.init_resource::<Wardrobe>().add_systems(
        PostUpdate,
        (
            forget.run_if(resource_changed::<Theme>.or_else(resource_changed::<Field>)),
            throw_out_unworn,
            dress_bricks,
            dress_lines,
            dress_balls,
            dress_pickups,
        )
            .chain()
            .in_set(Draw::Dress),
    );
}

/// All that decides what a mesh looks like. Sizes are in sixteenths of a unit.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Outfit {
    Brick(String, [u32; 3], BrickFace),
    Line(String, [u32; 3], art::LineFace),
    Ball { piercing: bool },
    Pickup(String),
}

fn measure(shape: RoundedBox) -> [u32; 3] {
    [shape.half_size.x, shape.half_size.y, shape.rounding].map(|length| (length * 16.0).round() as u32)
}

#[derive(Resource)]
pub(super) struct Wardrobe {
    meshes: HashMap<Outfit, Handle<Mesh>>,
    /// How many were worn when they were last gone through.
    worn: usize,
    /// The colours are in the meshes; these only brighten them, from not at all to a full flash.
    pub materials: [Handle<ColorMaterial>; 4],
}

impl FromWorld for Wardrobe {
    fn from_world(world: &mut World) -> Self {
        let brightened =
            |times: f32| ColorMaterial { color: LinearRgba::rgb(times, times, times).into(), ..default() };
        Self {
            meshes: default(),
            worn: 0,
            materials: [1.0, 1.5, 2.4, 4.0].map(|times| world.add_asset(brightened(times))),
        }
    }
}

/// The colour that a piece was drawn in, for its shards and sparks.
#[derive(Component, Clone, Copy)]
pub(super) struct Tint(pub Color);

#[derive(SystemParam)]
struct Tailor<'w, 's> {
    commands: Commands<'w, 's>,
    wardrobe: ResMut<'w, Wardrobe>,
    meshes: ResMut<'w, Assets<Mesh>>,
    worn: Query<'w, 's, (Option<&'static Mesh2d>, Option<&'static mut Transform>), Without<Sprite>>,
    theme: Res<'w, Theme>,
    kinds: Res<'w, Kinds>,
}

impl Tailor<'_, '_> {
    fn look(&self, family: Family, name: &str) -> Look {
        self.kinds.get(family, name).map_or(Look::default(), |kind| kind.look)
    }

    /// An entity that has a sprite of its own keeps it.
    fn dress(
        &mut self,
        entity: Entity,
        outfit: Outfit,
        tint: Color,
        layer: f32,
        scale: f32,
        draw: impl FnOnce(&mut Canvas, &Theme),
    ) {
        let Ok((worn, transform)) = self.worn.get_mut(entity) else { return };
        let mesh = self.wardrobe.meshes.entry(outfit).or_insert_with(|| {
            let mut canvas = Canvas::default();
            draw(&mut canvas, &self.theme);
            self.meshes.add(canvas.into_mesh())
        });
        let mut entity = self.commands.entity(entity);
        match transform {
            Some(mut transform) => (transform.translation.z, transform.scale) = (layer, Vec3::splat(scale)),
            None => {
                _ = entity.try_insert(Transform::from_xyz(0.0, 0.0, layer).with_scale(Vec3::splat(scale)))
            }
        }
        if worn.is_none_or(|worn| worn.0 != *mesh) {
            entity.try_insert((
                Mesh2d(mesh.clone()),
                MeshMaterial2d(self.wardrobe.materials[0].clone()),
                Tint(tint),
            ));
        }
    }
}

fn throw_out_unworn(mut wardrobe: ResMut<Wardrobe>) {
    wardrobe.worn = wardrobe.worn.min(wardrobe.meshes.len());
    if wardrobe.meshes.len() > wardrobe.worn + MOST_SPARE_MESHES {
        wardrobe.meshes.retain(
            |_, mesh| matches!(mesh, Handle::Strong(handle) if std::sync::Arc::strong_count(handle) > 1),
        );
        wardrobe.worn = wardrobe.meshes.len();
    }
}

fn name_of(kind: Option<&KindName>) -> &str {
    kind.map_or("plain", |kind| &kind.0)
}

fn dress_bricks(
    mut tailor: Tailor,
    bricks: Query<(Entity, &Brick, Option<&KindName>, Option<&Durability>, Has<Target>, Has<Holds>)>,
    changed: Query<
        (),
        Or<(Changed<Brick>, Changed<KindName>, Changed<Durability>, Added<Target>, Added<Holds>)>,
    >,
    targets: Query<(), With<Target>>,
    mut was_marked: Local<bool>,
    field: Res<Field>,
    round: Res<Round>,
    level: Res<CurrentLevel>,
) {
    // In the editor no tick runs to tell the round of a new target.
    let is_marked = !targets.is_empty() || round.marked;
    let all = tailor.theme.is_changed() | (std::mem::replace(&mut *was_marked, is_marked) != is_marked);
    for (entity, brick, kind, durability, target, holds_drop) in
        bricks.iter().filter(|(entity, ..)| all || changed.contains(*entity))
    {
        let (shape, look) = (brick.shape(), tailor.look(Family::Brick, name_of(kind)));
        let shade = if target || look.color.is_some() {
            0
        } else {
            art::shade_at(brick.centre.y / field.bounds.max.y)
        };
        let counts = !is_marked && durability.is_some() && level.mode != Mode::Sandbox;
        let face = BrickFace { target, counts, holds_drop, shade, cracks: art::cracks(durability) };
        let tint = art::brick_color(&look, face, &tailor.theme.palette);
        // Targets lie on top, so that their glow is not cut by their neighbours.
        let layer = layers::BRICK + if target { 0.5 } else { 0.0 };
        tailor.dress(
            entity,
            Outfit::Brick(name_of(kind).into(), measure(shape), face),
            tint,
            layer,
            1.0,
            |canvas, theme| art::brick(canvas, shape, &look, face, theme),
        );
    }
}

fn dress_lines(
    mut tailor: Tailor,
    lines: Query<(Entity, &AngledLine, Option<&KindName>, Option<&Durability>, Option<&Stroke>)>,
    changed: Query<(), Or<(Changed<AngledLine>, Changed<KindName>, Changed<Durability>)>>,
    thickness: Res<LineTuning>,
) {
    let all = tailor.theme.is_changed() || thickness.is_changed();
    for (entity, line, kind, durability, stroke) in
        lines.iter().filter(|(entity, ..)| all || changed.contains(*entity))
    {
        let (shape, look) = (line.shape(&thickness), tailor.look(Family::Line, name_of(kind)));
        let face = art::LineFace::new(line.length, stroke, durability);
        let tint = art::line_color(&look, &tailor.theme.palette);
        let outfit = Outfit::Line(name_of(kind).into(), measure(shape), face);
        tailor.dress(entity, outfit, tint, layers::LINE, 1.0, |canvas, theme| {
            art::line(canvas, shape, &look, face, theme)
        });
    }
}

fn dress_balls(
    mut tailor: Tailor,
    mut blunted: RemovedComponents<Piercing>,
    balls: Query<(Entity, Ref<Ball>, Option<Ref<Piercing>>, Has<Mesh2d>), Without<Sprite>>,
    dressed: Query<Entity, (With<Ball>, With<Mesh2d>)>,
    bare: Query<Entity, (With<Ball>, Without<Mesh2d>, Without<Sprite>)>,
    held: Query<Entity, (With<Held>, Without<Mesh2d>)>,
    sizes: Res<BallTuning>,
) {
    let all = tailor.theme.is_changed() || sizes.is_changed() || blunted.read().count() > 0;
    let room = MOST_DRESSED_BALLS
        .checked_sub(dressed.iter().len() + bare.iter().len())
        .map_or(0, |_| MOST_DRESSED_BALLS);
    for (entity, ball, piercing, has_mesh) in
        balls.iter_many(dressed.iter().chain(bare.iter().take(room)).chain(&held))
    {
        if all || !has_mesh || ball.is_changed() || piercing.is_some_and(|piercing| piercing.is_added()) {
            let halo = if piercing.is_some() { PIERCING } else { tailor.theme.palette.line };
            let scale = ball.radius(&sizes) / art::BALL_RADIUS;
            tailor.dress(
                entity,
                Outfit::Ball { piercing: piercing.is_some() },
                halo,
                layers::BALL,
                scale,
                |canvas, theme| art::ball(canvas, halo, theme),
            );
        }
    }
}

fn dress_pickups(mut tailor: Tailor, pickups: Query<(Entity, &Pickup)>, tuning: Res<PickupTuning>) {
    for (entity, Pickup { kind, .. }) in &pickups {
        let look = tailor.look(Family::Pickup, kind);
        let tint = art::line_color(&look, &tailor.theme.palette);
        tailor.dress(
            entity,
            Outfit::Pickup(kind.clone()),
            tint,
            layers::PICKUP,
            tuning.radius / art::PICKUP_RADIUS,
            |canvas, theme| art::pickup(canvas, &look, theme),
        );
    }
}
