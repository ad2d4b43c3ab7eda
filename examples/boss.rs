//! A brick that moves, with a health bar and a voice: `cargo run --example boss -- play examples/boss.toml`.

use bankshot::prelude::*;
use bevy::prelude::*;

fn main() -> std::process::ExitCode {
    bankshot::run(plugin)
}

/// Lets a brick say `kind = "boss"`.
pub fn plugin(app: &mut App) {
    let look = Look::new(Color::srgb(1.0, 0.4, 0.4), |pen, half| {
        pen.dot(half * Vec2::new(-0.35, 0.25), 6.0).dot(half * Vec2::new(0.35, 0.25), 6.0);
        pen.line([(-0.4, -0.5), (0.0, -0.25), (0.4, -0.5)].map(|at| Vec2::from(at) * half));
    });
    let kind = Kind::new("boss", Boss)
        .about("Spins once it is hurt")
        .look(look)
        .breaks_after(8)
        .keys(Movement { slide: Vec2::X * 260.0, period: 7.0, ..default() })
        .sound([Note::in_key(Timbre::Thump, -7, 0.5, 0.4)]);
    app.add_kind(Family::Brick, kind).add_tick_systems(TickSet::React, rage);
}

#[derive(Component, Clone)]
struct Boss;

fn rage(
    mut bosses: Query<(&Durability, &mut Movement), With<Boss>>,
    mut readouts: ResMut<Readouts>,
    mut notes: MessageWriter<Note>,
) {
    for (health, mut movement) in &mut bosses {
        readouts.meter("Boss", health.left as f32 / health.full as f32);
        if 2 * health.left <= health.full && movement.spin == 0.0 {
            movement.spin = 120.0;
            notes.write_batch([0, -1, -3].map(|step| Note::in_key(Timbre::String, step, 0.2, 0.9)));
        }
    }
}
