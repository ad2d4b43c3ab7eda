//! Balls that fly, slide and rest among lines that move.

use crate::support::*;
use bankshot::{
    prelude::*,
    tuning::{Layer, Tuning},
};
use bevy::prelude::*;
use rand::{RngExt, seq::IndexedRandom};
use rand_pcg::Pcg32;
use std::f32::consts::TAU;

/// From a line's middle to the centre of a ball that touches it.
const REACH: f32 = 11.0;

fn sandbox(pieces: &str) -> Simulation {
    load(&format!("mode = 'sandbox'\n{pieces}"))
}

fn pick<T: Copy>(random: &mut Pcg32, choices: &[T]) -> T {
    *choices.choose(random).unwrap()
}

/// A sandbox with `lines` and `balls`, under random laws.
fn scene(random: &mut Pcg32, lines: &str, balls: impl Iterator<Item = Vec2>) -> Simulation {
    let balls: Vec<_> = balls.map(|at| format!("{{ at = {at} }}")).collect();
    let restitution = pick(random, &[0.0, 0.1, 0.5, 0.9, 1.0]);
    let laws = format!(
        "physics = {{ friction = {}, gravity = [0, {}], tick_rate = {}, max_speed = {} }}",
        pick(random, &[0.0, 0.0, 0.2, 3.0]),
        pick(random, &[-560, -560, -560, -5000, -30, 0]),
        pick(random, &[120, 120, 30, 500]),
        pick(random, &[4000, 4000, 4000, 150, 20_000]),
    );
    let level = format!(
        "line = [{lines}]\nball = [{}]\n[tuning]\n{laws}\nrestitution = {{ line = {restitution}, wall = {restitution} }}",
        balls.join(", ")
    );
    println!("{level}");
    sandbox(&level)
}

fn random_slide(random: &mut Pcg32, most: f32) -> String {
    let reach = Vec2::from_angle(random.random_range(0.0..TAU)) * random.random_range(5.0..most);
    format!("slide = {reach}, period = {}", pick(random, &[0.2, 1.0, 5.0, 5.0, 40.0]))
}

fn random_spin(random: &mut Pcg32) -> String {
    format!("spin = {}", pick(random, &[1, 3, 20, 80, 80, 400, 3600]) * pick(random, &[-1, 1]))
}

fn segments(simulation: &mut Simulation) -> Vec<[Vec2; 2]> {
    let mut lines = simulation.world_mut().query::<(&Serial, &AngledLine)>();
    lines.iter(simulation.world()).sort::<&Serial>().map(|(_, line)| line.ends()).collect()
}

fn balls(simulation: &mut Simulation) -> Vec<Vec2> {
    simulation
        .world_mut()
        .query_filtered::<&Position, With<Ball>>()
        .iter(simulation.world())
        .map(|at| at.0)
        .collect()
}

/// Runs for some seconds, and holds that every ball stays on the left of each segment, and out of it.
fn assert_kept_left(simulation: &mut Simulation, seconds: f64) {
    while simulation.round().seconds < seconds {
        simulation.tick();
        let segments = segments(simulation);
        for ball in balls(simulation) {
            let heights = segments.iter().map(|&[from, to]| (to - from).normalize().perp_dot(ball - from));
            let height = heights.fold(f32::MAX, f32::min);
            assert!(
                height > REACH - 0.1,
                "{ball} is {height} from a line at tick {}",
                simulation.round().ticks
            );
        }
    }
}

/// A convex cage round (480, 400), anticlockwise. Some have corners as sharp as 20 degrees.
fn random_cage(random: &mut Pcg32) -> String {
    let (sides, turn) = (random.random_range(3..9), Vec2::from_angle(random.random_range(0.0..TAU)));
    let size = Vec2::new(200.0, random.random_range(60.0..200.0));
    let corner = |n: u32| {
        Vec2::new(480.0, 400.0)
            + turn.rotate(Vec2::from_angle(TAU * (n % sides) as f32 / sides as f32) * size)
    };
    format!("points = [{}]", (0..=sides).map(|n| corner(n).to_string()).collect::<Vec<_>>().join(", "))
}

fn near_middle(random: &mut Pcg32) -> impl Iterator<Item = Vec2> + use<> {
    [(); 4]
        .map(|()| Vec2::new(random.random_range(470.0..490.0), random.random_range(390.0..410.0)))
        .into_iter()
}

#[test]
fn no_ball_leaves_a_sliding_cage() {
    for mut random in seeds(60) {
        let (cage, balls) = (
            format!("{{ {}, {} }}", random_cage(&mut random), random_slide(&mut random, 180.0)),
            near_middle(&mut random),
        );
        assert_kept_left(&mut scene(&mut random, &cage, balls), 8.0);
    }
}

#[test]
fn no_ball_leaves_a_turning_drum() {
    for mut random in seeds(60) {
        let shape = if random.random_bool(0.25) {
            "at = [480, 400], radius = 90, arc = [0, 360]".into()
        } else {
            random_cage(&mut random)
        };
        let slide = if random.random_bool(0.3) {
            format!(", {}", random_slide(&mut random, 100.0))
        } else {
            String::new()
        };
        let (drum, balls) =
            (format!("{{ {shape}, {}{slide} }}", random_spin(&mut random)), near_middle(&mut random));
        assert_kept_left(&mut scene(&mut random, &drum, balls), 6.0);
    }
}

#[test]
fn no_ball_falls_through_a_lift_or_where_it_meets_a_wall() {
    for mut random in seeds(60) {
        let (tilt, slide) = (pick(&mut random, &[0.0, 0.5, -4.0, 15.0]), random_slide(&mut random, 200.0));
        let balls = [20.0, 300.0, 480.0, 940.0]
            .map(|x| Vec2::new(x, 362.0 + (x - 480.0) * f32::to_radians(tilt).tan()));
        let lift = format!("{{ at = [480, 350], length = 1600, angle = {tilt}, {slide} }}");
        assert_kept_left(&mut scene(&mut random, &lift, balls.into_iter()), 8.0);
    }
}

#[test]
fn no_ball_falls_through_a_see_saw_or_where_it_meets_a_wall() {
    for mut random in seeds(60) {
        let balls = [(); 4].map(|()| Vec2::new(random.random_range(8.0..952.0), 411.0));
        let mut simulation =
            scene(&mut random, "{ at = [480, 400], length = 1400, kind = 'spinning' }", balls.into_iter());
        let mut spin = pick(&mut random, &[1.0, 3.0, 20.0, 80.0, 200.0]);
        // It turns back at 25 degrees, before it can crush anything against the ceiling.
        let swing = 25.0 / spin;
        for turn in 0..12 {
            simulation.tune(&format!("spinning.spin = {spin}")).unwrap();
            assert_kept_left(&mut simulation, f64::min(8.0, swing * f64::from(2 * turn + 1)));
            spin = -spin;
        }
    }
}

#[test]
fn a_ball_that_has_come_to_rest_stays_in_a_cage_that_then_starts_to_move() {
    for mut random in seeds(40) {
        let kind = pick(&mut random, &["sliding", "spinning"]);
        let (cage, balls) =
            (format!("{{ {}, kind = '{kind}' }}", random_cage(&mut random)), near_middle(&mut random));
        let mut simulation = scene(&mut random, &cage, balls);
        simulation.tune("restitution.line = 0\nsliding.distance = 0\nspinning.spin = 0").unwrap();
        assert_kept_left(&mut simulation, 4.0);
        Tuning::set_layer(simulation.world_mut(), Layer::Live, default());
        assert_kept_left(&mut simulation, 10.0);
    }
}

#[test]
fn a_ball_rides_a_moving_corner_with_no_jitter_and_no_hits() {
    for motion in ["slide = [60, 0]", "slide = [0, 100], period = 3", "slide = [50, 50]", "spin = 2"] {
        let cage = format!("line = [{{ points = [[330, 700], [480, 400], [630, 700]], {motion} }}]");
        let mut simulation =
            sandbox(&format!("{cage}\nball = [{{ at = [480, 425] }}]\ntuning.restitution.line = 0.7"));
        simulation.run(480);
        for _ in 0..600 {
            assert_eq!(simulation.hear::<Hit>(1), [], "{motion}");
            let from_corner = simulation.ball().0.distance(segments(&mut simulation)[0][1]);
            assert!((from_corner - REACH * 5f32.sqrt()).abs() < 0.03, "{motion}: {from_corner}");
        }
    }
}

#[test]
fn a_ball_rides_a_slowly_turning_line_as_on_a_real_one() {
    let mut simulation =
        sandbox("line = [{ at = [480, 400], length = 780, spin = 3 }]\nball = [{ at = [628, 411] }]");
    // The line's first push is a hit, after which the ball hops for a moment.
    simulation.run(60);
    assert_eq!(simulation.hear::<Hit>(180), []);
    // On a rod that turns at w, r'' = w²r − g sin(wt).
    let (spin, seconds) = (3f32.to_radians(), 2.0);
    let along = 148.0 * (spin * seconds).cosh() - 560.0 * spin * seconds * seconds * seconds / 6.0;
    assert_near(
        Vec2::from_angle(-spin * seconds).rotate(simulation.ball().0 - Vec2::new(480.0, 400.0)),
        (along, REACH),
        1.5,
    );
    assert_kept_left(&mut simulation, 3.0);
}

#[test]
fn friction_holds_a_ball_in_its_place_on_a_sliding_line() {
    let mut simulation = sandbox(
        "line = [{ at = [480, 400], length = 300, kind = 'sliding' }]\nball = [{ at = [480, 411] }]\ntuning.physics.friction = 2",
    );
    simulation.run(120);
    let place = |simulation: &mut Simulation| simulation.ball().0 - simulation.the::<AngledLine>().centre;
    let held_at = place(&mut simulation);
    simulation.run(900);
    assert_near(place(&mut simulation), held_at, 0.1);
}

#[test]
fn a_ball_that_starts_inside_a_moving_line_moves_out_on_its_own_side() {
    for motion in ["kind = 'sliding'", "spin = 0.01"] {
        for (start, end) in [(410, 411.0), (401, 411.0), (399, 389.0)] {
            let line = format!("line = [{{ at = [480, 400], length = 300, {motion} }}]");
            let mut simulation = sandbox(&format!("{line}\nball = [{{ at = [480, {start}] }}]"));
            simulation.tick();
            assert_near(simulation.ball().0, (480.0, end), 0.05);
        }
    }
}

#[test]
fn only_a_true_crush_lets_a_line_pass_and_a_slanted_one_squeezes_the_ball_out() {
    let press = |angle| {
        let line = format!(
            "line = [{{ at = [480, 100], length = 200, angle = {angle}, slide = [0, -130], period = 4 }}]"
        );
        let mut simulation = sandbox(&format!("{line}\nball = [{{ at = [480, 8] }}]"));
        simulation.run(120);
        simulation.ball().0
    };
    // It comes out on top of the line, which is as high as it may then bounce.
    assert_near(press(0), (480.0, 13.5), 5.6);
    assert!(press(10).x > 580.0);
}

#[test]
fn a_polyline_or_an_arc_turns_as_one_piece_for_ever() {
    let square = "points = [[380, 400], [580, 400], [580, 600], [380, 600], [380, 400]]";
    for shape in [square, "at = [480, 500], radius = 150, arc = [10, 130]"] {
        for motion in ["kind = 'spinning'", "spin = 80, kind = 'bumper'"] {
            let mut simulation = sandbox(&format!("line = [{{ {shape}, {motion} }}]"));
            let (before, pivot) = (segments(&mut simulation).concat(), Vec2::new(480.0, 500.0));
            simulation.run(135);
            for (now, before) in segments(&mut simulation).concat().into_iter().zip(before) {
                assert_near(now, pivot + (before - pivot).perp(), 0.01);
            }
            simulation.run(20_000);
            segments(&mut simulation).windows(2).for_each(|pair| assert_near(pair[0][1], pair[1][0], 0.001));
        }
    }
}

#[test]
fn a_sliding_line_keeps_its_place_and_never_jumps_as_its_tuning_changes() {
    let mut simulation = sandbox("line = [{ at = [480, 500], length = 100, kind = 'sliding' }]");
    let mut swing = |tuning: &str, ticks| {
        simulation.tune(tuning).unwrap();
        let mut places = vec![simulation.the::<AngledLine>().centre.x];
        for _ in 0..ticks {
            simulation.tick();
            places.push(simulation.the::<AngledLine>().centre.x);
        }
        assert!(places.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 9.0), "{tuning}");
        [f32::min, f32::max].map(|extreme| places.iter().copied().reduce(extreme).unwrap())
    };
    for tuning in [
        "sliding.period = 3",
        "sliding.period = 7.3",
        "sliding.distance = 250",
        "physics.tick_rate = 90",
        "sliding.period = 1.9",
    ] {
        swing(tuning, 173);
    }
    assert_near(swing("sliding.period = 5", 600).into(), (370.0, 590.0), 0.05);
}

#[test]
fn a_replay_of_balls_at_rest_in_moving_cages_verifies_and_seeks() {
    let mut simulation = Simulation::new();
    simulation.record();
    let cage = "points = [[330, 700], [480, 400], [630, 700], [330, 700]], kind = 'sliding', spin = 20";
    simulation.load(&format!("mode = 'sandbox'\nline = [{{ {cage} }}]\nball = [{{ at = [480, 440] }}]\ntuning.restitution.line = 0.2")).unwrap();
    simulation.run(1000);
    let (end, mut viewer) = (simulation.summary(), Simulation::new());
    assert_eq!(viewer.verify("run", simulation.take_replay()), Ok(None));
    for tick in [0, 500, 1000] {
        bankshot::replay::Playback::seek(viewer.world_mut(), tick);
    }
    assert_eq!(viewer.summary(), end);
}

#[test]
fn no_ball_covers_more_ground_than_max_speed_allows() {
    for (velocity, line) in [
        ("[0, 0]", ""),
        ("[100, 0]", ""),
        ("[0, 0]", "line = [{ at = [330, 650], length = 400, angle = 50 }]"),
    ] {
        let laws = "tuning.physics = { max_speed = 100, gravity = [0, -5000], tick_rate = 30 }";
        let mut simulation =
            sandbox(&format!("{laws}\n{line}\nball = [{{ at = [330, 700], velocity = {velocity} }}]"));
        let mut covered = 0.0;
        for _ in 0..30 {
            let before = simulation.ball().0;
            simulation.tick();
            let step = simulation.ball().0.distance(before);
            assert!(step <= 100.0 / 30.0 + 1e-3, "{step}");
            covered += step;
        }
        assert!(covered > 80.0, "{covered}");
    }
}
