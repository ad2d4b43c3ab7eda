//! What was foreseen is what then happens.

use crate::support::*;
use bankshot::prelude::*;
use bevy::prelude::*;
use rand::RngExt;
use rand_pcg::Pcg32;

fn random_level(random: &mut Pcg32) -> String {
    let mut text = String::from("mode = 'sandbox'\n");
    let place =
        |random: &mut Pcg32| format!("[{}, {}]", random.random_range(80..880), random.random_range(150..720));
    let motion = |random: &mut Pcg32| match random.random_range(0..7) {
        0 => format!("spin = {}", random.random_range(-300..300)),
        1 => format!(
            "slide = [{}, {}]\nperiod = 1.5",
            random.random_range(-150..150),
            random.random_range(-80..80)
        ),
        2 => format!("path = [{}, {}]", place(random), place(random)),
        3 => "group = 'a'".into(),
        4 => "group = 'b'\nspin = 100".into(),
        _ => String::new(),
    };
    text += &format!("[[group]]\nname = 'a'\npivot = {}\nspin = 40\n", place(random));
    text += "[[group]]\nname = 'b'\nspin = -25\nslide = [60, 20]\n";
    let lines =
        ["plain", "plain", "bumper", "booster", "one_way", "glass", "gate", "portal", "portal", "flipper"];
    for kind in lines {
        let (at, angle) = (place(random), random.random_range(0..360));
        text += &format!(
            "[[line]]\nkind = '{kind}'\nat = {at}\nlength = 170\nangle = {angle}\n{}\n",
            motion(random)
        );
    }
    for kind in ["plain", "plain", "tough", "steel", "steel", "peg"] {
        text += &format!(
            "[[brick]]\nkind = '{kind}'\nat = {}\nsize = [80, 40]\n{}\n",
            place(random),
            motion(random)
        );
    }
    for (kind, shape) in
        [("wind", "size = [300, 200]"), ("well", "radius = 200"), ("pocket", "radius = 45\nhold = 0.2")]
    {
        text += &format!("[[zone]]\nkind = '{kind}'\nat = {}\n{shape}\n{}\n", place(random), motion(random));
    }
    let velocity = IVec2::new(random.random_range(-900..900), random.random_range(-900..900));
    text + &format!("[[ball]]\nat = {}\nvelocity = {velocity}\n", place(random))
}

#[test]
fn among_random_zones_portals_and_moving_pieces_the_path_is_exact() {
    let mut simulation = Simulation::new();
    for mut random in seeds(150) {
        simulation.load(&random_level(&mut random)).unwrap();
        simulation.world_mut().resource_mut::<Actions>().set("flip", true);
        simulation.run(random.random_range(1..60));
        assert_foreseen(&mut simulation, 300, 0.01);
    }
}

#[test]
fn low_gravity_is_foreseen_and_so_is_its_end() {
    let mut simulation =
        arcade("ball = [{ at = [200, 200], velocity = [150, 400] }]\ntuning.low_gravity.seconds = 1");
    simulation.world_mut().write_message(Collected { kind: "low_gravity".into(), at: Vec2::ZERO });
    simulation.run(2);
    assert_foreseen(&mut simulation, 400, 0.01);
}

#[test]
fn the_pull_of_the_last_target_is_foreseen_from_before_it_starts() {
    let mut simulation = load(
        "brick = [{ at = [480, 600] }, { at = [700, 520] }, { at = [20, 780] }]\nball = [{ at = [480, 560], velocity = [100, 400] }]
        tuning.help.wait = 0.304",
    );
    simulation.run(12);
    assert_eq!(simulation.round().targets_left, 2);
    assert_foreseen(&mut simulation, 200, 0.01);
    assert!((simulation.ball().1.x - 100.0).abs() > 50.0);
}

#[test]
fn a_served_ball_follows_its_arc_under_a_users_forces_of_both_sorts() {
    let mut simulation = Simulation::with(|app| {
        let breeze =
            |mut balls: Query<&mut Acceleration>| balls.iter_mut().for_each(|mut pull| pull.x += 80.0);
        let drag = |mut forces: ResMut<Forces>| forces.add(|ball| -0.4 * ball.velocity);
        app.add_tick_systems(TickSet::Forces, (breeze, drag));
    });
    simulation.load("brick = [{ at = [20, 780] }]\nline = [{ kind = 'sliding', at = [600, 500], length = 400, angle = 20 }]").unwrap();
    simulation.run(20);
    simulation.input().serve = true;
    assert_foreseen(&mut simulation, 300, 0.01);
}

#[test]
fn a_users_motion_and_course_are_foreseen_far_from_where_they_are_now() {
    let far = Vec2::new(100.0, 300.0);
    let course = Course::new(far, 0.0, |seconds| Pose {
        shift: Vec2::X * 400.0 * (seconds * seconds) as f32,
        turn: 0.1 * seconds,
    });
    for by_course in [false, true] {
        let mut simulation = ideal_box("ball = [{ at = [500, 620], velocity = [0, -300] }]");
        let mut brick =
            simulation.world_mut().spawn((Brick::new(far, Vec2::new(160.0, 24.0)), KindName::new("steel")));
        if by_course {
            brick.insert(course.clone())
        } else {
            brick.insert(Motion { velocity: Vec2::X * 400.0, spin: 0.1 })
        };
        simulation.tick();
        assert_foreseen(&mut simulation, 150, 0.05);
        assert!(simulation.ball().1.y > 0.0);
    }
}
