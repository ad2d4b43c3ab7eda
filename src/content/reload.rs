//! Applies saved files to the running game, and keeps the last good values when a file is bad.

use super::{Entry, Library, Origin, read_source, watch::FileWatch};
use crate::{
    format::{Level, Problem},
    rules::{self, GameModes, Kinds, StartLevel},
    tuning::{Layer, SetLayer, Tuning},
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

    fn note(&mut self, layer: Layer, result: Result<(), Problem>) {
        match result {
            Ok(()) => {
                if let Some(problem) = self.0.remove(&layer) {
                    say!("{} is mended", problem.file);
                }
            }
            Err(problem) => {
                say!("{problem}\n       the last good values stay in force");
                self.0.insert(layer, problem);
            }
        }
    }
}

/// The level that restarts when its file is saved.
#[derive(Resource, Default)]
pub struct WatchedLevel {
    file: Option<(Entry, FileWatch)>,
    /// What the file last held. The level being played may have more, such as a puzzle's lines.
    read: Option<Arc<Level>>,
    /// Any problem that is noted is still that of the level before.
    is_new: bool,
}

impl WatchedLevel {
    /// Watches an entry, which was just read as this level; or nothing.
    pub fn new(watched: Option<(&Entry, Arc<Level>)>) -> Self {
        let (entry, read) = watched.unzip();
        let file = entry.and_then(|entry| match &entry.origin {
            Origin::File(path) => Some((entry.clone(), FileWatch::new(path.clone()))),
            Origin::BuiltIn(_) => None,
        });
        Self { file, read, is_new: true }
    }
}

/// The watched level was saved with changes, and has started again.
#[derive(Message)]
pub struct LevelChanged;

#[derive(Resource)]
struct WatchedTuning(Vec<(Layer, FileWatch)>);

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
        move || watches.iter().any(FileWatch::has_changed)
    }
}

fn load_tuning(
    mut commands: Commands,
    mut problems: ResMut<FileProblems>,
    library: Res<Library>,
    tuning: Res<Tuning>,
) {
    let watches = library.tuning_files().map(|(layer, path)| (layer, FileWatch::new(path)));
    commands.insert_resource(WatchedTuning(watches.collect()));
    for (layer, path) in library.tuning_files().filter(|(_, path)| path.exists()) {
        let keys = read_source(&path).and_then(|source| tuning.read_layer(layer, &source));
        problems.note(layer, keys.map(|keys| commands.queue(SetLayer(layer, keys))));
    }
}

fn reload_tuning(
    mut commands: Commands,
    mut watched: ResMut<WatchedTuning>,
    mut problems: ResMut<FileProblems>,
    tuning: Res<Tuning>,
    time: Res<Time<Real>>,
) {
    for (layer, watch) in &mut watched.0 {
        if !watch.settled(time.elapsed()) {
            continue;
        }
        // The player's file is optional, so deleting it is how they go back to the defaults.
        let keys = if *layer == Layer::User && !watch.path.exists() {
            Ok(default())
        } else {
            read_source(&watch.path).and_then(|source| tuning.read_layer(*layer, &source))
        };
        problems.note(*layer, keys.map(|keys| commands.queue(SetLayer(*layer, keys))));
    }
}

fn reload_level(
    mut commands: Commands,
    mut watched: ResMut<WatchedLevel>,
    mut problems: ResMut<FileProblems>,
    kinds: Res<Kinds>,
    modes: Res<GameModes>,
    upgrades: Res<rules::Upgrades>,
    tuning: Res<Tuning>,
    time: Res<Time<Real>>,
) {
    let WatchedLevel { file, read, is_new } = &mut *watched;
    if std::mem::take(is_new) {
        problems.0.remove(&Layer::Level);
    }
    let Some((entry, watch)) = file else { return };
    if !watch.settled(time.elapsed()) {
        return;
    }
    let result = entry.read(&rules::vocabulary_of(&kinds, &modes, &upgrades, &tuning)).map(|level| {
        let level = Arc::new(level);
        if read.replace(level.clone()).is_none_or(|before| before != level) {
            commands.queue(StartLevel(level));
            commands.write_message(LevelChanged);
        }
    });
    problems.note(Layer::Level, result);
}
