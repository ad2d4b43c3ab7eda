//! The commands and their options.

use crate::{autoplay::Style, rules::Difficulty, simulation::Drafting};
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
    /// Open a tour, or have the bot play one
    Tour(TourArgs),
    /// List Tour's upgrades
    Upgrades {
        /// Print a JSON array
        #[arg(long)]
        json: bool,
    },
}

#[derive(clap::Args)]
pub(super) struct TourArgs {
    /// Decides the stages and the offers
    #[arg(long, value_name = "N", conflicts_with = "daily")]
    pub seed: Option<u64>,
    /// Today's tour, which is the same for everyone
    #[arg(long)]
    pub daily: bool,
    /// How many hardships are in force
    #[arg(long, value_name = "R", value_parser = value_parser!(u32).range(..=10))]
    pub rank: Option<u32>,
    /// Let the bot play it, with no window and everything unlocked
    #[arg(long, ignore_case = true)]
    pub autoplay: Option<Style>,
    /// How the bot drafts
    #[arg(long, ignore_case = true, default_value = "best", requires = "autoplay")]
    pub draft: Drafting,
    /// Upgrades that the bot starts with
    #[arg(long, value_name = "ID,...", value_delimiter = ',', requires = "autoplay")]
    pub with: Vec<String>,
    /// Write the bot's tour as a replay
    #[arg(long, value_name = "FILE", requires = "autoplay")]
    pub record: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long, requires = "autoplay")]
    pub json: bool,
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
    /// Measure Tour in place of levels
    #[arg(long, value_name = "WHAT", ignore_case = true, num_args = 0..=1, default_missing_value = "balance", conflicts_with = "levels")]
    pub tour: Option<TourTrial>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum TourTrial {
    /// Whole tours by each style and each way of drafting
    Balance,
    /// What each upgrade adds to a stage's score
    Upgrades,
    /// The score on each design of formation
    Formations,
}
