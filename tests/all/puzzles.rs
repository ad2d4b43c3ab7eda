//! Each puzzle can be solved, and none solves itself.

use bankshot::{internals::content::Library, prelude::*};
use std::fs;

#[test]
fn each_of_the_twelve_puzzles_is_won_by_its_solution_and_lost_without() {
    let mut simulation = Simulation::new();
    let vocabulary = simulation.vocabulary();
    let mut lines_needed = Vec::new();
    for entry in Library::default().entries() {
        let mut level = entry.read(&vocabulary).unwrap();
        if level.mode != Mode::Puzzle {
            continue;
        }
        simulation.start(level.clone());
        assert_eq!(simulation.run(7200), Outcome::Lost, "{}", entry.id);

        let text = fs::read_to_string(format!(
            "{}/tests/fixtures/solutions/{}.toml",
            env!("CARGO_MANIFEST_DIR"),
            entry.id
        ))
        .unwrap();
        let solution = Level::read(&Source::new("solution", text), &vocabulary).unwrap().0.lines;
        assert_eq!(solution.len() as u32, level.puzzle.best, "{}", entry.id);
        assert!(solution.iter().all(|line| line.kind.is_none()
            && line.from.unwrap().distance(line.to.unwrap()) <= level.puzzle.length));
        lines_needed.push(level.puzzle.best);
        level.lines.extend(solution);
        simulation.start(level);
        assert_eq!(simulation.run(7200), Outcome::Won, "{}", entry.id);
    }
    assert!(lines_needed.len() == 12 && lines_needed.is_sorted());
}
