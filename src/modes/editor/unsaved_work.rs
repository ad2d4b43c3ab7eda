//! Holds on to an editor's work that could not be written to disk, and stops the game from quitting on it.

use super::{Document, state::Editor};
use crate::{
    content::Subject,
    drawing::{Board, Draft},
    format::Problem,
    screens::{Levels, Open, Quitting},
    storage::Notice,
};
use bevy::{ecs::system::SystemParam, prelude::*, window::PrimaryWindow};
use std::path::{Path, PathBuf};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Stranded>()
        .add_systems(Last, keep_work_or_stay.run_if(on_message::<AppExit>).in_set(Quitting));
}

/// Work that is only in memory.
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

#[derive(SystemParam)]
pub(super) struct UnsavedWork<'w> {
    pub editor: Option<ResMut<'w, Editor>>,
    pub board: ResMut<'w, Board>,
    pub notices: MessageWriter<'w, Notice>,
    stranded: ResMut<'w, Stranded>,
}

impl UnsavedWork<'_> {
    /// Ends any gesture, and keeps what is being edited: on disk, or failing that in memory. Every way out does this.
    pub fn keep_safe(&mut self) {
        let Some(editor) = self.editor.as_mut().filter(|editor| editor.parked_board.is_none()) else {
            return;
        };
        self.board.finish();
        editor.follow(&self.board.draft);
        let result = editor.document.keep_safe(&self.board.draft);
        let document = editor.document.clone();
        self.forget(&document.path);
        if let Err(problem) = result {
            self.stranded.work.push((document, self.board.draft.clone()));
            self.notices
                .write(Notice::about("Unsaved work is held only in memory, where Editor finds it", &problem));
        }
    }

    /// Opens `subject`, from memory if its work is there, and says what came back.
    pub fn open(&mut self, subject: &Subject, levels: &Levels) -> Result<(Document, Draft), Problem> {
        let work = &self.stranded.work;
        let in_memory = work.iter().rfind(|(document, _)| match subject {
            Subject::File(path) => std::path::absolute(path).is_ok_and(|path| path == document.path),
            other => *other == Subject::Latest,
        });
        let taken: Vec<_> = work.iter().map(|(document, _)| document.path.clone()).collect();
        let (document, draft) = match in_memory {
            Some(work) => work.clone(),
            None => Document::open_apart_from(&taken, subject, &levels.library, &levels.vocabulary())?,
        };
        if document.recovered {
            self.notices.write(Notice(format!("Your unsaved work on {} is back.", document.path.display())));
        }
        if let Some(file) = &document.rescued_file {
            self.notices.write(Notice(format!(
                "Unsaved work that this game cannot open is now in {}.",
                file.display()
            )));
        }
        Ok((document, draft))
    }

    /// Drops the copy in memory of work that is open again, or safe.
    pub fn forget(&mut self, path: &Path) {
        self.stranded.work.retain(|(document, _)| document.path != path);
    }
}

fn keep_work_or_stay(
    mut unsaved: UnsavedWork,
    mut exits: ResMut<Messages<AppExit>>,
    mut open: MessageWriter<Open>,
    windows: Query<(), With<PrimaryWindow>>,
) {
    unsaved.keep_safe();
    let Stranded { work, warned } = &mut *unsaved.stranded;
    work.retain_mut(|(document, draft)| document.keep_safe(draft).is_err());
    let mut states = work.iter().map(|(document, draft)| (document.path.clone(), draft.revision()));
    if let Some((path, revision)) = states.rfind(|state| !windows.is_empty() && !warned.contains(state)) {
        warned.push((path.clone(), revision));
        exits.clear();
        open.write(Open::Editor(Subject::File(path)));
        let advice =
            "This work could not be written. Use Save as to put it elsewhere, or quit again to give it up.";
        unsaved.notices.write(Notice(advice.into()));
    }
}
