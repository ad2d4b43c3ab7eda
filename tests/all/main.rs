//! Every integration test, in one binary because each binary links Bevy again.

mod campaign;
mod command_line;
mod determinism;
mod editor;
mod examples;
mod extending;
mod files;
mod hot_reload;
mod import;
mod layers;
mod menus;
mod paddle;
mod physics_cases;
mod physics_promises;
mod pickups;
mod pieces;
mod puzzles;
mod random_arenas;
mod replays;
mod round;
mod saves;
mod sound;
mod support;
mod tweaking;
#[cfg(target_os = "linux")]
mod window;
