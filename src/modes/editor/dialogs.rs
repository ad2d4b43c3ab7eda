//! The editor's questions about files.

use super::{Document, SaveError};
use crate::{
    content::{Library, Subject},
    drawing::{Draft, fields::note},
    format::printable,
    screens::Open,
    storage::{self, Notice},
};
use bevy::prelude::*;
use bevy_egui::egui::{self, Key, Ui};
use std::path::PathBuf;

pub(super) enum Dialog {
    Open {
        filter: String,
        choices: Vec<(String, Subject)>,
    },
    SaveAs(String),
    /// The file at this path holds something that the editor has not seen.
    Conflict(PathBuf),
    Revert,
}

impl Dialog {
    pub fn open(library: &Library) -> Self {
        let unsaved = storage::levels_with_unsaved_work(library).into_iter();
        let unsaved = unsaved.map(|path| {
            (
                format!("{} (unsaved work)", path.file_name().unwrap_or_default().display()),
                Subject::File(path),
            )
        });
        let mut entries = library.entries();
        entries.sort_by_key(|entry| entry.user_folder() != Some(""));
        Self::Open {
            filter: String::new(),
            choices: unsaved
                .chain(entries.into_iter().map(|entry| (entry.id.clone(), Subject::of(entry))))
                .collect(),
        }
    }
}

/// Saves and says so, or returns the question that must be asked first.
pub(super) fn save(
    commands: &mut Commands,
    document: &mut Document,
    draft: &Draft,
    path: PathBuf,
    overwrite: bool,
) -> Option<Dialog> {
    let notice = match document.save(draft, &path, overwrite) {
        Ok(()) => Notice(format!("Saved {}", path.display())),
        Err(SaveError::Failed(problem)) => Notice::about("Not saved", &problem),
        Err(SaveError::ChangedOutside) => return Some(Dialog::Conflict(path)),
    };
    commands.write_message(notice);
    None
}

/// Shows the `open` dialog, if any, and leaves there the one that follows it. Returns true if the player chose to revert.
pub(super) fn show(
    ui: &Ui,
    commands: &mut Commands,
    open: &mut Option<Dialog>,
    document: &mut Document,
    draft: &Draft,
) -> bool {
    let Some(mut dialog) = open.take() else { return false };
    let mut reverts = false;
    let modal = egui::Modal::new("dialog".into()).show(ui.ctx(), |ui| {
        ui.set_width(440.0);
        match &mut dialog {
            Dialog::Open { filter, choices } => {
                ui.heading("Open a level");
                note(ui, "A built-in level opens as a copy of your own.");
                let chosen = choose(ui, filter, choices);
                if let Some(subject) = chosen.clone() {
                    commands.write_message(Open::Editor(subject));
                }
                if ui.button("Cancel").clicked() || chosen.is_some() { Then::Close } else { Then::Stay }
            }
            Dialog::SaveAs(name) => {
                ui.heading("Save as");
                ui.add(egui::TextEdit::singleline(name).desired_width(f32::INFINITY)).request_focus();
                let entered = ui.input(|input| input.key_pressed(Key::Enter));
                let mut path = document.path.with_file_name("").join(name.trim());
                if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
                    path.add_extension("toml");
                }
                // With no name, the folder's would be taken for it.
                let file_name = name.trim().rsplit(['/', '\\']).next().unwrap_or_default();
                let [saves, cancels] = buttons(ui, ["Save", "Cancel"]);
                if (saves || entered) && !file_name.trim_matches('.').is_empty() {
                    save(commands, document, draft, path, false).map_or(Then::Close, Then::Open)
                } else if cancels {
                    Then::Close
                } else {
                    Then::Stay
                }
            }
            Dialog::Conflict(path) => {
                ui.heading(if *path == document.path {
                    "This file was changed outside the editor"
                } else {
                    "This file already exists"
                });
                note(ui, printable(&path.display().to_string()));
                match buttons(ui, ["Save under another name", "Overwrite it", "Cancel"]) {
                    [true, ..] => {
                        Then::Open(Dialog::SaveAs(path.with_extension("").display().to_string() + "-2.toml"))
                    }
                    [_, true, _] => {
                        save(commands, document, draft, path.clone(), true).map_or(Then::Close, Then::Open)
                    }
                    [.., true] => Then::Close,
                    _ => Then::Stay,
                }
            }
            Dialog::Revert => {
                ui.heading("Throw away the unsaved changes?");
                let [confirms, cancels] = buttons(ui, ["Throw them away", "Cancel"]);
                reverts = confirms;
                if confirms || cancels { Then::Close } else { Then::Stay }
            }
        }
    });
    let dismissed = modal.should_close();
    *open = match modal.inner {
        Then::Stay if !dismissed => Some(dialog),
        Then::Stay | Then::Close => None,
        Then::Open(next) => Some(next),
    };
    reverts
}

/// What becomes of a dialog after this frame.
enum Then {
    Stay,
    Close,
    Open(Dialog),
}

/// A row of buttons, and whether each was clicked.
fn buttons<const N: usize>(ui: &mut Ui, names: [&str; N]) -> [bool; N] {
    ui.horizontal(|ui| names.map(|name| ui.button(name).clicked())).inner
}

fn choose(ui: &mut Ui, filter: &mut String, choices: &[(String, Subject)]) -> Option<Subject> {
    ui.add(egui::TextEdit::singleline(filter).hint_text("Type to search").desired_width(f32::INFINITY))
        .request_focus();
    let wanted = filter.to_lowercase();
    let found: Vec<_> = choices.iter().filter(|(name, _)| name.to_lowercase().contains(&wanted)).collect();
    let mut chosen = found.first().filter(|_| ui.input(|input| input.key_pressed(Key::Enter)));
    egui::ScrollArea::vertical().max_height(320.0).min_scrolled_height(320.0).auto_shrink(false).show_rows(
        ui,
        23.0,
        found.len(),
        |ui, rows| {
            for choice in &found[rows] {
                if ui.selectable_label(false, printable(&choice.0)).clicked() {
                    chosen = Some(choice);
                }
            }
        },
    );
    chosen.map(|(_, subject)| subject.clone())
}
