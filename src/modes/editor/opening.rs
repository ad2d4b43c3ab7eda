//! The ways into and out of the editor, and to and from a trial of its level.

use super::{state::Editor, unsaved_work::UnsavedWork};
use crate::{
    drawing::Board,
    screens::{AnswerOpen, Levels, ModeSpeed, Open, Screen, Session, Transitions},
    storage::Notice,
};
use bevy::{input::common_conditions::input_just_pressed, prelude::*};
use std::sync::Arc;

pub(super) fn plugin(app: &mut App) {
    let is_over = |screen: Res<State<Screen>>, session: Res<Session>| {
        **screen != Screen::Editor && !session.is_playtest
    };
    app.init_resource::<NextEditor>()
        .add_systems(PreUpdate, open_editor.in_set(AnswerOpen))
        .add_systems(OnEnter(Screen::Editor), take_board)
        .add_systems(OnExit(Screen::Editor), set_board_aside)
        .add_systems(Update, toggle_playtest.run_if(input_just_pressed(KeyCode::F5)))
        .add_systems(Update, close.run_if(resource_exists::<Editor>.and_then(is_over)));
}

/// An editor that has been opened, until the screen is entered.
#[derive(Resource, Default)]
struct NextEditor(Option<Editor>);

fn open_editor(
    mut requests: MessageReader<Open>,
    mut next: ResMut<NextEditor>,
    mut transitions: Transitions,
    mut unsaved: UnsavedWork,
    levels: Levels,
    session: Res<Session>,
) {
    for request in requests.read() {
        match request {
            Open::BackToEditor if session.is_playtest => transitions.enter(Screen::Editor),
            Open::Editor(subject) => {
                // First, so that the latest work is what is found.
                unsaved.keep_safe();
                match unsaved.open(subject, &levels) {
                    Ok((document, draft)) => {
                        next.0 = Some(Editor::new(document, draft));
                        transitions.enter(Screen::Editor);
                    }
                    Err(problem) => {
                        unsaved.notices.write(Notice::from(&problem));
                    }
                }
            }
            _ => {}
        }
    }
}

fn take_board(mut commands: Commands, mut next: ResMut<NextEditor>, mut unsaved: UnsavedWork) {
    let mut opened = next.0.take();
    let Some(editor) = opened.as_mut().or(unsaved.editor.as_deref_mut()) else { return };
    let (board, path) = (editor.parked_board.take(), editor.document.path.clone());
    *unsaved.board = board.unwrap_or_default();
    unsaved.board.restart();
    unsaved.forget(&path);
    commands.insert_resource(ModeSpeed(0.0));
    if let Some(editor) = opened {
        commands.insert_resource(editor);
    }
}

fn set_board_aside(mut unsaved: UnsavedWork) {
    unsaved.keep_safe();
    if let Some(editor) = &mut unsaved.editor {
        editor.parked_board = Some(std::mem::take(&mut *unsaved.board));
    }
}

/// Its unsaved work is already kept.
fn close(mut commands: Commands) {
    commands.remove_resource::<Editor>();
}

/// From the editor into its level, or back.
pub(super) fn toggle_playtest(
    mut open: MessageWriter<Open>,
    mut board: ResMut<Board>,
    screen: Res<State<Screen>>,
) {
    if **screen == Screen::Editor {
        board.finish();
        open.write(Open::Playtest(Arc::new(board.draft.level())));
    } else {
        open.write(Open::BackToEditor);
    }
}
