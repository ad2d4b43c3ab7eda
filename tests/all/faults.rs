//! A process that is killed, a disk that refuses, a stall, and a device that goes away.

use crate::{
    game::Game,
    saves::{key, win},
    support::*,
};
use bankshot::{
    Subject,
    internals::content::{self, Library},
    internals::editor::Document,
    internals::storage::{self, Progress, Settings, Store},
    prelude::*,
};
use bevy::{
    input::{
        ButtonState,
        gamepad::{GamepadConnection, GamepadConnectionEvent},
        keyboard::KeyboardFocusLost,
    },
    prelude::*,
    time::TimeUpdateStrategy,
    window::WindowCloseRequested,
};
use rand::RngExt;
use std::{
    env, fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Command, Stdio},
    time::Duration,
};
use tempfile::TempDir;

const SAVER: &str = "a_process_killed_while_it_saves_leaves_the_old_file_or_the_new";

fn library(data: &Path) -> Library {
    Library { data: Some(data.into()), ..default() }
}

fn save_for_ever(data: &Path) -> ! {
    let mut simulation = load(crate::determinism::SHOWCASE);
    let (vocabulary, replay, level) =
        (simulation.vocabulary(), simulation.take_replay(), data.join("level.toml"));
    let (mut document, mut draft) =
        Document::open(&Subject::File(level.clone()), &library(data), &vocabulary).unwrap();
    let (mut progress, mut settings) =
        (Store::<Progress>::open(Some(data)).0, Store::<Settings>::open(Some(data)).0);
    loop {
        progress.update(|progress| {
            progress.record(
                &key("a"),
                &win(progress.standing(&key("a")).best.first().map_or(0, |best| best.score + 1), 0, false),
            )
        });
        settings.update(|settings| settings.shake ^= true);
        draft.header_mut().par += 1;
        document.keep_safe(&draft).unwrap();
        document.save(&draft, &level, true).unwrap();
        storage::write_replay(&data.join("run.replay"), &replay).unwrap();
        println!("saved");
    }
}

/// The test runs itself as the process to kill. `EFFORT=5` kills it 200 times.
#[test]
fn a_process_killed_while_it_saves_leaves_the_old_file_or_the_new() {
    if let Some(data) = env::var_os("SAVE_FOR_EVER_IN") {
        save_for_ever(data.as_ref());
    }
    let (folder, vocabulary, mut reached) = (TempDir::new().unwrap(), Simulation::new().vocabulary(), (0, 0));
    let data = folder.path();
    for mut random in seeds(40) {
        let mut saver = Command::new(env::current_exe().unwrap());
        let saver = saver.args([SAVER, "--nocapture"]).env("SAVE_FOR_EVER_IN", data);
        let mut saver = saver.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(saver.stdout.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().ends_with("saved")));
        std::thread::sleep(Duration::from_micros(random.random_range(0..20_000)));
        saver.kill().and_then(|()| saver.wait()).unwrap();

        let (progress, notice) = Store::<Progress>::open(Some(data));
        assert_eq!((notice, Store::<Settings>::open(Some(data)).1), (None, None));
        storage::read_replay(&data.join("run.replay")).unwrap();
        let (level, _) =
            Level::read(&content::read_source(&data.join("level.toml")).unwrap(), &vocabulary).unwrap();
        let now = (progress.standing(&key("a")).best[0].score + 1, level.par);
        assert!(now.0 > reached.0 && now.1 > reached.1, "{reached:?} went to {now:?}");
        reached = now;
    }
}

#[test]
fn a_running_copy_sees_the_others_best_score_and_settings_before_it_saves() {
    let folder = TempDir::new().unwrap();
    let [mut first, mut second] = [(); 2].map(|()| Store::<Progress>::open(Some(folder.path())).0);
    assert!(first.update(|progress| progress.record(&key("a"), &win(9000, 0, false))).0);
    assert!(!second.update(|progress| progress.record(&key("a"), &win(5000, 0, false))).0);
    let [mut first, mut second] = [(); 2].map(|()| Store::<Settings>::open(Some(folder.path())).0);
    first.update(|settings| settings.shake = false);
    second.update(|settings| settings.glow = false);
    let saved = Store::<Settings>::open(Some(folder.path())).0;
    assert_eq!((saved.shake, saved.glow), (false, false));
}

#[test]
fn an_editor_leaves_alone_unsaved_work_that_is_not_its_own() {
    let (folder, vocabulary) = (TempDir::new().unwrap(), Simulation::new().vocabulary());
    let library = library(folder.path());
    let open =
        || Document::open(&Subject::File(folder.path().join("level.toml")), &library, &vocabulary).unwrap();
    let [(mut first, mut first_draft), (mut second, mut second_draft), (mut idle, untouched)] =
        [(); 3].map(|()| open());
    (first_draft.header_mut().par, second_draft.header_mut().par) = (1, 2);
    first.keep_safe(&first_draft).unwrap();
    second.keep_safe(&second_draft).unwrap();
    idle.keep_safe(&untouched).unwrap();
    assert_eq!(storage::levels_with_unsaved_work(&library).len(), 2);
    second.discard_unsaved();
    assert_eq!(open().1.header().par, 1);
}

fn lines(game: &mut Game) -> usize {
    game.app.world_mut().query::<&AngledLine>().iter(game.app.world()).len()
}

#[test]
fn work_that_the_disk_refuses_is_held_in_memory_and_stops_the_first_try_at_quitting() {
    use KeyCode::*;
    let mut game = Game::new();
    // A file stands where the folder should be.
    fs::write(game.data.path().join("unsaved"), "").unwrap();
    game.tap(&[ArrowDown, ArrowDown, ArrowDown, Enter]);
    for (x, state) in [(500.0, ButtonState::Pressed), (700.0, ButtonState::Released)] {
        game.point_at(Vec2::new(x, 300.0));
        game.frames(2);
        game.mouse(MouseButton::Left, state);
        game.frames(2);
    }
    assert_eq!(lines(&mut game), 1);
    // A new level must not take its place.
    game.command(KeyN);
    game.frames(3);
    assert_eq!(lines(&mut game), 0);
    game.drop_file(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/run-1.replay").into());
    assert_eq!(game.at().0, Screen::Replay);

    for quits in [false, true] {
        game.app.world_mut().write_message(WindowCloseRequested { window: game.window });
        game.frames(1);
        assert_eq!(game.app.should_exit().is_some(), quits);
        game.frames(2);
        assert_eq!((game.at().0, lines(&mut game)), (Screen::Editor, 1));
    }
}

#[test]
fn a_stall_of_ten_seconds_costs_a_tenth_of_a_second_of_play() {
    let mut game = Game::new();
    game.tap(&[KeyCode::Enter, KeyCode::Space]);
    let before = game.round().seconds;
    game.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(10)));
    game.frames(1);
    assert!(game.round().seconds - before <= 0.1);
}

#[test]
fn a_key_held_as_the_focus_goes_does_not_stay_down_and_an_unplugged_gamepad_pauses() {
    let mut game = Game::new();
    game.tap(&[KeyCode::Enter]);
    let paddle =
        |game: &mut Game| game.app.world_mut().query::<&Paddle>().single(game.app.world()).unwrap().centre.x;
    game.key(KeyCode::ArrowLeft, ButtonState::Pressed);
    game.frames(3);
    game.app.world_mut().write_message(KeyboardFocusLost);
    game.frames(2);
    let left_at = paddle(&mut game);
    game.frames(5);
    assert!(paddle(&mut game) == left_at && (100.0..470.0).contains(&left_at));

    game.app
        .world_mut()
        .write_message(GamepadConnectionEvent::new(game.gamepad, GamepadConnection::Disconnected));
    game.frames(2);
    assert_eq!(game.at().1, Menu::Pause);
}

#[test]
fn closed_pipes_are_no_cause_for_a_panic() {
    let folder = TempDir::new().unwrap();
    for (args, status) in [("levels", 0), ("simulate sandbox --ticks 1 --json", 0), ("check missing.toml", 1)]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = Command::new(env!("CARGO_BIN_EXE_bankshot"));
        command
            .args(args.split(' '))
            .arg("--data-dir")
            .arg(folder.path())
            .stdout(writer.try_clone().unwrap())
            .stderr(writer);
        assert_eq!(command.status().unwrap().code(), Some(status), "{args}");
    }
}

/// What Cmd+Q does on macOS: no `AppExit`, and no last frame.
#[test]
fn a_world_that_is_dropped_without_warning_keeps_the_run_and_the_last_edit() {
    let mut game = Game::new();
    game.tap(&[KeyCode::Enter, KeyCode::Space]);
    game.frames(100);
    let ticks = game.round().ticks;
    game.app.world_mut().clear_all();
    let replay = storage::read_replay(&game.data.path().join("replays/last.replay")).unwrap();
    assert!((ticks - 120..=ticks).contains(&replay.ticks()));
    assert_eq!(Simulation::new().verify("last", replay), Ok(None));

    let mut game = Game::editing("name = 'Mine'");
    game.point_at(Vec2::new(500.0, 300.0));
    game.frames(2);
    game.mouse(MouseButton::Left, ButtonState::Pressed);
    game.frames(2);
    game.point_at(Vec2::new(700.0, 300.0));
    game.frames(2);
    game.app.world_mut().clear_all();
    let vocabulary = Simulation::new().vocabulary();
    let (_, draft) = Document::open(&Subject::Latest, &library(game.data.path()), &vocabulary).unwrap();
    assert_eq!((&*draft.header().name, draft.pieces().len()), ("Mine", 1));
}

#[cfg(windows)]
#[test]
fn a_save_waits_for_a_virus_scanner_to_let_go() {
    use std::os::windows::fs::OpenOptionsExt;
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("level.toml");
    fs::write(&path, "old").unwrap();
    let scanner = fs::OpenOptions::new().read(true).share_mode(0).open(&path).unwrap();
    assert!(fs::write(&path, "blocked").is_err());
    std::thread::spawn(move || {
        std::thread::sleep(Duration::from_millis(50));
        drop(scanner);
    });
    internals::content::write_file(&path, b"new").unwrap();
    assert_eq!(fs::read_to_string(path).unwrap(), "new");
}
