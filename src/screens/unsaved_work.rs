//! Holds on to an editor's work that could not be written to disk, and stops the game from quitting on it.

use super::editing;
use crate::{
    editor::{Document, Draft, EditSession, Subject},
    format::Problem,
    rules,
    storage::{self, Notice},
};
use bevy::{
    prelude::*,
    window::{ExitSystems, PrimaryWindow, WindowCloseRequested},
};
use std::path::PathBuf;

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
    /// The files and revisions that the player has been told of, and may give up by quitting again.
    warned: Vec<(PathBuf, u64)>,
}

/// Cmd+Q on macOS cannot be refused, so there is one last try.
impl Drop for Stranded {
    fn drop(&mut self) {
        for (document, draft) in &mut self.work {
            document.keep_safe(draft).ok();
        }
    }
}

/// Keeps safe whatever is being edited: on disk, or failing that in memory.
pub(super) fn put_down(world: &mut World) {
    let Some(mut edit_session) = world.get_resource_mut::<EditSession>() else { return };
    let failure =
        edit_session.put_down().err().and_then(|problem| Some((problem, edit_session.editor_work()?)));
    if let Some(path) = edit_session.document().map(|document| document.path.clone()) {
        take(world, &Subject::File(path));
    }
    if let Some((problem, work)) = failure {
        world.resource_mut::<Stranded>().work.push(work);
        storage::report(world, "Unsaved work is held only in memory, where Editor finds it", &problem);
    }
}

/// Opens `subject`, from memory if its work is there.
pub(super) fn open(world: &mut World, subject: &Subject) -> Result<(Document, Draft), Problem> {
    take(world, subject).map(Ok).unwrap_or_else(|| {
        let taken: Vec<_> =
            world.resource::<Stranded>().work.iter().map(|(document, _)| document.path.clone()).collect();
        Document::open_apart_from(&taken, subject, world.resource(), &rules::vocabulary(world))
    })
}

fn take(world: &mut World, subject: &Subject) -> Option<(Document, Draft)> {
    let work = &mut world.resource_mut::<Stranded>().into_inner().work;
    let index = work.iter().rposition(|(document, _)| match subject {
        Subject::File(path) => std::path::absolute(path).is_ok_and(|path| path == document.path),
        other => *other == Subject::Latest,
    })?;
    Some(work.remove(index))
}

/// Forgets the copy in memory of work that is open again.
pub(super) fn forget(world: &mut World, edit_session: &EditSession) {
    if let Some(document) = edit_session.document() {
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
    let mut states = work.iter().map(|(document, draft)| (document.path.clone(), draft.revision()));
    if let Some((path, revision)) = states.rfind(|state| has_window && !warned.contains(state)) {
        warned.push((path.clone(), revision));
        world.resource_mut::<Messages<AppExit>>().clear();
        editing::edit(world, &Subject::File(path));
        let advice =
            "This work could not be written. Use Save as to put it elsewhere, or quit again to give it up.";
        world.write_message(Notice(advice.into()));
    }
}
