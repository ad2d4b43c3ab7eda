//! The menus and screens, driven by simulated devices.

use crate::{command_line::folder_with, determinism, game::Game};
use bankshot::{
    autoplay,
    internals::storage::{Control, Progress, Settings, Store},
    prelude::*,
};
use bevy::{ecs::system::RunSystemOnce, prelude::*, window::WindowFocused};

/// How far the paddle is from where it should be, and whether a ball waits on it.
fn watch(
    balls: Query<(&Position, &Velocity, Has<Held>), LastingBall>,
    paddle: Single<&Paddle>,
    tracer: Tracer,
    round: Res<Round>,
) -> (f32, bool) {
    let landings = balls
        .iter()
        .map(|(at, velocity, _)| autoplay::landing(tracer.launch(at.0, velocity.0, 8.0), 68.0, 9));
    let x = landings.min_by_key(|landing| landing.seconds.to_bits()).map_or(480.0, |landing| landing.x);
    (x + 40.0 * (round.seconds as f32 * 0.7).sin() - paddle.centre.x, balls.iter().any(|(.., held)| held))
}

#[test]
fn a_gamepad_alone_goes_from_the_title_to_a_won_level_which_is_saved() {
    let mut game = Game::new();
    assert_eq!(game.at(), (Screen::Title, Menu::Title));
    for button in [GamepadButton::DPadDown, GamepadButton::South] {
        game.press(button);
    }
    assert_eq!(game.at(), (Screen::Title, Menu::Levels));
    game.press(GamepadButton::South);
    assert_eq!(game.at(), (Screen::Arcade, Menu::Closed));

    for _ in 0..30 * 400 {
        if game.at().1 == Menu::Results {
            break;
        }
        let (distance, waiting) = game.app.world_mut().run_system_once(watch).unwrap();
        game.tilt(distance.signum() * (distance.abs() / 50.0).min(1.0).sqrt());
        if waiting { game.press(GamepadButton::South) } else { game.frames(1) }
    }
    assert_eq!((game.round().outcome, game.at().1), (Outcome::Won, Menu::Results));
    let saved = Store::<Progress>::open(Some(game.data.path())).0;
    assert_eq!(
        saved.records.values().next().unwrap().best[0].score,
        game.app.world().resource::<Score>().total()
    );

    let best =
        bankshot::internals::storage::read_replay(&game.data.path().join("replays/best/1-1-lob.replay"))
            .unwrap();
    assert_eq!(
        best,
        bankshot::internals::storage::read_replay(&game.data.path().join("replays/last.replay")).unwrap()
    );
    let mut windowless = Simulation::new();
    assert_eq!((windowless.verify("best", best), windowless.round().outcome), (Ok(None), Outcome::Won));

    game.tilt(0.0);
    game.frames(5);
    game.press(GamepadButton::South);
    assert_eq!((game.at(), game.round().outcome), ((Screen::Arcade, Menu::Closed), Outcome::Running));
    assert_ne!(game.app.world().resource::<CurrentLevel>().name, "The Lob");
}

#[test]
fn losing_focus_pauses_and_retry_is_one_key() {
    let mut game = Game::new();
    game.tap(&[KeyCode::Enter, KeyCode::Space]);
    game.frames(10);
    game.app
        .world_mut()
        .write_message_batch([true, false].map(|focused| WindowFocused { window: game.window, focused }));
    game.frames(2);
    let paused_at = game.round().ticks;
    game.frames(30);
    assert_eq!((game.at().1, game.round().ticks), (Menu::Pause, paused_at));
    game.tap(&[KeyCode::KeyR]);
    assert!(game.at().1 == Menu::Closed && game.round().ticks <= 12 && paused_at > 30);
}

#[test]
fn settings_and_bindings_are_changed_with_the_keyboard_and_saved() {
    use KeyCode::*;
    let mut game = Game::new();
    game.tap(&[
        ArrowUp, ArrowUp, Enter, ArrowRight, ArrowDown, Enter, ArrowDown, ArrowLeft, ArrowDown, ArrowDown,
        ArrowDown, Enter,
    ]);
    assert_eq!(game.at().1, Menu::Bindings);
    game.tap(&[Enter, KeyJ, Escape, Escape]);
    assert_eq!(game.at().1, Menu::Title);
    let saved = Store::<Settings>::open(Some(game.data.path())).0;
    assert_eq!(
        (saved.difficulty as u8, saved.relaxed, saved.game_speed, saved.binding(Control::Left).key),
        (2, true, 90, KeyJ)
    );
}

#[test]
fn a_level_dropped_on_the_window_is_played_and_a_bad_one_changes_nothing() {
    let mut game = Game::new();
    for (text, screen) in
        [("size = 3", Screen::Title), ("name = 'Dropped'\nbrick = [{ at = [9, 9] }]", Screen::Arcade)]
    {
        let path_buf = game.data.path().join("dropped.toml");
        std::fs::write(&path_buf, text).unwrap();
        game.drop_file(path_buf);
        assert_eq!(game.at().0, screen);
    }
    assert_eq!(game.app.world().resource::<CurrentLevel>().name, "Dropped");
}

#[test]
fn watching_a_dropped_replay_of_a_win_changes_no_progress() {
    let mut game = Game::new();
    let path_buf = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/run-1.replay").into();
    game.drop_file(path_buf);
    bankshot::replay::Playback::seek(game.app.world_mut(), 1_000_000);
    game.frames(90);
    assert_eq!((game.at(), game.round().outcome), ((Screen::Replay, Menu::Closed), Outcome::Won));
    assert_eq!(std::fs::read_dir(game.data.path()).unwrap().count(), 0);
}

#[test]
fn pieces_spawned_from_code_are_drawn() {
    let mut game = Game::new();
    let world = game.app.world_mut();
    let at = Vec2::splat(200.0);
    let pieces = [
        world.spawn((Ball::default(), Position(at * 2.0))).id(),
        world.spawn(AngledLine::new(at, 50.0, 1.0)).id(),
        world.spawn(Brick::new(at, Vec2::ONE)).id(),
    ];
    game.frames(1);
    assert!(pieces.iter().all(|&piece| game.app.world().get::<Mesh2d>(piece).is_some()));
    assert_eq!(game.app.world().get::<Transform>(pieces[2]).unwrap().translation.truncate(), at);
}

#[test]
fn drawing_does_not_change_the_hash() {
    assert_eq!(determinism::showcase_hash_in(&mut Game::new().app, 20.0), determinism::showcase_hash(3));
}

#[test]
fn keys_that_arrive_in_one_frame_all_act_in_order() {
    use KeyCode::*;
    let mut game = Game::new();
    // To the settings, one step harder, and back.
    for key in [ArrowUp, ArrowUp, Enter, ArrowRight, Escape, ArrowDown, ArrowDown, ArrowDown, Enter] {
        game.queue(key);
    }
    game.frames(20);
    assert_eq!(Store::<Settings>::open(Some(game.data.path())).0.difficulty as u8, 2);
    assert_eq!(game.at().1, Menu::Levels);
}

#[test]
fn escape_in_a_folder_of_levels_goes_back_to_the_folders() {
    use KeyCode::*;
    let mut game = Game::with_data(folder_with(&[("levels/pack/inner.toml", "name = 'Inner'")]));
    game.tap(&[ArrowDown, Enter]);
    for button in ["Yours", "Folder of 1"] {
        game.frames(9);
        game.click_on(button);
    }
    assert!(game.shows("Inner"));
    game.tap(&[Escape]);
    assert!(game.at().1 == Menu::Levels && game.shows("Folder of 1"));
    game.tap(&[Escape]);
    assert_eq!(game.at().1, Menu::Title);
}

#[test]
fn changed_tuning_is_said_on_the_title_and_in_play_until_one_call_restores_the_defaults() {
    let mut game = Game::with_data(folder_with(&[("tuning.toml", "ball.radius = 12 # mine")]));
    assert!(game.shows("Tuning is changed"));
    game.tap(&[KeyCode::Enter]);
    assert!(game.shows("Changed tuning"));

    let kept = bankshot::internals::content::restore_default_tuning(game.app.world_mut()).unwrap().unwrap();
    assert_eq!(std::fs::read_to_string(kept).unwrap(), "ball.radius = 12 # mine");
    game.tap(&[KeyCode::KeyR]);
    assert!(!game.shows("Changed tuning") && game.app.world().resource::<BallTuning>().radius == 8.0);
    assert!(!Game::with_data(game.data).shows("Tuning is changed"));
}

#[test]
fn under_a_goal_the_hud_says_what_must_break_and_the_winning_hit_is_slowed_whichever_brick_it_is() {
    for x in [200, 480, 760] {
        let bricks = "brick = [{ at = [200, 500] }, { at = [480, 500] }, { at = [760, 500] }]";
        let level = format!("goal = 0.3\n{bricks}\nball = [{{ at = [{x}, 200], velocity = [0, 700] }}]");
        let mut game = Game::with_data(folder_with(&[("level.toml", &level)]));
        game.drop_file(game.data.path().join("level.toml"));
        assert!(game.shows("Break any 1 of the 3 bricks"));
        let mut pace = 1.0;
        while game.round().outcome == Outcome::Running {
            pace = game.app.world().resource::<Time<Virtual>>().relative_speed();
            game.frames(1);
        }
        assert!(game.round().outcome == Outcome::Won && pace < 0.3, "{x}: {pace}");
    }
}
