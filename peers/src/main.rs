//! Times Bankshot against Box2D and Rapier on the same scenes. From the repository's root:
//!
//! ```sh
//! cargo run --release --manifest-path peers/Cargo.toml -- --bankshot target/release/bankshot
//! ```

mod bankshot;
mod box2d;
mod chart;
mod level;
mod peer;
mod rapier;
mod run;
mod scene;
mod table;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, ValueEnum, value_parser};

use crate::box2d::Box2d;
use crate::rapier::Rapier;
use crate::run::Comparison;
use crate::scene::{Kind, Scene};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// From this many balls up the peers would take minutes a setting, so they stop early.
const CROWD: usize = 100_000;
const PEER_TICKS_IN_A_CROWD: u32 = 240;

/// Time Bankshot against Box2D and Rapier, and print a Markdown table
#[derive(Parser)]
struct Args {
    /// The Bankshot binary to time
    #[arg(long, value_name = "FILE")]
    bankshot: PathBuf,
    /// Run only this scene
    #[arg(long)]
    scene: Option<Kind>,
    /// How many balls [default: 100, 10,000 and 100,000; for cages, 1,000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    balls: Option<u32>,
    /// Only 10,000 balls, and the cages
    #[arg(long, conflicts_with = "balls")]
    brief: bool,
    /// How many ticks to run, at 120 a second
    #[arg(long, value_name = "N", default_value_t = 1200, value_parser = value_parser!(u32).range(2..))]
    ticks: u32,
    /// Also write a bar chart
    #[arg(long, value_name = "FILE.svg")]
    chart: Option<PathBuf>,
}

impl Args {
    fn ball_counts(&self, kind: Kind) -> Vec<usize> {
        match (self.balls, kind) {
            (Some(balls), _) => vec![balls as usize],
            (None, Kind::Cages) => vec![1_000],
            (None, _) if self.brief => vec![10_000],
            (None, Kind::ArcadeGas | Kind::ArcadeCascade) => vec![10_000],
            (None, Kind::Gas | Kind::Cascade) => vec![100, 10_000, 100_000],
        }
    }
}

fn main() -> ExitCode {
    match benchmark(&Args::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn benchmark(args: &Args) -> Result<()> {
    let kinds = args.scene.as_ref().map_or(Kind::value_variants(), std::slice::from_ref);
    let mut comparisons = Vec::new();
    table::print_header();
    for &kind in kinds {
        for balls in args.ball_counts(kind) {
            let comparison = compare(args, Scene::generate(kind, balls))?;
            table::print_rows(&comparison);
            comparisons.push(comparison);
        }
    }
    table::print_notes(args.ticks);
    if let Some(path) = &args.chart {
        std::fs::write(path, chart::svg(&comparisons))
            .map_err(|error| format!("cannot write {}: {error}", path.display()))?;
    }
    Ok(())
}

fn compare(args: &Args, scene: Scene) -> Result<Comparison> {
    let bankshot = bankshot::run(&args.bankshot, &scene, args.ticks)?;
    let ticks = if scene.balls.len() < CROWD { args.ticks } else { args.ticks.min(PEER_TICKS_IN_A_CROWD) };
    let peers = [peer::fastest::<Box2d>(&scene, ticks)?, peer::fastest::<Rapier>(&scene, ticks)?];
    Ok(Comparison { scene, bankshot, peers })
}
