//! What the physics promises about energy, rest, seams, overlap and speed.

use crate::support::*;
use bankshot::{physics::MAX_CONTACTS, prelude::*};
use bevy::prelude::*;

const VALLEY: &str = "line = [{ points = [[0, 700], [300, 100], [1000, 400]] }]";

fn falling(pieces: &str, restitution: f32) -> Simulation {
    let mut simulation = ideal_box(pieces);
    simulation.tune(&format!("physics.gravity = [0, -600]\nrestitution = {{ wall = {restitution}, line = {restitution}, brick = {restitution} }}")).unwrap();
    simulation
}

#[test]
fn free_flight_is_the_exact_parabola() {
    let mut simulation = falling("ball = [{ at = [100, 500], velocity = [300, 400] }]", 1.0);
    simulation.run(120);
    assert_near(simulation.ball().0, (400.0, 600.0), 0.005);
}

#[test]
fn energy_holds_for_a_minute_in_a_lopsided_valley_and_a_bowl() {
    for (pieces, at) in [
        (VALLEY, "[620, 800]"),
        ("line = [{ at = [500, 500], radius = 400, arc = [180, 360] }]", "[112, 480]"),
    ] {
        let mut simulation = falling(&format!("{pieces}\nball = [{{ at = {at} }}]"), 1.0);
        let energy = |(at, velocity): (Vec2, Vec2)| 600.0 * at.y + velocity.length_squared() / 2.0;
        let before = energy(simulation.ball());
        simulation.run(60 * 120);
        assert!((energy(simulation.ball()) / before - 1.0).abs() < 0.001);
    }
}

#[test]
fn a_ball_comes_to_rest_with_no_jitter_sinking_or_hits() {
    let narrow = "line = [{ points = [[440, 900], [500, 100], [560, 900]] }]";
    let between_pegs = "wall = [{ at = [500, 300], size = [40, 40], gap = 6, rows = 'oo', legend.o = { kind = 'peg', hits = 1000 } }]";
    for pieces in ["", VALLEY, narrow, between_pegs, "line = [{ from = [0, 50], to = [1000, 600] }]"] {
        let mut simulation = falling(&format!("{pieces}\nball = [{{ at = [500.5, 700] }}]"), 0.5);
        simulation.tune("physics.gravity = [0, -600]\npeg.restitution = 0.2\nrestitution = { wall = 0.5, line = 0.5 }").unwrap();
        simulation.run(60 * 120);
        let (rested, _) = simulation.ball();
        assert_eq!(simulation.hear::<Hit>(1200), [], "{pieces}");
        assert_near(simulation.ball().0, rested, 0.002);
        assert_near(simulation.ball().1, Vec2::ZERO, 0.01);
    }
}

#[test]
fn a_ball_gathers_speed_on_an_incline_as_a_real_one_does() {
    // Down a 3-4-5 slope, gravity is 0.6 along it and 0.8 into it.
    for (friction, acceleration) in [(0.0, 360.0), (0.25, 240.0), (1.0, 0.0)] {
        let mut simulation = ideal_box(
            "line = [{ points = [[100, 900], [200, 825], [300, 750], [900, 300]] }]\nball = [{ at = [144.8, 876.4] }]",
        );
        simulation
            .tune(&format!(
                "physics = {{ gravity = [0, -600], friction = {friction} }}\nrestitution.line = 0.7"
            ))
            .unwrap();
        assert_eq!(simulation.hear::<Hit>(180), []);
        assert_near(simulation.ball().1, Vec2::new(0.8, -0.6) * acceleration * 1.5, 0.2);
    }
}

#[test]
fn a_ball_slides_on_the_floor_as_it_does_on_a_level_line() {
    for friction in [0.0, 0.2, 5.0] {
        let pieces = "line = [{ from = [0, 500], to = [1000, 500] }]
            ball = [{ at = [50, 8], velocity = [300, 0] }, { at = [50, 508], velocity = [300, 0] }]";
        let mut simulation = ideal_box(pieces);
        simulation.tune(&format!("physics = {{ gravity = [40, -600], friction = {friction} }}")).unwrap();
        assert_eq!(simulation.hear::<Hit>(240), []);
        let [on_floor, on_line] = simulation.summary().balls[..] else { panic!() };
        assert_near(on_floor.at, on_line.at - Vec2::Y * 500.0, 0.01);
        assert_near(on_floor.velocity, on_line.velocity, 0.01);
    }
}

#[test]
fn a_ball_sliding_over_flush_bricks_feels_no_seam() {
    for speed in [37.0, 333.0, 700.0] {
        let wall = "wall = [{ at = [500, 500], rows = 'ssssssssssssssss', legend.s = { kind = 'steel' } }]";
        let mut simulation =
            falling(&format!("{wall}\nball = [{{ at = [50, 520], velocity = [{speed}, 0] }}]"), 0.7);
        assert_eq!(simulation.hear::<Hit>(120), []);
        assert_near(simulation.ball().0, (50.0 + speed, 520.0), 0.01);
        assert_near(simulation.ball().1, (speed, 0.0), 0.001);
    }
}

#[test]
fn a_ball_inside_something_moves_to_the_nearest_free_place() {
    let block = "wall = [{ at = [500, 500], size = [60, 20], rows = \"sss\\nsss\\nsss\", legend.s = { kind = 'steel' } }]";
    for (pieces, inside, free) in [
        ("line = [{ from = [400, 500], to = [600, 500] }]", "[450, 497]", (450.0, 492.0)),
        (block, "[500, 503]", (500.0, 538.0)),
        ("", "[-300, 2000]", (8.0, 992.0)),
        ("brick = [{ at = [20, 500], size = [40, 400] }]", "[10, 500]", (48.0, 500.0)),
    ] {
        let mut simulation = ideal_box(&format!("{pieces}\nball = [{{ at = {inside} }}]"));
        assert_eq!(simulation.hear::<Hit>(2), []);
        assert_near(simulation.ball().0, free, 0.05);
        assert_eq!(simulation.ball().1, Vec2::ZERO);
    }
}

#[test]
fn a_ball_that_reaches_the_bound_on_contacts_stops_where_it_is() {
    let slot = "line = [{ from = [490, 0], to = [490, 1000] }, { from = [510, 0], to = [510, 1000] }]";
    let mut simulation = ideal_box(&format!("{slot}\nball = [{{ at = [500, 500], velocity = [1e6, 0] }}]"));
    assert_eq!(simulation.hear::<Hit>(1).len(), MAX_CONTACTS);
    assert_near(simulation.ball().0, (500.0, 500.0), 2.01);
}

#[test]
fn no_ball_exceeds_the_top_speed_and_none_turns_nan() {
    let mut simulation = ideal_box(
        "line = [{ from = [500, 500], to = [500, 500] }]\nball = [{ at = [500, 500], velocity = [9000, 100] }]",
    );
    simulation.tune("physics.max_speed = 700\nrestitution.wall = 2").unwrap();
    simulation.run(600);
    assert!(simulation.ball().1.length() < 700.01);
    let ball = simulation.entity::<Ball>();
    simulation.world_mut().entity_mut(ball).insert((Position(Vec2::NAN), Velocity(Vec2::INFINITY)));
    simulation.tick();
    assert!(simulation.ball().0.is_finite() && simulation.ball().1.is_finite());
}

#[test]
fn a_moving_line_passes_its_motion_to_the_ball() {
    let mut simulation =
        ideal_box("line = [{ from = [100, 400], to = [100, 600] }]\nball = [{ at = [150, 500] }]");
    let line = simulation.entity::<AngledLine>();
    simulation.world_mut().entity_mut(line).insert(Motion { velocity: Vec2::X * 12_000.0, spin: 0.0 });
    simulation.tick();
    assert_near(simulation.ball().1, (24_000.0, 0.0), 0.01);
    assert_near(simulation.ball().0, (266.0, 500.0), 0.01);
}

#[test]
fn a_moving_line_never_crushes_a_ball_through_anything() {
    for mover in ["slide = [200, 0], period = 1", "slide = [200, 0], period = 30", "spin = 300", "spin = -40"]
    {
        let cage = "{ points = [[400, 400], [600, 400], [600, 600], [400, 600], [400, 400]] }";
        let balls = "ball = [{ at = [560, 450] }, { at = [420, 420] }, { at = [580, 590] }]";
        let mut simulation = falling(
            &format!("line = [{cage}, {{ at = [500, 500], length = 300, angle = 90, {mover} }}]\n{balls}"),
            0.6,
        );
        for _ in 0..1800 {
            simulation.tick();
            for ball in simulation.world_mut().query::<&Position>().iter(simulation.world()) {
                assert_near(ball.0, (500.0, 500.0), 92.1);
            }
        }
    }
}

#[test]
fn a_trace_foretells_the_real_path_exactly() {
    use bevy::ecs::system::RunSystemOnce;
    let mut simulation = falling(
        &format!(
            "{VALLEY}\nwall = [{{ at = [500, 500], rows = '######' }}]\nball = [{{ at = [480, 800], velocity = [90, 0] }}]"
        ),
        0.9,
    );
    simulation.tick();
    let (at, velocity) = simulation.ball();
    let foretell = move |tracer: Tracer| {
        let mut trace = tracer.launch(at, velocity, 8.0);
        (0..600).for_each(|_| trace.step(|_| {}));
        (trace.position, trace.broken.len())
    };
    let foretold = simulation.world_mut().run_system_once(foretell).unwrap();
    let broken = simulation.hear::<Broken>(600).len();
    assert!(broken > 0);
    assert_eq!((simulation.ball().0, broken), foretold);
}
