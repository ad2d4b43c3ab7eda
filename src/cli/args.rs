//! The commands and their options.

use crate::{autoplay::Style, rules::Difficulty};
use clap::{Parser, Subcommand, value_parser};
use std::path::PathBuf;

/// A brick breaker with gravity and angled lines. With no command it opens the title screen.
#[derive(Parser)]
#[command(name = "bankshot", version)]
pub(super) struct Args {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// A tuning file whose keys override the built-in ones and the player's
    #[arg(long, global = true, value_name = "FILE")]
    pub tuning: Option<PathBuf>,
    /// The folder for saves, settings, and the player's levels and tuning
    #[arg(long, global = true, value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Go straight into a level
    Play {
        /// A path or an id; without one, the next campaign level
        level: Option<PathBuf>,
    },
    /// Open the level editor
    Edit {
        /// A path, which need not exist yet, or an id
        level: Option<PathBuf>,
    },
    /// Write a commented tuning file, a sample level, presets and schemas to the data folder
    Init,
    /// Convert an LBreakout level set
    Import {
        /// The set's file
        set: PathBuf,
        /// Where to write the levels [default: a folder among the player's levels]
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
    },
    /// Run a level with no window, as fast as possible
    Simulate(SimulateArgs),
    /// Watch a replay, or check that it plays the same here
    Replay {
        /// The replay
        file: PathBuf,
        /// Run it with no window and compare its hashes
        #[arg(long)]
        verify: bool,
        /// Print the end of the run as one JSON object
        #[arg(long, requires = "verify")]
        json: bool,
    },
    /// Validate level and tuning files
    Check {
        /// Paths, or the ids of levels
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// List the levels
    Levels {
        /// Print a JSON array
        #[arg(long)]
        json: bool,
    },
    /// Have the bot play levels many times, and report how they went
    Trial(TrialArgs),
}

#[derive(clap::Args)]
pub(super) struct SimulateArgs {
    /// A path or an id
    pub level: PathBuf,
    /// How many ticks to run; a win or a loss stops it sooner
    #[arg(long, value_name = "N")]
    pub ticks: u64,
    /// Let the bot play
    #[arg(long, ignore_case = true)]
    pub autoplay: Option<Style>,
    /// How fast the game runs for the bot
    #[arg(long, ignore_case = true, default_value = "normal")]
    pub difficulty: Difficulty,
    /// Seeds the bot's errors
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Threads for the physics [default: one a core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    pub threads: Option<u16>,
    /// Write the run as a replay
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Print one JSON object, with every ball
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
pub(super) struct TrialArgs {
    /// Paths or ids; without any, the whole campaign
    #[arg(value_name = "LEVEL")]
    pub levels: Vec<PathBuf>,
    /// Rounds for each level and each style of bot
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u64).range(1..=10_000))]
    pub seeds: u64,
    /// The first round's seed; each later round has the next
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u64).range(..1 << 60))]
    pub first_seed: u64,
    /// Only this style of bot
    #[arg(long, ignore_case = true)]
    pub autoplay: Option<Style>,
    /// For a puzzle, how many random placings of its lines are tried
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = value_parser!(u64).range(1..=100_000_000))]
    pub placings: u64,
}
