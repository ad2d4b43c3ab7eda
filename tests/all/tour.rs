//! A whole tour, with no window: its stages, drafts, table, unlocks and command.

use crate::{
    command_line::*,
    support::*,
    upgrades::{catalog, tour_with},
};
use bankshot::{
    internals::storage::Tours,
    prelude::*,
    tour::{PADDLES, PlacedUpgrade, Setup, StageResult, Tour},
};
use bevy::prelude::*;
use rand::RngExt;
use std::collections::BTreeSet;

fn cleared() -> StageResult {
    StageResult { cleared: true, ..default() }
}

#[test]
fn the_bots_tour_is_the_same_each_time_and_is_one_replay_that_verifies() {
    let folder = folder_with(&[("short.toml", "tour = { quota = 100, growth = 1.1 }")]);
    let command = "tour --autoplay aim --seed 5 --with Hoop,twin --json --tuning short.toml";
    let played = printed(bankshot(folder.path(), &format!("{command} --record run.replay")));
    assert_eq!(played, printed(bankshot(folder.path(), command)));
    assert_eq!(
        (&played["outcome"], &played["stages"], &played["upgrades"][0]),
        (&"won".into(), &12.into(), &"hoop".into())
    );
    let verified = printed(bankshot(folder.path(), "replay run.replay --verify --json"));
    assert!(
        ["hash", "ticks", "score"].iter().all(|&key| played[key] == verified[key]),
        "{played} {verified}"
    );
    assert!(!folder.path().join("data").exists());
    assert!(
        complaint(bankshot(folder.path(), "tour --autoplay aim --with hopo"), 1)
            .contains("did you mean `hoop`")
    );
}

#[test]
fn every_design_makes_a_dense_level_that_reads_back_and_leaves_the_table_clear() {
    let mut simulation = Simulation::new();
    let (catalog, mut names) = (catalog(&simulation), BTreeSet::new());
    for seed in 0..150 * effort() {
        let level = tour_with(&catalog, seed, &[]).stage(&catalog);
        let (name, gold) = (&level.name, level.bricks.iter().filter(|brick| brick.style.target).count());
        assert!(level.bricks.len() >= 40 && gold >= 3 && !level.lines.is_empty(), "{name}, seed {seed}");
        assert!(
            level.bricks.iter().all(|brick| Rect::new(130.0, 390.0, 830.0, 770.0).contains(brick.at)),
            "{name}"
        );
        if names.insert(name.clone()) {
            let read = Level::read(&Source::new("", level.to_toml("")), &simulation.vocabulary()).unwrap().0;
            assert_eq!(
                (read.fingerprint(), simulation.find_flaws(read).len()),
                (level.fingerprint(), 0),
                "{name}"
            );
        }
    }
    assert!(names.len() >= 24);
}

#[test]
fn each_act_is_in_another_world_and_ends_in_its_boss_and_the_quota_grows_without_overflow() {
    let catalog = catalog(&Simulation::new());
    let (mut tour, mut worlds, mut quota) = (tour_with(&catalog, 3, &[]), BTreeSet::new(), 0);
    for number in 1..=120 {
        let level = tour.stage(&catalog);
        assert_eq!(
            level.all_bricks().any(|brick| brick.style.kind.as_deref() == Some("core")),
            number % 4 == 0
        );
        assert!(number % 4 == 0 || std::mem::replace(&mut quota, tour.quota(&catalog)) <= quota);
        worlds.extend((number <= 12).then_some(level.world));
        tour.finish_stage(&StageResult { score: quota, ..cleared() }, &catalog);
        assert_eq!(tour.outcome, if number < 12 { Outcome::Running } else { Outcome::Won });
    }
    assert_eq!((worlds.len(), tour.score), (3, u64::MAX));
}

#[test]
fn a_reroll_deals_others_a_skip_adds_shots_and_a_failure_costs_a_life() {
    let catalog = catalog(&Simulation::new());
    let mut tour = tour_with(&catalog, 3, &[]);
    let first = tour.stage(&catalog);
    tour.finish_stage(&default(), &catalog);
    assert_eq!((tour.lives, tour.offers.len(), &tour.stage(&catalog).bricks), (2, 0, &first.bricks));
    tour.finish_stage(&cleared(), &catalog);
    let offers = tour.offers.clone();
    tour.reroll(&catalog);
    assert!(tour.rerolls == 2 && tour.offers.len() == 3 && tour.offers.iter().all(|id| !offers.contains(id)));
    tour.skip();
    assert_eq!(tour.stage(&catalog).stage.unwrap().shots, first.stage.unwrap().shots + 2);
}

#[test]
fn each_rank_changes_the_tour() {
    let catalog = catalog(&Simulation::new());
    let story = |rank: u32| {
        let mut tour = Tour::new(Setup { seed: 1, rank, pool: catalog.ids(), ..default() }, &catalog);
        Vec::from_iter((0..4).map(|_| {
            let level = tour.stage(&catalog);
            tour.finish_stage(&cleared(), &catalog);
            (level, tour.rerolls, tour.offers.len())
        }))
    };
    assert!((1..=10).all(|rank| story(rank) != story(rank - 1)));
}

#[test]
fn wherever_pieces_are_put_a_ball_can_go_straight_up_to_the_bricks() {
    let mut simulation = Simulation::new();
    let catalog = catalog(&simulation);
    for mut random in seeds(6) {
        let mut tour =
            tour_with(&catalog, 0, &["flipper", "pop_bumper", "booster", "ramp", "half_pipe"].repeat(3));
        for _ in 0..400 {
            let index = random.random_range(0..tour.table.len());
            let (at, angle) = (
                Vec2::new(random.random_range(0.0..960.0), random.random_range(0.0..800.0)),
                random.random_range(-180.0..180.0),
            );
            tour.place(
                index,
                PlacedUpgrade { at, angle, mirrored: random.random(), ..tour.table[index].clone() },
                &catalog,
            );
        }
        let mut level = tour.stage(&catalog);
        level.lines.retain(|line| line.keys.contains_key("group"));
        level.bricks.clear();
        simulation.start(level);
        simulation.tick();
        let clear = |tracer: Tracer| {
            let rises = |column: &u32| {
                let mut trace = tracer.launch(Vec2::new(10.0 * *column as f32, 90.0), Vec2::Y * 1000.0, 8.0);
                (0..120).any(|_| {
                    trace.step(|_| {});
                    trace.position.y > 700.0 && trace.velocity.x == 0.0
                })
            };
            (1..96).filter(rises).count()
        };
        assert!(simulation.world_mut().run_system_cached(clear).unwrap() >= 12);
    }
}

#[test]
fn each_tour_unlocks_what_was_promised_until_all_is_open_and_a_win_opens_a_rank() {
    let (catalog, mut tours) = (catalog(&Simulation::new()), Tours::default());
    while !tours.next_unlocks(&catalog).is_empty() {
        let (promised, wins) = (tours.next_unlocks(&catalog), tours.history.len() == 2);
        tours.start(
            format!("{:03}", tours.history.len()),
            Setup { pool: tours.pool(&catalog), ..default() },
            &catalog,
        );
        let ended = (0..12)
            .find_map(|_| tours.finish_stage(&StageResult { cleared: wins, ..default() }, false, &catalog));
        assert_eq!((ended.unwrap().unlocked, tours.current.is_some()), (promised, wins));
        assert_eq!(tours.rank, u32::from(tours.history.len() > 2));
    }
    assert_eq!((tours.pool(&catalog), tours.paddles().len()), (catalog.ids(), PADDLES.len()));
    assert!(PADDLES.iter().filter_map(|paddle| paddle.upgrade).all(|id| catalog.get(id).is_some()));
}
