//! The rules of a stage, and what each perk does.

use crate::support::*;
use bankshot::{prelude::*, rules::Stage};
use bevy::prelude::*;

/// A ball that breaks one brick straight above the paddle and comes back. The others are out of its way.
const DROP: &str = "ball = [{ at = [480, 400], velocity = [0, 500] }]
    brick = [{ at = [480, 500] }, { at = [420, 500], size = [40, 24] }, { at = [540, 500], size = [40, 24] }, { at = [60, 780] }]
    tuning.stage.renew_at = 0";

#[derive(Resource)]
struct Given(Perk);

/// A stage in which one upgrade answers each `trigger` with `perk`.
fn stage_with(trigger: Trigger, perk: Perk, shots: u32, pieces: &str) -> Simulation {
    let upgrade = Upgrade::new(UpgradeFamily::Bank, "Test", "").on(trigger, |given: &Given, moment| {
        (moment.shot.bricks <= 1 && moment.shot.rides == 0).then_some(given.0)
    });
    let mut simulation = Simulation::with(|app| _ = app.insert_resource(Given(perk)).add_upgrade(upgrade));
    simulation
        .load(&format!("stage = {{ quota = 100000, shots = {shots}, upgrades = ['test'] }}\n{pieces}"))
        .unwrap();
    simulation
}

fn stage(simulation: &Simulation) -> &Stage {
    simulation.world().resource()
}

fn until_caught(simulation: &mut Simulation) -> u64 {
    assert!((0..600).any(|_| !simulation.hear::<Caught>(1).is_empty()));
    simulation.score().total()
}

#[test]
fn points_ride_on_the_ball_until_a_catch_and_a_miss_loses_them_but_no_life() {
    let level = format!("stage = {{ quota = 1000, shots = 5 }}\n{DROP}");
    let mut simulation = load(&level);
    simulation.run(40);
    assert_eq!((simulation.the::<Combo>().bonus, simulation.score().total()), (50, 0));
    assert_eq!((until_caught(&mut simulation), stage(&simulation).shots_left), (50, 4));

    let mut simulation = load(&level);
    simulation.input().paddle = Some(0.0);
    simulation.run(400);
    assert_eq!((simulation.score().total(), simulation.round().lives, simulation.round().misses), (0, 3, 1));
}

#[test]
fn a_stage_is_won_at_its_quota_and_lost_when_its_last_shot_is_caught_short() {
    let mut simulation = load(&format!("stage = {{ quota = 50, shots = 5 }}\n{DROP}"));
    assert_eq!((simulation.run(400), simulation.score().total()), (Outcome::Won, 50));

    let mut simulation = load(&format!("stage = {{ quota = 51, shots = 2 }}\n{DROP}"));
    assert_eq!(simulation.hear::<Caught>(2000).len(), 3);
    assert_eq!((simulation.round().reason(), simulation.round().misses), (Some("Out of shots"), 0));
}

#[test]
fn broken_bricks_come_back_moving_with_their_group_and_that_replays() {
    let level = "stage = { quota = 100000, shots = 30 }\ntuning.stage.renew_at = 0.8
        group = [{ name = 'all', slide = [60, 0] }]\nwall = [{ at = [480, 500], group = 'all', rows = '######' }]";
    let mut simulation = load(level);
    simulation.autoplay(Style::Aim, 1);
    assert!(simulation.hear::<Broken>(3000).len() > 6 && simulation.round().outcome == Outcome::Running);
    let mut bricks = simulation.world_mut().query::<(&Brick, &StartingPlace)>();
    let shifts =
        Vec::from_iter(bricks.iter(simulation.world()).map(|(brick, start)| brick.centre - start.centre));
    assert!(shifts.len() > 2 && shifts.iter().all(|shift| shift.distance(shifts[0]) < 0.01), "{shifts:?}");
    assert_replays(|_| {}, level, 3000, |_| {});
}

#[test]
fn each_perk_banks_what_it_says_and_is_credited_with_the_gain() {
    for (trigger, perk, banked) in [
        (Trigger::Brick, Perk::Times(3.0), 150),
        (Trigger::Catch, Perk::Times(2.5), 125),
        (Trigger::Brick, Perk::Multiplier(3.0), 200),
        (Trigger::Apex, Perk::Pay(2.0), 150),
        (Trigger::Brick, Perk::Blast(70.0), 150),
        (Trigger::Brick, Perk::Zap(1.0), 100),
        (Trigger::Brick, Perk::Zap(9.0), 150),
    ] {
        let mut simulation = stage_with(trigger, perk, 5, DROP);
        assert_eq!(
            (until_caught(&mut simulation), stage(&simulation).earned["test"]),
            (banked, banked - 50),
            "{perk:?}"
        );
    }
}

#[test]
fn perks_change_bricks_balls_shots_and_the_paddle() {
    let after = |trigger, perk| {
        let mut simulation = stage_with(trigger, perk, 5, DROP);
        simulation.run(40);
        simulation
    };
    assert_eq!(after(Trigger::Brick, Perk::Gild(2.0)).count::<With<Target>>(), 2);
    let mut ignited = after(Trigger::Brick, Perk::Ignite(2.0));
    assert_eq!(
        ignited
            .world_mut()
            .query::<&KindName>()
            .iter(ignited.world())
            .filter(|kind| kind.0 == "explosive")
            .count(),
        2
    );
    assert_eq!(after(Trigger::Brick, Perk::Sparks(5.0, Vec2::NEG_Y)).count::<With<Fleeting>>(), 5);
    assert_eq!(after(Trigger::Brick, Perk::Split(2.0)).count::<LastingBall>(), 3);
    assert_eq!(after(Trigger::Brick, Perk::Split(1e9)).count::<LastingBall>(), 8);
    assert_eq!(after(Trigger::Brick, Perk::Pierce(2.0)).count::<With<Piercing>>(), 1);
    assert_eq!(after(Trigger::Start, Perk::Stretch(0.5)).the::<Paddle>().size.x, 68.0);
    for (shots, left) in [(2.0, 7), (99.0, 10), (-2.0, 3), (-99.0, 1)] {
        assert_eq!(stage(&after(Trigger::Start, Perk::Shots(shots))).shots_left, left);
    }
}

#[test]
fn a_ride_puts_off_the_bank_and_a_save_keeps_a_share_of_a_miss() {
    let mut simulation = stage_with(Trigger::Catch, Perk::Ride, 5, DROP);
    assert_eq!([until_caught(&mut simulation), until_caught(&mut simulation)], [0, 50]);

    let mut simulation = stage_with(Trigger::Miss, Perk::Save(0.5), 5, DROP);
    simulation.input().paddle = Some(0.0);
    simulation.run(400);
    assert_eq!(simulation.score().total(), 25);
}

#[test]
fn no_number_in_a_perk_overflows_a_score_or_keeps_a_stage_from_ending() {
    for amount in [f32::INFINITY, f32::NAN, -1e30, 1e30] {
        let perks = [
            Perk::Pay,
            Perk::Multiplier,
            Perk::Times,
            Perk::Blast,
            Perk::Zap,
            Perk::Split,
            Perk::Pierce,
            Perk::Shots,
            Perk::Stretch,
        ];
        for perk in
            perks.map(|perk| perk(amount)).into_iter().chain([Perk::Sparks(amount, Vec2::splat(amount))])
        {
            let mut simulation = stage_with(Trigger::Second, perk, 2, DROP);
            simulation.autoplay(Style::Catch, 0);
            assert_ne!(simulation.run(20_000), Outcome::Running, "{perk:?}");
        }
    }
}
