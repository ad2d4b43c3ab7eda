//! The commands that open a window.

use super::{Context, Failure};
use crate::{
    content::{Library, Subject},
    game::GamePlugin,
    modes::Document,
    screens::Open,
    simulation,
};
use bevy::{
    app::TerminalCtrlCHandlerPlugin, log::LogPlugin, prelude::*,
    render::pipelined_rendering::PipelinedRenderingPlugin,
};
use std::{num::NonZero, path::Path};

pub(super) fn title(context: Context) -> Result<(), Failure> {
    checked(&context)?;
    open(context, Open::Title)
}

pub(super) fn play(context: Context, level: Option<&Path>) -> Result<(), Failure> {
    let vocabulary = checked(&context)?.vocabulary();
    let entry = level.map(|level| context.library.find(level)).transpose()?;
    entry.as_ref().map(|entry| entry.read(&vocabulary)).transpose()?;
    open(context, entry.map_or(Open::Campaign, Open::Level))
}

pub(super) fn edit(context: Context, level: Option<&Path>) -> Result<(), Failure> {
    let vocabulary = checked(&context)?.vocabulary();
    let subject = level.map_or(Subject::Latest, |level| Subject::named(level, &context.library));
    Document::open(&subject, &context.library, &vocabulary)?;
    open(context, Open::Editor(subject))
}

/// A bad file that was named on the command line stops the command. Any other is shown in the window.
pub(super) fn checked(context: &Context) -> Result<simulation::Simulation, Failure> {
    let mut simulation = context.extension.simulation();
    Library { tuning: context.library.tuning.clone(), ..default() }.apply_tuning(simulation.world_mut())?;
    Ok(simulation)
}

pub(super) fn open(Context { library, extension }: Context, opening: Open) -> Result<(), Failure> {
    let window = Window {
        title: "Bankshot".into(),
        name: Some("bankshot".into()),
        position: WindowPosition::Centered(MonitorSelection::Primary),
        // Each frame in the queue, or being drawn beside the next, puts the paddle one more behind the hand.
        desired_maximum_frame_latency: NonZero::new(1),
        ..default()
    };
    // The game closes the window itself, once any unsaved work is safe.
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() })
        .set(LogPlugin { level: bevy::log::Level::WARN, ..default() })
        .set(simulation::task_pools(None))
        .disable::<PipelinedRenderingPlugin>();
    #[cfg(target_os = "linux")]
    let plugins = {
        use bevy::render::RenderPlugin;
        plugins.disable::<RenderPlugin>().add_before::<RenderPlugin>(super::opengl::plugin)
    };
    let mut app = App::new();
    super::failure_report::explain_failures(&mut app, library.data.clone());
    // Bevy sets no handler if any of the signals is ignored, as Ctrl+C is in a script's background job.
    if let Err(error) = ctrlc::set_handler(TerminalCtrlCHandlerPlugin::gracefully_exit) {
        say!("warning: a signal will end the game without saving its replay: {error}");
    }
    let exit = app
        .set_error_handler(simulation::report_once)
        .add_plugins((plugins, GamePlugin { library, opening, extension }))
        .run();
    if exit.is_success() { Ok(()) } else { Err(Failure::Reported) }
}
