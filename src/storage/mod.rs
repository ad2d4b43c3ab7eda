//! The player's progress and settings, kept safe on disk.

mod migration;
mod progress;
mod replays;
mod settings;
mod store;

pub use progress::{BestScore, LevelKey, Medals, Progress, Record, RoundResult};
pub use replays::{best_replay, last_replay, read_replay, write_replay};
pub use settings::{Binding, Control, Settings};
pub use store::{Saved, Store};

use bevy::prelude::*;

/// Something that the player should be told in passing.
#[derive(Message, Clone, Debug, PartialEq)]
pub struct Notice(pub String);

impl From<&crate::format::Problem> for Notice {
    fn from(problem: &crate::format::Problem) -> Self {
        Self(format!("{}: {}", problem.place(), problem.cause))
    }
}

/// Loads [`Progress`] and [`Settings`] from the player's folder, each as a [`Store`] resource.
pub(crate) fn load(app: &mut App, folder: Option<&std::path::Path>) {
    app.add_message::<Notice>();
    let (progress, about_progress) = Store::<Progress>::open(folder);
    let (settings, about_settings) = Store::<Settings>::open(folder);
    app.insert_resource(progress).insert_resource(settings).add_systems(Startup, migration::adopt_records);
    app.world_mut().write_message_batch(about_progress.into_iter().chain(about_settings));
}

/// Changes stored data and saves it. If that fails the player is told, and play goes on with the change.
pub fn update<T: Saved, R>(world: &mut World, change: impl FnOnce(&mut T) -> R) -> R {
    let (result, notice) = world.resource_mut::<Store<T>>().update(change);
    world.write_message_batch(notice);
    result
}

/// Tells the player that `what` happened, and why.
pub(crate) fn report(world: &mut World, what: &str, problem: &crate::format::Problem) {
    world.write_message(Notice(format!("{what}. {}", Notice::from(problem).0)));
}
