//! Groups, moving bricks, switches and flippers.

use crate::support::*;
use bankshot::prelude::*;
use bevy::prelude::*;
use rand::RngExt;

#[test]
fn a_group_spins_as_one_rigid_body_from_where_the_file_puts_it() {
    let mut simulation = ideal_box(
        "group = [{ name = 'Wheel', pivot = [480, 400], spin = 30 }]
        brick = [{ group = 'wheel', at = [680, 400] }]
        line = [{ group = 'wheel', from = [480, 500], to = [480, 600] }]
        zone = [{ group = 'wheel', kind = 'well', at = [280, 400], radius = 10 }]",
    );
    // Ten whole turns and a quarter.
    simulation.run(123 * 120);
    assert_near(simulation.the::<Brick>().centre, (480.0, 600.0), 0.01);
    assert_near(simulation.the::<Brick>().frame().axis, (0.0, 1.0), 1e-4);
    assert_near(simulation.the::<AngledLine>().ends()[1], (280.0, 400.0), 0.01);
    assert_near(simulation.the::<Zone>().centre, (480.0, 200.0), 0.01);
}

#[test]
fn a_group_follows_its_path_at_an_even_speed_and_carries_a_piece_that_spins() {
    let mut simulation = ideal_box(
        "group = [{ name = 'a', pivot = [100, 100], path = [[400, 100], [400, 500]], period = 12 }]
        line = [{ group = 'a', at = [150, 120], length = 40, spin = 90 }]",
    );
    for (seconds, centre, axis) in
        [(1, (250.0, 120.0), (0.0, 1.0)), (4, (450.0, 320.0), (0.0, 1.0)), (7, (150.0, 120.0), (1.0, 0.0))]
    {
        simulation.run(seconds * 120);
        assert_near(simulation.the::<AngledLine>().centre, centre, 0.01);
        assert_near(simulation.the::<AngledLine>().frame().axis, axis, 1e-4);
    }
}

#[test]
fn a_wall_spins_about_its_own_centre_and_a_group_with_no_pivot_about_its_pieces() {
    for level in [
        "wall = [{ at = [500, 500], size = [100, 20], rows = '..#', spin = 90 }]",
        "group = [{ name = 'a', spin = 90 }]\nbrick = [{ at = [600, 500], group = 'a' }]
        line = [{ at = [400, 500], length = 9, group = 'a' }]",
    ] {
        let mut simulation = ideal_box(level);
        simulation.run(120);
        assert_near(simulation.the::<Brick>().centre, (500.0, 600.0), 0.01);
    }
}

#[test]
fn a_moving_brick_strikes_a_still_ball_and_takes_the_hit() {
    let mut by_keys = ideal_box(
        "brick = [{ at = [300, 500], path = [[900, 500]], period = 6 }]\nball = [{ at = [400, 500] }]",
    );
    let mut by_motion = ideal_box("brick = [{ at = [300, 500] }]\nball = [{ at = [400, 500] }]");
    let brick = by_motion.entity::<Brick>();
    by_motion.world_mut().entity_mut(brick).insert(Motion { velocity: Vec2::X * 200.0, spin: 0.0 });
    for simulation in [&mut by_keys, &mut by_motion] {
        let hits = simulation.hear::<Hit>(60);
        assert!(matches!(hits[..], [Hit { struck: Struck::Brick(_, BrickSide::Right), .. }]), "{hits:?}");
        assert_near(simulation.ball().1, (400.0, 0.0), 0.1);
        assert_eq!(simulation.count::<With<Brick>>(), 0);
    }
}

#[test]
fn no_ball_gets_out_of_a_box_of_bricks_however_its_group_moves() {
    for mut random in seeds(12) {
        let (spin, slide, speed) =
            (random.random_range(-400..400), random.random_range(0..150), random.random_range(0..4000));
        let mut simulation = load(&format!(
            "mode = 'sandbox'\ngroup = [{{ name = 'box', pivot = [470, 390], spin = {spin}, slide = [{slide}, 30], period = 2 }}]
            wall = [{{ group = 'box', at = [480, 400], size = [40, 40], legend.S = {{ kind = 'steel' }}, rows = \"SSSSS\\nS...S\\nS...S\\nS...S\\nSSSSS\" }}]
            ball = [{{ at = [480, 400], velocity = [{speed}, 100] }}, {{ at = [450, 370] }}]"
        ));
        for _ in 0..60 {
            simulation.run(10);
            let world = simulation.world_mut();
            let bricks = Vec::from_iter(world.query::<&Brick>().iter(world).copied());
            let frame =
                Frame::new(bricks.iter().map(|brick| brick.centre).sum::<Vec2>() / 16.0, bricks[0].angle);
            for ball in simulation.summary().balls {
                assert!(frame.to_local(ball.at).abs().max_element() < 52.5, "{ball:?}");
            }
        }
    }
}

fn with_switch(group: &str, does: &str) -> Simulation {
    ideal_box(&format!(
        "group = [{{ name = 'door', {group} }}]\nline = [{{ group = 'door', from = [400, 700], to = [600, 700] }}]
        brick = [{{ kind = 'switch', at = [500, 400], controls = 'DOOR', does = '{does}' }}]
        ball = [{{ at = [500, 500], velocity = [0, -300] }}]"
    ))
}

#[test]
fn a_switch_opens_closes_starts_and_stops_its_group() {
    for (group, does, gets_through) in [
        ("", "open", true),
        ("open = true", "close", false),
        ("", "toggle", true),
        ("open = true", "toggle", false),
    ] {
        let mut simulation = with_switch(group, does);
        simulation.run(180);
        assert_eq!(simulation.ball().0.y > 700.0, gets_through, "{group} {does}");
    }
    // The ball gets to the switch in 32 ticks.
    for (waiting, does, degrees) in [(true, "start", 28.0), (false, "stop", 33.0)] {
        let mut simulation = with_switch(&format!("spin = 120, waiting = {waiting}"), does);
        simulation.run(60);
        assert!((simulation.the::<AngledLine>().angle.to_degrees() - degrees).abs() < 1.1, "{does}");
    }
}

fn hold_flipper(simulation: &mut Simulation, is_down: bool) {
    simulation.world_mut().resource_mut::<Actions>().set("flip", is_down);
}

#[test]
fn a_flipper_lifts_its_free_end_whichever_way_it_points_and_throws_a_resting_ball() {
    for tip in [620.0f32, 340.0] {
        let x = tip.lerp(480.0, 0.3);
        let mut simulation = load(&format!(
            "mode = 'sandbox'\nline = [{{ kind = 'flipper', from = [480, 200], to = [{tip}, 200] }}]\nball = [{{ at = [{x}, 211] }}]"
        ));
        simulation.run(30);
        hold_flipper(&mut simulation, true);
        simulation.run(20);
        let [hinge, end] = simulation.the::<AngledLine>().ends();
        assert_near(hinge, (480.0, 200.0), 0.01);
        assert!(
            (end.y - 200.0 - 140.0 * 55f32.to_radians().sin()).abs() < 0.01 && simulation.ball().1.y > 700.0
        );
        hold_flipper(&mut simulation, false);
        simulation.run(20);
        assert_near(simulation.the::<AngledLine>().ends()[1], (tip, 200.0), 0.01);
    }
}

#[test]
fn a_flipper_at_full_swing_meets_a_ball_at_top_speed() {
    for mut random in seeds(40) {
        let (speed, x, wait) = (
            [4000.0, 1e6f32][random.random_range(0..2)],
            random.random_range(510..590),
            random.random_range(0..3),
        );
        let mut simulation = ideal_box(
            "line = [{ kind = 'flipper', from = [500, 200], to = [700, 200], speed = 3600, lift = 50 }]",
        );
        simulation.tune(&format!("physics.max_speed = {speed}")).unwrap();
        hold_flipper(&mut simulation, true);
        simulation.run(wait);
        simulation.world_mut().spawn((
            Ball::default(),
            Position(Vec2::new(x as f32, 340.0)),
            Velocity(Vec2::NEG_Y * speed),
        ));
        let first = simulation.hear::<Hit>(6)[0];
        assert!(matches!(first.struck, Struck::Line(_)) && first.normal.y > 0.0, "{first:?}");
    }
}

#[test]
fn every_new_piece_and_the_flippers_button_replay_and_seek_exactly() {
    let replay = assert_replays(
        |_| {},
        include_str!("../../assets/levels/showcase.toml"),
        3000,
        |simulation| {
            let tick = simulation.round().ticks;
            hold_flipper(simulation, tick % 50 < 20);
            if tick == 700 {
                simulation
                    .tune("spinning.spin = -200\nsliding.period = 2\nwind_zone.force = [0, 900]")
                    .unwrap();
            }
        },
    );
    assert!(replay.actions.len() > 20);
}

#[test]
fn a_replay_from_before_there_was_a_clock_shows_its_moving_lines_where_they_were() {
    let level = "brick = [{ at = [20, 780], hits = 9 }]\nline = [{ kind = 'sliding', at = [480, 500], length = 90, spin = 50 }]";
    let replay = assert_replays(|_| {}, level, 600, |_| {});
    let mut old = serde_json::to_value(&replay).unwrap();
    for keyframe in old["keyframes"].as_array_mut().unwrap() {
        keyframe["hash"] = "0".into();
        keyframe["changes"]
            .as_object_mut()
            .unwrap()
            .retain(|name, _| !["clock", "timeline", "movement"].contains(&name.as_str()));
    }
    let [now, then] = [replay, serde_json::from_value(old).unwrap()].map(|replay| {
        let mut viewer = Simulation::new();
        viewer.watch("run", replay).unwrap();
        bankshot::replay::Playback::seek(viewer.world_mut(), 300);
        viewer.run(130);
        viewer.the::<AngledLine>().ends()[0]
    });
    assert_near(then, now, 0.01);
}
