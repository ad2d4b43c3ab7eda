//! The labels and number fields that the egui panels are made of.

use bevy::prelude::*;
use bevy_egui::egui::{self, DragValue, Ui, emath::Numeric};
use std::ops::RangeInclusive;

/// What to call the shortcut of `key` with Ctrl, or on macOS with Cmd.
pub fn command_name(ui: &Ui, key: egui::Key) -> String {
    ui.ctx().format_shortcut(&egui::KeyboardShortcut::new(egui::Modifiers::COMMAND, key))
}

pub fn caption(ui: &mut Ui, text: &str) {
    ui.add_space(4.0);
    ui.label(egui::RichText::new(text.to_uppercase()).small().weak());
}

pub fn note(ui: &mut Ui, text: impl Into<String>) {
    ui.label(egui::RichText::new(text).weak());
}

/// Fills the rest of a panel. Whatever is too wide or too long scrolls, and never spills onto the field.
pub fn scrolling(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let width = ui.available_width();
    egui::ScrollArea::both().auto_shrink(false).show(ui, |ui| {
        ui.set_max_width(width);
        contents(ui);
    });
}

/// A labelled number, which keeps a value from a file even if that is outside `range`.
pub fn number<N: Numeric>(ui: &mut Ui, name: &str, value: &mut N, range: RangeInclusive<N>) {
    ui.horizontal(|ui| (ui.label(name), ui.add(drag_value(value, range))));
}

pub(super) fn drag_value<N: Numeric>(value: &mut N, range: RangeInclusive<N>) -> DragValue<'_> {
    let speed = if range.end().to_f64() <= 2.0 { 0.01 } else { 0.5 };
    DragValue::new(value).range(range).clamp_existing_to_range(false).update_while_editing(false).speed(speed)
}

pub fn pair(ui: &mut Ui, name: &str, value: &mut Vec2, range: RangeInclusive<f32>) {
    ui.horizontal(|ui| {
        (
            ui.label(name),
            ui.add(drag_value(&mut value.x, range.clone())),
            ui.add(drag_value(&mut value.y, range)),
        )
    });
}

/// A number that is left to the tuning until it is ticked.
pub fn optional<N: Numeric>(
    ui: &mut Ui,
    name: &str,
    value: &mut Option<N>,
    usual: N,
    range: RangeInclusive<N>,
) {
    ui.horizontal(|ui| {
        tick(ui, name, value, usual);
        if let Some(value) = value {
            ui.add(drag_value(value, range));
        }
    });
}

pub fn tick<T>(ui: &mut Ui, name: &str, value: &mut Option<T>, usual: T) {
    if ui.checkbox(&mut value.is_some(), name).changed() {
        *value = if value.is_some() { None } else { Some(usual) };
    }
}
