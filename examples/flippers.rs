//! Buttons of your own, and lines on hinges: `cargo run --example flippers -- play examples/flippers.toml`.

use bankshot::prelude::*;
use bevy::prelude::*;

fn main() -> std::process::ExitCode {
    bankshot::run(plugin)
}

/// Lets lines say `kind = "left_bat"` or `"right_bat"`. Z and X swing them, until the player rebinds those.
pub fn plugin(app: &mut App) {
    let look = Look::new(Color::srgb(1.0, 0.8, 0.3), |pen, half| _ = pen.dot((half.y - half.x, 0.0), 8.0));
    let left = Action::new("left_bat", "Left bat").on(KeyCode::KeyZ, GamepadButton::LeftTrigger);
    let right = Action::new("right_bat", "Right bat").on(KeyCode::KeyX, GamepadButton::RightTrigger);
    for action in [left, right] {
        let kind = Kind::new(action.name, (Bat(action.name), Hinge::default())).about("Has its own key");
        app.add_action(action).add_kind(Family::Line, kind.look(look).worked_by(action.name));
    }
    app.add_tick_systems(TickSet::Prepare, swing);
}

/// With the name of its action.
#[derive(Component, Clone)]
struct Bat(&'static str);

fn swing(mut bats: Query<(&Bat, &mut Hinge)>, actions: Res<Actions>) {
    for (Bat(action), mut hinge) in &mut bats {
        hinge.set_if_neq(Hinge { lift: if actions.held(action) { 50.0 } else { 0.0 }, speed: 450.0 });
    }
}
