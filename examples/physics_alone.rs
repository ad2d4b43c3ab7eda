//! The physics in an app that is otherwise all yours: `cargo run --example physics_alone`.

use bankshot::prelude::*;
use bevy::prelude::*;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, plugin))
        .add_systems(Startup, |mut commands: Commands| {
            commands.spawn(Camera2d);
        })
        .run();
}

/// A ball and two ramps, drawn as plain sprites.
pub fn plugin(app: &mut App) {
    app.add_plugins((PhysicsPlugin, TransformSyncPlugin))
        .add_systems(Startup, spawn_scene)
        .add_systems(Update, log_hits);
}

fn spawn_scene(mut commands: Commands) {
    for (from, to) in [((-300.0, 150.0), (100.0, 50.0)), ((450.0, -50.0), (-50.0, -200.0))] {
        let line = AngledLine::between(from.into(), to.into());
        commands.spawn((line, Sprite::from_color(Color::srgb(0.4, 0.8, 1.0), Vec2::new(line.length, 6.0))));
    }
    commands.spawn((
        Ball::default(),
        Position(Vec2::new(-250.0, 300.0)),
        Sprite::from_color(Color::WHITE, Vec2::splat(16.0)),
    ));
}

fn log_hits(mut hits: MessageReader<Hit>) {
    for hit in hits.read() {
        info!("{:?} at {}", hit.struck, hit.point);
    }
}
