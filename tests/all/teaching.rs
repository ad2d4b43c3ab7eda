//! The aimed serve, and what the game tells a new player.

use crate::{command_line::folder_with, game::Game, support::*};
use bankshot::prelude::*;
use bevy::{input::ButtonState, prelude::*};

fn the<C: Component + Copy>(game: &mut Game) -> C {
    *game.app.world_mut().query::<&C>().single(game.app.world()).unwrap()
}

fn playing(id: &str) -> Game {
    let mut game = Game::new();
    open(&mut game, id);
    game
}

fn open(game: &mut Game, id: &str) {
    game.app.world_mut().write_message(Open::File(id.into()));
    game.frames(5);
}

#[test]
fn the_mouse_the_keys_and_the_stick_each_aim_a_serve_that_takes_the_arc_shown() {
    let devices: [(fn(&mut Game, bool), fn(&mut Game)); 3] = [
        (
            |game, down| {
                game.mouse(MouseButton::Left, if down { ButtonState::Pressed } else { ButtonState::Released })
            },
            |game| game.point_at(Vec2::new(480.0, 500.0)),
        ),
        (
            |game, down| {
                game.key(KeyCode::Space, if down { ButtonState::Pressed } else { ButtonState::Released })
            },
            |game| game.key(KeyCode::ArrowLeft, ButtonState::Pressed),
        ),
        (|game, down| game.hold(GamepadButton::South, f32::from(u8::from(down))), |game| game.tilt(-1.0)),
    ];
    for (button, move_left) in devices {
        let mut game = playing("1-1-lob");
        game.point_at(Vec2::new(640.0, 500.0));
        game.frames(2);
        assert!(game.shows("to aim"));
        button(&mut game, true);
        game.frames(10);
        let before = the::<Paddle>(&mut game).centre;
        move_left(&mut game);
        game.frames(14);
        let shown = the::<Velocity>(&mut game).0;
        assert!(the::<Paddle>(&mut game).centre == before && shown.x < -100.0, "{shown}");
        assert!(game.shows("and let go"));
        button(&mut game, false);
        game.frames(1);
        assert_eq!((game.count::<Held>(), the::<Velocity>(&mut game).x), (0, shown.x));

        game.frames(2);
        open(&mut game, "1-1-lob");
        assert!(
            !game.shows("Hold the mouse button to aim")
                && !game.shows("Hold Space to aim")
                && !game.shows("Hold A to aim")
        );
    }
}

#[test]
fn a_plain_click_serves_at_once_and_a_pause_in_mid_aim_neither_serves_nor_moves_the_paddle() {
    let mut game = playing("1-1-lob");
    game.key(KeyCode::Space, ButtonState::Pressed);
    game.frames(10);
    game.tap(&[KeyCode::Escape]);
    game.key(KeyCode::Space, ButtonState::Released);
    game.tap(&[KeyCode::Escape]);
    game.frames(3);
    assert_eq!((game.count::<Held>(), the::<Paddle>(&mut game).centre.x), (1, 480.0));
    game.click((640.0, 500.0));
    game.frames(1);
    assert_eq!(game.count::<Held>(), 0);
}

/// Puts the only ball in flight, by itself.
fn throw(game: &mut Game, at: (f32, f32), velocity: (f32, f32), bonus: u64) {
    game.tap(&[KeyCode::Space]);
    game.frames(2);
    let world = game.app.world_mut();
    let mut ball = world.query::<(&mut Position, &mut Velocity, &mut Combo)>().single_mut(world).unwrap();
    (ball.0.0, ball.1.0, ball.2.bonus) = (at.into(), velocity.into(), bonus);
    game.frames(3);
}

#[test]
fn banking_is_taught_from_the_second_level_until_it_is_done_and_a_miss_shows_what_it_lost() {
    let mut game = playing("1-1-lob");
    throw(&mut game, (100.0, 200.0), (0.0, -200.0), 450);
    assert!(!game.shows("to bank"));
    game.frames(20);
    assert!(game.shows("450 not banked"));
    for is_taught in [true, false] {
        open(&mut game, "1-2-long-slide");
        throw(&mut game, (480.0, 200.0), (0.0, -200.0), 450);
        assert_eq!(game.shows("Catch the ball to bank +450"), is_taught);
        game.frames(20);
    }
}

#[test]
fn the_nudge_is_taught_in_the_third_level_when_the_ball_is_wide_of_the_paddle() {
    let mut game = playing("1-3-periscope");
    for is_taught in [true, false] {
        throw(&mut game, (60.0, 360.0), (0.0, -10.0), 0);
        assert_eq!(game.shows("pull the ball to you"), is_taught);
        game.key(KeyCode::Space, ButtonState::Pressed);
        game.frames(9);
        game.key(KeyCode::Space, ButtonState::Released);
        open(&mut game, "1-3-periscope");
    }
}

#[test]
fn each_new_kind_is_introduced_once_even_across_a_restart() {
    let level = "line = [{ kind = 'bumper', at = [200, 400], length = 90 }]\nzone = [{ kind = 'wind', at = [700, 400], radius = 60 }]
        brick = [{ at = [480, 700] }]";
    let mut game = Game::with_data(folder_with(&[("levels/a.toml", level)]));
    open(&mut game, "user/a");
    game.frames(15);
    assert!(game.shows("Bumper: Kicks the ball away"));
    game.frames(120);
    assert!(game.shows("Wind: Blows"));
    let mut game = Game::with_data(game.data);
    open(&mut game, "user/a");
    game.frames(15);
    assert!(game.shows("Wind: Blows") && !game.shows("Bumper"));
}

#[test]
fn the_bot_flips_a_ball_that_lands_on_a_flipper_and_nudges_one_that_it_cannot_reach() {
    let mut simulation = arcade(
        "line = [{ kind = 'flipper', from = [100, 300], to = [240, 260] }]\nball = [{ at = [190, 400] }]",
    );
    simulation.autoplay(Style::Aim, 1);
    simulation.run(100);
    assert!(simulation.ball().1.y > 400.0, "{:?}", simulation.ball());

    for (style, nudges) in [(Style::Catch, true), (Style::Beginner, false)] {
        let mut simulation = arcade("ball = [{ at = [20, 300], velocity = [0, -900] }]");
        simulation.autoplay(style, 1);
        simulation.run(20);
        assert_eq!(simulation.ball().1.x > 0.0, nudges);
    }
}
