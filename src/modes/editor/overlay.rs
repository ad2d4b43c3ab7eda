//! Keeps the test shot and the warnings true to the draft, and draws them over the field.

use super::{background_simulation::GameSetup, state::Editor};
use crate::{
    drawing::{Board, Draft, MOST_MARKS, Overlay, SPEED_PER_UNIT, Tool},
    field_view::Refit,
    format::{BallEntry, Piece},
    screens::Screen,
    simulation::Flaw,
    storage::Notice,
    view::palette::{DANGER, GOLD, TEXT},
};
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    let systems = (drag_shot, follow_draft, draw).chain().after(Refit);
    app.add_systems(Update, systems.run_if(in_state(Screen::Editor).and_then(resource_exists::<Editor>)));
}

fn balls_of(draft: &Draft) -> impl Iterator<Item = &BallEntry> {
    draft.pieces().filter_map(|piece| if let Piece::Ball(ball) = &**piece { Some(ball) } else { None })
}

fn drag_shot(mut editor: ResMut<Editor>, board: Res<Board>) {
    if let Some([from, to]) = board.drag.filter(|_| board.tools.tool == Tool::Shot) {
        editor.shot.at = from;
        if from.distance(to) > board.tools.reach {
            editor.shot.velocity = (to - from) * SPEED_PER_UNIT;
        }
    }
}

/// The path follows every change. The slower work waits until the drag ends.
fn follow_draft(
    mut editor: ResMut<Editor>,
    mut notices: MessageWriter<Notice>,
    board: Res<Board>,
    mouse: Res<ButtonInput<MouseButton>>,
    game: GameSetup,
) {
    editor.follow(&board.draft);
    let Editor { preview, document, shot, .. } = &mut *editor;
    let own_ball = balls_of(&board.draft).next().filter(|_| board.tools.tool != Tool::Shot);
    preview.trace_shot(&game, &board.draft, own_ball.unwrap_or(shot));
    if mouse.get_pressed().len() == 0
        && !board.tools.is_busy()
        && let Some((revision, text)) = preview.check(&game, &board.draft)
        // An older text must not replace what was kept or saved since.
        && revision >= document.revision
        && let Err(problem) = text.and_then(|text| document.keep_text_safe(text))
    {
        notices.write(Notice::about("Unsaved work could not be kept safe", &problem));
    }
}

fn draw(mut overlay: Overlay, editor: Res<Editor>, board: Res<Board>) {
    if board.tools.snap.grid {
        overlay.grid(board.draft.header().size);
    }
    let path = &editor.preview.path;
    for (tick, &at) in path.iter().enumerate().step_by(2) {
        overlay.dot(at, 1.8, TEXT.with_alpha(0.75 - 0.65 * tick as f32 / path.len() as f32));
    }
    for piece in board.draft.pieces().filter(|piece| matches!(***piece, Piece::Group(_))).take(MOST_MARKS) {
        overlay.path(&piece.outline(), 2.0, GOLD);
    }
    let shot = (board.tools.tool == Tool::Shot).then_some(&editor.shot);
    overlay.velocities(shot.into_iter().chain(balls_of(&board.draft)));
    for finding in editor.preview.findings.iter().filter(|it| it.flaw != Flaw::NotSearched).take(MOST_MARKS) {
        overlay.ring(finding.at, 20.0, DANGER);
    }
}
