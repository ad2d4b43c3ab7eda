//! The command line.

mod args;
mod check;
#[cfg(windows)]
mod console;
mod failure_report;
mod files;
mod levels;
#[cfg(target_os = "linux")]
mod opengl;
mod replay;
mod simulate;
mod tour;
mod tour_trial;
mod trial;
mod window;
mod workers;

use crate::{
    content::Library,
    format::Problem,
    simulation::{Extension, Simulation},
    tour::Catalog,
};
use args::{Args, Command};
use bevy::app::App;
use clap::Parser;
use std::{
    io::{self, ErrorKind},
    panic::{self, AssertUnwindSafe},
    process::ExitCode,
    sync::Arc,
};

/// Runs the whole game, command line included, with whatever `extend` adds to it.
///
/// ```no_run
/// use bevy::prelude::*;
///
/// fn my_plugin(app: &mut App) {}
///
/// fn main() -> std::process::ExitCode {
///     bankshot::run(my_plugin)
/// }
/// ```
pub fn run(extend: impl Fn(&mut App) + Send + Sync + 'static) -> ExitCode {
    #[cfg(windows)]
    console::attach();
    let Args { command, tuning, data_dir } = match Args::try_parse() {
        Ok(args) => args,
        // Bad usage, or a request for help or the version.
        Err(message) => {
            message.print().ok();
            return ExitCode::from(message.exit_code() as u8);
        }
    };
    let library = Library { extension: crate_of(&extend), ..Library::locate(data_dir, tuning) };
    let context = Context { library, extension: Extension(Arc::new(extend)) };
    let data = context.library.data.clone();
    let opens_window = matches!(
        command,
        None | Some(
            Command::Play { .. }
                | Command::Edit { .. }
                | Command::Replay { verify: false, .. }
                | Command::Tour(args::TourArgs { autoplay: None, .. })
        )
    );
    let run_command = |context: Context| match command {
        None => window::title(context),
        Some(Command::Play { level }) => window::play(context, level.as_deref()),
        Some(Command::Edit { level }) => window::edit(context, level.as_deref()),
        Some(Command::Replay { file, verify, json }) => replay::run(context, &file, verify, json),
        Some(Command::Init) => files::init(&context),
        Some(Command::Import { set, out }) => files::import(&context, &set, out),
        Some(Command::Simulate(args)) => simulate::run(&context, &args),
        Some(Command::Check { files }) => check::run(&context, &files),
        Some(Command::Levels { json }) => levels::run(&context, json),
        Some(Command::Trial(args)) => match args.tour {
            Some(what) => tour_trial::run(&context, &args, what),
            None => trial::run(&context, &args),
        },
        Some(Command::Tour(args)) => tour::run(context, &args),
        Some(Command::Upgrades { json }) => tour::list_upgrades(&context, json),
    };
    let result =
        panic::catch_unwind(AssertUnwindSafe(|| run_command(context.with_packs()))).unwrap_or_else(|panic| {
            if !panic.is::<Problem>() && !failure_report::was_explained() {
                panic::resume_unwind(panic);
            }
            Err(Failure::Reported)
        });
    match result {
        Ok(()) => return ExitCode::SUCCESS,
        // The reader has all that it wants, as with `| head`.
        Err(Failure::Output(error)) if error.kind() == ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Err(Failure::Output(error)) => say!("error: cannot write the result: {error}"),
        Err(Failure::File(problem)) => {
            say!("{problem}");
            if opens_window {
                failure_report::report_without_terminal(&problem.to_string(), data.as_deref());
            }
        }
        Err(Failure::Reported) => {}
    }
    ExitCode::FAILURE
}

/// The crate that a plugin is written in, unless that is the game's own binary.
fn crate_of(plugin: &impl Sized) -> Option<String> {
    let mut paths = std::any::type_name_of_val(plugin).split(['<', '(', '&', ' ']);
    let name = paths.find_map(|path| {
        Some(path.split_once("::")?.0).filter(|name| !["alloc", "core", "std", "bevy_app"].contains(name))
    });
    Some(name.unwrap_or("unnamed")).filter(|name| *name != "bankshot").map(String::from)
}

struct Context {
    library: Library,
    extension: Extension,
}

impl Context {
    /// An extension's levels are known only once it has been added to an app.
    fn with_packs(mut self) -> Self {
        if self.library.extension.is_some()
            && let Some(library) = self.extension.simulation().world().get_resource::<Library>()
        {
            self.library.packs.clone_from(&library.packs);
        }
        self
    }

    /// The game with no window, and with the tuning files in force.
    fn simulation(&self) -> Result<Simulation, Problem> {
        let mut simulation = self.extension.simulation();
        self.library.apply_tuning(simulation.world_mut())?;
        Ok(simulation)
    }

    /// The same, with what tours are made from.
    fn touring(&self) -> Result<(Simulation, Catalog), Problem> {
        let simulation = self.simulation()?;
        let (catalog, problem) = self.library.catalog(simulation.world())?;
        problem.map_or(Ok((simulation, catalog)), Err)
    }
}

/// Why a command exits with status 1.
enum Failure {
    File(Problem),
    Output(io::Error),
    /// The command has already said why.
    Reported,
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::File(problem)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}
