//! The game with no window, stepped by your code as fast as it will go.

mod placings;
mod reachability;
mod tour;
mod trial;
mod verify;

pub use reachability::{Finding, Flaw};

pub use tour::{BotTour, Drafting};
pub use trial::{Attempt, Trial};

use crate::{
    autoplay::{Autoplay, AutoplayPlugin, Style},
    format::{Level, Problem, Source, Vocabulary},
    physics::{Ball, Brick, Durability, Position, Serial, Velocity},
    replay::ReplayPlugin,
    rules::{self, Outcome, Round, RoundOptions, RulesPlugin, Score},
    tour::TourPlugin,
    tuning::{Layer, Tuning},
};
use bevy::{
    app::TaskPoolThreadAssignmentPolicy,
    ecs::{
        error::{BevyError, ErrorContext},
        schedule::SingleThreadedExecutor,
    },
    prelude::*,
    time::{TimePlugin, TimeUpdateStrategy},
};
use serde::Serialize;
use std::{
    collections::BTreeSet,
    sync::{Arc, Mutex},
};

/// Present when there is no window. An extension can test for it to leave out its own drawing.
#[derive(Resource, Reflect)]
#[reflect(Resource)]
pub struct Headless;

/// What a program adds to the game. It is applied to the window's app and to each simulation.
#[derive(Resource, Reflect, Clone)]
#[reflect(opaque, Resource)]
pub struct Extension(pub Arc<dyn Fn(&mut App) + Send + Sync>);

impl Default for Extension {
    fn default() -> Self {
        Self(Arc::new(|_| {}))
    }
}

impl Extension {
    /// A new simulation of the extended game.
    pub fn simulation(&self) -> Simulation {
        Simulation::with(&*self.0)
    }
}

/// The rules and the bot in an app of their own, in which each update is exactly one tick.
///
/// ```
/// use bankshot::prelude::*;
///
/// let mut simulation = Simulation::new();
/// simulation.load("mode = 'sandbox'\n[[ball]]\nat = [100, 700]")?;
/// simulation.run(120);
/// assert!(simulation.summary().balls[0].at.y < 700.0);
/// # Ok::<(), Problem>(())
/// ```
pub struct Simulation {
    app: App,
}

/// How a simulation stands: what `bankshot simulate --json` prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Summary {
    /// Ticks run.
    pub ticks: u64,
    /// Running, won or lost.
    pub outcome: Outcome,
    /// Points that are safe.
    pub score: u64,
    /// Bricks that can still be broken. Steel is not counted.
    pub bricks_left: usize,
    /// Bricks that must still be broken.
    pub targets_left: u32,
    /// Balls left, counting the one in play.
    pub lives: u32,
    /// Of the whole state, in hexadecimal.
    pub hash: String,
    /// In the order in which they were spawned.
    pub balls: Vec<BallSummary>,
}

/// One ball of a [`Summary`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct BallSummary {
    /// Its centre.
    pub at: Vec2,
    /// Units a second.
    pub velocity: Vec2,
}

impl Summary {
    /// Sums up any world that runs the rules.
    pub fn of(world: &mut World) -> Self {
        let mut balls = world.query_filtered::<(&Serial, &Position, &Velocity), With<Ball>>();
        let balls = balls
            .iter(world)
            .sort::<&Serial>()
            .map(|(_, at, velocity)| BallSummary { at: at.0, velocity: velocity.0 })
            .collect();
        let Round { ticks, outcome, targets_left, lives, .. } = *world.resource();
        Self {
            ticks,
            outcome,
            score: world.resource::<Score>().total(),
            bricks_left: world.query_filtered::<(), (With<Brick>, With<Durability>)>().iter(world).len(),
            targets_left,
            lives,
            hash: format!("{:016x}", rules::state_hash(world)),
            balls,
        }
    }
}

impl Default for Simulation {
    fn default() -> Self {
        Self::new()
    }
}

impl Simulation {
    /// The built-in game.
    pub fn new() -> Self {
        Self::with(|_| {})
    }

    /// The built-in game and whatever `extend` adds to it. A plugin function fits as it is.
    pub fn with(extend: impl FnOnce(&mut App)) -> Self {
        let mut app = App::new();
        app.set_error_handler(report_once)
            .insert_resource(Headless)
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
            .add_plugins((
                task_pools(None),
                TimePlugin,
                RulesPlugin,
                AutoplayPlugin,
                TourPlugin,
                ReplayPlugin,
            ));
        extend(&mut app);
        for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
        app.finish();
        app.cleanup();
        // The first update runs `Startup` and no tick.
        app.update();
        Self { app }
    }

    /// The names that level and tuning files may use here.
    pub fn vocabulary(&self) -> Vocabulary {
        rules::vocabulary(self.world())
    }

    /// Starts the level written in `text`.
    pub fn load(&mut self, text: &str) -> Result<(), Problem> {
        let (level, _) = Level::read(&Source::new("level", text), &self.vocabulary())?;
        self.start(level);
        Ok(())
    }

    /// Starts `level`, in place of any other.
    pub fn start(&mut self, level: impl Into<Arc<Level>>) {
        rules::start_level(self.world_mut(), level.into());
    }

    /// Overrides the tuning keys written in `text`, the level's included, in place of any earlier call.
    pub fn tune(&mut self, text: &str) -> Result<(), Problem> {
        let keys = self.world().resource::<Tuning>().schema().read(&Source::new("tuning", text))?;
        Tuning::set_layer(self.world_mut(), Layer::Live, keys);
        Ok(())
    }

    /// Hands the paddle to the bot. The seed takes effect when a level next starts.
    pub fn autoplay(&mut self, style: Style, seed: u64) {
        self.world_mut().insert_resource(Autoplay(style));
        self.world_mut().resource_mut::<RoundOptions>().seed = seed;
    }

    /// Runs one tick.
    pub fn tick(&mut self) {
        self.app.update();
    }

    /// Runs `ticks` ticks, or fewer if the round ends first.
    pub fn run(&mut self, ticks: u64) -> Outcome {
        for _ in 0..ticks {
            if self.round().outcome != Outcome::Running {
                break;
            }
            self.tick();
        }
        self.round().outcome
    }

    /// The state of the round.
    pub fn round(&self) -> &Round {
        self.world().resource()
    }

    /// The score, the hash and every ball.
    pub fn summary(&mut self) -> Summary {
        Summary::of(self.world_mut())
    }

    /// The world, to read anything else.
    pub fn world(&self) -> &World {
        self.app.world()
    }

    /// The world, to change anything.
    pub fn world_mut(&mut self) -> &mut World {
        self.app.world_mut()
    }
}

/// Bevy's thread pools with `threads` for computing, or one a core. Bevy's default leaves a
/// two-core machine only one. The first pools made in a process are the ones that it keeps.
pub fn task_pools(threads: Option<usize>) -> TaskPoolPlugin {
    let threads = threads.unwrap_or_else(bevy::tasks::available_parallelism);
    let defaults = TaskPoolOptions::default();
    let compute = TaskPoolThreadAssignmentPolicy {
        min_threads: threads,
        max_threads: threads,
        ..defaults.compute.clone()
    };
    TaskPoolPlugin { task_pool_options: TaskPoolOptions { compute, ..defaults } }
}

/// A system that fails, as an extension's does when it wants a window's resources, is skipped with one line to say so.
/// With debug assertions on, as in the tests, an error in one of the game's own panics.
pub(crate) fn report_once(error: BevyError, context: ErrorContext) {
    debug_assert!(
        !context.name().to_string().starts_with("bankshot::"),
        "built-in {} `{}` failed: {error}",
        context.kind(),
        context.name()
    );
    static REPORTED: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if REPORTED.lock().is_ok_and(|mut reported| reported.insert(context.name().to_string())) {
        say!(
            "warning: {} `{}` did not run: {}",
            context.kind(),
            context.name(),
            error.to_string().lines().next().unwrap_or_default()
        );
    }
}
