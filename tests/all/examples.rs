//! Each example has the effect that it is there to show.
#![expect(dead_code, reason = "each example's `main` opens a window or prints")]

use crate::support::*;
use bankshot::prelude::*;
use bevy::{prelude::*, time::TimeUpdateStrategy};

#[path = "../../examples/big_ball_pickup.rs"]
mod big_ball_pickup;
#[path = "../../examples/diamond.rs"]
mod diamond;
#[path = "../../examples/physics_alone.rs"]
mod physics_alone;
#[path = "../../examples/splitter_brick.rs"]
mod splitter_brick;
#[path = "../../examples/sweep.rs"]
mod sweep;
#[path = "../../examples/thunder_upgrade.rs"]
mod thunder_upgrade;
#[path = "../../examples/wind.rs"]
mod wind;

#[test]
fn the_wind_blows_as_its_tuning_says_and_its_tuning_is_validated() {
    let mut simulation = Simulation::with(wind::plugin);
    simulation.load("mode = 'sandbox'\nball = [{ at = [480, 700] }]\ntuning.wind.strength = -1200").unwrap();
    simulation.run(12);
    assert!((simulation.ball().1.x + 120.0).abs() < 1.0);
    assert!(simulation.tune("wind.strength = 9999").unwrap_err().cause.contains("out of range"));
}

#[test]
fn no_speed_tunnels_through_the_diamond() {
    for speed in [600, 60_000, 1_000_000] {
        for x in [400, 450, 480, 560] {
            let mut simulation = Simulation::with(diamond::plugin);
            simulation.load(&format!("mode = 'sandbox'\ntuning.physics.max_speed = 1e6\nball = [{{ at = [{x}, 700], velocity = [0, -{speed}] }}]")).unwrap();
            let hit = simulation.hear::<Hit>(90)[0];
            let on_edge = (hit.point.x - 480.0).abs() / 90.0 + (hit.point.y - 300.0) / 45.0;
            assert!(matches!(hit.struck, Struck::Other(_)) && (on_edge - 1.0).abs() < 0.001, "{hit:?}");
        }
    }
}

#[test]
fn a_splitter_releases_a_ball() {
    let mut simulation = Simulation::with(splitter_brick::plugin);
    simulation.load(include_str!("../../examples/splitter_brick.toml")).unwrap();
    simulation.load("mode = 'sandbox'\nbrick = [{ at = [480, 400], kind = 'splitter' }]\nball = [{ at = [480, 450] }]").unwrap();
    simulation.run(60);
    assert_eq!(simulation.count::<With<Ball>>(), 2);
}

#[test]
fn the_big_ball_lasts_as_long_as_its_tuning_says() {
    let mut simulation = Simulation::with(big_ball_pickup::plugin);
    simulation.load(include_str!("../../examples/big_ball_pickup.toml")).unwrap();
    simulation.world_mut().spawn((Pickup::falling("big_ball"), Position(Vec2::new(480.0, 60.0))));
    simulation.run(7 * 120);
    assert_eq!(simulation.the::<Ball>(), Ball::with_radius(20.0));
    simulation.run(2 * 120);
    assert_eq!(simulation.the::<Ball>(), Ball::default());
}

#[derive(Resource)]
struct Drawn(Vec3);

#[test]
fn the_physics_alone_moves_a_sprite_on_its_apps_own_timestep() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, physics_alone::plugin))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    let note = |mut commands: Commands, ball: Single<&Transform, With<Ball>>| {
        commands.insert_resource(Drawn(ball.translation))
    };
    app.add_systems(PostUpdate, note.after(TransformSync).before(TransformSystems::Propagate));
    (0..34).for_each(|_| app.update());
    let drawn = app.world().resource::<Drawn>().0;
    // Drawn one tick behind: 32 of Bevy's default 64 a second.
    assert_near(drawn.truncate(), (-250.0, 300.0 - 560.0 / 8.0), 0.01);
}

#[test]
fn the_sweep_finds_that_a_rebound_goes_with_the_square_of_restitution() {
    assert!((sweep::rebound(0.6).unwrap() - 180.0).abs() < 0.1);
}

#[test]
fn thunder_is_offered_strikes_from_the_ceiling_and_replays() {
    let level = "stage = { quota = 9999, shots = 3, upgrades = ['thunder'] }\ntuning.stage.renew_at = 0
        ball = [{ at = [480, 700], velocity = [0, 600] }]\nwall = [{ at = [480, 750], rows = '####.####' }]";
    let mut simulation = Simulation::with(thunder_upgrade::plugin);
    let catalog = crate::upgrades::catalog(&simulation);
    assert!(catalog.about(catalog.get("thunder").unwrap()).contains("the 3 nearest"));
    simulation.load(level).unwrap();
    assert_eq!(simulation.hear::<Broken>(30).len(), 3);
    assert_replays(thunder_upgrade::plugin, level, 400, |_| {});
}
