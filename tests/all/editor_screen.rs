//! The editor's panels and shortcuts, driven by simulated devices.

use crate::game::Game;
use bevy::prelude::*;
use std::fs;

const LEVEL: &str = "name = ''\nbrick = [{ at = [200, 600] }]\n";
const NAME_FIELD: (f32, f32) = (1200.0, 77.0);

fn saved(game: &mut Game) -> String {
    game.command(KeyCode::KeyS);
    game.frames(12);
    fs::read_to_string(game.data.path().join("level.toml")).unwrap()
}

#[test]
fn a_name_typed_within_one_frame_stays_in_its_field_and_later_keys_are_shortcuts_again() {
    let mut game = Game::editing(LEVEL);
    game.command(KeyCode::KeyA);
    game.frames(2);
    game.click(NAME_FIELD);
    // As shortcuts these would turn the selected brick, mirror it, and change the tool.
    game.write("qmax");
    game.queue(KeyCode::Enter);
    game.queue(KeyCode::ArrowRight);
    assert_eq!(saved(&mut game), "name = 'qmax'\nbrick = [{ at = [210, 600] }]\n");
}

#[test]
fn the_wheel_over_a_panel_leaves_the_field_alone() {
    use bevy::input::{
        mouse::{MouseScrollUnit, MouseWheel},
        touch::TouchPhase,
    };
    let mut game = Game::editing(LEVEL);
    // Opens the level's tuning, which is the widest thing in the panel.
    game.click((1140.0, 303.0));
    game.frames(20);
    let mut scale_after_wheel = |x: f32| {
        game.point_at(Vec2::new(x, 400.0));
        game.frames(2);
        let wheel = MouseWheel {
            unit: MouseScrollUnit::Line,
            x: 0.0,
            y: 1.0,
            window: game.window,
            phase: TouchPhase::Moved,
        };
        game.send(wheel);
        game.frames(10);
        match game.app.world_mut().query::<&Projection>().single(game.app.world()).unwrap() {
            Projection::Orthographic(projection) => projection.scale,
            other => panic!("{other:?}"),
        }
    };
    let fitted = scale_after_wheel(100.0);
    for x in [1050.0, 1150.0, 1270.0] {
        assert_eq!(scale_after_wheel(x), fitted, "{x}");
    }
    assert!(scale_after_wheel(600.0) < fitted);
}
