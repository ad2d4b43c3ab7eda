//! The examples that are whole extensions: each works in level files, foresight, the bot, the window and replays.
#![expect(dead_code, reason = "each example's `main` opens a window")]

use crate::{command_line::folder_with, game::Game, support::*};
use bankshot::{
    internals::{
        content::Library,
        storage::{Settings, Store},
    },
    prelude::*,
    replay::Playback,
};
use bevy::{input::ButtonState, prelude::*};
use std::fs;

#[path = "../../examples/boss.rs"]
mod boss;
#[path = "../../examples/flippers.rs"]
mod flippers;
#[path = "../../examples/level_pack.rs"]
mod level_pack;
#[path = "../../examples/pendulum.rs"]
mod pendulum;
#[path = "../../examples/planet.rs"]
mod planet;
#[path = "../../examples/time_attack.rs"]
mod time_attack;
#[path = "../../examples/wedge.rs"]
mod wedge;
#[path = "../../examples/wormhole.rs"]
mod wormhole;

const PIECES: [(fn(&mut App), &str); 6] = [
    (planet::plugin, include_str!("../../examples/planet.toml")),
    (wormhole::plugin, include_str!("../../examples/wormhole.toml")),
    (flippers::plugin, include_str!("../../examples/flippers.toml")),
    (boss::plugin, include_str!("../../examples/boss.toml")),
    (wedge::plugin, include_str!("../../examples/wedge.toml")),
    (pendulum::plugin, include_str!("../../examples/pendulum.toml")),
];

fn all(app: &mut App) {
    for (plugin, _) in PIECES {
        plugin(app);
    }
    app.add_plugins((time_attack::plugin, level_pack::plugin));
}

fn with(plugin: fn(&mut App), level: &str) -> Simulation {
    let mut simulation = Simulation::with(plugin);
    simulation.load(level).unwrap_or_else(|problem| panic!("{problem}"));
    simulation
}

#[test]
fn each_example_is_under_sixty_lines() {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/examples")).unwrap();
    let texts = folder.map(|file| fs::read_to_string(file.unwrap().path()).unwrap());
    let lengths: Vec<_> = texts
        .filter(|text| text.contains("bankshot::run(plugin)"))
        .map(|text| text.lines().count())
        .collect();
    assert!(lengths.len() >= 8 && lengths.iter().all(|&lines| lines < 60), "{lengths:?}");
}

#[test]
fn each_piece_is_foreseen_won_by_the_bot_and_replayed_exactly() {
    for (plugin, level) in PIECES {
        for wait in (1..430).step_by(39) {
            let mut simulation = with(plugin, level);
            simulation.run(wait);
            simulation.input().serve = true;
            // What a system breaks is not foreseen, and a pendulum can be broken only on the way down.
            assert_foreseen(&mut simulation, if level.contains("pendulum") { 70 } else { 200 }, 0.01);
        }
        let mut simulation = with(plugin, level);
        let read = simulation.world().resource::<CurrentLevel>().0.clone();
        assert!(
            simulation.find_flaws((*read).clone()).is_empty()
                && simulation.trial(&read, Style::Aim, 1..=3).wins() >= 2,
            "{}",
            read.name
        );
        assert_replays(plugin, level, 3000, |simulation| {
            let is_down = simulation.round().ticks % 90 < 30;
            simulation.world_mut().resource_mut::<Actions>().set("left_bat", is_down);
        });
    }
}

#[test]
fn a_planet_pulls_by_its_mass_a_wormhole_joins_its_pair_and_a_wedge_has_sloping_sides() {
    let weightless = "mode = 'sandbox'\ntuning.physics.gravity = [0, 0]\n";
    let mut simulation = with(
        all,
        &format!(
            "{weightless}zone = [{{ kind = 'planet', at = [400, 400], radius = 300, mass = 2 }}]\nball = [{{ at = [550, 400] }}]"
        ),
    );
    simulation.tick();
    assert_near(simulation.ball().1 * 120.0, (-1120.0, 0.0), 0.1);
    assert!(simulation.load("zone = [{ kind = 'planet', at = [9, 9], radius = 9, mass = 21 }]").is_err());

    let end = |x: u32| format!("{{ kind = 'wormhole', at = [{x}, 400], length = 99, pair = 'x' }}");
    let mut simulation = with(
        all,
        &format!(
            "{weightless}line = [{}, {}]\nball = [{{ at = [200, 410], velocity = [0, -100] }}]",
            end(200),
            end(700)
        ),
    );
    simulation.run(24);
    assert_near(simulation.ball().0, (700.0, 350.0), 0.1);

    let mut simulation = with(
        all,
        &format!(
            "{weightless}brick = [{{ kind = 'wedge', at = [400, 400], size = [200, 100] }}]\nball = [{{ at = [450, 600], velocity = [0, -4000] }}]"
        ),
    );
    assert_near(simulation.hear::<Hit>(9)[0].normal, Vec2::ONE.normalize(), 1e-4);
}

#[test]
fn an_extension_that_does_not_touch_a_run_leaves_its_hash_alone_and_one_that_does_is_told_where() {
    #[derive(Resource, Default, serde::Serialize, serde::Deserialize)]
    struct Tally(u32);
    let replay = assert_replays(|_| {}, include_str!("../../assets/levels/showcase.toml"), 600, |_| {});
    let mut idle = Simulation::with(|app| {
        all(app);
        app.init_resource::<Tally>().track_resource::<Tally>("tally");
    });
    assert_eq!(idle.verify("run", replay.clone()).unwrap(), None);

    let mut windy = Simulation::with(|app| {
        app.add_tick_systems(TickSet::Forces, |mut forces: ResMut<Forces>| forces.add(|_| Vec2::X));
    });
    assert!(windy.verify("run", replay).unwrap().is_some());
    let difference = windy.world().resource::<Playback>().difference().unwrap();
    assert!(
        difference.name == "velocity" && difference.of.as_ref().unwrap().starts_with("ball "),
        "{difference:?}"
    );
}

#[test]
fn armour_turns_away_a_piercing_ball_and_a_blast() {
    let mut simulation = with(
        pendulum::plugin,
        "mode = 'sandbox'\nball = [{ at = [480, 300], velocity = [0, 1500] }]
        brick = [{ kind = 'pendulum', at = [480, 400], size = [60, 60] }, { kind = 'explosive', at = [480, 345] }]",
    );
    let ball = simulation.entity::<Ball>();
    simulation.world_mut().entity_mut(ball).insert(Piercing);
    simulation.run(20);
    assert!(simulation.the::<Durability>().left == 1 && simulation.ball().1.y < 0.0);
}

#[test]
fn a_kinds_children_are_replaced_and_a_pieces_own_colour_or_sprite_changes_its_picture() {
    #[derive(Component, Clone, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
    struct Lamp {
        size: f32,
    }
    #[derive(Component)]
    struct Bulb;
    let level = "mode = 'sandbox'\nbrick = [{ at = [99, 99], kind = 'lamp' }]\nball = [{ at = [500, 500] }]";
    let mut game = Game::extended(folder_with(&[("a.toml", level)]), None, |app| {
        let kind = Kind::new("lamp", ())
            .keys(Lamp { size: 1.0 })
            .with(|_: &Lamp| children![(Bulb, Transform::default())]);
        app.add_kind(Family::Brick, kind);
    });
    game.drop_file(game.data.path().join("a.toml"));
    assert_eq!(game.count::<Bulb>(), 1);

    let world = game.app.world_mut();
    let pieces: Vec<_> =
        world.query_filtered::<Entity, Or<(With<Ball>, With<Brick>)>>().iter(world).collect();
    for piece in pieces {
        let mut mesh_after = |change: fn(&mut EntityWorldMut)| {
            change(&mut game.app.world_mut().entity_mut(piece));
            game.frames(1);
            game.app.world().get::<Mesh2d>(piece).cloned()
        };
        let (usual, dyed) =
            (mesh_after(|_| {}), mesh_after(|piece| _ = piece.insert(OwnColor(Color::BLACK))));
        assert!(dyed != usual && mesh_after(|piece| _ = piece.remove::<OwnColor>()) != dyed);
        assert_eq!(mesh_after(|piece| _ = piece.insert(Sprite::default())), None);
    }
}

fn modded(files: &[(&str, &str)]) -> Game {
    Game::extended(folder_with(files), Some("my_mod"), all)
}

#[test]
fn the_boss_has_a_health_bar_and_a_voice_and_spins_once_it_is_hurt() {
    let mut game = modded(&[("boss.toml", PIECES[3].1)]);
    game.drop_file(game.data.path().join("boss.toml"));
    assert!(game.shows("BOSS"));
    let world = game.app.world_mut();
    world.query::<&mut Durability>().single_mut(world).unwrap().damage(4, None);
    let mut notes = world.resource::<Messages<Note>>().get_cursor_current();
    game.frames(1);
    let world = game.app.world_mut();
    assert_eq!(notes.read(world.resource()).count(), 3);
    assert!(world.query::<&Brick>().single(world).unwrap().angle > 0.0);
}

#[test]
fn an_action_works_from_its_key_is_rebound_and_the_plain_game_keeps_that() {
    let mut game = modded(&[("bats.toml", PIECES[2].1)]);
    let lifts = |game: &mut Game, key: KeyCode| {
        game.key(key, ButtonState::Pressed);
        game.frames(6);
        let world = game.app.world_mut();
        let lifted = world.query::<&Hinge>().iter(world).filter(|hinge| hinge.lift > 0.0).count();
        game.key(key, ButtonState::Released);
        game.frames(6);
        lifted
    };
    game.drop_file(game.data.path().join("bats.toml"));
    assert!(game.shows("Left bat") && !game.shows("Flippers"));
    assert_eq!([KeyCode::KeyZ, KeyCode::KeyC].map(|key| lifts(&mut game, key)), [1, 0]);
    game.app.world_mut().resource_mut::<NextState<Menu>>().set(Menu::Bindings);
    game.frames(9);
    game.click_on("Z");
    game.tap(&[KeyCode::KeyC]);

    let mut plain = Game::with_data(game.data);
    plain.app.world_mut().resource_mut::<Store<Settings>>().update(|settings| settings.shake = false);
    let mut game = Game::extended(plain.data, Some("my_mod"), all);
    game.drop_file(game.data.path().join("bats.toml"));
    assert_eq!([KeyCode::KeyZ, KeyCode::KeyC].map(|key| lifts(&mut game, key)), [0, 1]);
}

#[test]
fn a_mode_has_its_entry_its_readout_and_its_own_ending() {
    let mut game = modded(&[]);
    game.click_on("Time attack");
    game.frames(9);
    game.tap(&[KeyCode::Enter]);
    game.frames(3);
    assert!(game.shows("SECONDS LEFT") && game.shows("TIME ATTACK"));
    game.app.world_mut().resource_mut::<Round>().seconds = 59.9;
    game.frames(70);
    assert!(game.at().1 == Menu::Results && game.shows("Time is up") && game.shows("Seconds left"));

    let mut simulation = Simulation::with(time_attack::plugin);
    simulation.autoplay(Style::Aim, 1);
    simulation.load("rules = 'time_attack'\nbrick = [{ at = [480, 500], size = [600, 20] }]").unwrap();
    assert!(simulation.run(7200) == Outcome::Won && simulation.score().extra > 5000);
}

#[test]
fn a_pack_is_in_level_select_and_its_scores_stay_out_of_the_plain_records() {
    let mut game = modded(&[]);
    for button in ["Levels", "Extras", "Fairground", "Stairs"] {
        game.click_on(button);
        game.frames(9);
    }
    assert_eq!(game.app.world().resource::<CurrentLevel>().name, "Stairs");
    game.app.world_mut().resource_mut::<Round>().end(Outcome::Won, "Done");
    game.frames(70);
    assert!(game.shows("Next level"));
    let exists = |file: &str| game.data.path().join(file).exists();
    assert!(exists("mods/my-mod/progress.json") && exists("mods/my-mod/replays/best"));
    assert!(!exists("progress.json") && !exists("replays"));
    let wheel = game.app.world().resource::<Library>().find("pack/Fairground/wheel".as_ref()).unwrap();
    assert!(wheel.read(&Simulation::new().vocabulary()).is_ok());
}

#[test]
fn the_plain_game_passes_over_an_extensions_tuning_and_levels_but_not_a_slip() {
    let run = |files: &[(&str, &str)]| {
        let data = folder_with(files);
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_bankshot"));
        let output = command.args(["levels", "--data-dir"]).arg(data.path()).output().unwrap();
        (output.status.success(), String::from_utf8(output.stderr).unwrap())
    };
    let shared = [
        ("tuning.toml", "[wind]\nstrength = 900\n[big_ball]\nradius = 30\n[ball]\nradius = 9"),
        ("levels/a.toml", PIECES[0].1),
        ("levels/b.toml", PIECES[1].1),
        ("levels/c.toml", "rules = 'time_attack'"),
        ("levels/d.toml", "tuning.wind.strength = 1"),
    ];
    assert_eq!(run(&shared), (true, String::new()));
    let (is_ok, said) = run(&[("tuning.toml", "[phisics]\ngravty = [0, 0]")]);
    assert!(!is_ok && said.contains("did you mean `physics`"));
    assert!(
        run(&[("levels/a.toml", "brick = [{ at = [9, 9], kind = 'stel' }]")])
            .1
            .contains("did you mean `steel`")
    );
}
