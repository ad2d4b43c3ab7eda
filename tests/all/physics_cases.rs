//! Bounces whose results were worked out independently. Each also runs mirrored, and with its
//! obstacles listed in reverse.

use crate::support::*;
use bankshot::prelude::*;
use bevy::prelude::*;

type Point = (f32, f32);

#[derive(Clone, Copy)]
enum Obstacle {
    Line(Point, Point),
    Steel(Point),
}
use Obstacle::*;

const B: Obstacle = Steel((500.0, 500.0));
const TWIN: Obstacle = Steel((560.0, 500.0));

const fn flat(y: f32) -> Obstacle {
    Line((400.0, y), (600.0, y))
}

fn check(tuning: &str, obstacles: &[Obstacle], start: [Point; 2], ticks: u64, end: [Point; 2]) {
    for (side, reversed) in [(1.0, false), (-1.0, false), (1.0, true), (-1.0, true)] {
        let place = |(x, y): Point| Vec2::new(500.0 + side * (x - 500.0), y);
        let direction = |(x, y): Point| Vec2::new(side * x, y);
        let mut pieces: Vec<_> = obstacles
            .iter()
            .map(|obstacle| match *obstacle {
                Line(from, to) => format!("[[line]]\nfrom = {}\nto = {}", place(from), place(to)),
                Steel(at) => format!("[[brick]]\nat = {}\nsize = [60, 20]\nkind = 'steel'", place(at)),
            })
            .collect();
        if reversed {
            pieces.reverse();
        }
        pieces.push(format!("[[ball]]\nat = {}\nvelocity = {}", place(start[0]), direction(start[1])));
        let mut simulation = ideal_box(&pieces.join("\n"));
        simulation.tune(&format!("format = 1\n{tuning}")).unwrap();
        simulation.run(ticks);
        let (at, velocity) = simulation.ball();
        assert_near(at, place(end[0]), 0.02);
        assert_near(velocity, direction(end[1]), 0.1);
    }
}

macro_rules! cases {
    ($($name:ident: $tuning:literal, $obstacles:expr, $start:expr, $ticks:literal, $end:expr;)*) => {
        $(#[test] fn $name() { check($tuning, &$obstacles, $start, $ticks, $end); })*
    };
}

cases! {
    very_fast: "", [flat(500.)], [(500., 550.), (0., -12000.)], 1, [(500., 566.), (0., 12000.)];
    from_below: "", [flat(500.)], [(500., 470.), (0., 240.)], 24, [(500., 466.), (0., -240.)];
    end_of_a_line: "", [flat(500.)], [(604., 560.), (0., -300.)], 36, [(635.98, 525.39), (259.81, 150.)];
    ramp: "", [Line((400., 400.), (600., 600.))], [(500., 550.), (0., -600.)], 12, [(478.69, 511.31), (-600., 0.)];
    vertical_line: "", [Line((500., 400.), (500., 600.))], [(553., 500.), (-300., 0.)], 36, [(553., 500.), (300., 0.)];
    two_walls_at_once: "", [], [(10., 10.), (-600., -600.)], 1, [(11., 11.), (600., 600.)];
    shallow_hit: "", [], [(9., 100.), (-2., 400.)], 120, [(9., 500.), (2., 400.)];
    seam: "", [B, TWIN], [(530., 470.), (0., 300.)], 12, [(530., 464.), (0., -300.)];
    beside_the_seam: "", [B, TWIN], [(531., 470.), (0., 300.)], 12, [(531., 464.), (0., -300.)];
    corner: "", [B], [(466., 560.), (0., -300.)], 36, [(425.36, 540.39), (-259.81, 150.)];
    corner_head_on: "", [B], [(570., 550.), (-300., -300.)], 24, [(561.31, 541.31), (300., 300.)];
    near_miss: "", [B], [(461.9, 600.), (0., -3000.)], 6, [(461.9, 450.), (0., -3000.)];
    the_ball_is_round: "", [B], [(440., 493.), (1200., 1200.)], 6, [(500., 553.), (1200., 1200.)];
    brick_before_line: "", [B, flat(485.)], [(500., 560.), (0., -12000.)], 1, [(500., 576.), (0., 12000.)];
    line_before_brick: "", [B, flat(515.)], [(500., 560.), (0., -12000.)], 1, [(500., 586.), (0., 12000.)];
    drop: "physics.gravity = [0, -900]\nrestitution.wall = 0.7", [], [(500., 208.), (0., 0.)], 136, [(500., 106.), (0., 0.)];
    slope: "physics.gravity = [0, -450]\nrestitution.line = 0.7", [Line((413.4, 550.), (586.6, 450.))],
        [(500., 700.), (0., 0.)], 150, [(600.42, 522.36), (305.01, -34.2)];
}

#[test]
fn a_hit_names_the_ball_the_brick_the_place_and_the_change_of_velocity() {
    let mut simulation = ideal_box(
        "brick = [{ at = [500, 500], size = [60, 20], kind = 'steel' }]\nball = [{ at = [490, 560], velocity = [0, -600] }]",
    );
    let [hit] = simulation.hear::<Hit>(12)[..] else { panic!("one hit") };
    assert_eq!(
        (hit.ball, hit.struck),
        (simulation.entity::<Ball>(), Struck::Brick(simulation.entity::<Brick>(), BrickSide::Top))
    );
    assert_near(hit.point, (490.0, 510.0), 0.001);
    assert_near(hit.normal, Vec2::Y, 1e-6);
    assert_near(hit.velocity_change, (0.0, 1200.0), 0.001);
}

#[test]
fn every_side_and_corner_is_told_apart_in_the_bricks_own_frame() {
    use BrickSide::*;
    let sides = [Right, TopRight, Top, TopLeft, Left, BottomLeft, Bottom, BottomRight];
    for turn in [0.0, 90.0, 30.0f32] {
        for (eighth, side) in sides.into_iter().enumerate() {
            let out = Vec2::from_angle((45.0 * eighth as f32 + turn).to_radians());
            let ball = format!("ball = [{{ at = {}, velocity = {} }}]", 500.0 + out * 80.0, -out * 600.0);
            let mut simulation = ideal_box(&format!(
                "brick = [{{ at = [500, 500], size = [40, 40], angle = {turn}, kind = 'steel' }}]\n{ball}"
            ));
            assert!(
                matches!(simulation.hear::<Hit>(20)[0].struck, Struck::Brick(_, struck) if struck == side)
            );
        }
    }
}

#[test]
fn one_brick_answers_at_a_seam() {
    let mut simulation = ideal_box(
        "wall = [{ at = [500, 500], rows = '##' }]\nball = [{ at = [500, 400], velocity = [0, 600] }]",
    );
    assert_eq!(simulation.hear::<Broken>(30).len(), 1);
}

#[test]
fn a_brick_that_broke_is_gone_for_the_rest_of_the_tick() {
    let mut simulation =
        ideal_box("brick = [{ at = [500, 100] }]\nball = [{ at = [500, 20], velocity = [0, 60000] }]");
    simulation.tick();
    assert_near(simulation.ball().0, (500.0, 376.0), 0.01);
}
