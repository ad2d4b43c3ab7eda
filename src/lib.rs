//! Bankshot.

pub mod audio;
pub mod autoplay;
mod cli;
pub mod content;
pub mod editor;
pub mod format;
pub mod geometry;
mod input;
mod panels;
pub mod physics;
pub mod prelude;
pub mod rules;
pub mod screens;
pub mod simulation;
mod stage;
pub mod storage;
pub mod tuning;
mod view;
mod widgets;

pub use cli::run;
