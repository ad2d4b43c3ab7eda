//! What each pick-up does, from being dropped to wearing off.

use crate::support::*;
use bankshot::prelude::*;
use bevy::prelude::*;

/// The ball starts on the pick-up, so it is collected in the first tick.
fn collect(kind: &str, velocity: &str, pieces: &str) -> Simulation {
    let mut simulation = arcade(&format!(
        "pickup = [{{ at = [480, 300], kind = '{kind}' }}]\nball = [{{ at = [480, 300], velocity = {velocity} }}]\n{pieces}"
    ));
    assert_eq!(simulation.hear::<Collected>(1).len(), 1);
    simulation
}

#[test]
fn a_brick_drops_what_it_holds_and_the_paddle_catches_or_misses_it() {
    for (x, lives) in [(480, 4), (200, 3)] {
        let mut simulation = arcade(&format!(
            "brick = [{{ at = [{x}, 300], drop = 'life' }}]\nball = [{{ at = [{x}, 330], velocity = [-400, -900] }}]\ntuning.physics.gravity = [0, 0]"
        ));
        simulation.run(240);
        assert_eq!((simulation.round().lives, simulation.count::<With<Pickup>>()), (lives, 0));
    }
}

#[test]
fn multiball_adds_two_balls_and_losing_one_costs_nothing() {
    let mut simulation = collect("multiball", "[0, 0]", "");
    assert_eq!(simulation.count::<With<Ball>>(), 3);
    assert_eq!(simulation.hear::<BallLost>(600).len(), 2);
    assert_eq!(simulation.round().lives, 3);
}

#[test]
fn the_wide_paddle_grows_and_shrinks_again_and_a_second_one_only_restarts_the_clock() {
    let mut simulation = collect("wide", "[0, 0]", "tuning.help.gift_every = 99");
    simulation.run(600);
    simulation.world_mut().write_message(Collected { kind: "wide".into(), at: Vec2::ZERO });
    simulation.run(17 * 120);
    assert_eq!(simulation.the::<Paddle>().size.x, 136.0 * 1.55);
    simulation.run(2 * 120);
    assert_eq!(simulation.the::<Paddle>().size.x, 136.0);
}

#[test]
fn catch_holds_the_ball_for_a_while() {
    let mut simulation = collect("catch", "[0, -900]", "");
    simulation.run(240);
    assert_eq!(simulation.count::<With<Held>>(), 1);
    simulation.run(120);
    assert!(simulation.ball().0.y > 200.0);
}

#[test]
fn a_piercing_ball_goes_through_bricks_but_not_steel_and_wears_off() {
    let wall = "[[wall]]\nat = [480, 500]\nrows = \"s\\nt\\n#\"\nlegend = { s = { kind = 'steel' }, t = { kind = 'tough' } }";
    let mut simulation = collect("pierce", "[0, 900]", wall);
    assert_eq!(simulation.hear::<Broken>(40).len(), 2);
    assert!(simulation.ball().1.y < 0.0);
    simulation.run(600);
    assert_eq!(simulation.count::<With<Piercing>>(), 0);
}

#[test]
fn the_laser_breaks_what_is_above_the_paddles_tips() {
    let mut simulation =
        collect("laser", "[0, 0]", "brick = [{ at = [420, 760] }, { at = [540, 760] }, { at = [700, 760] }]");
    assert_eq!(simulation.hear::<Broken>(70).len(), 2);
    assert_eq!(simulation.count::<With<Fleeting>>(), 0);
}

#[test]
fn the_net_saves_one_ball() {
    let mut simulation = collect("net", "[0, -900]", "");
    simulation.input().paddle = Some(100.0);
    assert_eq!(simulation.hear::<BallLost>(90), []);
    assert_eq!(simulation.count::<With<AngledLine>>(), 0);
    assert_eq!(simulation.hear::<BallLost>(240).len(), 1);
}

#[test]
fn low_gravity_lightens_the_ball() {
    let mut simulation = collect("low_gravity", "[0, 0]", "");
    let before = simulation.ball().1;
    simulation.run(60);
    assert_near(simulation.ball().1 - before, (0.0, -560.0 * 0.4 / 2.0), 0.01);
}

#[test]
fn slow_time_asks_for_a_slower_pace_while_it_lasts() {
    let mut simulation = collect("slow", "[0, 0]", "");
    assert_eq!(simulation.round().pace, 0.6);
    simulation.run(6 * 120 + 2);
    assert_eq!(simulation.round().pace, 1.0);
}

#[test]
fn a_storm_bursts_at_the_next_brick_breaks_its_neighbours_and_burns_out() {
    let mut simulation = collect("storm", "[0, 900]", "[[wall]]\nat = [480, 420]\nrows = '#####'");
    simulation.run(14);
    assert!(simulation.count::<With<Fleeting>>() > 150);
    simulation.run(80);
    assert_eq!(
        (simulation.count::<With<Ball>>(), simulation.count::<With<Brick>>(), simulation.round().lives),
        (1, 1, 3)
    );
}
