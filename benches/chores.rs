//! Everything but the crowd's tick that a player might wait for, at two sizes: `cargo bench --bench chores`.

use bankshot::{
    internals::editor::{Draft, Tool, ToolState},
    prelude::*,
};
use bevy::prelude::*;
use criterion::{BenchmarkId, Criterion};
use std::time::Duration;

const SIDE: f32 = 4000.0;

/// `count` sections of one sort, each filled in by `keys` for a place in the field.
fn scattered(sort: &str, count: u32, keys: impl Fn(Vec2) -> String) -> String {
    let place =
        |n: u32| Vec2::from([0.754_877_666, 0.569_840_291].map(|step| (f64::from(n) * step).fract() as f32));
    (0..count).map(|n| format!("[[{sort}]]\n{}\n", keys((place(n) * (SIDE - 40.0) + 20.0).round()))).collect()
}

fn balls(count: u32) -> String {
    scattered("ball", count, |at| format!("at = {at}\nvelocity = {}", (at % 600.0).yx() - 300.0))
}

fn pieces(count: u32) -> String {
    scattered("line", count / 2, |at| format!("at = {at}\nlength = 20\nangle = {}", at.x % 180.0))
        + &scattered("brick", count / 2, |at| format!("at = {}\nsize = [12, 6]", at.yx()))
}

fn level(mode: &str, pieces: &str) -> String {
    format!("mode = '{mode}'\nsize = [{SIDE}, {SIDE}]\n{pieces}")
}

fn running(pieces: &str) -> Simulation {
    let mut simulation = Simulation::new();
    simulation.load(&level("sandbox", pieces)).expect("the level is valid");
    simulation
}

fn ticking(pieces: String) -> Box<dyn FnMut()> {
    let mut simulation = running(&pieces);
    Box::new(move || simulation.tick())
}

fn draft_of(count: u32) -> Draft {
    let source = Source::new("", level("arcade", &pieces(count)));
    Draft::open(source, &Simulation::new().vocabulary()).expect("the level is valid")
}

/// Each sets up a job of some size, and returns what is timed.
const CHORES: &[(&str, fn(u32) -> Box<dyn FnMut()>)] = &[
    ("load a level of so many pieces", |count| {
        let (mut simulation, text) = (Simulation::new(), level("arcade", &pieces(count)));
        Box::new(move || {
            simulation.load(&text).expect("the level is valid");
            simulation.tick();
        })
    }),
    ("check it", |count| {
        let (mut simulation, level) = (Simulation::new(), draft_of(count).level());
        Box::new(move || drop(simulation.find_flaws(level.clone())))
    }),
    ("write it out", |count| {
        let draft = draft_of(count);
        Box::new(move || drop(draft.to_toml()))
    }),
    ("drag one piece, and undo", |count| {
        let (mut draft, mut tools) = (draft_of(count), ToolState::new(Tool::Select));
        Box::new(move || {
            tools.press(&mut draft, Vec2::splat(20.0), false);
            tools.drag(&mut draft, Vec2::splat(90.0));
            tools.undo(&mut draft);
        })
    }),
    ("load so many bricks, and blow them all up", |count| {
        let kind = |at: Vec2| if at.x % 2.0 == 0.0 { "explosive" } else { "plain" };
        let bricks =
            scattered("brick", count, |at| format!("at = {at}\nsize = [12, 6]\nkind = '{}'", kind(at)));
        let (mut simulation, text) = (Simulation::new(), level("sandbox", &bricks));
        Box::new(move || {
            simulation.load(&text).expect("the level is valid");
            let world = simulation.world_mut();
            for (kind, mut brick) in world.query::<(&KindName, &mut Durability)>().iter_mut(world) {
                brick.damage(u32::from(kind.0 == "explosive"), None);
            }
            simulation.run(15);
        })
    }),
    ("tick with a tenth as many moving lines as balls", |count| {
        let motion = |at: Vec2| if at.x < at.y { "spin = 90" } else { "slide = [40, 10]" };
        ticking(
            balls(count)
                + &scattered("line", count / 10, |at| format!("at = {at}\nlength = 20\n{}", motion(at))),
        )
    }),
    ("tick with balls on one long diagonal", |count| {
        ticking(balls(count) + &format!("[[line]]\nfrom = [0, 0]\nto = [{SIDE}, {SIDE}]"))
    }),
    ("tick with all balls in one corner", |count| {
        let balls = scattered("ball", count, |at| format!("at = {}", at / 200.0));
        ticking(balls + "[tuning.physics]\ngravity = [-400, -400]")
    }),
    ("seek in a replay of so many balls", |count| {
        let mut simulation = running(&balls(count));
        simulation.record();
        simulation.run(1200);
        let replay = simulation.take_replay();
        simulation.watch("", replay).expect("it was just recorded");
        let mut ticks = (0..1200).step_by(370).cycle();
        Box::new(move || bankshot::replay::Playback::seek(simulation.world_mut(), ticks.next().unwrap_or(0)))
    }),
];

fn main() {
    let brief = Duration::from_millis(300);
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(brief)
        .measurement_time(brief)
        .configure_from_args();
    for (name, set_up) in CHORES {
        let mut group = criterion.benchmark_group(*name);
        group.sampling_mode(criterion::SamplingMode::Flat);
        for count in [10_000, 100_000] {
            let mut chore = None;
            group.bench_function(BenchmarkId::from_parameter(count), |bencher| {
                bencher.iter(chore.get_or_insert_with(|| set_up(count)))
            });
        }
    }
    criterion.final_summary();
}
