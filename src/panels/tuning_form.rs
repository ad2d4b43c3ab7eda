//! A control for every tuning key, made from the keys' schemas.

use crate::format::{TuningSchema, choices_of};
use bevy_egui::egui::{self, Ui};
use serde_json::Value as Json;
use toml::{Table, Value};

/// Edits one layer of tuning over the values beneath it.
pub struct TuningForm<'a> {
    pub schema: &'a TuningSchema,
    /// Every key's value without this layer.
    pub beneath: &'a Table,
    /// Keys to point out as set by the level.
    pub by_level: &'a Table,
}

impl TuningForm<'_> {
    /// Returns whether `layer` was changed.
    pub fn show(&self, ui: &mut Ui, layer: &mut Table) -> bool {
        let before = layer.clone();
        for (name, keys) in self.beneath {
            let mut own = layer.get(name).and_then(Value::as_table).cloned().unwrap_or_default();
            let stands_out = !own.is_empty() || self.by_level.contains_key(name);
            let title = egui::RichText::new(name.replace('_', " ")).color(if stands_out {
                ui.visuals().warn_fg_color
            } else {
                ui.visuals().text_color()
            });
            egui::CollapsingHeader::new(title).id_salt(name).default_open(name == "physics").show(ui, |ui| {
                keys.as_table()
                    .into_iter()
                    .flatten()
                    .for_each(|(key, beneath)| self.key(ui, name, key, beneath, &mut own));
            });
            if own.is_empty() {
                layer.remove(name)
            } else {
                layer.insert(name.clone(), own.into())
            };
        }
        *layer != before
    }

    fn key(&self, ui: &mut Ui, section: &str, key: &str, beneath: &Value, own: &mut Table) {
        let schema = self.schema.describe(section, key);
        ui.horizontal_wrapped(|ui| {
            ui.label(key.replace('_', " "));
            if self.by_level.get(section).is_some_and(|keys| keys.get(key).is_some()) {
                ui.colored_label(ui.visuals().warn_fg_color, "set by the level");
            }
            if own.contains_key(key) && ui.small_button("Reset").clicked() {
                own.remove(key);
            }
        });
        let mut value = own.get(key).unwrap_or(beneath).clone();
        if ui.push_id(key, |ui| control(ui, schema, &mut value)).inner {
            own.insert(key.into(), value);
        }
        let range = bounds(schema.get("items").unwrap_or(schema))
            .map_or(String::new(), |(min, max)| format!(" ({min} to {max})"));
        ui.label(
            egui::RichText::new(format!("{}{range}", schema["description"].as_str().unwrap_or_default()))
                .small()
                .weak(),
        );
    }
}

fn bounds(schema: &Json) -> Option<(f64, f64)> {
    let is_number = matches!(schema["type"].as_str(), Some("number" | "integer"));
    is_number.then(|| (schema["minimum"].as_f64().unwrap_or(-1e6), schema["maximum"].as_f64().unwrap_or(1e6)))
}

fn control(ui: &mut Ui, schema: &Json, value: &mut Value) -> bool {
    let (min, max) = bounds(schema).unwrap_or((-1e6, 1e6));
    // A wide range is spread by ratio, so that the usual values are not all in one pixel.
    let is_wide = max - min > 200.0;
    let tidy = |slider: egui::Slider<'_>, ui: &mut Ui| {
        ui.add(slider.logarithmic(is_wide).smallest_positive(1.0).clamping(egui::SliderClamping::Edits))
            .changed()
    };
    match value {
        Value::Float(number) => tidy(egui::Slider::new(number, min..=max), ui),
        Value::Integer(number) => tidy(egui::Slider::new(number, min as i64..=max as i64), ui),
        Value::Boolean(switch) => ui.checkbox(switch, "").changed(),
        Value::String(text) => {
            let choices: Vec<_> = choices_of(schema).collect();
            if choices.is_empty() {
                return ui.text_edit_singleline(text).changed();
            }
            ui.horizontal_wrapped(|ui| {
                choices
                    .iter()
                    .filter(|choice| ui.selectable_value(text, choice.to_string(), **choice).changed())
                    .count()
                    > 0
            })
            .inner
        }
        Value::Array(items) => {
            items
                .iter_mut()
                .map(|item| control(ui, &schema["items"], item))
                .filter(|changed| *changed)
                .count()
                > 0
        }
        Value::Table(table) => {
            let field = |(key, value): (&String, &mut Value)| {
                ui.horizontal(|ui| (ui.label(key), control(ui, &schema["properties"][key], value)).1).inner
            };
            table.iter_mut().map(field).filter(|changed| *changed).count() > 0
        }
        Value::Datetime(_) => false,
    }
}
