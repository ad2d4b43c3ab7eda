//! A control for each key of a piece's kind, made from the keys' schemas.

use crate::format::{Key, KindSchema, Role, pair};
use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use serde_json::Value as Json;
use toml::{Table, Value};

/// What a key may refer to.
pub(super) struct Surroundings {
    pub groups: Vec<String>,
    /// Where a new point starts.
    pub place: Vec2,
}

/// A key follows its kind until it is ticked.
pub(super) fn key_form(ui: &mut Ui, kind: Option<&KindSchema>, keys: &mut Table, around: &Surroundings) {
    let Some(kind) = kind else { return };
    kind.drop_foreign(keys);
    for (index, key) in kind.keys.iter().enumerate() {
        ui.push_id(&key.name, |ui| {
            ui.horizontal_wrapped(|ui| {
                let about = key.schema["description"].as_str().unwrap_or_default();
                if ui
                    .checkbox(&mut keys.contains_key(&key.name), title(&key.name))
                    .on_hover_text(about)
                    .changed()
                    && keys.remove(&key.name).is_none()
                {
                    keys.insert(key.name.clone(), first_value(key, kind.usual.get(&key.name), around));
                }
                if let Some(value) = keys.get_mut(&key.name) {
                    control(ui, &key.schema, key.role, value, around);
                } else if let Some(usual) = kind.usual.get(&key.name).filter(|_| index < kind.own) {
                    // The kind's own keys show their usual values, and a change to one ticks it.
                    let mut value = usual.clone();
                    control(ui, &key.schema, key.role, &mut value, around);
                    if value != *usual {
                        keys.insert(key.name.clone(), value);
                    }
                }
            })
        });
    }
}

fn title(name: &str) -> String {
    let (first, rest) = name.split_at(name.chars().next().map_or(0, char::len_utf8));
    first.to_uppercase() + &rest.replace('_', " ")
}

/// The usual value, unless that would do nothing.
fn first_value(key: &Key, usual: Option<&Value>, around: &Surroundings) -> Value {
    let is_idle = |value: &Value| {
        value.as_float() == Some(0.0) || *value == pair(Vec2::ZERO) || value.as_str() == Some("")
    };
    match (key.role, usual.filter(|usual| !is_idle(usual))) {
        (_, Some(&Value::Boolean(usual))) => (!usual).into(),
        // A file holds the shortest decimal of an `f32`, and not all its digits.
        (_, Some(&Value::Float(usual))) => (usual as f32).to_string().parse().unwrap_or(usual).into(),
        (_, Some(usual)) => usual.clone(),
        (Some(Role::Turn), _) => 90.0.into(),
        (Some(Role::Vector | Role::OwnVector), _) => pair(Vec2::X * 100.0),
        (role, _) => blank(&key.schema, role, around),
    }
}

/// Some value that `schema` accepts.
fn blank(schema: &Json, role: Option<Role>, around: &Surroundings) -> Value {
    let (min, max) = bounds(schema);
    match (schema["type"].as_str(), role) {
        (Some("array"), Some(Role::Point)) if schema["maxItems"] == 2 => pair(around.place),
        (Some("array"), _) => {
            vec![blank(&schema["items"], role, around); schema["minItems"].as_u64().unwrap_or(0) as usize]
                .into()
        }
        (Some("number"), _) => 0f64.clamp(min, max).into(),
        (Some("integer"), _) => (0f64.clamp(min, max) as i64).into(),
        (Some("boolean"), _) => true.into(),
        (Some("object"), _) => {
            let fields = schema["properties"].as_object().into_iter().flatten();
            Value::Table(fields.map(|(name, field)| (name.clone(), blank(field, None, around))).collect())
        }
        _ => choices(schema, role, around).first().copied().unwrap_or_default().into(),
    }
}

fn bounds(schema: &Json) -> (f64, f64) {
    (schema["minimum"].as_f64().unwrap_or(-1e6), schema["maximum"].as_f64().unwrap_or(1e6))
}

fn choices<'a>(schema: &'a Json, role: Option<Role>, around: &'a Surroundings) -> Vec<&'a str> {
    let groups = around.groups.iter().map(String::as_str).filter(|_| role == Some(Role::Group));
    groups.chain(crate::format::choices_of(schema)).collect()
}

fn control(ui: &mut Ui, schema: &Json, role: Option<Role>, value: &mut Value, around: &Surroundings) {
    let (min, max) = bounds(schema);
    match value {
        Value::Float(number) => drop(ui.add(super::fields::drag_value(number, min..=max))),
        Value::Integer(number) => drop(ui.add(super::fields::drag_value(number, min as i64..=max as i64))),
        Value::Boolean(switch) => drop(ui.toggle_value(switch, if *switch { "Yes" } else { "No" })),
        Value::String(text) => match &choices(schema, role, around)[..] {
            [] => {
                let longest = schema["maxLength"].as_u64().map_or(usize::MAX, |longest| longest as usize);
                ui.add(egui::TextEdit::singleline(text).desired_width(90.0).char_limit(longest));
            }
            choices => {
                egui::ComboBox::from_id_salt("choice").selected_text(text.as_str()).width(90.0).show_ui(
                    ui,
                    |ui| {
                        for &choice in choices {
                            ui.selectable_value(text, choice.into(), choice);
                        }
                    },
                );
            }
        },
        Value::Array(items) => {
            let [fewest, most] = [("minItems", 0), ("maxItems", u64::MAX)]
                .map(|(key, unstated)| schema[key].as_u64().unwrap_or(unstated));
            for (index, item) in items.iter_mut().enumerate() {
                if item.is_array() {
                    ui.end_row();
                }
                ui.push_id(index, |ui| control(ui, &schema["items"], role, item, around));
            }
            if (items.len() as u64) < most && ui.small_button("+").clicked() {
                items.push(blank(&schema["items"], role, around));
            }
            if items.len() as u64 > fewest && ui.small_button("−").clicked() {
                items.pop();
            }
        }
        Value::Table(table) => {
            for (name, value) in table.iter_mut() {
                ui.end_row();
                ui.label(title(name));
                ui.push_id(name, |ui| control(ui, &schema["properties"][name], None, value, around));
            }
        }
        Value::Datetime(_) => {}
    }
}
