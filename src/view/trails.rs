//! The streak behind a ball.

use super::{Draw, art, layers, pieces::Tint};
use crate::{
    physics::{Ball, BallTuning, Paused, PreviousPosition, TickLength},
    rules::{FeelTuning, Held, Round},
};
use bevy::prelude::*;
use std::collections::VecDeque;

/// With more balls than this, trails would only be clutter.
const MOST_TRAILS: usize = 12;
const LINKS: usize = 18;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedPostUpdate, remember_paths.run_if(resource_equals(Paused(false))))
        .add_systems(PostUpdate, (start_trails.in_set(Draw::Meshes), draw_trails.in_set(Draw::Animate)));
}

/// Where its ball was at each recent tick, newest first. Its children are the links of the streak.
#[derive(Component)]
#[require(Transform, Visibility)]
struct Trail {
    ball: Entity,
    path: VecDeque<Vec2>,
    /// The round's tick at the newest. After a seek it is another, and the path is no longer the ball's.
    tick: u64,
}

fn start_trails(
    mut commands: Commands,
    new: Query<Entity, Added<Ball>>,
    trails: Query<&Trail>,
    balls: Query<(), With<Ball>>,
) {
    let room = MOST_TRAILS.saturating_sub(trails.iter().filter(|trail| balls.contains(trail.ball)).count());
    if new.iter().count() <= room {
        for ball in &new {
            let links = (0..LINKS).map(|_| Sprite::from_color(Color::NONE, Vec2::ONE));
            commands.spawn((Trail { ball, path: default(), tick: 0 }, Children::spawn(SpawnIter(links))));
        }
    }
}

fn remember_paths(
    mut trails: Query<&mut Trail>,
    balls: Query<(&PreviousPosition, Has<Held>)>,
    feel: Res<FeelTuning>,
    round: Res<Round>,
    tick: Res<TickLength>,
) {
    for mut trail in &mut trails {
        if std::mem::replace(&mut trail.tick, round.ticks).wrapping_add(1) != round.ticks {
            trail.path.clear();
        }
        match balls.get(trail.ball) {
            Ok((PreviousPosition(Some(at)), false)) => trail.path.push_front(*at),
            _ => trail.path.clear(),
        }
        trail.path.truncate((feel.trail / tick.0) as usize);
    }
}

fn draw_trails(
    mut commands: Commands,
    mut links: Query<(&mut Transform, &mut Sprite), Without<Ball>>,
    trails: Query<(Entity, &Trail, &Children)>,
    balls: Query<(&Ball, &Transform, Option<&Tint>)>,
    sizes: Res<BallTuning>,
    round: Res<Round>,
) {
    for (entity, trail, children) in &trails {
        let Ok((ball, head, tint)) = balls.get(trail.ball) else {
            commands.entity(entity).despawn();
            continue;
        };
        let color = art::blend(tint.map_or(Color::WHITE, |tint| tint.0), Color::WHITE, 0.25);
        let mut from = head.translation.truncate();
        for (link, child) in children.iter().enumerate() {
            let Ok((mut transform, mut sprite)) = links.get_mut(child) else { continue };
            let to = trail
                .path
                .get(link * trail.path.len() / LINKS)
                .filter(|_| trail.tick == round.ticks)
                .copied()
                .unwrap_or(from);
            let fade = 1.0 - link as f32 / LINKS as f32;
            *transform = Transform {
                translation: from.midpoint(to).extend(layers::TRAIL),
                rotation: Quat::from_rotation_z((to - from).to_angle()),
                scale: Vec3::new(from.distance(to), 1.7 * ball.radius(&sizes) * fade, 1.0),
            };
            sprite.color = color.with_alpha(0.5 * fade * fade);
            from = to;
        }
    }
}
