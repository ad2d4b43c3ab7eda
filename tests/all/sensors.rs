//! Portals, gates and pockets.

use crate::support::*;
use bankshot::prelude::*;
use bevy::prelude::*;
use rand::RngExt;

fn portals(first: &str, second: &str) -> String {
    format!(
        "line = [{{ kind = 'portal', link = 'a', {first} }}, {{ kind = 'portal', link = ' A', {second} }}]\n"
    )
}

#[test]
fn a_ball_comes_out_as_far_along_with_its_velocity_turned_from_either_side() {
    let pair = portals("from = [100, 300], to = [300, 300]", "from = [700, 400], to = [700, 800]");
    for (y, speed) in [(360.0, -120.0), (240.0, 120.0)] {
        let mut simulation =
            ideal_box(&format!("{pair}ball = [{{ at = [140, {y}], velocity = [20, {speed}] }}]"));
        assert_eq!(simulation.hear::<Hit>(120).len(), 1);
        assert_near(simulation.ball().1, (-speed, 20.0), 0.001);
        assert_near(simulation.ball().0, (700.0 - speed / 2.0, 510.0), 0.02);
    }
    let mut beside = ideal_box(&format!("{pair}ball = [{{ at = [301, 360], velocity = [0, -120] }}]"));
    assert!(beside.hear::<Hit>(120).is_empty());
}

#[test]
fn no_speed_angle_or_motion_takes_a_ball_past_a_portal() {
    for mut random in seeds(60) {
        let (angle, speed) = (random.random_range(0.0..360.0f32), 10f32.powf(random.random_range(2.5..6.0)));
        let motion = ["", ", spin = 20", ", slide = [15, 10], period = 0.5"][random.random_range(0..3)];
        let way = Vec2::from_angle((angle + random.random_range(50.0..130.0f32)).to_radians());
        let (from, velocity) = (Vec2::splat(300.0) - way * random.random_range(40.0..90.0), way * speed);
        let pair = portals(
            &format!("at = [300, 300], length = 150, angle = {angle}{motion}"),
            "at = [750, 750], length = 150",
        );
        let mut simulation = ideal_box(&format!("{pair}ball = [{{ at = {from}, velocity = {velocity} }}]"));
        let first = simulation.hear::<Hit>(50)[0];
        assert!(
            matches!(first.struck, Struck::Line(_)) && first.point.distance(Vec2::splat(300.0)) < 60.0,
            "{first:?}"
        );
    }
}

#[test]
fn between_two_portals_that_face_each_other_a_ball_never_gets_out_and_is_given_back() {
    let pair = portals("from = [400, 400], to = [560, 400]", "from = [400, 420], to = [560, 420]");
    let mut simulation = arcade(&format!("{pair}ball = [{{ at = [480, 410] }}]"));
    for _ in 0..7 * 120 {
        simulation.tick();
        assert!((400.0..=420.0).contains(&simulation.ball().0.y));
    }
    assert!(simulation.ball().1.y < -3900.0);
    simulation.run(2 * 120);
    assert_eq!((simulation.count::<With<Held>>(), simulation.round().lives), (1, 3));
}

#[test]
fn a_gate_raises_the_multiplier_once_a_flight_and_a_pocket_banks_the_bonus_and_fires() {
    let mut simulation = arcade(
        "line = [{ kind = 'gate', from = [400, 600], to = [560, 600] }]
        brick = [{ at = [480, 500], restitution = 0 }]
        zone = [{ kind = 'pocket', at = [485, 400], radius = 20, fire = [300, 600], hold = 1.5 }]
        ball = [{ at = [480, 700] }]",
    );
    simulation.run(80);
    assert_near(simulation.ball().1, (0.0, -560.0 * 80.0 / 120.0), 0.01);
    assert_eq!(simulation.the::<Combo>().multiplier(), 3);
    simulation.run(120);
    assert_eq!(simulation.ball().0, Vec2::new(485.0, 400.0));
    assert_eq!((simulation.score().banked, simulation.the::<Combo>().multiplier()), (100, 1));
    let held = (0..200).take_while(|_| {
        simulation.tick();
        simulation.count::<With<Captured>>() == 1
    });
    assert!(held.count() > 120);
    assert_near(simulation.ball().1, (300.0, 600.0 - 560.0 / 120.0), 0.01);
}

#[test]
fn a_moving_pocket_carries_its_ball_and_one_that_goes_lets_it_fall() {
    let mut simulation = ideal_box(
        "zone = [{ kind = 'pocket', at = [500, 500], radius = 20, slide = [100, 0], period = 4, hold = 5 }]
        ball = [{ at = [500, 530], velocity = [0, -300] }]",
    );
    simulation.run(120);
    assert_near(simulation.ball().0, (600.0, 500.0), 0.01);
    let pocket = simulation.entity::<Zone>();
    simulation.world_mut().despawn(pocket);
    simulation.run(2);
    assert_eq!(simulation.count::<With<Captured>>(), 0);
}

#[test]
fn a_ball_that_starts_on_a_gate_keeps_its_velocity_whichever_way_it_goes() {
    for motion in ["", ", spin = 40, pivot = [300, 300]", ", slide = [0, 50]"] {
        for speed in [300.0, -300.0] {
            let mut simulation = ideal_box(&format!(
                "line = [{{ kind = 'gate', at = [500, 500], length = 200{motion} }}]\nball = [{{ at = [500, 500], velocity = [40, {speed}] }}]"
            ));
            simulation.run(30);
            assert_near(simulation.ball().1, (40.0, speed), 0.01);
        }
    }
}
