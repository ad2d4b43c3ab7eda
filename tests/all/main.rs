//! Every integration test, in one binary because each binary links Bevy again.

mod campaign;
mod command_line;
mod determinism;
mod editor;
mod endurance;
mod examples;
mod extending;
mod faults;
mod files;
mod fuzz;
mod game;
mod hot_reload;
mod import;
mod large_files;
mod layers;
mod menus;
mod paddle;
mod physics_cases;
mod physics_promises;
mod pickups;
mod pieces;
mod puzzles;
mod random_arenas;
mod released_formats;
mod replays;
mod round;
mod saves;
mod sound;
mod support;
mod tweaking;
#[cfg(target_os = "linux")]
mod window;
