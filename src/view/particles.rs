//! Short-lived sprites: shards, sparks and rings.

use super::{Draw, canvas::outline, layers, picture};
use crate::{geometry::RoundedBox, rules::LevelStart};
use bevy::{ecs::system::SystemParam, prelude::*};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use std::f32::consts::TAU;

/// More than this would hide the ball, and slow the frame.
const MOST_PARTICLES: usize = 700;

pub(super) fn plugin(app: &mut App) {
    let clear = |mut commands: Commands, old: Query<Entity, With<Particle>>| {
        old.iter().for_each(|particle| commands.entity(particle).despawn())
    };
    app.init_resource::<Textures>()
        .insert_resource(Spray { random: Pcg32::seed_from_u64(0), alive: 0 })
        .add_systems(LevelStart, clear)
        .add_systems(PostUpdate, animate.in_set(Draw::Animate));
}

/// White shapes for sprites to tint.
#[derive(Resource)]
pub struct Textures {
    pub dot: Handle<Image>,
    pub ring: Handle<Image>,
    /// With a line thick enough to survive being drawn small.
    pub small_ring: Handle<Image>,
    halo: Handle<Image>,
    shard: Handle<Image>,
}

impl FromWorld for Textures {
    fn from_world(world: &mut World) -> Self {
        let (size, white) = (Vec2::splat(32.0), Color::WHITE);
        let circle = |radius| outline(RoundedBox::circle(radius), 0.0);
        let shard = [Vec2::new(-14.0, -9.0), Vec2::new(15.0, -3.0), Vec2::new(-3.0, 12.0)];
        Self {
            dot: world.add_asset(picture::icon(size, 16, |canvas| canvas.fill(&circle(14.0), white))),
            ring: world
                .add_asset(picture::icon(size, 128, |canvas| canvas.stroke(&circle(15.0), true, 0.9, white))),
            small_ring: world
                .add_asset(picture::icon(size, 32, |canvas| canvas.stroke(&circle(14.0), true, 3.0, white))),
            halo: world.add_asset(picture::icon(size, 48, |canvas| {
                canvas.glow(RoundedBox::circle(0.0), 16.0, white, [None; 2])
            })),
            shard: world.add_asset(picture::icon(size, 24, |canvas| canvas.fill(&shard, white))),
        }
    }
}

/// Effects have their own random numbers, so they can never change a game.
#[derive(Resource)]
struct Spray {
    random: Pcg32,
    alive: usize,
}

#[derive(Component, Default)]
struct Particle {
    velocity: Vec2,
    gravity: f32,
    spin: f32,
    /// Its size at birth and at death.
    sizes: [f32; 2],
    alpha: f32,
    age: f32,
    lifetime: f32,
}

#[derive(SystemParam)]
pub(super) struct Particles<'w, 's> {
    commands: Commands<'w, 's>,
    spray: ResMut<'w, Spray>,
    textures: Res<'w, Textures>,
}

impl Particles<'_, '_> {
    /// Pieces that tumble away from anywhere in `area`.
    pub fn shards(&mut self, area: Rect, color: Color, count: u32, speed: f32) {
        for _ in 0..count {
            let random = &mut self.spray.random;
            let at = area.min + area.size() * Vec2::new(random.random(), random.random());
            let velocity =
                Vec2::from_angle(random.random_range(0.0..TAU)) * speed * random.random_range(0.3..1.0)
                    + Vec2::Y * speed * 0.3;
            let particle = Particle {
                velocity,
                gravity: 700.0,
                spin: random.random_range(-12.0..12.0),
                sizes: [random.random_range(8.0..17.0), 3.0],
                lifetime: random.random_range(0.45..0.85),
                ..default()
            };
            self.emit(self.textures.shard.clone(), at, color, particle);
        }
    }

    /// Specks that fly off a surface.
    pub fn sparks(&mut self, at: Vec2, normal: Vec2, color: Color, count: u32) {
        for _ in 0..count {
            let random = &mut self.spray.random;
            let velocity = Vec2::from_angle(random.random_range(-1.3..1.3)).rotate(normal)
                * random.random_range(90.0..280.0);
            self.emit(
                self.textures.dot.clone(),
                at,
                color,
                Particle { velocity, gravity: 300.0, sizes: [4.5, 1.0], lifetime: 0.3, ..default() },
            );
        }
    }

    pub fn ring(&mut self, at: Vec2, radius: f32, color: Color) {
        let particle =
            Particle { sizes: [radius * 0.4, radius * 2.0], lifetime: 0.3 + radius / 900.0, ..default() };
        self.emit(self.textures.ring.clone(), at, color, particle);
    }

    pub fn flash(&mut self, at: Vec2, radius: f32, color: Color) {
        self.emit(
            self.textures.halo.clone(),
            at,
            color,
            Particle { sizes: [radius * 2.0, radius * 2.6], lifetime: 0.22, ..default() },
        );
    }

    fn emit(&mut self, image: Handle<Image>, at: Vec2, color: Color, particle: Particle) {
        if self.spray.alive < MOST_PARTICLES {
            self.spray.alive += 1;
            let transform = Transform::from_translation(at.extend(layers::PARTICLE))
                .with_scale(Vec3::splat(particle.sizes[0]));
            self.commands.spawn((
                Sprite { image, color, custom_size: Some(Vec2::ONE), ..default() },
                transform,
                Particle { alpha: color.alpha(), ..particle },
            ));
        }
    }
}

fn animate(
    mut commands: Commands,
    mut particles: Query<(Entity, &mut Particle, &mut Transform, &mut Sprite)>,
    mut spray: ResMut<Spray>,

    time: Res<Time>,
) {
    spray.alive = particles.iter().len();
    let seconds = time.delta_secs();
    for (entity, mut particle, mut transform, mut sprite) in &mut particles {
        particle.age += seconds;
        let through = particle.age / particle.lifetime;
        if through >= 1.0 {
            commands.entity(entity).despawn();
            continue;
        }
        particle.velocity.y -= particle.gravity * seconds;
        transform.translation += (particle.velocity * seconds).extend(0.0);
        transform.rotate_z(particle.spin * seconds);
        transform.scale = Vec3::splat(particle.sizes[0].lerp(particle.sizes[1], through * (2.0 - through)));
        sprite.color.set_alpha(particle.alpha * (1.0 - through) * (1.0 - through * through));
    }
}
