//! A brick with a shape of its own: `cargo run --example wedge -- play examples/wedge.toml`.

use bankshot::prelude::*;
use bevy::prelude::*;

fn main() -> std::process::ExitCode {
    bankshot::run(plugin)
}

/// Lets a brick say `kind = "wedge"`.
pub fn plugin(app: &mut App) {
    let look = Look::new(Color::srgb(0.5, 1.0, 0.8), |pen, half| _ = pen.dot((0.0, -half.y / 3.0), 3.0));
    let kind = Kind::new("wedge", ())
        .about("Sends the ball sideways")
        .look(look)
        // From -1 to 1 across whatever size the level gives it.
        .outline([(-1.0, -1.0), (1.0, -1.0), (0.0, 1.0)])
        .breaks_after(2);
    app.add_kind(Family::Brick, kind);
}
