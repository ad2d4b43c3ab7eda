//! Levels in your own binary: `cargo run --example level_pack`, then Levels and Extras.

use bankshot::prelude::*;
use bevy::prelude::*;

fn main() -> std::process::ExitCode {
    bankshot::run(plugin)
}

const STAIRS: &str = r#"
name = "Stairs"
line = [{ from = [120, 420], to = [360, 340] }]
wall = [{ at = [620, 560], angle = 20, gap = 4, rows = "@#@#@" }]
"#;

/// Adds the pack. `play "pack/Fairground/wheel"` opens its second level.
pub fn plugin(app: &mut App) {
    app.add_level_pack("Fairground", [("stairs", STAIRS), ("wheel", include_str!("level_pack.toml"))]);
}
