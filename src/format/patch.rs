//! Changes single keys of a TOML file, and leaves its comments and layout alone.

use super::{Problem, Source};
use toml::{Table, Value};
use toml_edit::{DocumentMut, Item, TableLike};

/// The text of `source` after `change`, with the line endings that it had.
pub(super) fn rewrite(
    source: &Source,
    change: impl FnOnce(&mut toml_edit::Table),
) -> Result<String, Problem> {
    let mut document: DocumentMut = source
        .text
        .replace("\r\n", "\n")
        .parse()
        .map_err(|error: toml_edit::TomlError| Problem::new(&source.name, error.message()))?;
    change(document.as_table_mut());
    let text = document.to_string();
    Ok(if source.text.contains("\r\n") { text.replace('\n', "\r\n") } else { text })
}

/// `key` as `table` spells it. A single character is a legend's, and its case matters.
pub(super) fn spelling(table: &dyn TableLike, key: &str) -> String {
    let mut keys = table.iter().map(|(name, _)| name);
    keys.find(|name| key.len() > 1 && name.eq_ignore_ascii_case(key)).unwrap_or(key).into()
}

/// Makes `target`, which means `old`, mean `new`. With `sections`, a new table gets a `[heading]`.
pub(super) fn apply(target: &mut dyn TableLike, old: &Table, new: &Table, sections: bool) {
    for gone in old.keys().filter(|key| !new.contains_key(*key)) {
        target.remove(&spelling(target, gone));
    }
    let nothing = Table::new();
    for (key, value) in new.iter().filter(|(key, value)| old.get(*key) != Some(value)) {
        let name = spelling(target, key);
        if sections && value.is_table() && !target.contains_key(&name) {
            let mut section = toml_edit::Table::new();
            section.set_implicit(true);
            target.insert(&name, Item::Table(section));
        }
        let has_heading = target.get(&name).and_then(Item::as_table).is_some_and(|table| !table.is_dotted());
        match (value, target.get_mut(&name)) {
            (Value::Table(new), Some(item)) if item.is_table_like() => {
                let old = old.get(key).and_then(Value::as_table).unwrap_or(&nothing);
                item.as_table_like_mut()
                    .into_iter()
                    .for_each(|table| apply(table, old, new, sections && has_heading));
            }
            (_, Some(Item::Value(existing))) => {
                let decor = existing.decor().clone();
                *existing = written(value);
                *existing.decor_mut() = decor;
            }
            _ => drop(target.insert(&name, Item::Value(written(value)))),
        }
    }
}

/// `value` as a person would type it: `8` and `0.1`, not `8.0` and `0.10000000149`.
pub(super) fn written(value: &Value) -> toml_edit::Value {
    match value {
        &Value::Float(number) if number.fract() == 0.0 => (number as i64).into(),
        &Value::Float(number) if f64::from(number as f32) == number => {
            (number as f32).to_string().parse().unwrap_or(number.into())
        }
        &Value::Float(number) => number.into(),
        &Value::Integer(number) => number.into(),
        &Value::Boolean(switch) => switch.into(),
        Value::String(text) => text.into(),
        Value::Datetime(time) => time.to_string().into(),
        Value::Array(items) => items.iter().map(written).collect(),
        Value::Table(table) => table.iter().map(|(key, value)| (key, written(value))).collect(),
    }
}
