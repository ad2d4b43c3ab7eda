//! Saving a file changes the running game, however it is saved.

use bankshot::{
    internals::content::{Entry, FileProblems, Library, ReloadPlugin, WatchedLevel},
    prelude::*,
};
use std::{fs, path::PathBuf};
use tempfile::TempDir;

/// In a simulation the clock is the ticks, so this is half a second.
const HALF_A_SECOND: u64 = 60;

struct Rig {
    simulation: Simulation,
    file: PathBuf,
    folder: TempDir,
}

impl Rig {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let file = folder.path().join("mine.toml");
        fs::write(&file, "ball.radius = 10").unwrap();
        let library = Library {
            data: Some(folder.path().join("data")),
            tuning: Some(file.clone()),
            ..Library::default()
        };
        Self {
            simulation: Simulation::with(|app| _ = app.insert_resource(library).add_plugins(ReloadPlugin)),
            file,
            folder,
        }
    }

    fn radius_after(&mut self, ticks: u64) -> f32 {
        self.simulation.run(ticks);
        self.simulation.world().resource::<BallTuning>().radius
    }

    fn problems(&self) -> String {
        self.simulation.world().resource::<FileProblems>().iter().map(Problem::to_string).collect()
    }
}

#[test]
fn overwriting_renaming_and_recreating_all_take_effect_within_half_a_second() {
    let mut rig = Rig::new();
    assert_eq!(rig.radius_after(1), 10.0);
    fs::write(&rig.file, "ball.radius = 11.0").unwrap();
    assert_eq!(rig.radius_after(HALF_A_SECOND), 11.0);

    let side = rig.folder.path().join("mine.toml.new");
    fs::write(&side, "ball.radius = 12").unwrap();
    fs::rename(side, &rig.file).unwrap();
    assert_eq!(rig.radius_after(HALF_A_SECOND), 12.0);

    fs::remove_file(&rig.file).unwrap();
    assert_eq!((rig.radius_after(HALF_A_SECOND), rig.problems()), (12.0, String::new()));
    fs::write(&rig.file, "ball.radius = 13").unwrap();
    assert_eq!(rig.radius_after(HALF_A_SECOND), 13.0);
}

#[test]
fn a_save_in_several_writes_is_not_read_halfway() {
    let mut rig = Rig::new();
    for partial in ["", "ball.radius = 2"] {
        fs::write(&rig.file, partial).unwrap();
        assert_eq!((rig.radius_after(12), rig.problems()), (10.0, String::new()));
    }
    fs::write(&rig.file, "ball.radius = 25").unwrap();
    assert_eq!(rig.radius_after(HALF_A_SECOND), 25.0);
}

#[test]
fn a_bad_file_keeps_the_last_good_values_and_is_reported_until_it_is_mended() {
    let mut rig = Rig::new();
    for (bad, cause) in [
        ("", "empty"),
        ("[ball", "mine.toml:1"),
        ("\nball.radius = -1", "mine.toml:2"),
        ("ball.radios = 3", "did you mean `radius`"),
    ] {
        fs::write(&rig.file, bad).unwrap();
        assert_eq!(rig.radius_after(4 * HALF_A_SECOND), 10.0);
        assert!(rig.problems().contains(cause), "{}", rig.problems());
    }
    fs::write(&rig.file, "ball.radius = 14").unwrap();
    assert_eq!((rig.radius_after(HALF_A_SECOND), rig.problems()), (14.0, String::new()));
}

#[test]
fn the_players_tuning_may_appear_and_go_while_the_game_runs() {
    let mut rig = Rig::new();
    let own = rig.folder.path().join("data/tuning.toml");
    fs::create_dir(own.parent().unwrap()).unwrap();
    fs::write(&own, "ball.radius = 30\nphysics.friction = 1").unwrap();
    assert_eq!(rig.radius_after(HALF_A_SECOND), 10.0, "the command line's layer is later");
    assert_eq!(rig.simulation.world().resource::<PhysicsTuning>().friction, 1.0);
    fs::remove_file(own).unwrap();
    rig.simulation.run(3 * HALF_A_SECOND);
    assert_eq!(rig.simulation.world().resource::<PhysicsTuning>().friction, 0.0);
}

#[test]
fn a_saved_level_starts_again_and_a_broken_one_plays_on() {
    let mut rig = Rig::new();
    let level = rig.folder.path().join("level.toml");
    rig.simulation
        .world_mut()
        .insert_resource(WatchedLevel::new(Some((&Entry::at(&level), Default::default()))));
    fs::write(&level, "mode = 'sandbox'\nbrick = [{ at = [9, 9] }]\ntuning.ball.radius = 40").unwrap();
    assert_eq!((rig.radius_after(HALF_A_SECOND), rig.simulation.summary().bricks_left), (40.0, 1));
    fs::write(&level, "mode = 'sandbox'\nbrick = 3").unwrap();
    assert_eq!((rig.radius_after(HALF_A_SECOND), rig.simulation.summary().bricks_left), (40.0, 1));
    assert!(rig.problems().contains("level.toml:2"));
}
