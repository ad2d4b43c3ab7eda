//! How the picture answers what happens: flashes, flexing lines, shards and shock waves.

use super::{
    Draw, art,
    camera::Shake,
    canvas::round_stroke,
    layers,
    palette::{DANGER, GOLD, Theme},
    particles::Particles,
    pieces::{MeshCache, Tint},
};
use crate::{
    geometry::rect_around,
    physics::{AngledLine, BallLost, Brick, Broken, Hit, Paused, Sensor, TickAppExt, TickSet},
    rules::{
        Burst, Collected, Family, FeelTuning, Kinds, LastingBall, Outcome, Returned, RoundEnded, Target,
    },
    storage::{Settings, Store},
};
use bevy::prelude::*;
use bevy_prototype_lyon::prelude::*;

/// With thousands of balls, only this many hits a frame are shown.
const MOST_HITS: usize = 8;
const FLASH_SECONDS: f32 = 0.2;
const FLEX_SECONDS: f32 = 0.4;

pub(super) fn plugin(app: &mut App) {
    // Within the tick, because what broke is gone by the time that the frame is drawn.
    app.add_tick_systems(TickSet::React, (shatter, mark_lost_balls)).add_systems(
        PostUpdate,
        ((show_hits, show_events).in_set(Draw::Meshes), (fade_flashes, flex_lines).in_set(Draw::Animate)),
    );
}

#[derive(Component)]
struct Flash(f32);

/// The blur of a struck line, which swings like a plucked string. It is a child of the line.
#[derive(Component)]
struct Flex {
    age: f32,
}

fn show_hits(
    mut commands: Commands,
    mut hits: MessageReader<Hit>,
    mut particles: Particles,
    struck: Query<(&Tint, Option<&AngledLine>)>,
    flexing: Query<(), With<Flex>>,
    sensors: Query<(), With<Sensor>>,
    settings: Res<Store<Settings>>,
    theme: Res<Theme>,
) {
    for hit in hits.read().take(MOST_HITS) {
        let strength = (hit.velocity_change.length() / 1200.0).min(1.0);
        let piece = hit.struck.entity().and_then(|entity| Some((entity, struck.get(entity).ok()?)));
        let color = piece.map_or(theme.palette.line, |(_, (tint, _))| tint.0);
        particles.sparks(
            hit.point,
            hit.normal,
            art::blend(color, Color::WHITE, 0.4),
            (6.0 * strength) as u32,
        );
        if settings.flashes && strength > 0.1 {
            particles.flash(hit.point, 22.0 + 34.0 * strength, color);
        }
        let Some((entity, (_, line))) = piece else { continue };
        if settings.flashes {
            commands.entity(entity).try_insert(Flash(FLASH_SECONDS));
        }
        if let Some(line) = line
            .filter(|_| !sensors.contains(entity))
            .filter(|line| line.length > 40.0 && strength > 0.1 && flexing.iter().len() < MOST_HITS)
        {
            // Bent once, and then swung by its scale, so that no mesh is built while it moves.
            let (frame, half) = (line.frame(), Vec2::X * line.length / 2.0);
            let depth = -frame.direction_to_local(hit.normal).y * (8.0 + 22.0 * strength);
            let bow = ShapePath::new()
                .move_to(-half)
                .quadratic_bezier_to(Vec2::new(frame.to_local(hit.point).x, depth), half);
            let shape = ShapeBuilder::with(&bow).stroke(round_stroke(color, 4.0)).build();
            commands.spawn((
                Flex { age: 0.0 },
                shape,
                Transform::from_xyz(0.0, 0.0, layers::BRICK - layers::LINE),
                ChildOf(entity),
            ));
        }
    }
    hits.clear();
}

fn fade_flashes(
    mut commands: Commands,
    mut flashing: Query<(Entity, &mut Flash, &mut MeshMaterial2d<ColorMaterial>)>,
    cache: Res<MeshCache>,
    time: Res<Time<Real>>,
) {
    for (entity, mut flash, mut material) in &mut flashing {
        let step = (flash.0 / FLASH_SECONDS * 3.0).ceil().clamp(0.0, 3.0);
        material.0 = cache.materials[step as usize].clone();
        if flash.0 <= 0.0 {
            commands.entity(entity).remove::<Flash>();
        }
        flash.0 -= time.delta_secs();
    }
}

fn flex_lines(
    mut commands: Commands,
    mut flexing: Query<(Entity, &mut Flex, &mut Transform)>,
    paused: Res<Paused>,
    time: Res<Time>,
) {
    for (entity, mut flex, mut transform) in &mut flexing {
        flex.age += if paused.0 { 0.0 } else { time.delta_secs() };
        transform.scale.y = (1.0 - flex.age / FLEX_SECONDS) * (flex.age * 42.0).cos();
        if flex.age >= FLEX_SECONDS {
            commands.entity(entity).despawn();
        }
    }
}

fn shatter(
    mut broken: MessageReader<Broken>,
    mut particles: Particles,
    mut shake: ResMut<Shake>,
    pieces: Query<(&Tint, Option<&Brick>, Option<&AngledLine>, Has<Target>)>,
    feel: Res<FeelTuning>,
) {
    for broken in broken.read() {
        let Ok((&Tint(color), brick, line, target)) = pieces.get(broken.entity) else { continue };
        if let Some([from, to]) = line.map(AngledLine::ends) {
            for step in 0..=feel.shards {
                particles.shards(
                    rect_around(from.lerp(to, step as f32 / feel.shards.max(1) as f32), Vec2::ZERO),
                    color,
                    1,
                    120.0,
                );
            }
        } else {
            particles.shards(
                rect_around(broken.at, brick.map_or(Vec2::ZERO, |brick| brick.size)),
                color,
                feel.shards,
                230.0,
            );
        }
        if target {
            particles.ring(broken.at, 56.0, color);
            shake.at_least(0.45);
        }
    }
}

fn mark_lost_balls(
    mut lost: MessageReader<BallLost>,
    mut particles: Particles,
    mut shake: ResMut<Shake>,
    lasting: Query<(), LastingBall>,
) {
    for lost in lost.read().filter(|lost| lasting.contains(lost.ball)) {
        particles.sparks(lost.at, Vec2::Y, DANGER, 16);
        particles.ring(lost.at, 70.0, DANGER);
        shake.at_least(0.6);
    }
}

fn show_events(
    mut particles: Particles,
    mut shake: ResMut<Shake>,
    mut bursts: MessageReader<Burst>,
    mut collected: MessageReader<Collected>,
    mut returned: MessageReader<Returned>,
    mut ended: MessageReader<RoundEnded>,
    mut broken: MessageReader<Broken>,
    kinds: Res<Kinds>,
    theme: Res<Theme>,
    settings: Res<Store<Settings>>,
    feel: Res<FeelTuning>,
) {
    for &Burst { at, radius, color } in bursts.read() {
        particles.ring(at, radius, color);
        if settings.flashes {
            particles.flash(at, radius * 1.3, color);
        }
        shake.at_least(1.0);
    }
    for Collected { kind, at } in collected.read() {
        let color = kinds
            .get(Family::Pickup, kind)
            .map_or(Color::WHITE, |kind| art::line_color(&kind.look, &theme.palette));
        particles.ring(*at, 64.0, color);
    }
    returned.read().for_each(|returned| particles.ring(returned.from, 48.0, Color::WHITE));
    let last_broken = broken.read().last();
    if let (Some(RoundEnded(Outcome::Won)), Some(&Broken { at, .. })) = (ended.read().last(), last_broken) {
        for (radius, color) in [(110.0, Color::WHITE), (190.0, GOLD), (300.0, theme.palette.line)] {
            particles.ring(at, radius, color);
            particles.shards(rect_around(at, Vec2::ZERO), color, 3 * feel.shards, 3.0 * radius);
        }
        shake.at_least(1.0);
    }
}
