//! A kind of brick of your own: `cargo run --example splitter_brick -- play examples/splitter_brick.toml`.

use bankshot::prelude::*;
use bevy::prelude::*;

fn main() -> std::process::ExitCode {
    bankshot::run(plugin)
}

/// Lets levels say `kind = "splitter"`.
pub fn plugin(app: &mut App) {
    let look = Look::new(Color::srgb(0.3, 1.0, 0.8), |pen, half| {
        pen.dot((-half.y * 0.6, 0.0), half.y * 0.35).dot((half.y * 0.6, 0.0), half.y * 0.35);
    });
    let kind = Kind::new("splitter", Splitter).about("Holds a second ball").look(look).breaks_after(1);
    app.add_kind(Family::Brick, kind).add_tick_systems(TickSet::React, release_ball);
}

#[derive(Component, Clone)]
struct Splitter;

/// In `React` a broken brick still exists, so its components can be read.
fn release_ball(
    mut commands: Commands,
    mut broken: MessageReader<Broken>,
    splitters: Query<(), With<Splitter>>,
) {
    for broken in broken.read().filter(|broken| splitters.contains(broken.entity)) {
        commands.spawn((Ball::default(), Position(broken.at), Velocity(Vec2::new(150.0, 400.0))));
    }
}
