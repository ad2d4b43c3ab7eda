//! Applies saved files to the running game, and keeps the last good values when a file is bad.

use super::{Entry, Library, Origin, library::apply_tuning_file, watch::Watch};
use crate::{
    format::{Level, Problem},
    rules,
    tuning::{Layer, Tuning},
};
use bevy::{ecs::system::SystemParam, prelude::*};
use std::{collections::BTreeMap, sync::Arc};

/// Follows the tuning files of the [`Library`] resource, and the [`WatchedLevel`].
pub struct ReloadPlugin;

impl Plugin for ReloadPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<FileProblems>()
            .init_resource::<WatchedLevel>()
            .add_message::<LevelChanged>()
            .add_systems(PreStartup, load_tuning)
            .add_systems(PreUpdate, (reload_tuning, reload_level).chain());
    }
}

/// What is wrong with the watched files now. A problem stays until its file is mended.
#[derive(Resource, Default)]
pub struct FileProblems(BTreeMap<Layer, Problem>);

impl FileProblems {
    /// Each problem, tuning files first.
    pub fn iter(&self) -> impl Iterator<Item = &Problem> {
        self.0.values()
    }

    fn note(world: &mut World, layer: Layer, result: Result<(), Problem>) {
        let problems = &mut world.resource_mut::<Self>().into_inner().0;
        match result {
            Ok(()) => {
                problems.remove(&layer).into_iter().for_each(|problem| say!("{} is mended", problem.file))
            }
            Err(problem) => {
                say!("{problem}\n       the last good values stay in force");
                problems.insert(layer, problem);
            }
        }
    }
}

/// The level that restarts when its file is saved.
#[derive(Resource, Default)]
pub struct WatchedLevel {
    file: Option<(Entry, Watch)>,
    /// What the file last held. The level being played may have more, such as a puzzle's lines.
    read: Option<Arc<Level>>,
}

impl WatchedLevel {
    /// Watches an entry, which was just read as this level, from now on; or nothing.
    pub fn set(world: &mut World, watched: Option<(&Entry, Arc<Level>)>) {
        let (entry, read) = watched.unzip();
        let file = entry.and_then(|entry| match &entry.origin {
            Origin::File(path) => Some((entry.clone(), Watch::new(path.clone()))),
            Origin::BuiltIn(_) => None,
        });
        world.insert_resource(Self { file, read });
        world.resource_mut::<FileProblems>().0.remove(&Layer::Level);
    }
}

/// The watched level was saved with changes, and has started again.
#[derive(Message)]
pub struct LevelChanged;

#[derive(Resource)]
struct WatchedTuning(Vec<(Layer, Watch)>);

/// The files that are being followed.
#[derive(SystemParam)]
pub(crate) struct Watched<'w> {
    tuning: Res<'w, WatchedTuning>,
    level: Res<'w, WatchedLevel>,
}

impl Watched<'_> {
    /// A test, for any thread, of whether one of them has changed since this frame.
    pub fn any_changed(&self) -> impl Fn() -> bool + Send + use<> {
        let tuning = self.tuning.0.iter().map(|(_, watch)| watch);
        let watches: Vec<_> = tuning.chain(self.level.file.iter().map(|(_, watch)| watch)).cloned().collect();
        move || watches.iter().any(Watch::has_changed)
    }
}

fn load_tuning(world: &mut World) {
    let files: Vec<_> = world.resource::<Library>().tuning_files().collect();
    world.insert_resource(WatchedTuning(
        files.iter().map(|(layer, path)| (*layer, Watch::new(path.clone()))).collect(),
    ));
    for (layer, path) in files.into_iter().filter(|(_, path)| path.exists()) {
        let result = apply_tuning_file(world, layer, &path);
        FileProblems::note(world, layer, result);
    }
}

fn reload_tuning(world: &mut World) {
    let now = world.resource::<Time<Real>>().elapsed();
    let watches = &mut world.resource_mut::<WatchedTuning>().into_inner().0;
    let saved: Vec<_> = watches
        .iter_mut()
        .filter_map(|(layer, watch)| watch.settled(now).then(|| (*layer, watch.path.clone())))
        .collect();
    for (layer, path) in saved {
        // The player's file is optional, so deleting it is how they go back to the defaults.
        let result = if layer == Layer::User && !path.exists() {
            Tuning::set_layer(world, layer, default());
            Ok(())
        } else {
            apply_tuning_file(world, layer, &path)
        };
        FileProblems::note(world, layer, result);
    }
}

fn reload_level(world: &mut World) {
    let now = world.resource::<Time<Real>>().elapsed();
    let watched = &mut world.resource_mut::<WatchedLevel>().into_inner().file;
    let Some(entry) = watched.as_mut().and_then(|(entry, watch)| watch.settled(now).then(|| entry.clone()))
    else {
        return;
    };
    let result = entry.read(&rules::vocabulary(world)).map(|level: Level| {
        let level = Arc::new(level);
        if world
            .resource_mut::<WatchedLevel>()
            .read
            .replace(level.clone())
            .is_none_or(|before| before != level)
        {
            rules::start_level(world, level);
            world.write_message(LevelChanged);
        }
    });
    FileProblems::note(world, Layer::Level, result);
}
