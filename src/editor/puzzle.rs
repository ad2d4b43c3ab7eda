//! Puzzles: draw a few lines, drop the ball, and try again with its last path as a ghost.

use super::{
    EditSession, Request, Tool,
    edit_session::{EditMode, Work},
    fields::{caption, left_panel, level_heading, note},
    keys::shortcut,
    preview,
};
use crate::{
    format::{Level, Piece},
    physics::Paused,
    rules::{self, Outcome, Round},
    view::palette::{GOLD, TEXT},
};
use bevy::prelude::*;
use bevy_egui::egui::{self, Key, Modifiers, Ui};
use std::sync::Arc;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        FixedPostUpdate,
        follow_ball.run_if(resource_exists::<EditSession>.and_then(resource_equals(Paused(false)))),
    );
}

pub(super) struct Puzzle {
    pub level: Level,
    pub running: bool,
    ghost: Vec<Vec2>,
}

fn follow_ball(world: &mut World) {
    if !matches!(world.resource::<EditSession>().edit_mode, EditMode::Puzzle(Puzzle { running: true, .. })) {
        return;
    }
    let (ball, outcome) = (preview::first_ball(world), world.resource::<Round>().outcome);
    let EditSession { work, edit_mode: EditMode::Puzzle(puzzle), .. } =
        &mut *world.resource_mut::<EditSession>()
    else {
        return;
    };
    puzzle.ghost.extend(ball);
    if outcome == Outcome::Lost {
        puzzle.stop(work);
    }
}

impl Puzzle {
    pub fn new(level: Level) -> Self {
        Self { level, running: false, ghost: Vec::new() }
    }

    fn stop(&mut self, work: &mut Work) {
        (self.running, work.mirror) = (false, default());
    }

    /// From the very start, so that a try plays as `simulate` would play the level with these lines.
    fn drop_ball(&mut self, world: &mut World, work: &mut Work) {
        work.tools.finish(&mut work.draft);
        work.tools.selection.clear();
        let mut level = self.level.clone();
        work.draft.pieces().for_each(|piece| level.push(Piece::clone(piece)));
        rules::start_level(world, Arc::new(level));
        (self.running, self.ghost) = (true, Vec::new());
    }

    pub fn show(&mut self, ui: &mut Ui, world: &mut World, work: &mut Work) {
        let (rules, drawn) = (self.level.puzzle, work.draft.pieces().len() as u32);
        let Round { targets_left, outcome, .. } = *world.resource();
        let (mut toggle, mut pause) =
            (shortcut(ui, Modifiers::NONE, Key::Space) || shortcut(ui, Modifiers::NONE, Key::R), false);
        left_panel(ui, |ui| {
            caption(ui, "Puzzle");
            level_heading(ui, &self.level);
            caption(ui, "Lines");
            ui.heading(format!("{drawn} of {}", rules.lines));
            note(ui, format!("{} for three medals, {} for two", rules.best, rules.best + 1));
            caption(ui, "Targets left");
            ui.heading(targets_left.to_string());
            ui.add_space(8.0);
            let action =
                egui::Button::new(if self.running { "Stop  (Space)" } else { "Drop the ball  (Space)" })
                    .selected(true);
            toggle |= ui.add_sized([ui.available_width(), 36.0], action).clicked();
            ui.horizontal(|ui| {
                if ui
                    .add_enabled(!self.running && work.draft.history()[0], egui::Button::new("Undo"))
                    .clicked()
                {
                    work.tools.travel(&mut work.draft, false);
                }
                if ui.add_enabled(!self.running && drawn > 0, egui::Button::new("Clear")).clicked() {
                    work.tools.selection = (0..drawn as usize).collect();
                    work.tools.delete(&mut work.draft);
                }
                pause = ui.button("Menu").clicked();
            });
            ui.separator();
            note(ui, "Drag to draw a line. Drag a line to move it, or an end to turn it.");
            note(
                ui,
                "Arrows move the selected line, Q and E turn it, Shift makes the steps fine, and Delete removes it.",
            );
            ui.checkbox(&mut work.tools.snap.grid, "Snap to the grid");
        });

        // There is no choosing of tools: a press on a line takes hold of it, and anywhere else draws one.
        let (running, mut interrupted) = (self.running, false);
        let board = work.board(ui, world, |work, at| {
            let held = work.tools.pick(&work.draft, at);
            interrupted = running;
            work.tools.tool = if held.is_some() || drawn >= rules.lines { Tool::Select } else { Tool::Line };
            work.tools.selection = held.into_iter().collect();
            outcome != Outcome::Won
        });
        if work.tools.tool == Tool::Line && !work.tools.is_busy() && board.drag.is_some() {
            work.tools.selection = work.draft.pieces().len().checked_sub(1).into_iter().collect();
        }
        if pause || if running { shortcut(ui, Modifiers::NONE, Key::Escape) } else { work.answer_keys(ui) } {
            world.write_message(Request::Pause);
        }
        match (running, outcome) {
            (_, Outcome::Won) => {}
            (true, _) if toggle || interrupted => self.stop(work),
            (false, _) if toggle => self.drop_ball(world, work),
            _ => {}
        }

        self.ghost.iter().step_by(3).for_each(|&at| board.dot(at, 1.6, TEXT.with_alpha(0.45)));
        if !self.running {
            work.draft.pieces().flat_map(|piece| piece.outline()).for_each(|end| board.dot(end, 4.0, GOLD));
            board.velocities(self.level.balls.iter());
        }
    }
}
