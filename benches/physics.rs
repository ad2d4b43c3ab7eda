//! The cost of a tick for each ball, among lines and steel bricks: `cargo bench`.

use bankshot::{
    format::{BallEntry, BrickEntry, BrickStyle, LineEntry},
    prelude::*,
};
use bevy::prelude::*;
use criterion::{BenchmarkId, Criterion, Throughput};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

/// A square of 100-unit cells, each with one obstacle and six or so balls, whatever their number.
fn obstacle_field(balls: u32) -> Level {
    let mut random = Pcg32::seed_from_u64(1);
    let cells = (balls as f32 / 6.25).sqrt().round() as u32;
    let mut level = Level { mode: Mode::Sandbox, size: Vec2::splat(cells as f32 * 100.0), ..default() };
    for at in (0..cells * cells).map(|cell| (UVec2::new(cell % cells, cell / cells).as_vec2() + 0.5) * 100.0)
    {
        if random.random() {
            let (length, angle) =
                (Some(random.random_range(40.0..80.0)), Some(random.random_range(0.0..180.0)));
            level.lines.push(LineEntry { at: Some(at), length, angle, thickness: Some(0.0), ..default() });
        } else {
            let style = BrickStyle { kind: Some("steel".into()), ..default() };
            level.bricks.push(BrickEntry { at, size: Vec2::new(50.0, 20.0), angle: 0.0, style });
        }
    }
    for _ in 0..balls {
        let at = Vec2::new(
            random.random_range(10.0..level.size.x - 10.0),
            random.random_range(1..cells) as f32 * 100.0,
        );
        let velocity = Vec2::from_angle(random.random_range(0.0..std::f32::consts::TAU))
            * random.random_range(0.0..600.0);
        level.balls.push(BallEntry { at, velocity, radius: Some(4.0) });
    }
    level
}

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    for (name, restitution) in [("gas", 1.0), ("cascade", 0.7)] {
        let mut group = criterion.benchmark_group(name);
        for balls in [100, 10_000, 100_000] {
            let mut simulation = Simulation::new();
            let tuning = format!(
                "physics.gravity = [0, -600]\nrestitution = {{ wall = {restitution}, line = {restitution}, brick = {restitution} }}"
            );
            simulation.tune(&tuning).expect("the tuning is valid");
            simulation.start(obstacle_field(balls));
            group.throughput(Throughput::Elements(balls.into()));
            group.bench_function(BenchmarkId::from_parameter(balls), |bencher| {
                bencher.iter(|| simulation.tick())
            });
        }
    }
    criterion.final_summary();
}
