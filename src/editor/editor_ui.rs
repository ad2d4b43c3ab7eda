//! The level editor's panels, around the board.

use super::{
    Document, Draft, Request, Subject, Tool,
    board::{Board, MOST_MARKS},
    dialogs::{self, Dialog},
    edit_session::Work,
    fields::{PANEL_WIDTH, caption, left_panel, note, scrolling},
    inspector,
    keys::{command_name, shortcut, stroke},
    preview::Preview,
    tools::SPEED_PER_UNIT,
};
use crate::{
    format::{BallEntry, Mode, Piece, printable},
    panels::color,
    simulation::Flaw,
    storage,
    view::palette::{DANGER, TEXT},
    widgets::grouped,
};
use bevy::prelude::*;
use bevy_egui::egui::{self, Key, Modifiers, Ui};

const TOOLS: [Tool; 9] = [
    Tool::Select,
    Tool::Erase,
    Tool::Line,
    Tool::Polyline,
    Tool::Arc,
    Tool::Brick,
    Tool::Ball,
    Tool::Pickup,
    Tool::Shot,
];

const CHECK_HEIGHT: f32 = 180.0;

pub(super) struct Editor {
    pub document: Document,
    pub dialog: Option<Dialog>,
    shot: BallEntry,
    preview: Preview,
}

impl Editor {
    pub fn new(document: Document, draft: &Draft) -> Self {
        let shot = BallEntry {
            at: Vec2::new(draft.header().size.x / 2.0, 70.0),
            velocity: Vec2::new(-370.0, 1015.0),
            radius: None,
        };
        Self { document, dialog: None, shot, preview: default() }
    }

    pub fn show(&mut self, ui: &mut Ui, world: &mut World, work: &mut Work) {
        egui::Panel::top("file")
            .resizable(false)
            .exact_size(38.0)
            .show(ui, |ui| ui.horizontal_centered(|ui| self.top_bar(ui, world, work)));
        left_panel(ui, |ui| {
            work.palette(ui, world, &TOOLS);
            caption(ui, "Snap to");
            let snap = &mut work.tools.snap;
            ui.horizontal(|ui| {
                (
                    ui.checkbox(&mut snap.grid, "Grid"),
                    ui.checkbox(&mut snap.angle, "15°"),
                    ui.checkbox(&mut snap.ends, "Ends"),
                )
            });
            note(ui, "The wheel zooms, a right drag pans, and Home fits the field.");
        });
        egui::Panel::right("level").resizable(false).exact_size(PANEL_WIDTH + 24.0).show(ui, |ui| {
            // Of one height and below the fields, so that a warning never moves what is being typed in.
            egui::Panel::bottom("check")
                .frame(egui::Frame::NONE)
                .resizable(false)
                .exact_size(CHECK_HEIGHT)
                .show(ui, |ui| {
                    scrolling(ui, |ui| self.reports(ui, world, &mut work.draft));
                });
            scrolling(ui, |ui| {
                inspector::level_settings(ui, &mut work.draft, world.resource());
            });
        });

        let board = work.board(ui, world, |_, _| true);
        if self.dialog.is_some() {
            dialogs::show(ui, world, self, &work.draft);
        } else {
            work.answer_copying_keys(ui, world);
            work.answer_keys(ui);
        }
        if let Some([from, to]) = board.drag.filter(|_| work.tools.tool == Tool::Shot) {
            self.shot = BallEntry {
                at: from,
                velocity: if from.distance(to) > work.tools.reach {
                    (to - from) * SPEED_PER_UNIT
                } else {
                    self.shot.velocity
                },
                radius: None,
            };
        }
        self.follow_draft(world, work, ui.input(|input| input.pointer.any_down()));
        self.draw(&board, work);
    }

    fn top_bar(&mut self, ui: &mut Ui, world: &mut World, work: &mut Work) {
        let button = |ui: &mut Ui, name: &str, modifiers, key| {
            let keys = ui.ctx().format_shortcut(&egui::KeyboardShortcut::new(modifiers, key));
            ui.button(name).on_hover_text(keys).clicked() || shortcut(ui, modifiers, key)
        };
        if ui.button("Title").on_hover_text("Unsaved work is kept for next time").clicked() {
            world.write_message(Request::Leave);
        }
        if button(ui, "New", Modifiers::COMMAND, Key::N) {
            world.write_message(Request::Open(Subject::New));
        }
        if button(ui, "Open", Modifiers::COMMAND, Key::O) {
            self.dialog = Some(Dialog::open(world.resource()));
        }
        // Even from a text field, where the other shortcuts are letters being typed.
        if button(ui, "Save", Modifiers::COMMAND, Key::S)
            || stroke(ui, Modifiers::COMMAND, Key::S) == Some(false)
        {
            work.tools.finish(&mut work.draft);
            let path = self.document.path.clone();
            self.dialog = dialogs::save(world, &mut self.document, &work.draft, path, false);
        }
        if button(ui, "Save as", Modifiers::COMMAND | Modifiers::SHIFT, Key::S) {
            self.dialog = Some(Dialog::SaveAs(self.document.path.display().to_string()));
        }
        if self.document.unsaved && ui.button("Revert").clicked() {
            self.dialog = Some(Dialog::Revert);
        }
        ui.separator();
        for ((name, key, forward), possible) in
            [("Undo", Key::Z, false), ("Redo", Key::Y, true)].into_iter().zip(work.draft.history())
        {
            let keys = command_name(ui, key);
            if ui.add_enabled(possible, egui::Button::new(name)).on_hover_text(keys).clicked() {
                work.tools.travel(&mut work.draft, forward);
            }
        }
        ui.separator();
        if ui.add(egui::Button::new("Play  F5").selected(true)).clicked() {
            world.write_message(Request::Try);
        }
        let name = printable(&self.document.path.file_name().unwrap_or_default().to_string_lossy());
        let name =
            egui::RichText::new(if self.document.unsaved { format!("{name}  (unsaved)") } else { name })
                .weak();
        ui.add(egui::Label::new(name).truncate())
            .on_hover_text(printable(&self.document.path.display().to_string()));
    }

    fn reports(&mut self, ui: &mut Ui, world: &World, draft: &mut Draft) {
        caption(ui, "Check");
        let problems = self
            .preview
            .warnings
            .iter()
            .cloned()
            .chain(self.preview.findings.iter().map(|finding| finding.warning("")));
        if problems
            .take(4)
            .map(|problem| {
                ui.colored_label(color(DANGER), problem.cause).on_hover_text(problem.hint.unwrap_or_default())
            })
            .count()
            == 0
        {
            note(ui, "No warnings.");
        }
        let playing = self.preview.bot_is_playing(draft);
        let button = egui::Button::new(if playing { "The bot is playing…" } else { "Have the bot try it" });
        if ui.add_enabled(!playing && draft.header().mode == Mode::Arcade, button).clicked() {
            self.preview.start_bot(world, draft);
        }
        let Some(trial) = &self.preview.verdict else { return };
        let time = trial
            .median(|attempt| attempt.seconds)
            .map_or(String::new(), |seconds| format!(", in about {seconds:.0} s"));
        ui.label(format!("It won {} of {} rounds{time}.", trial.wins(), trial.0.len()));
        if let Some(par) =
            trial.median(|attempt| attempt.score as f64).map(|score| (score * 0.95 / 500.0) as u64 * 500)
            && par != draft.header().par
            && ui.button(format!("Set par to {}", grouped(par))).clicked()
        {
            draft.header_mut().par = par;
        }
    }

    /// The path follows every change. The slower work waits until the drag ends.
    fn follow_draft(&mut self, world: &mut World, work: &Work, pointer_down: bool) {
        let own_ball = work
            .draft
            .pieces()
            .find_map(|piece| if let Piece::Ball(ball) = &**piece { Some(ball) } else { None });
        let shot = own_ball.filter(|_| work.tools.tool != Tool::Shot).unwrap_or(&self.shot);
        self.preview.trace_shot(world, &work.draft, shot);
        if !pointer_down
            && !work.tools.is_busy()
            && let Some((revision, text)) = self.preview.check(world, &work.draft)
            // An older text must not replace what was kept or saved since.
            && revision >= self.document.revision
            && let Err(problem) = text.and_then(|text| self.document.keep_text_safe(text))
        {
            storage::report(world, "Unsaved work could not be kept safe", &problem);
        }
    }

    fn draw(&self, board: &Board, work: &Work) {
        if work.tools.snap.grid {
            board.grid(work.draft.header().size);
        }
        for (tick, &at) in self.preview.path.iter().enumerate().step_by(2) {
            board.dot(at, 1.6, TEXT.with_alpha(0.85 - 0.6 * tick as f32 / self.preview.path.len() as f32));
        }
        let balls = work
            .draft
            .pieces()
            .filter_map(|piece| if let Piece::Ball(ball) = &**piece { Some(ball) } else { None });
        board.velocities((work.tools.tool == Tool::Shot).then_some(&self.shot).into_iter().chain(balls));
        self.preview
            .findings
            .iter()
            .filter(|finding| finding.flaw != Flaw::NotSearched)
            .take(MOST_MARKS)
            .for_each(|finding| board.ring(finding.at, 20.0, DANGER));
    }
}
