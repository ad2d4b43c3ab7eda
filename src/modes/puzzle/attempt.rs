//! One try at a puzzle: dropping the ball, following it, and stopping.

use crate::{
    drawing::{Board, Tool},
    format::{LineEntry, Piece},
    physics::{Ball, Position, Serial},
    rules::{Outcome, Round, StartLevel},
    screens::{ModeSpeed, Session},
};
use bevy::prelude::*;
use std::sync::Arc;

/// The ghost has a dot for one tick in this many, and for this many balls.
const TICKS_A_DOT: u64 = 3;
const MOST_FOLLOWED: usize = 4;

/// Where the balls were in the last try.
#[derive(Resource, Default)]
pub(super) struct Ghost(pub Vec<Vec2>);

pub(super) fn drawn_lines(board: &Board) -> impl Iterator<Item = &LineEntry> {
    board.draft.pieces().filter_map(|piece| if let Piece::Line(line) = &**piece { Some(line) } else { None })
}

pub(super) fn stop(board: &mut Board, speed: &mut ModeSpeed) {
    board.restart();
    speed.0 = 0.0;
}

/// Drops the ball, or stops it. A try starts afresh, so that it plays as `simulate` would play the level with these lines.
pub(super) fn toggle_ball(
    mut commands: Commands,
    mut board: ResMut<Board>,
    mut speed: ResMut<ModeSpeed>,
    mut ghost: ResMut<Ghost>,
    mut session: ResMut<Session>,
) {
    if board.locked {
        return;
    }
    if speed.0 > 0.0 {
        return stop(&mut board, &mut speed);
    }
    board.choose(Tool::Select);
    let level = session.level.with_drawn(&Vec::from_iter(drawn_lines(&board).cloned()), &board.tools.kinds);
    commands.queue(StartLevel(Arc::new(level)));
    session.lines_drawn = Some(board.draft.pieces().len() as u32);
    (board.sync, speed.0, ghost.0) = (None, 1.0, Vec::new());
}

pub(super) fn follow_ball(
    mut ghost: ResMut<Ghost>,
    mut board: ResMut<Board>,
    mut speed: ResMut<ModeSpeed>,
    balls: Query<(&Serial, &Position), With<Ball>>,
    round: Res<Round>,
) {
    if round.ticks.is_multiple_of(TICKS_A_DOT) {
        ghost.0.extend(balls.iter().sort::<&Serial>().take(MOST_FOLLOWED).map(|(_, position)| position.0));
    }
    match round.outcome {
        Outcome::Running => {}
        Outcome::Won => board.locked = true,
        Outcome::Lost => stop(&mut board, &mut speed),
    }
}
