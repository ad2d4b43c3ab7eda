//! Bankshot.

pub mod autoplay;
mod cli;
pub mod content;
pub mod format;
pub mod geometry;
pub mod physics;
pub mod prelude;
pub mod rules;
pub mod simulation;
pub mod tuning;

pub use cli::run;
