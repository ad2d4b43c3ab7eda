//! Tour in the window, with each device alone.

use crate::{command_line::folder_with, game::Game};
use bankshot::{
    internals::storage::{self, Store, Tours},
    prelude::*,
    tour::Tour,
};
use bevy::{input::ButtonState, prelude::*};

/// Two pieces are all that can be offered.
fn game() -> Game {
    let mut game = Game::with_data(folder_with(&[]));
    open(&mut game, TourRequest::New { seed: Some(7), rank: 0, paddle: 0 });
    let mut tours = game.app.world_mut().resource_mut::<Store<Tours>>();
    tours
        .update(|tours| tours.current.as_mut().unwrap().tour.setup.pool = vec!["hoop".into(), "vine".into()]);
    game
}

fn open(game: &mut Game, request: TourRequest) {
    game.app.world_mut().write_message(Open::Tour(request));
    game.frames(9);
}

fn tour(game: &Game) -> Tour {
    game.app.world().resource::<Store<Tours>>().current.clone().unwrap().tour
}

fn end_stage(game: &mut Game, outcome: Outcome) {
    game.frames(3);
    assert_eq!(game.at(), (Screen::Arcade, Menu::Closed));
    game.app.world_mut().resource_mut::<Round>().end(outcome, "");
    assert!((0..600).any(|_| {
        game.frames(1);
        game.at() != (Screen::Arcade, Menu::Closed)
    }));
    game.frames(9);
}

#[test]
fn the_mouse_alone_drafts_drags_and_turns_a_piece() {
    let mut game = game();
    game.click_on("Start the stage");
    end_stage(&mut game, Outcome::Won);
    game.click_on("Hoop");
    let before = tour(&game).table[0].at;
    // At this size of window, the field's middle is at 695 across, and a unit is 0.8 pixels.
    let pixel = |at: Vec2| Vec2::new(695.0, 360.0) + (at - Vec2::new(480.0, 400.0)) * Vec2::new(0.8, -0.8);
    for (at, state) in [(before, ButtonState::Pressed), (Vec2::new(200.0, 20.0), ButtonState::Released)] {
        game.point_at(pixel(at));
        game.frames(2);
        game.mouse(MouseButton::Left, state);
        game.frames(2);
    }
    game.click_on("Turn left");
    let placed = tour(&game).table[0].clone();
    assert!(placed.at.distance(Vec2::new(200.0, 150.0)) < 3.0 && placed.angle == 15.0, "{placed:?}");
    game.click_on("Start the stage");
    let mut lines = game.app.world_mut().query::<&AngledLine>();
    assert!(lines.iter(game.app.world()).any(|line| line.centre.distance(placed.at) < 0.1));
}

#[test]
fn the_keyboard_alone_and_a_gamepad_alone_draft_and_move_a_piece() {
    for is_gamepad in [false, true] {
        let mut game = game();
        let press = |game: &mut Game, key: KeyCode, button: GamepadButton| {
            if is_gamepad {
                game.press(button)
            } else {
                game.tap(&[key])
            }
            game.frames(3);
        };
        let confirm = |game: &mut Game| press(game, KeyCode::Enter, GamepadButton::South);
        confirm(&mut game);
        end_stage(&mut game, Outcome::Won);
        confirm(&mut game);
        let before = tour(&game).table[0].at;
        press(&mut game, KeyCode::ArrowDown, GamepadButton::DPadDown);
        confirm(&mut game);
        if is_gamepad {
            game.tilt(1.0)
        } else {
            game.key(KeyCode::ArrowRight, ButtonState::Pressed)
        }
        game.frames(8);
        if is_gamepad {
            game.tilt(0.0)
        } else {
            game.key(KeyCode::ArrowRight, ButtonState::Released)
        }
        confirm(&mut game);
        assert!(tour(&game).table[0].at.x > before.x + 20.0);
        press(&mut game, KeyCode::ArrowUp, GamepadButton::DPadUp);
        confirm(&mut game);
        assert_eq!(game.at(), (Screen::Arcade, Menu::Closed));
    }
}

#[test]
fn a_kill_resumes_with_the_same_offers_and_the_end_joins_every_stage_in_one_replay() {
    let mut game = game();
    game.click_on("Start the stage");
    end_stage(&mut game, Outcome::Won);
    let before = tour(&game);
    let mut game = Game::with_data(game.data);
    game.click_on("Tour");
    game.frames(9);
    game.tap(&[KeyCode::Enter]);
    game.frames(9);
    assert!(tour(&game) == before && game.shows("Vine") && game.shows("STAGE 2 OF 12"));

    game.click_on("Vine");
    for _ in 0..3 {
        game.click_on("Start the stage");
        game.tap(&[KeyCode::KeyR]);
        end_stage(&mut game, Outcome::Lost);
    }
    assert!(game.at().1 == Menu::TourEnd && game.shows("Tour lost") && game.shows("Unlocked: "));
    let files = Vec::from_iter(std::fs::read_dir(game.data.path().join("replays/tours")).unwrap().flatten());
    assert_eq!((files.len(), storage::read_replay(&files[0].path()).unwrap().into_stages().len()), (1, 4));
    game.click_on("Watch");
    assert!((0..300).any(|_| {
        game.frames(1);
        game.shows("4/4")
    }));
}

#[test]
fn another_tour_replaces_the_one_in_progress_only_when_asked_for_twice() {
    let mut game = game();
    game.click_on("Start the stage");
    end_stage(&mut game, Outcome::Won);
    open(&mut game, TourRequest::New { seed: Some(8), rank: 0, paddle: 0 });
    assert!(tour(&game).setup.seed == 7 && game.shows("gives up the one in progress"));
    game.click_on("5");
    game.frames(9);
    game.click_on("Start a new tour");
    assert_eq!((tour(&game).setup.seed, game.app.world().resource::<Store<Tours>>().history.len()), (85, 1));
}
