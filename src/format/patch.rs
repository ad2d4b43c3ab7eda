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
            (_, Some(Item::Value(existing))) => replace(existing, old.get(key), value),
            _ => drop(target.insert(&name, Item::Value(written(value)))),
        }
    }
}

/// Makes `target`, which means `old`, mean `new`. What is the same stays as it was typed, as do comments and quotes.
fn replace(target: &mut toml_edit::Value, old: Option<&Value>, new: &Value) {
    if let (toml_edit::Value::Array(typed), Value::Array(new)) = (&mut *target, new)
        && typed.len() == new.len()
    {
        for (index, (item, new)) in typed.iter_mut().zip(new).enumerate() {
            let old = old.and_then(|old| old.get(index));
            if old != Some(new) {
                replace(item, old, new);
            }
        }
        return;
    }
    let decor = target.decor().clone();
    *target = new.as_str().and_then(|text| quoted_like(target, text)).unwrap_or_else(|| written(new));
    *target.decor_mut() = decor;
}

/// `text` in the quotes that `model` has, if it can stand in them as it is.
fn quoted_like(model: &toml_edit::Value, text: &str) -> Option<toml_edit::Value> {
    let typed = model.clone().decorated("", "").to_string();
    let opening = ["'''\n", "'''", "\"\"\"\n", "'"].into_iter().find(|quotes| typed.starts_with(quotes))?;
    let value: toml_edit::Value = format!("{opening}{text}{}", opening.trim_end()).parse().ok()?;
    (value.as_str() == Some(text)).then_some(value)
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
