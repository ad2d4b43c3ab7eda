//! Cores, phases and attacks.

use crate::{command_line::folder_with, game::Game, support::*};
use bankshot::{
    internals::storage::{Medals, Progress, Record},
    prelude::*,
    rules::{Reading, Scored},
};
use bevy::prelude::*;

/// A ball that bounces between the ceiling and a core about twice a second, and a line in each sort of group.
const FIGHT: &str = "
    brick = [{ kind = 'core', at = [480, 600], size = [60, 60], hits = 6, restitution = 1, rest = 0 }]
    ball = [{ at = [480, 700], velocity = [0, -600] }]
    group = [
      { name = 'early', kind = 'phase', last = 1 },
      { name = 'late', kind = 'phase', first = 3, does = 'start', slide = [30, 0] },
      { name = 'gust', kind = 'attack', first = 2, every = 0.5, lasts = 0.25, says = 'Gale!' },
    ]
    line = [
      { group = 'early', from = [20, 300], to = [90, 300] },
      { group = 'late', from = [60, 400], to = [90, 400] },
      { group = 'gust', from = [20, 500], to = [90, 500] },
    ]
    [tuning]
    physics.gravity = [0, 0]
    restitution.wall = 1
    boss_fight.warning = 0.2
";

fn state(simulation: &mut Simulation, name: &str) -> GroupState {
    let mut groups = simulation.world_mut().query::<(&Group, &GroupState)>();
    *groups.iter(simulation.world()).find(|(group, _)| group.0 == name).unwrap().1
}

fn reading(simulation: &Simulation, title: &str) -> Option<Reading> {
    let readouts = &simulation.world().resource::<Readouts>().0;
    readouts.iter().find(|(other, _)| other == title).map(|(_, reading)| reading.clone())
}

#[test]
fn wounds_pay_as_targets_fill_the_bar_and_bring_on_each_phase_in_turn() {
    let mut simulation = load(FIGHT);
    let mut paid = 0;
    while simulation.round().outcome == Outcome::Running {
        paid += simulation.hear::<Scored>(1).iter().filter(|scored| scored.target).count();
        // The last wound is paid a tick later, when the core breaks.
        if paid < 5 {
            let phase = 1 + paid / 2;
            let health = Reading::Meter((6 - paid) as f32 / 6.0);
            assert_eq!(reading(&simulation, &format!("Boss, phase {phase} of 3")), Some(health));
            assert_eq!(state(&mut simulation, "early").open, phase > 1);
            assert_eq!(state(&mut simulation, "late").waiting, phase < 3);
            assert!(phase > 1 || state(&mut simulation, "gust").open);
        }
    }
    assert_eq!((simulation.round().outcome, paid, simulation.score().bricks), (Outcome::Won, 6, 1200));
}

#[test]
fn each_attack_is_announced_and_lasts_its_time_and_none_comes_before_a_serve() {
    let level = FIGHT.replace("first = 2, ", "").replace("hits = 6", "hits = 99");
    let mut simulation = load(&level);
    let mut story = Vec::from_iter((0..170).map(|_| {
        simulation.tick();
        (reading(&simulation, "Gale!").is_some(), !state(&mut simulation, "gust").open)
    }));
    assert!((29..=31).contains(&story[..120].iter().filter(|(_, attacks)| *attacks).count()));
    story.dedup();
    assert_eq!(story, [[(false, false), (true, false), (false, true)]; 2].concat());

    let mut unserved = load(&level.replace("ball = ", "# "));
    for _ in 0..200 {
        unserved.tick();
        assert!(state(&mut unserved, "gust").open && reading(&unserved, "Gale!").is_none());
    }
}

#[test]
fn a_core_rests_after_a_wound_and_feels_no_spark_or_blast() {
    let mut simulation = load(&FIGHT.replace("rest = 0", "rest = 60"));
    simulation.run(400);
    assert_eq!(simulation.the::<Durability>().left, 5);

    let mut simulation = load(
        "brick = [{ kind = 'core', at = [480, 600] }, { kind = 'explosive', at = [480, 560] }]
         pickup = [{ kind = 'storm', at = [480, 520] }]
         ball = [{ at = [480, 480], velocity = [0, 400] }]",
    );
    simulation.run(120);
    assert_eq!(simulation.the::<Durability>(), Durability::new(12));
}

#[test]
fn a_fight_replays_and_seeks_exactly() {
    assert_replays(|_| {}, &FIGHT.replace("hits = 6", "hits = 9"), 700, |_| {});
}

#[test]
fn the_window_shows_the_bar_and_the_warning() {
    let level = FIGHT.replace("first = 2, ", "").replace("hits = 6", "hits = 99").replace("= 0.2\n", "= 9\n");
    let mut game = Game::with_data(folder_with(&[("boss.toml", &level)]));
    game.drop_file(game.data.path().join("boss.toml"));
    assert!((0..30).any(|_| {
        game.frames(1);
        game.shows("Gale!") && game.shows("BOSS, PHASE 1 OF 3")
    }));
}

#[test]
fn a_boss_closes_no_level_that_was_open_without_it() {
    let ids = |last: u32| {
        Vec::from_iter((1..=3).flat_map(|world| (1..=last).map(move |number| format!("{world}-{number}-a"))))
    };
    let (before, now) = (ids(8), ids(9));
    let won = Record { medals: Medals { won: true, ..default() }, ..default() };
    for count in 0..=before.len() {
        let levels = before[..count].iter().map(|id| (id.clone(), won.clone())).collect();
        let progress = Progress { levels, ..default() };
        let is_open = |id: &str, all: &[String]| progress.is_open(id, all.iter().map(String::as_str));
        assert!(before.iter().all(|id| is_open(id, &before) == is_open(id, &now)), "{count}");
        assert_eq!(is_open("1-9-a", &now), count >= 6, "{count}");
    }
}
