//! The editor's right-hand panel: the level's own settings and tuning.

use crate::{
    drawing::{
        Draft,
        fields::{caption, number, optional, pair},
    },
    format::{MAX_FIELD, Mode},
    panels::TuningForm,
    rules::{Family, GameModes, Kinds},
    tuning::{Layer, Tuning},
    view::palette::{Palette, WORLDS},
};
use bevy_egui::egui::{self, Ui};

pub(super) fn level_settings(
    ui: &mut Ui,
    draft: &mut Draft,
    tuning: &Tuning,
    modes: &GameModes,
    kinds: &Kinds,
) {
    let mut level = draft.header().clone();
    caption(ui, "Level");
    ui.add(egui::TextEdit::singleline(&mut level.name).hint_text("Name").char_limit(200));
    ui.add(egui::TextEdit::singleline(&mut level.author).hint_text("Author").char_limit(200));
    ui.add(egui::TextEdit::singleline(&mut level.hint).hint_text("A hint for the player").char_limit(400));
    ui.horizontal(|ui| {
        for (mode, name) in [(Mode::Arcade, "Arcade"), (Mode::Puzzle, "Puzzle"), (Mode::Sandbox, "Sandbox")] {
            ui.selectable_value(&mut level.mode, mode, name);
        }
    });
    if !modes.is_empty() {
        let title = modes.named(level.rules.as_deref()).map_or("The usual", |mode| mode.title);
        egui::ComboBox::from_label("Rules").selected_text(title).show_ui(ui, |ui| {
            ui.selectable_value(&mut level.rules, None, "The usual");
            for mode in modes.iter() {
                ui.selectable_value(&mut level.rules, Some(mode.name.into()), mode.title);
            }
        });
    }
    egui::ComboBox::from_label("Colours").selected_text(Palette::of_world(level.world).name).show_ui(
        ui,
        |ui| {
            for (world, palette) in (1..).zip(WORLDS) {
                ui.selectable_value(&mut level.world, world, palette.name);
            }
        },
    );
    pair(ui, "Size", &mut level.size, 100.0..=MAX_FIELD as f32);
    match level.mode {
        Mode::Arcade => {
            number(ui, "Par score", &mut level.par, 0..=1_000_000_000);
            optional(ui, "Win at a share", &mut level.goal, 0.8, 0.01..=1.0);
        }
        Mode::Puzzle => {
            number(ui, "Lines allowed", &mut level.puzzle.lines, 0..=100);
            number(ui, "Lines for all medals", &mut level.puzzle.best, 0..=100);
            number(ui, "Longest line", &mut level.puzzle.length, 10.0..=1e4);
            given_kinds(ui, &mut level.puzzle.kinds, kinds);
        }
        Mode::Sandbox => {}
    }
    ui.collapsing("This level's tuning", |ui| {
        (ui.spacing_mut().slider_width, ui.spacing_mut().indent) = (90.0, 12.0);
        let beneath = tuning.merged(|layer| layer < Layer::Level);
        TuningForm { schema: tuning.schema(), beneath: &beneath, by_level: &toml::Table::new() }
            .show(ui, &mut level.tuning);
    });
    if level != *draft.header() {
        *draft.header_mut() = level;
    }
}

/// A list to choose from for each line that has a kind, and one for the first that has none.
fn given_kinds(ui: &mut Ui, given: &mut Vec<String>, kinds: &Kinds) {
    given.push("plain".into());
    for (index, name) in given.iter_mut().enumerate().take(100) {
        let title = kinds.get(Family::Line, name).map(|kind| kind.title()).unwrap_or_default();
        egui::ComboBox::from_label(format!("Player's line {}", index + 1)).selected_text(title).show_ui(
            ui,
            |ui| {
                for kind in kinds.of(Family::Line) {
                    ui.selectable_value(name, kind.name.into(), kind.title());
                }
            },
        );
    }
    while given.pop_if(|name| name == "plain").is_some() {}
}
