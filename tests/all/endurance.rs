//! Random input and long play, in the whole game. `EFFORT=100` makes each a hundred times as long.

use crate::{game::Game, support::*};
use bankshot::{internals::content::Library, prelude::*};
use bevy::{input::ButtonState, prelude::*, time::TimeUpdateStrategy};
use rand::{RngExt, seq::IndexedRandom};
use std::time::Duration;

#[test]
fn random_keys_and_clicks_break_no_screen() {
    use KeyCode::*;
    let keys = [
        Enter,
        Enter,
        Escape,
        Space,
        ArrowUp,
        ArrowDown,
        ArrowDown,
        ArrowLeft,
        ArrowRight,
        F1,
        F3,
        F5,
        Delete,
        Tab,
        Home,
        ControlLeft,
        ShiftLeft,
        KeyA,
        KeyB,
        KeyD,
        KeyE,
        KeyL,
        KeyM,
        KeyO,
        KeyP,
        KeyR,
        KeyV,
        KeyX,
        KeyZ,
    ];
    let mut screens = std::collections::HashSet::new();
    for (round, mut random) in seeds(4).enumerate() {
        let mut game = Game::new();
        // Each round starts from another button of the title screen.
        game.tap(&vec![ArrowDown; round % 4]);
        game.tap(&[Enter]);
        for _ in 0..400 {
            let state = if random.random_bool(0.5) { ButtonState::Pressed } else { ButtonState::Released };
            match random.random_range(0..40) {
                0 => game.resize(
                    *[(1280, 720), (1280, 720), (1, 1), (0, 0), (3000, 90), (500, 900)]
                        .choose(&mut random)
                        .unwrap(),
                ),
                1..12 => game
                    .point_at(Vec2::new(random.random_range(0.0..1280.0), random.random_range(0.0..720.0))),
                12..22 => game.mouse(
                    *[MouseButton::Left, MouseButton::Left, MouseButton::Left, MouseButton::Right]
                        .choose(&mut random)
                        .unwrap(),
                    state,
                ),
                22..26 => game.key(*keys.choose(&mut random).unwrap(), state),
                _ => game.tap(&[*keys.choose(&mut random).unwrap()]),
            }
            game.frames(1);
            screens.insert(game.at().0);
        }
    }
    assert!(screens.len() >= 3, "{screens:?}");
}

/// With `EFFORT=100` this is more than ten hours of play.
#[test]
fn long_play_leaves_nothing_behind() {
    let mut game = Game::new();
    let level =
        Library::default().find("showcase".as_ref()).unwrap().read(&Simulation::new().vocabulary()).unwrap();
    game.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(100)));
    let mut first = None;
    for _ in seeds(2) {
        // The title screen's bot plays the campaign, level after level.
        game.frames(10 * 210);
        bankshot::rules::start_level(
            game.app.world_mut(),
            Level { mode: Mode::Sandbox, ..level.clone() }.into(),
        );
        game.frames(30);
        let world = game.app.world_mut();
        let counts = [
            world.query::<()>().iter(world).len(),
            world.resource::<Assets<Mesh>>().len(),
            world.resource::<Assets<Image>>().len(),
        ];
        let first = *first.get_or_insert(counts);
        assert!(
            counts.iter().zip(first).all(|(now, first)| *now <= first + first / 4 + 8),
            "{first:?} grew to {counts:?}"
        );
    }
}

#[test]
fn no_mesh_is_built_while_things_only_move() {
    let mut game = Game::new();
    let path = game.data.path().join("moving.toml");
    let level = "line = [{ at = [200, 600], length = 90, spin = 90 }, { at = [700, 600], length = 90, slide = [50, 0] }]
        brick = [{ at = [900, 780] }]\nball = [{ at = [450, 300], velocity = [0, 30] }]\ntuning.physics.gravity = [0, 0]";
    std::fs::write(&path, level).unwrap();
    game.drop_file(path);
    game.frames(10);
    let mut events = game.app.world().resource::<Messages<AssetEvent<Mesh>>>().get_cursor_current();
    for frame in 0..60 {
        game.point_at(Vec2::new(400.0 + 5.0 * frame as f32, 500.0));
        game.frames(1);
        let mut events = events.read(game.app.world().resource());
        assert!(!events.any(|event| matches!(event, AssetEvent::Added { .. } | AssetEvent::Modified { .. })));
    }
    assert!(game.round().ticks > 200);
}
