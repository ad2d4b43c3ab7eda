//! The paddle, the serve and the nudge.

use crate::support::*;
use bankshot::{prelude::*, rules::Nudge};
use bevy::prelude::*;

#[test]
fn the_paddle_is_where_the_input_says_in_one_tick_and_stays_in_the_field() {
    let mut simulation = arcade("");
    for (wanted, reached) in [(200.0, 200.0), (-500.0, 68.0), (5000.0, 892.0), (f32::NAN, 892.0)] {
        simulation.input().paddle = Some(wanted);
        simulation.tick();
        assert_eq!(simulation.the::<Paddle>().centre.x, reached);
    }
}

#[test]
fn the_paddle_sets_the_energy_from_gravity_and_the_angle_from_the_place() {
    for (gravity, speed) in [(560, 1079.26), (2000, 2039.6), (0, 620.0)] {
        for (x, degrees) in [(480, 0.0), (514, 25.0), (446, -25.0f32)] {
            let mut simulation = arcade(&format!(
                "tuning.physics.gravity = [0, -{gravity}]\nball = [{{ at = [{x}, 70], velocity = [0, -90] }}]"
            ));
            let hit = simulation.hear::<Hit>(10)[0];
            let arriving = (90.0f32.powi(2) + 2.0 * gravity as f32 * 2.0).sqrt();
            assert_near(
                hit.velocity_change - Vec2::Y * arriving,
                Vec2::from_angle(-degrees.to_radians()).perp() * speed,
                0.1,
            );
        }
    }
}

#[test]
fn a_paddle_swept_sideways_into_a_ball_hits_it_once_and_leaves_no_overlap() {
    for height in [40, 52, 62] {
        let mut simulation = arcade(&format!("ball = [{{ at = [700, {height}] }}]"));
        simulation.input().paddle = Some(800.0);
        assert_eq!(simulation.hear::<Caught>(1).len(), 1);
        assert!(simulation.ball().0.y >= 68.0);
        assert_eq!(simulation.hear::<Caught>(30), []);
    }
}

#[test]
fn a_ball_between_paddle_and_wall_is_not_crushed_or_pushed_out() {
    let mut simulation = arcade("ball = [{ at = [950, 52] }]");
    simulation.input().paddle = Some(2000.0);
    for _ in 0..30 {
        simulation.tick();
        let (at, _) = simulation.ball();
        assert!(at.x <= 952.001 && at.y >= 68.0, "{at}");
    }
}

#[test]
fn a_fast_ball_that_the_paddle_saves_is_not_also_lost() {
    let mut simulation =
        arcade("tuning.physics.max_speed = 1e6\nball = [{ at = [480, 400], velocity = [0, -100000] }]");
    assert_eq!(simulation.hear::<BallLost>(10), []);
    assert_eq!(simulation.round().lives, 3);
    assert!(simulation.ball().1.y > 0.0);
}

#[test]
fn pick_ups_are_met_along_the_bounced_path() {
    // In one tick the ball goes from (900, 300) by the wall at (952, 400) to (900, 500).
    let pickups = "pickup = [{ at = [945, 400], kind = 'wide' }, { at = [900, 400], kind = 'life' }]";
    let mut simulation = arcade(&format!(
        "tuning = {{ physics.max_speed = 1e6, restitution.wall = 1 }}\n{pickups}\nball = [{{ at = [900, 300], velocity = [12480, 24000] }}]"
    ));
    let collected = simulation.hear::<Collected>(1);
    assert_eq!(collected.iter().map(|collected| &*collected.kind).collect::<Vec<_>>(), ["wide"]);
    assert_near(simulation.ball().0, (900.0, 500.0), 0.1);
}

#[test]
fn the_ball_waits_on_the_paddle_and_leaves_along_the_arc_that_was_shown() {
    let mut simulation = arcade("");
    simulation.input().paddle = Some(300.0);
    simulation.run(2000);
    let (at, shown) = simulation.ball();
    assert!((at.x - 300.0).abs() < 68.0 && at.y < 70.0 && shown.x != 0.0);
    simulation.input().serve = true;
    simulation.tick();
    assert_eq!(simulation.count::<With<Held>>(), 0);
    assert_eq!(simulation.ball().1.x, shown.x);
}

#[test]
fn the_nudge_pulls_toward_the_paddle_until_its_meter_is_empty_and_bricks_refill_it() {
    let mut simulation =
        arcade("tuning.physics.gravity = [0, 0]\nball = [{ at = [60, 400] }]\nbrick = [{ at = [800, 400] }]");
    simulation.input().nudge = true;
    simulation.run(120);
    assert_near(simulation.ball().1, (700.0 * 0.8, 0.0), 6.0);
    assert_eq!(simulation.world().resource::<Nudge>().meter, 0.0);
    simulation.input().nudge = false;
    simulation.run(120);
    assert_eq!(simulation.world().resource::<Nudge>().meter, 0.1);
}
