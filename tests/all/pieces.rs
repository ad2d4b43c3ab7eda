//! What each kind of line and brick does.

use crate::support::*;
use bankshot::prelude::*;
use bevy::prelude::*;

fn line(kind: &str, ball_y: f32, velocity_y: f32) -> Simulation {
    ideal_box(&format!(
        "line = [{{ from = [400, 500], to = [600, 500], kind = '{kind}' }}]\nball = [{{ at = [500, {ball_y}], velocity = [0, {velocity_y}] }}]"
    ))
}

/// The ball rattles between the floor and the brick, striking it first at tick 10 and then every 20 or so.
fn brick(kind: &str) -> Simulation {
    ideal_box(&format!(
        "brick = [{{ at = [500, 78], kind = '{kind}' }}]\nball = [{{ at = [500, 10], velocity = [0, 600] }}]"
    ))
}

#[test]
fn a_bumper_throws_a_slow_ball_off_hard() {
    let mut simulation = line("bumper", 510.0, -60.0);
    simulation.run(10);
    assert_near(simulation.ball().1, (0.0, 820.0), 0.01);
}

#[test]
fn a_booster_fires_the_ball_from_its_start_to_its_end_from_either_side() {
    for side in [1.0, -1.0] {
        let mut simulation = line("booster", 500.0 + 10.0 * side, -400.0 * side);
        simulation.run(5);
        assert_near(simulation.ball().1, (950.0, 100.0 * side), 0.01);
    }
}

#[test]
fn a_one_way_line_lets_a_ball_up_and_not_down() {
    let mut simulation = line("one_way", 400.0, 600.0);
    let struck: Vec<_> = simulation.hear::<Hit>(260).iter().map(|hit| hit.struck).collect();
    assert_eq!(struck, [Struck::Wall(Wall::Ceiling), Struck::Line(simulation.entity::<AngledLine>())]);
}

#[test]
fn glass_bounces_the_ball_twice_and_is_gone() {
    let mut simulation = line("glass", 510.0, -6000.0);
    let bounces =
        simulation.hear::<Hit>(120).iter().filter(|hit| matches!(hit.struck, Struck::Line(_))).count();
    assert_eq!((bounces, simulation.count::<With<AngledLine>>()), (2, 0));
}

#[test]
fn a_spinner_turns_and_bats_a_still_ball() {
    let mut simulation = line("spinning", 560.0, 0.0);
    simulation.run(120);
    assert!((simulation.the::<AngledLine>().angle.to_degrees() - 80.0).abs() < 0.01);
    simulation.run(12);
    let touching_at = (60f32.powi(2) - 8f32.powi(2)).sqrt();
    assert!((simulation.ball().1.length() - 2.0 * 80f32.to_radians() * touching_at).abs() < 0.1);
}

#[test]
fn a_slider_swings_to_either_side_and_does_not_drift() {
    let mut simulation = line("sliding", 900.0, 0.0);
    for (ticks, x) in [(150, 610.0), (300, 390.0), (150 + 6000, 500.0)] {
        simulation.run(ticks);
        assert_near(simulation.the::<AngledLine>().centre, (x, 500.0), 0.05);
    }
}

#[test]
fn each_kind_of_brick_takes_its_number_of_hits() {
    for (kind, hits, left) in [
        ("plain", 1, 0),
        ("tough", 3, 0),
        ("explosive", 1, 0),
        ("regenerating", 2, 0),
        ("peg", 1, 0),
        ("steel", 6, 1),
    ] {
        let mut simulation = brick(kind);
        let taken =
            simulation.hear::<Hit>(120).iter().filter(|hit| matches!(hit.struck, Struck::Brick(..))).count();
        assert_eq!((taken, simulation.count::<With<Brick>>()), (hits, left), "{kind}");
    }
}

#[test]
fn a_levels_own_hits_win_over_the_tuning() {
    let mut simulation = ideal_box("brick = [{ at = [500, 500], kind = 'tough', hits = 7 }]");
    simulation.tick();
    assert_eq!(simulation.the::<Durability>().left, 7);
}

#[test]
fn explosives_chain_and_spare_steel_and_what_is_out_of_reach() {
    let legend = "legend = { x = { kind = 'explosive' }, s = { kind = 'steel' }, t = { kind = 'tough' } }";
    let mut simulation = ideal_box(&format!(
        "wall = [{{ at = [500, 500], rows = 'sxxxt.#', {legend} }}]\nball = [{{ at = [380, 470], velocity = [0, 100] }}]"
    ));
    assert_eq!(simulation.hear::<Burst>(90).len(), 3);
    assert_eq!((simulation.count::<With<Brick>>(), simulation.count::<With<Durability>>()), (2, 1));
}

#[test]
fn a_regenerating_brick_mends_when_left_alone() {
    let mut simulation = brick("regenerating");
    simulation.run(15);
    let ball = simulation.entity::<Ball>();
    simulation.world_mut().despawn(ball);
    simulation.run(6 * 120);
    assert_eq!(simulation.the::<Durability>().left, 1);
    simulation.run(120);
    assert_eq!(simulation.the::<Durability>().left, 2);
}

#[test]
fn a_peg_is_round() {
    let mut simulation = ideal_box(
        "brick = [{ at = [500, 500], size = [24, 24], kind = 'peg' }]\nball = [{ at = [512, 600], velocity = [0, -600] }]",
    );
    assert_near(simulation.hear::<Hit>(30)[0].normal, (0.6, 0.8), 1e-3);
}
