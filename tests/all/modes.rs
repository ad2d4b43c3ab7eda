//! Puzzles, the sandbox, replays and the editor's trial, and the ways between them.

use crate::{command_line::folder_with, game::Game};
use bankshot::{Subject, prelude::*};
use bevy::{input::ButtonState, prelude::*};

/// Any level line across the middle sends the ball back up into the target.
const PUZZLE: &str = "mode = 'puzzle'\npuzzle = { lines = 1, best = 1, length = 400 }
    ball = [{ at = [520, 560], velocity = [0, -500] }]\nbrick = [{ at = [520, 600], target = true }]";

fn opened(request: Open) -> Game {
    let mut game = Game::new();
    open(&mut game, request);
    game
}

fn open(game: &mut Game, request: Open) {
    game.app.world_mut().write_message(request);
    game.frames(3);
}

fn puzzle() -> Game {
    let mut game = Game::with_data(folder_with(&[("puzzle.toml", PUZZLE)]));
    game.drop_file(game.data.path().join("puzzle.toml"));
    game
}

fn replay() -> Open {
    Open::File(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/run-1.replay").into())
}

#[test]
fn a_gamepad_alone_draws_undoes_and_solves_a_puzzle_and_a_retry_keeps_the_line() {
    use GamepadButton::*;
    let mut game = puzzle();
    let draw = |game: &mut Game, way: f32| {
        game.tilt(0.6 * way);
        game.frames(1);
        game.hold(South, 1.0);
        game.tilt(way);
        game.frames(6);
        game.tilt(0.0);
        game.hold(South, 0.0);
    };
    draw(&mut game, 1.0);
    assert!(game.count::<AngledLine>() == 1 && game.shows("1 of 1"));
    for button in [DPadDown, DPadDown, South] {
        game.press(button);
    }
    assert!(game.count::<AngledLine>() == 0 && game.shows("0 of 1"));
    draw(&mut game, -1.0);
    game.press(West);
    game.play_until(Menu::Results);
    assert!(game.shows("Solved"));

    game.press(South);
    assert_eq!(
        (game.at(), game.count::<AngledLine>(), game.round().ticks),
        ((Screen::Puzzle, Menu::Closed), 1, 0)
    );
}

#[test]
fn clear_stops_a_falling_ball_and_a_puzzle_saved_with_fewer_lines_keeps_none() {
    let mut game = puzzle();
    let draw = |game: &mut Game| {
        game.point_at(Vec2::new(600.0, 650.0));
        game.frames(2);
        game.mouse(MouseButton::Left, ButtonState::Pressed);
        game.frames(2);
        game.point_at(Vec2::new(700.0, 650.0));
        game.frames(2);
        game.mouse(MouseButton::Left, ButtonState::Released);
        game.frames(2);
        assert_eq!(game.count::<AngledLine>(), 1);
    };
    draw(&mut game);
    game.tap(&[KeyCode::Space]);
    assert!(game.round().ticks > 0);
    game.click_on("Clear");
    assert_eq!((game.count::<AngledLine>(), game.round().ticks), (0, 0));

    draw(&mut game);
    std::fs::write(game.data.path().join("puzzle.toml"), PUZZLE.replace("lines = 1", "lines  = 0")).unwrap();
    game.frames(60);
    assert!(game.count::<AngledLine>() == 0 && game.shows("0 of 0"));
}

#[test]
fn the_press_that_closes_a_menu_draws_nothing_drops_nothing_and_opens_nothing() {
    let mut game = puzzle();
    for key in [KeyCode::Escape, KeyCode::Space] {
        game.tap(&[KeyCode::Escape]);
        assert!(game.at().1 == Menu::Pause && !game.shows("Undo"));
        game.tap(&[key]);
        assert_eq!((game.at().1, game.round().ticks), (Menu::Closed, 0));
    }
    game.click_on("Menu");
    let resume = game.place_of("Resume");
    game.point_at(resume);
    game.frames(2);
    game.mouse(MouseButton::Left, ButtonState::Pressed);
    game.frames(2);
    game.click(resume + 100.0);
    assert_eq!((game.at().1, game.count::<AngledLine>()), (Menu::Closed, 0));
}

#[test]
fn a_right_click_on_a_button_goes_back_and_does_not_press_it() {
    let mut game = opened(Open::Campaign);
    game.tap(&[KeyCode::Escape]);
    let place = game.place_of("Title screen");
    game.point_at(place);
    game.frames(2);
    game.mouse(MouseButton::Right, ButtonState::Pressed);
    game.frames(3);
    assert_eq!(game.at(), (Screen::Arcade, Menu::Closed));
}

#[test]
fn a_gamepad_alone_pours_stops_time_and_empties_the_sandbox() {
    use GamepadButton::*;
    let mut game = opened(Open::File("sandbox".into()));
    let before = game.count::<Ball>();
    game.hold(South, 1.0);
    game.frames(10);
    game.hold(South, 0.0);
    assert!(game.count::<Ball>() > before + 50);
    game.press(West);
    let stopped_at = game.round().ticks;
    // To the top, round to the foot, up to the time, and one step faster.
    for button in [DPadDown, DPadUp, DPadUp] {
        game.press(button);
    }
    assert_eq!(game.round().ticks, stopped_at);
    game.press(DPadRight);
    assert!(game.shows("TIME 0.1×"));
    for button in [DPadDown, South] {
        game.press(button);
    }
    assert_eq!(game.count::<Ball>(), 0);
}

#[test]
fn a_replay_is_steered_by_a_gamepad_and_by_its_bar() {
    use GamepadButton::*;
    let mut game = opened(replay());
    game.press(South);
    let paused_at = game.round().ticks;
    game.press(DPadRight);
    assert!(game.shows("Play") && game.round().ticks.abs_diff(paused_at + 360) <= 1);

    let end_of_timeline = game.place_of("File").with_x(1050.0);
    game.click(end_of_timeline);
    game.frames(3);
    assert!(game.round().ticks > 2 * paused_at + 720);
    game.click_on("4×");
    game.click_on("Play");
    game.frames(600);
    assert!(game.round().outcome == Outcome::Won && game.shows("Play"));
    game.press(South);
    assert!(game.round().outcome == Outcome::Running && game.shows("Pause"));
    game.press(East);
    assert_eq!(game.at(), (Screen::Title, Menu::Levels));
}

#[test]
fn a_trial_and_its_replay_lead_back_to_the_editor_with_its_history() {
    let mut game =
        Game::editing("brick = [{ at = [480, 600] }, { at = [90, 700] }]\nball = [{ at = [480, 500] }]");
    game.command(KeyCode::KeyA);
    game.frames(3);
    game.tap(&[KeyCode::Delete, KeyCode::F5]);
    assert_eq!((game.at().0, game.count::<Brick>()), (Screen::Arcade, 0));
    game.tap(&[KeyCode::KeyR]);
    open(&mut game, Open::LastRun);
    assert_eq!(game.at().0, Screen::Replay);
    game.tap(&[KeyCode::Escape]);
    game.command(KeyCode::KeyZ);
    game.frames(5);
    assert_eq!((game.at().0, game.count::<Brick>()), (Screen::Editor, 2));
}

#[test]
fn every_mode_opens_from_every_other_and_leaves_nothing_behind() {
    let requests = [
        (Open::Title, Screen::Title),
        (Open::Campaign, Screen::Arcade),
        (
            Open::Level(
                bankshot::internals::content::Library::default()
                    .find("puzzle-01-first-bank".as_ref())
                    .unwrap(),
            ),
            Screen::Puzzle,
        ),
        (
            Open::Level(bankshot::internals::content::Library::default().find("sandbox".as_ref()).unwrap()),
            Screen::Sandbox,
        ),
        (Open::Editor(Subject::New), Screen::Editor),
        (replay(), Screen::Replay),
    ];
    let mut game = Game::new();
    for (request, screen) in &requests {
        let mut first = None;
        for (before, _) in &requests {
            open(&mut game, before.clone());
            open(&mut game, request.clone());
            let world = game.app.world();
            let helpers = [
                world.contains_resource::<Autoplay>(),
                world.contains_resource::<bankshot::replay::Playback>(),
            ];
            assert_eq!(
                (game.at().0, helpers),
                (*screen, [*screen == Screen::Title, *screen == Screen::Replay])
            );
            let nodes = game.count::<Node>();
            assert_eq!(*first.get_or_insert(nodes), nodes, "{before:?} to {screen:?}");
        }
    }
}

#[test]
fn a_puzzle_hands_out_its_kinds_in_order_and_drawn_portals_link_only_to_each_other() {
    let level = "mode = 'puzzle'\npuzzle = { lines = 3, best = 2, length = 300, kinds = ['Portal', 'portal'] }
        ball = [{ at = [200, 700] }]\nbrick = [{ at = [700, 100], size = [200, 24] }]
        line = [{ kind = 'portal', link = 'a', at = [20, 700], length = 20 }, { kind = 'portal', link = 'a', at = [940, 700], length = 20 }]";
    let mut game = Game::with_data(folder_with(&[("puzzle.toml", level)]));
    game.drop_file(game.data.path().join("puzzle.toml"));
    let draw = |game: &mut Game, x: f32| {
        for (x, state) in [(x - 60.0, ButtonState::Pressed), (x + 60.0, ButtonState::Released)] {
            game.point_at(Vec2::new(768.0 + 0.87 * (x - 480.0), 360.0));
            game.frames(2);
            game.mouse(MouseButton::Left, state);
            game.frames(2);
        }
    };
    game.frames(3);
    assert!(game.shows("Next: Portal"));
    draw(&mut game, 200.0);
    game.tap(&[KeyCode::Space]);
    assert_eq!(game.count::<AngledLine>(), 2, "a portal with no twin is left out of a try");
    draw(&mut game, 700.0);
    assert!(game.shows("Next: a plain line"));
    game.tap(&[KeyCode::Space]);
    game.play_until(Menu::Results);
    game.frames(9);
    assert!(game.place_of("Solved").x < 256.0);
    let run =
        bankshot::internals::storage::read_replay(&game.data.path().join("replays/last.replay")).unwrap();
    assert_eq!(Simulation::new().verify("run", run), Ok(None));
}
