//! The paddle under the mouse and the stick.

use crate::game::Game;
use bankshot::prelude::*;
use bevy::{
    prelude::*,
    window::{CursorGrabMode, CursorOptions},
};

fn drawn_x(game: &mut Game) -> f32 {
    let mut paddles = game.app.world_mut().query_filtered::<&GlobalTransform, With<Paddle>>();
    paddles.single(game.app.world()).unwrap().translation().x
}

#[cfg(not(target_os = "macos"))]
#[test]
fn the_paddle_is_drawn_under_the_pointer_in_the_frame_that_reads_it_even_with_no_tick() {
    let mut game = Game::new();
    game.tap(&[KeyCode::Enter]);
    game.app.insert_resource(bevy::time::TimeUpdateStrategy::ManualDuration(default()));
    for (pixel, x) in [(425.0, 230.0), (640.0, 480.0)] {
        game.point_at(Vec2::new(pixel, 300.0));
        game.frames(1);
        assert!((drawn_x(&mut game) - x).abs() < 0.5, "{}", drawn_x(&mut game));
    }
}

/// On Windows a pointer that is both hidden and held cannot move.
#[test]
fn in_play_the_pointer_is_held_but_never_hidden_and_a_pause_frees_it() {
    let mut game = Game::new();
    for (key, is_held) in [(KeyCode::Enter, true), (KeyCode::Escape, false), (KeyCode::Escape, true)] {
        game.tap(&[key]);
        let options = game.app.world().get::<CursorOptions>(game.window).unwrap();
        assert_eq!((options.grab_mode != CursorGrabMode::None, options.visible), (is_held, true));
    }
}

#[test]
fn a_stick_at_rest_never_moves_the_paddle_and_a_worn_one_never_pulls_against_the_keys() {
    let mut game = Game::new();
    game.press(GamepadButton::South);
    let drift = |game: &mut Game, tilt| {
        let before = drawn_x(game);
        game.tilt(tilt);
        game.frames(10);
        drawn_x(game) - before
    };
    assert_eq!(drift(&mut game, 0.23), 0.0);
    assert!(drift(&mut game, 0.4) > 5.0);
    game.tap(&[KeyCode::KeyQ]);
    assert_eq!(drift(&mut game, 0.41), 0.0);
}
