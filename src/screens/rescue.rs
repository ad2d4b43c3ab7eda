//! Holds on to an editor's work that could not be written to disk, and stops the game from quitting on it.

use super::workshop;
use crate::{
    editor::{Bench, Document, Draft, Subject},
    storage::{self, Notice},
};
use bevy::{
    prelude::*,
    window::{ExitSystems, PrimaryWindow, WindowCloseRequested},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Stranded>().add_systems(PostUpdate, quit_on_close).add_systems(
        Last,
        keep_work_or_stay.run_if(on_message::<AppExit>).in_set(LastChance).after(ExitSystems),
    );
}

/// After this, in `Last`, a game that is quitting will quit.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct LastChance;

#[derive(Resource, Default)]
struct Stranded {
    work: Vec<(Document, Draft)>,
    /// The player has been told, so a second try at quitting goes through.
    warned: bool,
}

/// Keeps safe whatever is on the bench: on disk, or failing that in memory.
pub(super) fn put_down(world: &mut World) {
    let Some(mut bench) = world.get_resource_mut::<Bench>() else { return };
    let failure = bench.put_down().err().and_then(|problem| Some((problem, bench.editor_work()?)));
    if let Some(path) = bench.document().map(|document| document.path.clone()) {
        take(world, &Subject::File(path));
    }
    if let Some((problem, work)) = failure {
        world.resource_mut::<Stranded>().work.push(work);
        storage::report(world, "Unsaved work is held only in memory, where Editor finds it", &problem);
    }
}

/// Takes back the work in memory that `subject` stands for.
pub(super) fn take(world: &mut World, subject: &Subject) -> Option<(Document, Draft)> {
    let work = &mut world.resource_mut::<Stranded>().into_inner().work;
    let index = work.iter().rposition(|(document, _)| match subject {
        Subject::File(path) => document.path == *path,
        other => *other == Subject::Latest,
    })?;
    Some(work.remove(index))
}

/// Forgets the copy in memory of work that is back on the bench.
pub(super) fn forget(world: &mut World, bench: &Bench) {
    if let Some(document) = bench.document() {
        take(world, &Subject::File(document.path.clone()));
    }
}

fn quit_on_close(
    mut requests: MessageReader<WindowCloseRequested>,
    mut commands: Commands,
    primary: Query<(), With<PrimaryWindow>>,
) {
    for &WindowCloseRequested { window } in requests.read() {
        if primary.contains(window) {
            commands.write_message(AppExit::Success);
        } else {
            commands.entity(window).try_despawn();
        }
    }
}

fn keep_work_or_stay(world: &mut World) {
    put_down(world);
    let has_window = world.query_filtered::<(), With<PrimaryWindow>>().iter(world).len() > 0;
    let Stranded { work, warned } = world.resource_mut::<Stranded>().into_inner();
    work.retain_mut(|(document, draft)| document.keep_safe(draft).is_err());
    if !work.is_empty() && has_window && !std::mem::replace(warned, true) {
        world.resource_mut::<Messages<AppExit>>().clear();
        workshop::edit(world, &Subject::Latest);
        let advice =
            "This work could not be written. Use Save as to put it elsewhere, or quit again to give it up.";
        world.write_message(Notice(advice.into()));
    }
}
