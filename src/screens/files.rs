//! Files that are dropped on the window, or chosen in the system's dialog.

use super::{AnswerOpen, Open, Screen};
use crate::{
    content::{Library, Subject},
    replay::Replay,
    storage::Notice,
    widgets::Navigate,
};
use bevy::{
    prelude::*,
    tasks::{IoTaskPool, Task, futures::check_ready},
};
use std::path::PathBuf;

pub(super) fn plugin(app: &mut App) {
    let systems = (open_dropped_files, open_chosen_file, resolve_file_requests).chain();
    app.add_systems(PreUpdate, systems.after(Navigate).before(AnswerOpen));
}

#[derive(Resource)]
struct FileDialog(Task<Option<PathBuf>>);

/// Asks for a level or a replay. Under Wayland no file can be dropped on the window.
pub fn choose_file(commands: &mut Commands) {
    let dialog = rfd::AsyncFileDialog::new()
        .add_filter("Levels and replays", &["toml", Replay::EXTENSION])
        .pick_file();
    commands.insert_resource(FileDialog(
        IoTaskPool::get().spawn(async { Some(dialog.await?.path().to_owned()) }),
    ));
}

fn open_chosen_file(
    mut commands: Commands,
    mut dialog: If<ResMut<FileDialog>>,
    mut open: MessageWriter<Open>,
) {
    if let Some(chosen) = check_ready(&mut dialog.0.0) {
        commands.remove_resource::<FileDialog>();
        open.write_batch(chosen.map(Open::File));
    }
}

fn open_dropped_files(mut drops: MessageReader<FileDragAndDrop>, mut open: MessageWriter<Open>) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            open.write(Open::File(path_buf.clone()));
        }
    }
}

/// Turns each [`Open::File`] into what it stands for.
fn resolve_file_requests(
    mut requests: MessageMutator<Open>,
    mut notices: MessageWriter<Notice>,
    library: Res<Library>,
    screen: Res<State<Screen>>,
) {
    for request in requests.read() {
        let Open::File(path) = request else { continue };
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(Replay::EXTENSION)) {
            *request = Open::Replay(path.clone());
        } else if **screen == Screen::Editor {
            *request = Open::Editor(Subject::named(path, &library));
        } else {
            match library.find(path) {
                Ok(entry) => *request = Open::Level(entry),
                Err(problem) => {
                    notices.write(Notice::from(&problem));
                }
            }
        }
    }
}
