//! The player's progress and settings, kept safe on disk.

mod migration;
mod progress;
mod replays;
mod settings;
mod store;
mod tours;
mod unsaved;

pub use progress::{BestScore, LevelKey, Medals, Progress, Record, RoundResult};
pub use replays::{
    best_replay, join_stage_replays, last_replay, read_replay, stage_replay, tour_replay, write_replay,
};
pub use settings::{ActionBinding, Binding, Control, Settings};
pub use store::{Saved, Store};
pub use tours::{TourRecord, Tours};
pub use unsaved::{Recovery, RecoveryFile, levels_with_unsaved_work};

use crate::{content::Library, format::Problem};
use bevy::{ecs::system::SystemParam, prelude::*};

/// Something that the player should be told in passing.
#[derive(Message, Clone, Debug, PartialEq)]
pub struct Notice(pub String);

impl Notice {
    /// Says that `what` happened, and why.
    pub fn about(what: &str, problem: &Problem) -> Self {
        Self(format!("{what}. {}", Self::from(problem).0))
    }
}

impl From<&Problem> for Notice {
    fn from(problem: &Problem) -> Self {
        Self(format!("{}: {}", problem.place(), problem.cause))
    }
}

/// Loads [`Progress`], [`Settings`] and [`Tours`] from the player's folder, each as a [`Store`] resource.
pub(crate) fn load(app: &mut App, library: &Library) {
    app.add_message::<Notice>();
    let (progress, about_progress) = Store::<Progress>::open(library.records().as_deref());
    let folder = library.data.as_deref();
    // An extended game starts from what the plain one has earned.
    let progress = progress.or_copy_of(folder);
    let (settings, about_settings) = Store::<Settings>::open(folder);
    let (tours, about_tours) = Store::<Tours>::open(library.records().as_deref());
    app.insert_resource(progress)
        .insert_resource(settings)
        .insert_resource(tours)
        .add_systems(Startup, migration::adopt_records);
    app.world_mut().write_message_batch(about_progress.into_iter().chain(about_settings).chain(about_tours));
}

/// The date where the player is, as `2027-01-31`.
pub fn today() -> String {
    jiff::ZonedDateTime::now().date().to_string()
}

/// Stored data, for a system that changes it.
#[derive(SystemParam)]
pub struct Saving<'w, T: Saved> {
    /// The data as it is.
    pub store: ResMut<'w, Store<T>>,
    notices: MessageWriter<'w, Notice>,
}

impl<T: Saved> Saving<'_, T> {
    /// Makes `change` and saves it. If that fails the player is told, and play goes on with the change.
    pub fn update<R>(&mut self, change: impl FnOnce(&mut T) -> R) -> R {
        let (result, notice) = self.store.update(change);
        self.notices.write_batch(notice);
        result
    }
}
