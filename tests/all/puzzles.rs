//! Each puzzle can be solved by an unsteady hand, and none solves itself.

use crate::support::*;
use bankshot::{internals::content::Library, prelude::*};
use bevy::prelude::*;
use rand::RngExt;
use std::{f32::consts::TAU, fs};

/// Units by which each end of a line may be misplaced.
const SLIP: f32 = 3.0;

fn puzzles(simulation: &Simulation) -> Vec<(String, Level)> {
    let entries = Library::default().entries().into_iter().filter(|entry| entry.is_puzzle());
    entries.map(|entry| (entry.id.clone(), entry.read(&simulation.vocabulary()).unwrap())).collect()
}

#[test]
fn each_puzzle_is_lost_with_no_line_and_won_by_its_solution_drawn_by_an_unsteady_hand() {
    let mut simulation = Simulation::new();
    for (id, level) in puzzles(&simulation) {
        simulation.start(level.clone());
        assert_eq!(simulation.run(7200), Outcome::Lost, "{id}");

        let path = format!("{}/tests/fixtures/solutions/{id}.toml", env!("CARGO_MANIFEST_DIR"));
        let source = Source::new("solution", fs::read_to_string(path).unwrap());
        let solution = Level::read(&source, &simulation.vocabulary()).unwrap().0.lines;
        assert_eq!(solution.len() as u32, level.puzzle.best, "{id}");
        for (index, line) in solution.iter().enumerate() {
            assert_eq!(line.kind.as_ref(), level.puzzle.kinds.get(index), "{id}");
            assert!(line.from.unwrap().distance(line.to.unwrap()) <= level.puzzle.length, "{id}");
        }
        assert!(simulation.solves(&level, &solution), "{id}");
        for mut random in seeds(12) {
            let mut drawn = solution.clone();
            for end in drawn.iter_mut().flat_map(|line| [&mut line.from, &mut line.to]).flatten() {
                *end += Vec2::from_angle(random.random_range(0.0..TAU)) * SLIP;
            }
            assert!(simulation.solves(&level, &drawn), "{id}");
        }
    }
}

#[test]
fn the_thirty_puzzles_are_listed_in_the_order_of_their_file() {
    let file: toml::Table = include_str!("../../assets/puzzles.toml").parse().unwrap();
    let ids = Vec::from_iter(puzzles(&Simulation::new()).into_iter().map(|(id, _)| id));
    assert_eq!((ids.len(), toml::Value::from(ids)), (30, file["order"].clone()));
}

#[test]
fn a_placing_that_is_foreseen_to_miss_loses_when_it_is_played() {
    let mut simulation = Simulation::new();
    let mut wins = 0;
    for (id, level) in puzzles(&simulation).into_iter().take(4) {
        for seed in 0..150 * effort() {
            let drawn = simulation.random_placing(&level, seed);
            let solves = simulation.solves(&level, &drawn);
            assert_eq!(solves, simulation.run(7200) == Outcome::Won, "{id}, seed {seed}");
            wins += u32::from(solves);
        }
    }
    assert!(wins > 0);
}
