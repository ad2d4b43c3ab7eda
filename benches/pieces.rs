//! What zones and moving groups add to a tick, and what the serve's arc costs: `cargo bench --bench pieces`.

use bankshot::prelude::*;
use bevy::{ecs::system::SystemState, prelude::*};
use criterion::{BenchmarkId, Criterion};

/// Each gives one piece at `@`, with `N` for its number.
const FAR_PIECES: [(&str, &str); 5] = [
    ("still", "[[brick]]\nat = @\nkind = 'steel'"),
    ("zones", "[[zone]]\nat = @\nkind = 'well'\nradius = 40"),
    ("spinning", "[[group]]\nname = 'N'\nspin = 40\n[[brick]]\nat = @\nkind = 'steel'\ngroup = 'N'"),
    ("sliding", "[[group]]\nname = 'N'\nslide = [30, 0]\n[[brick]]\nat = @\nkind = 'steel'\ngroup = 'N'"),
    (
        "paths",
        "[[group]]\nname = 'N'\npivot = [0, 0]\npath = [[30, 9]]\n[[brick]]\nat = @\nkind = 'steel'\ngroup = 'N'",
    ),
];

/// Balls that bounce for ever among lines, far below a thousand of `piece`.
fn far_from(balls: u32, piece: &str) -> String {
    let mut level =
        String::from("mode = 'sandbox'\nsize = [4000, 6000]\ntuning.restitution = { wall = 1, line = 1 }\n");
    for n in 0..1000 {
        let at = UVec2::new(50 + n % 40 * 100, 3000 + n / 40 * 100);
        level += &(piece.replace('@', &at.to_string()).replace('N', &n.to_string()) + "\n");
    }
    for n in 0..160 {
        level += &format!(
            "[[line]]\nat = [{}, {}]\nlength = 60\nangle = {}\n",
            50 + n % 40 * 100,
            100 + n / 40 * 100,
            n * 7
        );
    }
    for n in 0..balls {
        level += &format!(
            "[[ball]]\nat = [{}, {}]\nvelocity = [{}, 0]\n",
            20 + n * 37 % 3960,
            450 + n % 50,
            n % 300
        );
    }
    level
}

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    let mut simulation = Simulation::new();
    let mut group = criterion.benchmark_group("far");
    for balls in [1, 1000] {
        for (name, piece) in FAR_PIECES {
            simulation.load(&far_from(balls, piece)).expect("the level is valid");
            group.bench_function(BenchmarkId::new(name, balls), |bencher| bencher.iter(|| simulation.tick()));
        }
    }
    group.finish();

    // Two seconds, as the longest arc is. An arc stops soon after a bounce, so the drum is worse than any can be.
    let drum = "mode = 'sandbox'\nline = [{ at = [480, 400], radius = 300, arc = [0, 360], spin = 60 }]\nball = [{ at = [480, 120] }]";
    for (name, level) in [("showcase", include_str!("../assets/levels/showcase.toml")), ("drum", drum)] {
        simulation.load(level).expect("the level is valid");
        simulation.run(30);
        let mut state = SystemState::<(Tracer, Single<Entity, With<Ball>>)>::new(simulation.world_mut());
        let (tracer, ball) = state.get(simulation.world()).expect("there is one ball");
        criterion.bench_function(&format!("arc/{name}"), |bencher| {
            bencher.iter(|| {
                let mut trace = tracer.follow(*ball).expect("it is a ball");
                (0..240).for_each(|_| trace.step(|_| {}));
                trace.position
            })
        });
    }
    criterion.final_summary();
}
