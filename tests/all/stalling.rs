//! A ball that is getting somewhere is left alone, and one that is not earns nothing and ends soon.

use crate::support::*;
use bankshot::prelude::*;

#[test]
fn a_puzzles_ball_may_take_its_time_down_a_gentle_slope_or_along_a_flat() {
    for (degrees, speed) in [(-4.0f32, 0), (-1.0, 0), (0.0, 20)] {
        let start = if speed == 0 { 300.0 } else { 600.0 };
        let height = |x: f32| 400.0 + (x - 480.0) * degrees.to_radians().tan();
        let mut simulation = load(&format!(
            "mode = 'puzzle'\nline = [{{ at = [480, 400], length = 600, angle = {degrees} }}]
             brick = [{{ at = [740, {}] }}]\nball = [{{ at = [{start}, {}], velocity = [{speed}, 0] }}]",
            height(740.0) + 20.0,
            height(start) + 11.1
        ));
        assert_eq!(simulation.run(2000), Outcome::Won, "{degrees}");
    }
}

#[test]
fn a_puzzles_ball_at_rest_ends_the_try_in_about_a_second() {
    let mut simulation = load(
        "mode = 'puzzle'\nline = [{ at = [480, 400], length = 99 }]\nbrick = [{ at = [9, 9] }]\nball = [{ at = [480, 411] }]",
    );
    assert_eq!(simulation.run(130), Outcome::Lost);
}

#[test]
fn damage_that_mends_between_hits_is_no_progress_and_damage_that_gains_on_it_is() {
    let level = |mode: &str, hits: u32, speed: u32| {
        load(&format!(
            "mode = '{mode}'\ntuning = {{ physics.gravity = [0, 0], restitution = {{ wall = 1, brick = 1 }} }}
             brick = [{{ at = [900, 400], kind = 'regenerating', hits = {hits} }}]\nball = [{{ at = [400, 400], velocity = [{speed}, 0] }}]"
        ))
    };
    assert_eq!(level("puzzle", 2, 228).run(12 * 120), Outcome::Lost);
    assert_eq!(level("arcade", 2, 228).hear::<bankshot::rules::Returned>(12 * 120).len(), 1);
    assert_eq!(level("puzzle", 6, 400).run(30 * 120), Outcome::Won);
}

#[test]
fn stalling_earns_nothing() {
    // The one target is sealed in, and the ramp makes a long slide of most shots.
    let mut simulation = Simulation::new();
    simulation.autoplay(Style::Catch, 0);
    let level =
        "line = [{ from = [100, 650], to = [800, 400] }, { at = [30, 770], radius = 20, arc = [0, 360] }]
        brick = [{ at = [30, 770], size = [8, 8] }]\ntuning = { round.lives = 99, help.gift_every = 3600 }";
    simulation.load(level).unwrap();
    let hits = simulation.hear::<Hit>(120 * 120);
    assert!(hits.iter().filter(|hit| matches!(hit.struck, Struck::Line(_))).count() > 50);
    assert_eq!(simulation.score().total(), 0);
}

#[test]
fn boosters_that_throw_the_ball_to_each_other_soon_give_it_back() {
    let boosters = "line = [{ from = [0, 500], to = [200, 500], kind = 'booster' }, { from = [960, 500], to = [760, 500], kind = 'booster' },
        { from = [200, 500], to = [760, 500] }]";
    let mut simulation = arcade(&format!("{boosters}\nball = [{{ at = [100, 530] }}]"));
    assert_eq!(simulation.hear::<bankshot::rules::Returned>(4 * 120).len(), 1);
}

#[test]
fn a_last_target_does_not_hold_the_ball_against_a_line_until_it_is_returned() {
    let level = "brick = [{ at = [480, 600], target = true }, { at = [100, 700], target = true }]
         line = [{ at = [480, 500], radius = 80, arc = [0, 180], restitution = 0 }]
         ball = [{ at = [100, 660], velocity = [0, 400] }, { at = [480, 540], velocity = [0, 200] }]
         tuning.help.wait = 0";
    let is_returned = |more: &str| {
        let returned = load(&format!("{level}\n{more}")).hear::<bankshot::rules::Returned>(1100);
        returned.iter().any(|returned| returned.from.y > 500.0)
    };
    assert_eq!([is_returned("tuning.help.pause = 0"), is_returned("")], [true, false]);
}
