//! The whole game in a window: every plugin, put together.

use crate::{
    audio,
    autoplay::AutoplayPlugin,
    content::{Library, ReloadPlugin},
    drawing, field_view, hud, input, menus, modes, panels,
    replay::ReplayPlugin,
    rules::RulesPlugin,
    screens::{self, Open, Screen, Transitions},
    simulation::Extension,
    storage,
    tour::TourPlugin,
    view, widgets, window,
};
use bevy::prelude::*;

/// The whole game, for an app that has `DefaultPlugins`. [`run`](crate::run) adds the command line.
#[derive(Default)]
pub struct GamePlugin {
    /// Where its files are. By default it uses only what is built in, and saves nothing.
    pub library: Library,
    /// What it shows first.
    pub opening: Open,
    /// What to add to it.
    pub extension: Extension,
}

impl Plugin for GamePlugin {
    fn build(&self, app: &mut App) {
        storage::load(app, &self.library);
        app.insert_resource(self.library.clone())
            .insert_resource(self.extension.clone())
            .add_plugins((RulesPlugin, AutoplayPlugin, TourPlugin, ReplayPlugin, ReloadPlugin))
            .add_plugins((field_view::plugin, input::plugin, view::plugin, audio::plugin))
            .add_plugins((widgets::plugin, panels::plugin, screens::plugin, drawing::plugin))
            .add_plugins((modes::plugin, hud::plugin, menus::plugin, window::plugin));

        // After `Startup`, so that what an extension spawns there belongs to no level and stays.
        let opening = self.opening.clone();
        app.add_systems(PostStartup, move |mut open: MessageWriter<Open>, mut transitions: Transitions| {
            // The title is left to show if the opening fails.
            transitions.enter(Screen::Title);
            open.write(opening.clone());
        });
        (self.extension.0)(app);
    }
}
