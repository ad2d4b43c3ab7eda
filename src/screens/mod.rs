//! The whole game in a window: what the player sees and moves between.

mod bindings;
mod editing;
mod guide;
mod hud;
mod icons;
mod idle;
mod level_groups;
mod level_select;
mod menu;
mod notices;
mod pace;
mod pause;
mod readouts;
mod replay_viewer;
mod results;
mod runs;
mod score_popups;
mod scores;
mod session;
mod settings;
mod title;
mod unsaved_work;

pub use menu::Menu;

use crate::{
    audio,
    autoplay::AutoplayPlugin,
    content::{Entry, Library, ReloadPlugin},
    editor::{self, Subject},
    input, panels,
    rules::RulesPlugin,
    simulation::Extension,
    stage, storage, view, widgets, window,
};
use bevy::prelude::*;

/// What is going on behind any [`Menu`].
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    /// The bot plays, for show.
    #[default]
    Title,
    /// The player plays.
    Play,
    /// The player draws: in the editor, a sandbox or a puzzle.
    Draw,
    /// A replay is shown.
    Replay,
}

/// What the window shows first.
#[derive(Resource, Clone, Debug, Default)]
pub enum Opening {
    /// The title screen.
    #[default]
    Title,
    /// The first campaign level that has not been won.
    Campaign,
    /// This level.
    Level(Entry),
    /// The editor.
    Editor(Subject),
    /// The replay in this file.
    Replay(std::path::PathBuf),
}

/// The whole game, for an app that has `DefaultPlugins`. [`run`](crate::run) adds the command line.
#[derive(Default)]
pub struct GamePlugin {
    /// Where its files are. By default it uses only what is built in, and saves nothing.
    pub library: Library,
    /// What it shows first.
    pub opening: Opening,
    /// What to add to it.
    pub extension: Extension,
}

impl Plugin for GamePlugin {
    fn build(&self, app: &mut App) {
        storage::load(app, self.library.data.as_deref());
        app.insert_resource(self.library.clone())
            .insert_resource(self.opening.clone())
            .insert_resource(self.extension.clone());
        app.add_plugins((RulesPlugin, AutoplayPlugin, crate::replay::ReplayPlugin));
        app.add_plugins((
            ReloadPlugin,
            stage::plugin,
            input::plugin,
            view::plugin,
            audio::plugin,
            widgets::plugin,
        ))
        .init_state::<Screen>()
        .add_plugins((
            menu::plugin,
            icons::plugin,
            session::plugin,
            pace::plugin,
            idle::plugin,
            window::plugin,
            hud::plugin,
            score_popups::plugin,
            notices::plugin,
        ))
        .add_plugins((title::plugin, level_select::plugin, scores::plugin, pause::plugin, results::plugin))
        .add_plugins((
            settings::plugin,
            bindings::plugin,
            guide::plugin,
            panels::plugin,
            editor::plugin,
            editing::plugin,
            unsaved_work::plugin,
            runs::plugin,
            replay_viewer::plugin,
        ))
        // After `Startup`, so that what an extension spawns there belongs to no level and stays.
        .add_systems(PostStartup, open);
        (self.extension.0)(app);
    }
}

fn open(world: &mut World) {
    title::show(world);
    match world.resource::<Opening>().clone() {
        Opening::Title => {}
        Opening::Editor(subject) => editing::edit(world, &subject),
        Opening::Replay(file) => replay_viewer::watch_file(world, &file),
        Opening::Campaign => session::play_next(world),
        Opening::Level(entry) => session::play(world, &entry),
    }
}
