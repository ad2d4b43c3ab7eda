//! A brick breaker with gravity and angled lines, and the exact physics under it.
//!
//! There are three ways in, each built on the one before. Most programs need only the [`prelude`].
//!
//! # The physics alone
//!
//! [`PhysicsPlugin`](physics::PhysicsPlugin) runs on the fixed timestep of any Bevy app. Spawn a
//! [`Ball`](physics::Ball), an [`AngledLine`](physics::AngledLine) or a [`Brick`](physics::Brick), and
//! read each [`Hit`](physics::Hit). Their `Transform`s follow the physics, and the physics follows
//! them. [`TransformSyncPlugin`](prelude::TransformSyncPlugin) smooths the picture between ticks.
//!
//! ```no_run
//! use bankshot::prelude::*;
//! use bevy::prelude::*;
//!
//! fn spawn(mut commands: Commands) {
//!     commands.spawn(Camera2d);
//!     commands.spawn(AngledLine::between(Vec2::new(-200.0, 0.0), Vec2::new(200.0, -100.0)));
//!     commands.spawn((Ball::default(), Transform::from_xyz(0.0, 300.0, 0.0), Sprite::sized(Vec2::splat(16.0))));
//! }
//!
//! App::new().add_plugins((DefaultPlugins, PhysicsPlugin, TransformSyncPlugin)).add_systems(Startup, spawn).run();
//! ```
//!
//! # The rules, with no window
//!
//! A [`Simulation`](simulation::Simulation) adds the paddle, lives, score, every kind of piece and a
//! bot, and steps them as fast as it can.
//!
//! ```
//! use bankshot::prelude::*;
//!
//! let mut simulation = Simulation::new();
//! simulation.autoplay(Style::Aim, 1);
//! simulation.load("wall = [{ at = [480, 600], rows = '##@##' }]")?;
//! assert_eq!(simulation.run(20_000), Outcome::Won);
//! # Ok::<(), Problem>(())
//! ```
//!
//! # The whole game
//!
//! [`run`] is the game and its command line, with your plugin added. The same plugin fits a
//! simulation, which is how to test it. This one adds a force, with a section of its own in the
//! tuning file. [`TickSet`](physics::TickSet) lists where else a system can go.
//!
//! ```
//! use bankshot::prelude::*;
//! use bevy::prelude::*;
//!
//! #[derive(Resource, serde::Deserialize, schemars::JsonSchema)]
//! struct Air {
//!     /// The share of a ball's speed that it loses in a second.
//!     #[schemars(range(min = 0, max = 10))]
//!     drag: f32,
//! }
//!
//! impl TuningSection for Air {
//!     const NAME: &str = "air";
//!     const DEFAULTS: &str = "drag = 0.5";
//! }
//!
//! fn drag(mut forces: ResMut<Forces>, air: Res<Air>) {
//!     let drag = air.drag;
//!     forces.add(move |ball| -ball.velocity * drag);
//! }
//!
//! fn plugin(app: &mut App) {
//!     app.add_tuning::<Air>().add_tick_systems(TickSet::Forces, drag);
//! }
//!
//! // In your `main`: `bankshot::run(plugin)`.
//! let mut simulation = Simulation::with(plugin);
//! simulation.load("mode = 'sandbox'\nball = [{ at = [100, 700], velocity = [100, 0] }]")?;
//! simulation.run(120);
//! assert!(simulation.summary().balls[0].velocity.x < 61.0);
//! # Ok::<(), Problem>(())
//! ```
//!
//! # Kinds of piece
//!
//! A [`Kind`](rules::Kind) has a name, a look, and components for your systems to find. Once it is
//! registered, it works in level files, `check`, the editor and replays.
//!
//! ```
//! use bankshot::prelude::*;
//! use bevy::prelude::*;
//!
//! #[derive(Component, Clone)]
//! struct Lucky;
//!
//! fn give_lives(mut broken: MessageReader<Broken>, lucky: Query<(), With<Lucky>>, mut round: ResMut<Round>) {
//!     round.lives += broken.read().filter(|broken| lucky.contains(broken.entity)).count() as u32;
//! }
//!
//! let mut simulation = Simulation::with(|app| {
//!     let look = Look::new(Color::srgb(1.0, 0.5, 0.8), |pen, half| {
//!         pen.star(5, half.y * 0.8, half.y * 0.35);
//!     });
//!     app.add_kind(Family::Brick, Kind::new("lucky", Lucky).look(look).breaks_after(1))
//!         .add_tick_systems(TickSet::React, give_lives);
//! });
//! simulation.load("brick = [{ at = [480, 400], kind = 'lucky' }]\nball = [{ at = [480, 500] }]")?;
//! simulation.run(120);
//! assert_eq!(simulation.round().lives, 4);
//! # Ok::<(), Problem>(())
//! ```
//!
//! A kind can also have [keys](rules::Kind::keys) of its own, a [force](rules::Kind::force), a
//! [shape](rules::Kind::outline) and a [sound](rules::Kind::sound). Each file in `examples` is one whole extension.

#![warn(clippy::print_stderr, clippy::print_stdout)]

/// `eprintln!`, but for the panic when standard error is closed or its disk is full.
macro_rules! say {
    ($($words:tt)*) => {{
        _ = std::io::Write::write_fmt(&mut std::io::stderr(), format_args!("{}\n", format_args!($($words)*)));
    }};
}

mod assets;
pub mod audio;
pub mod autoplay;
mod cli;
mod content;
mod drawing;
mod field_view;
pub mod format;
mod game;
pub mod geometry;
mod hud;
mod input;
mod interpolation;
mod menus;
mod modes;
mod panels;
pub mod physics;
pub mod prelude;
pub mod replay;
pub mod rules;
mod screens;
pub mod simulation;
mod storage;
pub mod tour;
pub mod tuning;
mod view;
mod widgets;
mod window;

pub use cli::run;
pub use content::{Entry, Subject};

/// For this package's own tests and benchmarks. It changes freely.
#[doc(hidden)]
pub mod internals {
    pub use crate::game::GamePlugin;

    pub mod content {
        pub use crate::content::*;
    }

    pub mod editor {
        pub use crate::{
            drawing::{Draft, Tool, ToolState},
            modes::{Document, SaveError},
        };
    }

    pub mod storage {
        pub use crate::storage::*;
    }
}
