//! Lives, winning, scoring, and the rules against dead time.

use crate::support::*;
use bankshot::{
    prelude::*,
    rules::{Help, Returned, RoundOptions, Trick, TrickShot},
};
use bevy::prelude::*;

const WEIGHTLESS: &str = "tuning = { physics.gravity = [0, 0], restitution = { wall = 1, line = 1, brick = 1 }, line.thickness = 0 }";

fn lose_ball(simulation: &mut Simulation) -> Vec<LifeLost> {
    simulation.input().serve = true;
    simulation.tick();
    let ball = simulation.entity::<Ball>();
    simulation.world_mut().entity_mut(ball).insert(Position(Vec2::new(20.0, -50.0)));
    simulation.hear(1)
}

#[test]
fn a_ball_lost_at_once_is_free_once_a_life_and_the_third_life_ends_the_round() {
    let mut simulation = arcade("");
    for lives in [2, 1, 0] {
        assert_eq!(lose_ball(&mut simulation), [LifeLost { free: true }]);
        assert_eq!(lose_ball(&mut simulation), [LifeLost { free: false }]);
        assert_eq!(simulation.round().lives, lives);
    }
    assert_eq!(simulation.round().outcome, Outcome::Lost);
}

#[test]
fn relaxed_play_is_never_lost_but_counts_its_misses() {
    let mut simulation = arcade("tuning.round.free_ball_time = 0");
    simulation.world_mut().resource_mut::<RoundOptions>().relaxed = true;
    (0..5).for_each(|_| drop(lose_ball(&mut simulation)));
    assert_eq!((simulation.round().outcome, simulation.round().misses), (Outcome::Running, 5));
}

#[test]
fn marked_targets_win_the_level_and_with_none_every_breakable_brick_must_go() {
    let ball = "ball = [{ at = [300, 400], velocity = [0, 900] }]";
    let with = |first: &str, second: &str| {
        load(&format!("{ball}\nbrick = [{{ at = [300, 500], {first} }}, {{ at = [800, 500], {second} }}]"))
            .run(30)
    };
    assert_eq!(with("target = true", "target = false"), Outcome::Won);
    assert_eq!(with("target = false", "target = false"), Outcome::Running);
    assert_eq!(with("target = false", "kind = 'steel'"), Outcome::Won);
}

/// Up off a slanted line, right into a target, and back the same way to `x`.
fn bank_shot(x: f32) -> Simulation {
    let pieces = format!(
        "line = [{{ at = [{x}, 400], length = 100, angle = 45 }}]\nbrick = [{{ at = [{}, 400], size = [20, 60], target = true }}]",
        x + 150.0
    );
    arcade(&format!("{WEIGHTLESS}\n{pieces}\nball = [{{ at = [{x}, 300], velocity = [0, 600] }}]"))
}

#[test]
fn a_line_doubles_the_points_and_the_catch_banks_the_bonus() {
    let mut simulation = bank_shot(480.0);
    assert_eq!(simulation.hear::<TrickShot>(60)[0].trick, Trick::Bank);
    assert_eq!(simulation.score(), Score { bricks: 200, banked: 0, tricks: 250, lives: 0, extra: 0 });
    assert_eq!(simulation.hear::<Caught>(90)[0].banked, 200);
    assert_eq!(simulation.score().total(), 650);
}

#[test]
fn a_lost_ball_loses_its_bonus() {
    let mut simulation = bank_shot(200.0);
    assert_eq!(simulation.hear::<BallLost>(200).len(), 1);
    assert_eq!(simulation.score().total(), 450);
}

#[test]
fn a_win_banks_the_bonus_and_pays_for_lives() {
    let pieces = "line = [{ at = [200, 400], length = 100, angle = 45 }]\nbrick = [{ at = [400, 400], size = [20, 60] }]";
    let mut simulation =
        load(&format!("{WEIGHTLESS}\n{pieces}\nball = [{{ at = [200, 300], velocity = [0, 600] }}]"));
    assert_eq!(simulation.run(200), Outcome::Won);
    assert_eq!(simulation.score(), Score { bricks: 50, banked: 50, tricks: 250, lives: 3000, extra: 0 });
}

#[test]
fn each_line_counts_once_however_many_segments_it_has() {
    let bowl = "line = [{ at = [480, 600], radius = 200, arc = [180, 360] }]\nball = [{ at = [295, 600] }]";
    let mut simulation = arcade(&format!("{bowl}\nbrick = [{{ at = [600, 470], size = [40, 60] }}]"));
    assert!(simulation.hear::<TrickShot>(300).iter().any(|shot| shot.trick == Trick::LongSlide));
    assert_eq!(simulation.the::<bankshot::rules::Combo>().multiplier(), 2);
}

#[test]
fn a_target_broken_from_above_is_a_drop_in() {
    let mut simulation = arcade("brick = [{ at = [300, 400], target = true }]\nball = [{ at = [300, 500] }]");
    assert_eq!(simulation.hear::<TrickShot>(90)[0].trick, Trick::DropIn);
}

#[test]
fn a_still_ball_hops_and_one_that_gets_nowhere_returns_at_no_cost() {
    let mut simulation = arcade(
        "line = [{ points = [[200, 400], [300, 400], [300, 500], [200, 500], [200, 400]] }]\nball = [{ at = [250, 411] }]",
    );
    simulation.run(110);
    assert_eq!(simulation.ball().1, Vec2::ZERO);
    simulation.run(25);
    assert!(simulation.ball().1.y > 200.0);
    assert_eq!(simulation.hear::<Returned>(8 * 120 - 120).len(), 1);
    assert_eq!((simulation.count::<With<Held>>(), simulation.round().lives), (1, 3));
}

#[test]
fn a_blast_that_is_still_to_come_can_win_after_the_last_ball_is_gone() {
    let wall = "wall = [{ at = [500, 40], rows = 'xxxxx@', legend.x = { kind = 'explosive' } }]";
    assert_eq!(
        load(&format!("mode = 'puzzle'\n{wall}\nball = [{{ at = [350, 18], velocity = [0, 900] }}]"))
            .run(240),
        Outcome::Won
    );
}

#[test]
fn a_goal_lets_a_share_of_the_targets_stand() {
    let mut simulation =
        load("goal = 0.25\nwall = [{ at = [500, 400], rows = '####' }]\nball = [{ at = [410, 450] }]");
    assert_eq!((simulation.run(120), simulation.summary().bricks_left), (Outcome::Won, 3));
}

#[test]
fn no_rule_touches_a_sandbox() {
    let mut simulation = load(
        "mode = 'sandbox'\nball = [{ at = [100, 8] }, { at = [500, 500] }]\nbrick = [{ at = [500, 400] }]",
    );
    assert_eq!(simulation.run(2400), Outcome::Running);
    assert_eq!(simulation.ball(), (Vec2::new(100.0, 8.0), Vec2::ZERO));
    assert_eq!(
        (
            simulation.count::<With<Paddle>>(),
            simulation.count::<With<Ball>>(),
            simulation.count::<With<Brick>>()
        ),
        (0, 2, 0)
    );
}

#[test]
fn the_last_targets_are_highlighted_then_attract_the_ball_and_gifts_come() {
    let mut simulation = arcade(
        "brick = [{ at = [480, 300], target = true }]\nball = [{ at = [480, 200], velocity = [0, 600] }]",
    );
    simulation.run(60);
    let help = |simulation: &Simulation| *simulation.world().resource::<Help>();
    assert!(help(&simulation).highlighting && !help(&simulation).attracting);
    simulation.run(3 * 120);
    let ball = simulation.world_mut().spawn((Ball::default(), Position(Vec2::new(200.0, 780.0)))).id();
    simulation.run(10);
    assert!(simulation.world().get::<Velocity>(ball).unwrap().x < -200.0);
    simulation.world_mut().despawn(ball);
    assert_eq!(simulation.hear::<Collected>(15 * 120).len(), 1);
}
