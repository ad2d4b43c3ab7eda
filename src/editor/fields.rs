//! The labels and number fields that the panels are made of.

use crate::format::{Level, printable};
use bevy::prelude::*;
use bevy_egui::egui::{self, DragValue, Ui, emath::Numeric};
use std::ops::RangeInclusive;
use unicode_script::{Script, UnicodeScript};

pub(super) const PANEL_WIDTH: f32 = 216.0;

pub(super) fn caption(ui: &mut Ui, text: &str) {
    ui.add_space(4.0);
    ui.label(egui::RichText::new(text.to_uppercase()).small().weak());
}

pub(super) fn note(ui: &mut Ui, text: impl Into<String>) {
    ui.label(egui::RichText::new(text).weak());
}

pub(super) fn left_panel(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    egui::Panel::left("tools").resizable(false).exact_size(PANEL_WIDTH).show(ui, |ui| {
        ui.add_space(6.0);
        scrolling(ui, contents);
    });
}

/// Fills the rest of a panel. Whatever is too wide or too long scrolls, and never spills onto the field.
pub(super) fn scrolling(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let width = ui.available_width();
    egui::ScrollArea::both().auto_shrink(false).show(ui, |ui| {
        ui.set_max_width(width);
        contents(ui);
    });
}

/// A level's name over its hint.
pub(super) fn level_heading(ui: &mut Ui, level: &Level) {
    users_text(ui, &level.name, egui::RichText::heading);
    users_text(ui, &level.hint, egui::RichText::weak);
}

/// egui joins the letters of Arabic or Hebrew but sets its words from left to right, so those are placed one by one.
fn users_text(ui: &mut Ui, text: &str, style: fn(egui::RichText) -> egui::RichText) {
    let text = printable(text);
    let is_right_to_left = |text: &str| {
        let first = text.chars().find(|character| character.is_alphabetic());
        first.is_some_and(|first| matches!(first.script(), Script::Arabic | Script::Hebrew))
    };
    if !is_right_to_left(&text) {
        ui.label(style(text.into()));
        return;
    }
    let words: Vec<_> = text.split_whitespace().collect();
    let layout = egui::Layout::right_to_left(egui::Align::Min).with_main_wrap(true);
    ui.allocate_ui_with_layout(egui::vec2(ui.available_width(), 0.0), layout, |ui| {
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 0.0);
        for run in words.chunk_by(|one, next| !is_right_to_left(one) && !is_right_to_left(next)) {
            ui.label(style(run.join(" ").into()));
        }
    });
}

/// A labelled number, which keeps a value from a file even if that is outside `range`.
pub(super) fn number<N: Numeric>(ui: &mut Ui, name: &str, value: &mut N, range: RangeInclusive<N>) {
    ui.horizontal(|ui| (ui.label(name), ui.add(drag_value(value, range))));
}

fn drag_value<N: Numeric>(value: &mut N, range: RangeInclusive<N>) -> DragValue<'_> {
    let speed = if range.end().to_f64() <= 2.0 { 0.01 } else { 0.5 };
    DragValue::new(value).range(range).clamp_existing_to_range(false).update_while_editing(false).speed(speed)
}

pub(super) fn pair(ui: &mut Ui, name: &str, value: &mut Vec2, range: RangeInclusive<f32>) {
    ui.horizontal(|ui| {
        (
            ui.label(name),
            ui.add(drag_value(&mut value.x, range.clone())),
            ui.add(drag_value(&mut value.y, range)),
        )
    });
}

/// A number that is left to the tuning until it is ticked.
pub(super) fn optional<N: Numeric>(
    ui: &mut Ui,
    name: &str,
    value: &mut Option<N>,
    usual: N,
    range: RangeInclusive<N>,
) {
    ui.horizontal(|ui| {
        tick(ui, name, value, usual);
        value.iter_mut().for_each(|value| _ = ui.add(drag_value(value, range.clone())));
    });
}

pub(super) fn tick<T>(ui: &mut Ui, name: &str, value: &mut Option<T>, usual: T) {
    if ui.checkbox(&mut value.is_some(), name).changed() {
        *value = if value.is_some() { None } else { Some(usual) };
    }
}
