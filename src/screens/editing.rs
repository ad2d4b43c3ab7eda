//! The ways into and out of the editor and the sandbox, and files dropped on the window.

use super::{
    Menu, Screen,
    session::{self, Session},
    title,
    unsaved_work::{self, put_down},
};
use crate::{
    content::{Library, WatchedLevel},
    editor::{EditSession, Request, Subject},
    replay::Replay,
    storage::Notice,
    widgets::{Widget, button},
};
use bevy::prelude::*;
use std::path::{Path, PathBuf};

pub(super) fn plugin(app: &mut App) {
    let is_f5 = |keys: Res<ButtonInput<KeyCode>>| keys.just_pressed(KeyCode::F5);
    app.add_systems(Update, (toggle_trial.run_if(is_f5), answer_requests, open_dropped_files).chain());
}

/// The editor, while its level is being tried.
#[derive(Resource)]
struct SetAside(EditSession);

fn revert(world: &mut World) {
    // Otherwise dropping the editor would keep its last edits after all.
    if let Some(mut edit_session) = world.get_resource_mut::<EditSession>() {
        edit_session.put_down().ok();
    }
    let Some(mut document) = world.get_resource::<EditSession>().and_then(EditSession::document).cloned()
    else {
        return;
    };
    match document.read() {
        Ok(draft) => {
            world.remove_resource::<EditSession>();
            document.discard_unsaved();
            take_up(world, EditSession::for_editing(document, draft));
        }
        Err(problem) => _ = world.write_message(Notice::from(&problem)),
    }
}

pub(super) fn edit(world: &mut World, subject: &Subject) {
    put_down(world);
    match unsaved_work::open(world, subject) {
        Ok((document, draft)) => {
            if document.recovered {
                world.write_message(Notice(format!(
                    "Your unsaved work on {} is back.",
                    document.path.display()
                )));
            }
            if let Some(file) = &document.set_aside {
                world.write_message(Notice(format!(
                    "Unsaved work that this game cannot open is now in {}.",
                    file.display()
                )));
            }
            close_editor(world);
            take_up(world, EditSession::for_editing(document, draft));
        }
        Err(problem) => _ = world.write_message(Notice::from(&problem)),
    }
}

fn take_up(world: &mut World, editor: EditSession) {
    WatchedLevel::set(world, None);
    world.resource_mut::<Session>().entry = None;
    session::leave(world);
    unsaved_work::forget(world, &editor);
    editor.install(world);
    world.resource_mut::<NextState<Screen>>().set(Screen::Draw);
    Menu::Closed.open(world);
}

pub(super) fn sandbox(world: &mut World) {
    if let Some(entry) = session::built_in(world).into_iter().find(|entry| entry.id == "sandbox") {
        session::play(world, &entry);
    }
}

fn play_file(world: &mut World, path: &Path) {
    match world.resource::<Library>().find(path) {
        Ok(entry) => session::play(world, &entry),
        Err(problem) => _ = world.write_message(Notice::from(&problem)),
    }
}

/// Forgets an editor that was set aside. Its unsaved work is already kept.
pub(super) fn close_editor(world: &mut World) {
    world.remove_resource::<SetAside>();
}

pub(super) fn has_editor_waiting(world: &World) -> bool {
    world.contains_resource::<SetAside>()
}

pub(super) fn back_to_editor_button(world: &World) -> Option<Widget> {
    has_editor_waiting(world).then(|| button("Editor  (F5)", toggle_trial))
}

/// From the editor into its level, or back.
pub(super) fn toggle_trial(world: &mut World) {
    put_down(world);
    if let Some(SetAside(editor)) = world.remove_resource() {
        take_up(world, editor);
    } else if world.get_resource::<EditSession>().is_some_and(EditSession::is_editor)
        && let Some(editor) = world.remove_resource::<EditSession>()
    {
        session::begin(world, editor.level());
        world.insert_resource(SetAside(editor));
    }
}

fn answer_requests(world: &mut World) {
    let requests: Vec<_> = world.resource_mut::<Messages<Request>>().drain().collect();
    for request in requests {
        match request {
            Request::Try => toggle_trial(world),
            Request::Open(subject) => edit(world, &subject),
            Request::Revert => revert(world),
            Request::Pause => Menu::Pause.open(world),
            Request::Leave => title::show(world),
        }
    }
}

/// Watches a replay, and plays a level unless the editor is open to take it.
pub(super) fn open_file(world: &mut World, path: PathBuf) {
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(Replay::EXTENSION)) {
        super::replay_viewer::watch_file(world, &path);
    } else if world.get_resource::<EditSession>().is_some_and(EditSession::is_editor) {
        edit(world, &Subject::File(path));
    } else {
        play_file(world, &path);
    }
}

fn open_dropped_files(mut commands: Commands, mut drops: MessageReader<FileDragAndDrop>) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop.clone() {
            commands.queue(|world: &mut World| open_file(world, path_buf));
        }
    }
}
