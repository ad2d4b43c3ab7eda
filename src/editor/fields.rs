//! The labels and number fields that the panels are made of.

use bevy::prelude::*;
use bevy_egui::egui::{self, DragValue, Ui, emath::Numeric};
use std::ops::RangeInclusive;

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
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, contents);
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
