//! The level editor's panels, around the board.

use super::{
    background_simulation::GameSetup,
    dialogs::{self, Dialog},
    inspector,
    opening::toggle_playtest,
    state::Editor,
};
use crate::{
    content::{Library, Subject},
    drawing::{
        Board, Draft, FrameField, ToolState,
        fields::{caption, command_name, note, scrolling},
        tool_properties,
    },
    field_view::FieldView,
    format::{Level, Mode, printable},
    panels::{self, SystemFonts, color},
    rules::{GameModes, Kinds},
    screens::{Menu, Open, Screen},
    storage::Notice,
    view::palette::DANGER,
    widgets::grouped,
};
use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Event, Key, Modifiers, Ui},
};

/// In egui's points.
const LEFT_WIDTH: f32 = 216.0;
const TOP_HEIGHT: f32 = 38.0;
const RIGHT_WIDTH: f32 = 240.0;
const CHECK_HEIGHT: f32 = 180.0;

pub(super) fn plugin(app: &mut App) {
    let is_shown =
        in_state(Screen::Editor).and_then(in_state(Menu::Closed)).and_then(resource_exists::<Editor>);
    app.add_systems(Update, make_room.before(FrameField).run_if(in_state(Screen::Editor)))
        .add_systems(EguiPrimaryContextPass, show.run_if(is_shown));
}

fn make_room(mut board: ResMut<Board>, field_view: Res<FieldView>) {
    board.margins = [LEFT_WIDTH, TOP_HEIGHT, RIGHT_WIDTH].map(|points| points * field_view.panel_scale());
}

fn show(
    mut commands: Commands,
    mut contexts: EguiContexts,
    mut fonts: SystemFonts,
    editor: ResMut<Editor>,
    board: ResMut<Board>,
    kinds: Res<Kinds>,
    modes: Res<GameModes>,
    library: Res<Library>,
    game: GameSetup,
    screen: Res<State<Screen>>,
    menu: Res<State<Menu>>,
) -> Result {
    let (context, editor, board) = (contexts.ctx_mut()?, editor.into_inner(), board.into_inner());
    if screen.is_changed() || menu.is_changed() {
        // This frame's press is the one that brought the editor here.
        context.input_mut(|input| input.events.clear());
    }
    let Level { name, author, hint, .. } = board.draft.header();
    for text in [name, author, hint] {
        fonts.load_for(text, context);
    }
    let ui = &mut panels::whole_window(context);
    egui::Panel::top("file")
        .resizable(false)
        .exact_size(TOP_HEIGHT)
        .show(ui, |ui| ui.horizontal_centered(|ui| editor.top_bar(ui, &mut commands, board, &library)));
    egui::Panel::left("tools").resizable(false).exact_size(LEFT_WIDTH).show(ui, |ui| {
        ui.add_space(6.0);
        scrolling(ui, |ui| toolbox(ui, &mut commands, board, &kinds));
    });
    egui::Panel::right("level").resizable(false).exact_size(RIGHT_WIDTH).show(ui, |ui| {
        // Of one height and below the fields, so that a warning never moves what is being typed in.
        let check =
            egui::Panel::bottom("check").frame(egui::Frame::NONE).resizable(false).exact_size(CHECK_HEIGHT);
        check.show(ui, |ui| scrolling(ui, |ui| editor.reports(ui, &game, &mut board.draft)));
        scrolling(ui, |ui| inspector::level_settings(ui, &mut board.draft, &game.tuning, &modes, &kinds));
    });
    if dialogs::show(ui, &mut commands, &mut editor.dialog, &mut editor.document, &board.draft) {
        editor.revert(&mut commands, board);
    }
    editor.follow(&board.draft);
    Ok(())
}

fn toolbox(ui: &mut Ui, commands: &mut Commands, board: &mut Board, kinds: &Kinds) {
    egui::Grid::new("tools").spacing([4.0, 4.0]).show(ui, |ui| {
        for pair in board.toolbox.chunks(2) {
            for &tool in pair {
                let key = egui::RichText::new(tool.key().name()).weak();
                let button =
                    egui::Button::new(tool.name()).right_text(key).selected(board.tools.tool == tool);
                if ui.add_sized([96.0, 26.0], button).clicked() {
                    board.choose(tool);
                }
            }
            ui.end_row();
        }
    });
    note(ui, board.tools.tool.help());
    ui.separator();
    tool_properties(ui, board, kinds, commands);
    caption(ui, "Snap to");
    ui.horizontal(|ui| {
        ui.checkbox(&mut board.tools.snap.grid, "Grid");
        ui.checkbox(&mut board.tools.snap.angle, "15°");
        ui.checkbox(&mut board.tools.snap.ends, "Ends");
    });
    note(ui, "The wheel zooms, a right drag pans, and Home fits the field.");
}

/// Whether `key` went down with exactly these modifiers, in a text field or not.
fn is_pressed(ui: &Ui, modifiers: Modifiers, key: Key) -> bool {
    let is_it = |event: &Event| {
        matches!(*event, Event::Key { key: down, pressed: true, modifiers: held, repeat: false, .. }
            if down == key && held.matches_exact(modifiers))
    };
    ui.input(|input| input.events.iter().any(is_it))
}

impl Editor {
    /// Throws away the unsaved work, and reads the level again.
    fn revert(&mut self, commands: &mut Commands, board: &mut Board) {
        match self.document.read() {
            Ok(draft) => {
                self.document.discard_unsaved();
                (self.preview, self.latest) = (default(), draft.clone());
                *board = Board::new(draft, board.tools.tool, board.toolbox);
            }
            Err(problem) => {
                commands.write_message(Notice::from(&problem));
            }
        }
    }

    fn top_bar(&mut self, ui: &mut Ui, commands: &mut Commands, board: &mut Board, library: &Library) {
        let button = |ui: &mut Ui, name: &str, modifiers, key| {
            let keys = ui.ctx().format_shortcut(&egui::KeyboardShortcut::new(modifiers, key));
            ui.button(name).on_hover_text(keys).clicked() || is_pressed(ui, modifiers, key)
        };
        if ui.button("Title").on_hover_text("Unsaved work is kept for next time").clicked() {
            commands.write_message(Open::Title);
        }
        if button(ui, "New", Modifiers::COMMAND, Key::N) {
            commands.write_message(Open::Editor(Subject::New));
        }
        if button(ui, "Open", Modifiers::COMMAND, Key::O) {
            self.dialog = Some(Dialog::open(library));
        }
        if button(ui, "Save", Modifiers::COMMAND, Key::S) {
            board.finish();
            let path = self.document.path.clone();
            self.dialog = dialogs::save(commands, &mut self.document, &board.draft, path, false);
        }
        if button(ui, "Save as", Modifiers::COMMAND | Modifiers::SHIFT, Key::S) {
            self.dialog = Some(Dialog::SaveAs(self.document.path.display().to_string()));
        }
        if self.document.unsaved && ui.button("Revert").clicked() {
            self.dialog = Some(Dialog::Revert);
        }
        ui.separator();
        let steps =
            [("Undo", Key::Z, ToolState::undo as fn(&mut _, &mut _)), ("Redo", Key::Y, ToolState::redo)];
        for ((name, key, step), possible) in steps.into_iter().zip(board.draft.history()) {
            let keys = command_name(ui, key);
            if ui.add_enabled(possible, egui::Button::new(name)).on_hover_text(keys).clicked() {
                step(&mut board.tools, &mut board.draft);
            }
        }
        ui.separator();
        if ui.add(egui::Button::new("Play  F5").selected(true)).clicked() {
            commands.run_system_cached(toggle_playtest);
        }
        let name = printable(&self.document.path.file_name().unwrap_or_default().to_string_lossy());
        let name =
            egui::RichText::new(if self.document.unsaved { format!("{name}  (unsaved)") } else { name })
                .weak();
        ui.add(egui::Label::new(name).truncate())
            .on_hover_text(printable(&self.document.path.display().to_string()));
    }

    fn reports(&mut self, ui: &mut Ui, game: &GameSetup, draft: &mut Draft) {
        caption(ui, "Check");
        let problems = self
            .preview
            .warnings
            .iter()
            .cloned()
            .chain(self.preview.findings.iter().map(|finding| finding.warning("")));
        let problems: Vec<_> = problems.take(4).collect();
        if self.preview.has_failed() {
            ui.colored_label(color(DANGER), "Trying this level crashed. The terminal says where.");
        } else if problems.is_empty() {
            note(ui, "No warnings.");
        }
        for problem in problems {
            ui.colored_label(color(DANGER), problem.cause).on_hover_text(problem.hint.unwrap_or_default());
        }
        let playing = self.preview.bot_is_playing(draft);
        let button = egui::Button::new(if playing { "The bot is playing…" } else { "Have the bot try it" });
        if ui.add_enabled(!playing && draft.header().mode == Mode::Arcade, button).clicked() {
            self.preview.start_bot(game, draft);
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
}
