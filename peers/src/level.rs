//! A scene as a Bankshot level file.

use std::io::{self, Write};

use crate::scene::{BALL_RADIUS, BRICK_SIZE, Scene, TICK_RATE, Vector};

pub fn write(scene: &Scene, mut out: impl Write) -> io::Result<()> {
    let Scene { kind, restitution, .. } = scene;
    let (size, gravity) = (pair(Vector::splat(scene.side)), pair(scene.gravity));
    let mode = if kind.is_arcade() { "arcade" } else { "sandbox" };
    write!(
        out,
        r#"format = 1
name = "{kind}"
mode = "{mode}"
size = {size}

[tuning.physics]
tick_rate = {TICK_RATE}
gravity = {gravity}
friction = 0.0
max_speed = 1e6

[tuning.restitution]
wall = {restitution:?}
line = {restitution:?}
brick = {restitution:?}

[tuning.ball]
radius = {BALL_RADIUS:?}

[tuning.line]
thickness = 0.0
"#
    )?;
    for &[from, to] in &scene.lines {
        writeln!(out, "\n[[line]]\nfrom = {}\nto = {}", pair(from), pair(to))?;
    }
    for &at in &scene.bricks {
        writeln!(out, "\n[[brick]]\nat = {}\nsize = {}\nkind = \"steel\"", pair(at), pair(BRICK_SIZE))?;
    }
    for ball in &scene.balls {
        writeln!(out, "\n[[ball]]\nat = {}\nvelocity = {}", pair(ball.at), pair(ball.velocity))?;
    }
    if kind.is_arcade() {
        writeln!(out, "\n[[pickup]]\nat = {}\nkind = \"wide\"", pair(Vector::splat(scene.side - 20.0)))?;
    }
    out.flush()
}

fn pair(point: Vector) -> String {
    format!("[{:.3}, {:.3}]", point.x, point.y)
}
