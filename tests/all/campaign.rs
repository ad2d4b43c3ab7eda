//! The built-in levels.

use crate::support::*;
use bankshot::{internals::content::Library, prelude::*, rules::Returned};
use bevy::{platform::collections::HashMap, prelude::*};
use std::sync::Arc;

#[test]
fn there_are_six_worlds_of_nine_and_every_built_in_level_is_read_without_a_warning() {
    let mut simulation = Simulation::new();
    let (entries, vocabulary) = (Library::default().entries(), simulation.vocabulary());
    let slots: Vec<_> =
        entries.iter().filter_map(|entry| entry.slot()).map(|slot| (slot.world, slot.number)).collect();
    assert_eq!(
        slots,
        (1..=6).flat_map(|world| (1..=9).map(move |number| (world, number))).collect::<Vec<_>>()
    );
    for entry in entries {
        let (level, warnings) = Level::read(&entry.source().unwrap(), &vocabulary).unwrap();
        assert_eq!((warnings, simulation.find_flaws(level.clone())), (vec![], vec![]), "{}", entry.id);
        assert!(
            entry.slot().is_none_or(|slot| slot.world == level.world
                && level.par > 0
                && !level.lines.is_empty()
                && !level.hint.is_empty()),
            "{}",
            entry.id
        );
    }
}

#[test]
fn each_world_has_its_own_mechanic_a_narrower_paddle_and_a_boss_and_half_of_all_levels_move() {
    let mechanics = [&["gate"][..], &["flipper", "pocket"], &["wind"], &["switch"], &["well"], &["portal"]];
    let (mut simulation, mut uses, mut moving, mut width) = (Simulation::new(), [0; 6], 0, f32::MAX);
    for (slot, entry) in Library::default().entries().iter().filter_map(|entry| Some((entry.slot()?, entry)))
    {
        simulation.start(entry.read(&simulation.vocabulary()).unwrap());
        simulation.tick();
        let world = simulation.world_mut();
        let kinds = Vec::from_iter(world.query::<&KindName>().iter(world).map(|kind| kind.0.clone()));
        let has = |names: &[&str]| kinds.iter().any(|kind| names.contains(&kind.as_str()));
        let own = slot.world as usize - 1;
        uses[own] += u32::from(has(mechanics[own]));
        assert!(!mechanics[own + 1..].iter().any(|later| has(later)), "{}", entry.id);
        assert_eq!(["core", "phase", "attack"].map(|name| has(&[name])), [slot.is_boss(); 3], "{}", entry.id);
        moving += u32::from(has(&["switch", "flipper"]) || simulation.count::<With<Course>>() > 0);
        let earlier = std::mem::replace(&mut width, simulation.the::<Paddle>().size.x);
        assert!(if slot.number == 1 { width < earlier } else { width == earlier }, "{}", entry.id);
    }
    assert!(uses.iter().all(|&count| count >= 5) && moving >= 27, "{uses:?}, {moving}");
}

/// Seconds since each ball in flight damaged something, touched the paddle or was returned.
#[derive(Resource, Default)]
struct Idle(HashMap<Entity, f32>);

fn forbid_dead_time(
    mut idle: ResMut<Idle>,
    mut hits: MessageReader<Hit>,
    mut returned: MessageReader<Returned>,
    flying: Query<Entity, (LastingBall, Without<Held>)>,
    useful: Query<(), Or<(With<Durability>, With<Paddle>)>>,
    tick: Res<TickLength>,
) {
    idle.0 = flying.iter().map(|ball| (ball, idle.0.get(&ball).unwrap_or(&0.0) + tick.0)).collect();
    let progressed = hits
        .read()
        .filter(|hit| hit.struck.entity().is_some_and(|entity| useful.contains(entity)))
        .map(|hit| hit.ball);
    progressed.chain(returned.read().map(|returned| returned.ball)).for_each(|ball| _ = idle.0.remove(&ball));
    assert!(idle.0.values().all(|seconds| *seconds < 10.0));
}

#[test]
fn the_aiming_bot_wins_every_arcade_level_and_no_ball_idles_for_ten_seconds() {
    let mut simulation = Simulation::with(|app| {
        _ = app.init_resource::<Idle>().add_tick_systems(TickSet::React, forbid_dead_time)
    });
    for entry in Library::default().entries() {
        let level = Arc::new(entry.read(&simulation.vocabulary()).unwrap());
        let won = level.mode != Mode::Arcade
            || (1..=3).any(|seed| simulation.attempt(&level, Style::Aim, seed).outcome == Outcome::Won);
        assert!(won, "{}", entry.id);
    }
}

#[test]
fn the_bot_reacts_late_and_moves_at_a_bounded_speed() {
    let mut simulation = arcade("ball = [{ at = [100, 700] }]\ntuning.difficulty.normal = 1");
    simulation.autoplay(Style::Catch, 0);
    simulation.run(22);
    assert_eq!(simulation.the::<Paddle>().centre.x, 480.0);
    for _ in 0..60 {
        simulation.tick();
        let paddle = simulation.the::<Paddle>();
        assert!((paddle.centre.x - paddle.previous_x).abs() <= 1700.0 / 120.0 + 0.01);
    }
    assert_eq!(simulation.the::<Paddle>().centre.x, 100.0);
}

#[test]
fn the_classic_ball_falls_through_all_seven_lines() {
    let mut simulation = load(include_str!("../../assets/levels/classic-seven-lines.toml"));
    let lines: std::collections::BTreeSet<_> =
        simulation.hear::<Hit>(1500).iter().filter_map(|hit| hit.struck.entity()).collect();
    assert_eq!(lines.len(), 7);
}
