//! Recording, verifying, seeking, and replays from other releases.

use crate::{command_line::*, determinism::SHOWCASE, support::*};
use bankshot::{
    physics::Paused,
    prelude::*,
    replay::{Divergence, Playback, Replay},
    rules::state_hash,
};
use std::{fs, sync::LazyLock};

/// The bot wins the showcase while gravity and the tick rate change under it. With the final hash.
static RUN: LazyLock<(Replay, u64)> = LazyLock::new(|| {
    let mut simulation = Simulation::new();
    simulation.record();
    simulation.autoplay(Style::Aim, 2);
    simulation.load(SHOWCASE).unwrap();
    simulation.run(1000);
    simulation.tune("physics = { gravity = [30, -480], tick_rate = 100 }").unwrap();
    assert_eq!(simulation.run(40_000), Outcome::Won);
    (simulation.take_replay(), state_hash(simulation.world_mut()))
});

#[test]
fn a_run_with_a_tuning_change_verifies_whatever_todays_tuning_is() {
    let (replay, hash) = &*RUN;
    let bytes = replay.to_bytes("run").unwrap();
    assert!(bytes.len() < 60_000 && replay.tuning_changes.len() == 1, "{}", bytes.len());
    let mut simulation = Simulation::new();
    simulation.tune("ball.radius = 20").unwrap();
    assert_eq!(simulation.verify("run", Replay::from_bytes("run", &bytes).unwrap()), Ok(None));
    assert_eq!(state_hash(simulation.world_mut()), *hash);
    stop_playback(simulation.world_mut());
    assert_eq!(simulation.world().resource::<BallTuning>().radius, 20.0);
}

#[test]
fn a_changed_input_is_found_at_the_next_keyframe() {
    let mut replay = RUN.0.clone();
    let serve = replay.inputs.iter().position(|(.., buttons)| *buttons & 1 == 1).unwrap();
    let served_at: u64 = replay.inputs[..serve].iter().map(|(ticks, ..)| u64::from(*ticks)).sum();
    replay.inputs[serve].2 &= !1;
    let agreed_at = served_at / 120 * 120;
    assert_eq!(
        Simulation::new().verify("run", replay),
        Ok(Some(Divergence { tick: agreed_at + 120, agreed_at: Some(agreed_at) }))
    );
}

#[test]
fn seeking_back_and_forth_gives_the_state_that_playing_gives() {
    let (replay, mut simulation) = (&RUN.0, Simulation::new());
    simulation.watch("run", replay.clone()).unwrap();
    let mut passed = vec![(0, state_hash(simulation.world_mut()))];
    while simulation.round().ticks < replay.ticks() {
        simulation.run(97.min(replay.ticks() - simulation.round().ticks));
        passed.push((simulation.round().ticks, state_hash(simulation.world_mut())));
    }
    for &(tick, hash) in passed.iter().rev().chain(passed.iter().step_by(7)).chain(&passed[..1]) {
        Playback::seek(simulation.world_mut(), tick);
        assert_eq!(state_hash(simulation.world_mut()), hash, "at tick {tick}");
    }
    simulation.world_mut().insert_resource(Paused(false));
    assert_eq!(simulation.run(40_000), Outcome::Won);
    assert_eq!(simulation.world().resource::<Playback>().divergence(), None);
}

#[test]
fn a_replay_stays_watchable_to_its_true_end_when_the_physics_changes() {
    let drag = |mut balls: bevy::prelude::Query<(&Velocity, &mut Acceleration)>| {
        balls.iter_mut().for_each(|(velocity, mut acceleration)| acceleration.0 -= velocity.0 * 0.02)
    };
    let mut later_release = Simulation::with(|app| _ = app.add_tick_systems(TickSet::Forces, drag));
    later_release.watch("run", RUN.0.clone()).unwrap();
    for keyframe in &RUN.0.keyframes[1..] {
        while later_release.round().ticks < keyframe.tick {
            later_release.tick();
        }
        assert_eq!(
            format!("{:016x}", state_hash(later_release.world_mut())),
            keyframe.hash,
            "at tick {}",
            keyframe.tick
        );
    }
    assert!(later_release.world().resource::<Playback>().divergence().is_some());
    assert_eq!(later_release.round().outcome, Outcome::Won);
}

#[test]
fn a_replay_of_the_first_format_still_plays_to_its_win() {
    let replay = Replay::from_bytes("fixture", include_bytes!("../fixtures/run-1.replay")).unwrap();
    let (ticks, mut simulation) = (replay.ticks(), Simulation::new());
    simulation.watch("fixture", replay).unwrap();
    (0..ticks).for_each(|_| simulation.tick());
    assert_eq!(
        (simulation.round().outcome, simulation.count::<bevy::prelude::With<Target>>()),
        (Outcome::Won, 0)
    );
}

#[test]
fn a_replay_that_needs_an_extension_says_which() {
    let mut extended = Simulation::with(|app| _ = app.add_kind(Family::Line, Kind::new("sticky", ())));
    extended.record();
    extended.load("line = [{ at = [5, 5], length = 9, kind = 'sticky' }]").unwrap();
    extended.run(10);
    let cause = Simulation::new().verify("run", extended.take_replay()).unwrap_err().cause;
    assert!(cause.contains("needs an extension") && cause.contains("`sticky`"), "{cause}");
}

#[test]
fn simulate_records_what_replay_verifies_and_a_damaged_file_exits_1() {
    let folder = folder_with(&[("level.toml", SHOWCASE), ("heavy.toml", "physics.gravity = [0, -700]")]);
    for (level, ticks) in [("level.toml", 0), ("classic-seven-lines", 900), ("level.toml", 1001)] {
        let played = printed(bankshot(
            folder.path(),
            &format!(
                "simulate {level} --ticks {ticks} --autoplay aim --tuning heavy.toml --record run.replay --json"
            ),
        ));
        assert_eq!(printed(bankshot(folder.path(), "replay run.replay --verify --json")), played);
    }
    let whole = fs::read(folder.path().join("run.replay")).unwrap();
    let mut flipped = whole.clone();
    flipped[whole.len() / 2] ^= 1;
    for bytes in [&whole[..whole.len() - 1], &whole[..100], &flipped, b"", SHOWCASE.as_bytes()] {
        fs::write(folder.path().join("bad.replay"), bytes).unwrap();
        assert!(
            complaint(bankshot(folder.path(), "replay bad.replay --verify"), 1)
                .contains("bad.replay: this is not a whole replay")
        );
    }
    fs::write(
        folder.path().join("bad.replay"),
        Replay { format: 2, ..RUN.0.clone() }.to_bytes("run").unwrap(),
    )
    .unwrap();
    assert!(complaint(bankshot(folder.path(), "replay bad.replay"), 1).contains("newer"));
}

#[test]
fn a_long_run_of_many_moving_things_thins_its_keyframes_and_still_verifies() {
    use bevy::prelude::*;
    #[derive(Component, serde::Serialize, serde::Deserialize)]
    struct Bulk(String);
    // A megabyte that changes every second stands for thousands of lines.
    let bulky = |app: &mut App| {
        app.track::<Bulk>("bulk").add_tick_systems(
            TickSet::Prepare,
            |mut commands: Commands, ball: Single<Entity, With<Ball>>, round: Res<Round>| {
                if round.ticks % 120 == 1 {
                    commands.entity(*ball).insert(Bulk(format!("{:08}", round.ticks).repeat(1 << 17)));
                }
            },
        );
    };
    let mut simulation = Simulation::with(bulky);
    simulation.record();
    simulation.load("mode = 'sandbox'\nball = [{ at = [100, 700], velocity = [90, 0] }]").unwrap();
    simulation.run(300 * 120 + 7);
    let replay = Replay::from_bytes("run", &simulation.take_replay().to_bytes("run").unwrap()).unwrap();
    assert!(replay.ticks() == 300 * 120 + 7 && replay.keyframes.len() > 10);
    let mut viewer = Simulation::with(bulky);
    assert_eq!(viewer.verify("run", replay), Ok(None));
    Playback::seek(viewer.world_mut(), 20_000);
    viewer.world_mut().insert_resource(bankshot::physics::Paused(false));
    viewer.run(300 * 120 + 7 - 20_000);
    assert_eq!(viewer.summary(), simulation.summary());
}

#[test]
fn a_replay_that_could_not_be_read_is_not_written() {
    let replay = Replay { tuning_changes: vec![(0, String::new()); 200_001], ..RUN.0.clone() };
    assert!(replay.to_bytes("run").unwrap_err().cause.contains("changes of tuning"));
}
