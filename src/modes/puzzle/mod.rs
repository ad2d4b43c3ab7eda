//! Puzzles: draw a few lines, drop the ball, and try again with its last path as a ghost.

mod attempt;
mod panel;

use crate::{
    drawing::{Board, Draft, Overlay, Tool, UseTools},
    field_view::Refit,
    format::Level,
    panels::Keystroke,
    physics::{TickAppExt, TickSet},
    screens::{ModeSpeed, Screen, Session},
    view::palette::{GOLD, TEXT},
};
use attempt::{Ghost, drawn_lines, follow_ball, stop, toggle_ball};
use bevy::prelude::*;
use bevy_egui::egui::{Key, Modifiers};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Ghost>()
        .add_systems(OnEnter(Screen::Puzzle), (set_up, panel::spawn).chain())
        .add_systems(OnExit(Screen::Puzzle), clear_away)
        .add_systems(PreUpdate, choose_kind.before(UseTools).run_if(in_state(Screen::Puzzle)))
        .add_systems(PreUpdate, answer_input.after(UseTools).run_if(in_state(Screen::Puzzle)))
        .add_tick_systems(TickSet::Settled, follow_ball.run_if(in_state(Screen::Puzzle)))
        .add_systems(Update, (draw_hints.after(Refit), panel::update).run_if(in_state(Screen::Puzzle)));
}

fn set_up(
    mut board: ResMut<Board>,
    mut ghost: ResMut<Ghost>,
    mut speed: ResMut<ModeSpeed>,
    session: Res<Session>,
) {
    let level = Level::clone(&session.level);
    // A file that was saved meanwhile may allow fewer lines, shorter ones, or other kinds.
    let is_stricter = (level.puzzle.lines as usize) < board.most_pieces
        || level.puzzle.length < board.tools.longest_line
        || board.beneath.as_ref().is_some_and(|before| before.puzzle.kinds != level.puzzle.kinds);
    if !session.keeps_drawing || is_stricter {
        *ghost = default();
        *board = Board::new(Draft::new(level.clone().into_pieces().0), Tool::Line, &[]);
    }
    (board.most_pieces, board.tools.longest_line) = (level.puzzle.lines as usize, level.puzzle.length);
    board.beneath = Some(level);
    stop(&mut board, &mut speed);
}

fn clear_away(mut board: ResMut<Board>, mut ghost: ResMut<Ghost>, screen: Res<State<Screen>>) {
    // The screen is already the next one, and for a retry it is the same.
    if **screen != Screen::Puzzle {
        (*board, *ghost) = default();
    }
}

fn choose_kind(mut board: ResMut<Board>, session: Res<Session>) {
    if !board.tools.is_busy() {
        let drawn = drawn_lines(&board).map(|line| line.kind.as_deref().unwrap_or("plain"));
        board.tools.brush.line.kind = session.level.puzzle.next_kind(drawn).map(String::from);
    }
}

fn answer_input(
    mut commands: Commands,
    mut keystrokes: MessageReader<Keystroke>,
    mut board: ResMut<Board>,
    mut speed: ResMut<ModeSpeed>,
) {
    for stroke in keystrokes.read() {
        if stroke.is(Modifiers::NONE, Key::Space) || stroke.is(Modifiers::NONE, Key::R) {
            commands.run_system_cached(toggle_ball);
        }
    }
    if board.drag.is_none() {
        return;
    }
    if speed.0 > 0.0 {
        stop(&mut board, &mut speed);
    }
    // A line that has just been drawn is ready to be adjusted.
    if board.tools.tool == Tool::Line && !board.tools.is_busy() {
        let newest = board.draft.pieces().len().checked_sub(1);
        board.tools.selection = newest.into_iter().collect();
    }
}

fn draw_hints(
    mut overlay: Overlay,
    board: Res<Board>,
    ghost: Res<Ghost>,
    session: Res<Session>,
    speed: Res<ModeSpeed>,
) {
    for &at in &ghost.0 {
        overlay.dot(at, 1.8, TEXT.with_alpha(0.3));
    }
    if speed.0 == 0.0 {
        for end in board.draft.pieces().flat_map(|piece| piece.outline()) {
            overlay.dot(end, 4.0, GOLD);
        }
        overlay.velocities(session.level.balls.iter());
    }
}
