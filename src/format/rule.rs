//! Checks TOML against the schema that a Rust type derives, and tidies it on the way.
//!
//! A range is written once, on its field. A general schema validator would not know the line of a
//! value, nor that `8.0` is a whole number and `Steel` is `steel`.

use super::{
    KindSchema, KindSchemas, Problem,
    part::{Node, Part, child, number},
    suggest,
};
use schemars::{JsonSchema, generate::SchemaSettings};
use serde_json::Value as Json;
use std::sync::Arc;
use toml::{
    Value,
    de::{DeTable, DeValue},
};

/// The bound on a number whose field states none.
const UNSTATED_LIMIT: f64 = 1e6;

/// The JSON Schema of `T`, with no references in it.
pub(super) fn schema_of<T: JsonSchema>() -> Json {
    let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
    settings.into_generator().into_root_schema_for::<T>().to_value()
}

/// The words that `schema` allows, if it is that of an enum.
pub(crate) fn choices_of(schema: &Json) -> impl Iterator<Item = &str> {
    let options = schema["oneOf"].as_array().into_iter().flatten();
    // A variant with a doc comment is an option of its own, and those without share one.
    let words = |option| {
        let option: &Json = option;
        option["enum"].as_array().into_iter().flatten().chain([&option["const"]])
    };
    [schema].into_iter().chain(options).flat_map(words).filter_map(Json::as_str)
}

/// Picks one family's kinds.
pub(super) type Family = fn(&KindSchemas) -> &[KindSchema];

/// What a value must be.
#[derive(Clone, Debug)]
pub(super) enum Rule {
    Number {
        min: f64,
        max: f64,
        whole: bool,
    },
    Switch,
    Text {
        longest: usize,
    },
    Choice(Vec<String>),
    List {
        item: Box<Rule>,
        shortest: usize,
        longest: usize,
    },
    Table {
        fields: Vec<(String, Rule)>,
        required: Vec<String>,
    },
    /// A table that may also have the keys of its `kind`. Messages call it a `noun`.
    Piece {
        table: Box<Rule>,
        noun: &'static str,
        all: Arc<KindSchemas>,
        family: Family,
    },
    Map(Box<Rule>),
    Anything,
}

impl Rule {
    pub fn of<T: JsonSchema>() -> Self {
        Self::from_schema(&schema_of::<T>())
    }

    pub fn from_schema(schema: &Json) -> Self {
        let list = |key: &str| schema[key].as_array().into_iter().flatten();
        let texts = |values: &mut dyn Iterator<Item = &Json>| {
            values.filter_map(Json::as_str).map(String::from).collect::<Vec<_>>()
        };
        let count = |key: &str, unstated| schema[key].as_u64().map_or(unstated, |count| count as usize);

        let choices = Vec::from_iter(choices_of(schema).map(String::from));
        if !choices.is_empty() {
            return Self::Choice(choices);
        }
        // An `Option` adds "or null", which TOML writes by leaving the key out.
        if let [inner, null] = list("anyOf").collect::<Vec<_>>()[..]
            && null["type"] == "null"
        {
            return Self::from_schema(inner);
        }
        match schema["type"].as_str().or(schema["type"][0].as_str()) {
            Some(kind @ ("number" | "integer")) => Self::Number {
                min: schema["minimum"].as_f64().unwrap_or(-UNSTATED_LIMIT),
                max: schema["maximum"].as_f64().unwrap_or(UNSTATED_LIMIT),
                whole: kind == "integer",
            },
            Some("boolean") => Self::Switch,
            Some("string") => Self::Text { longest: count("maxLength", usize::MAX) },
            Some("array") => Self::List {
                item: Box::new(Self::from_schema(&schema["items"])),
                shortest: count("minItems", 0),
                longest: count("maxItems", usize::MAX),
            },
            Some("object") => match schema["properties"].as_object() {
                Some(fields) => Self::Table {
                    fields: fields
                        .iter()
                        .map(|(key, field)| (key.clone(), Self::from_schema(field)))
                        .collect(),
                    required: texts(&mut list("required")),
                },
                None => Self::Map(Box::new(Self::from_schema(&schema["additionalProperties"]))),
            },
            _ => Self::Anything,
        }
    }

    /// The same rule with every key optional, for a layer that overrides only some.
    pub fn partial(self) -> Self {
        match self {
            Self::Table { fields, .. } => Self::Table {
                fields: fields.into_iter().map(|(key, rule)| (key, rule.partial())).collect(),
                required: Vec::new(),
            },
            other => other,
        }
    }

    /// Sets the rule for one key of a table.
    pub fn set_field(&mut self, key: &str, rule: Rule) {
        if let Self::Table { fields, .. } = self {
            fields.retain(|(name, _)| name != key);
            fields.push((key.into(), rule));
        }
    }

    /// The rule for one key of a table or, if that holds a list or a map, for each of its entries.
    pub fn entry_mut(&mut self, key: &str) -> Option<&mut Rule> {
        let Self::Table { fields, .. } = self else { return None };
        match fields.iter_mut().find(|(name, _)| name == key)? {
            (_, Self::List { item, .. } | Self::Map(item)) => Some(item),
            (_, other) => Some(other),
        }
    }

    /// Lets a table also have the keys of its kind.
    pub fn allow_kinds(&mut self, noun: &'static str, all: &Arc<KindSchemas>, family: Family) {
        let table = Box::new(std::mem::replace(self, Self::Anything));
        *self = Self::Piece { table, noun, all: all.clone(), family };
    }

    /// The tidied value of `node`, which messages call `name`.
    pub fn check(&self, name: &str, node: &Node, source: &Part) -> Result<Value, Problem> {
        let refuse = |cause: String| {
            source.problem_at(node.span().start, cause).hint(format!("`{name}` takes {}", self.describe()))
        };
        match (self, node.get_ref()) {
            (&Self::Number { min, max, whole }, DeValue::Integer(_) | DeValue::Float(_)) => {
                let written = source.text.get(node.span()).unwrap_or_default();
                match number(node) {
                    Some(value) if whole && value.is_finite() && value.fract() != 0.0 => {
                        Err(refuse(format!("`{name}` is not a whole number: {written}")))
                    }
                    Some(value) if (min..=max).contains(&value) => Ok(if whole {
                        Value::Integer(value as i64)
                    } else {
                        Value::Float(without_negative_zero(value))
                    }),
                    Some(value) if !value.is_nan() => {
                        Err(refuse(format!("`{name}` is out of range: {written}")))
                    }
                    _ => Err(refuse(format!("`{name}` is not a number: {written}"))),
                }
            }
            (Self::Switch | Self::Anything, &DeValue::Boolean(value)) => Ok(Value::Boolean(value)),
            (&Self::Text { longest }, DeValue::String(text)) if text.chars().count() > longest => {
                Err(refuse(format!("`{name}` is too long")))
            }
            (Self::Text { .. } | Self::Anything, DeValue::String(text)) => {
                Ok(Value::String(text.replace("\r\n", "\n")))
            }
            (Self::Choice(choices), DeValue::String(text)) => {
                match choices.iter().find(|choice| choice.eq_ignore_ascii_case(text.trim())) {
                    Some(choice) => Ok(Value::String(choice.clone())),
                    None => Err(refuse(format!("unknown {name} `{text}`"))
                        .hint(suggest(text, choices.iter().map(String::as_str)))),
                }
            }
            (Self::List { item, shortest, longest }, DeValue::Array(items)) => {
                if !(shortest..=longest).contains(&&items.len()) {
                    return Err(refuse(format!("`{name}` has {} values", items.len())));
                }
                items
                    .iter()
                    .map(|value| item.check(name, value, source))
                    .collect::<Result<_, _>>()
                    .map(Value::Array)
            }
            (Self::Table { .. }, DeValue::Table(table)) => self.check_table(name, node, table, None, source),
            (Self::Piece { table: rule, noun, all, family }, DeValue::Table(table)) => {
                let (kinds, named) = (family(all), child(node, "kind"));
                let spelling = named.and_then(|kind| kind.get_ref().as_str());
                let kind = kinds
                    .iter()
                    .find(|kind| kind.name.eq_ignore_ascii_case(spelling.unwrap_or("plain").trim()));
                if let (None, Some((place, spelling))) = (kind, named.zip(spelling)) {
                    let problem =
                        source.problem_at(place.span().start, format!("unknown kind of {noun} `{spelling}`"));
                    let families = [
                        ("line", &all.lines),
                        ("brick", &all.bricks),
                        ("zone", &all.zones),
                        ("pickup", &all.pickups),
                    ];
                    let is_it = |kind: &KindSchema| kind.name.eq_ignore_ascii_case(spelling.trim());
                    if let Some((other, _)) = families.iter().find(|(_, kinds)| kinds.iter().any(is_it)) {
                        return Err(problem.hint(format!("that is a kind of `[[{other}]]`")));
                    }
                    return Err(problem.among(spelling, kinds.iter().map(|kind| kind.name)));
                }
                rule.check_table(name, node, table, Some((kind, kinds)), source)
            }
            (Self::Map(rule), DeValue::Table(table)) => {
                let entries = table.iter().map(|(key, value)| {
                    Ok((key.get_ref().to_string(), rule.check(key.get_ref(), value, source)?))
                });
                entries.collect::<Result<_, _>>().map(Value::Table)
            }
            (Self::Anything, DeValue::Table(_)) => {
                Self::Map(Box::new(Self::Anything)).check(name, node, source)
            }
            (Self::Anything, DeValue::Array(_)) => {
                Self::List { item: Box::new(Self::Anything), shortest: 0, longest: usize::MAX }
                    .check(name, node, source)
            }
            (Self::Anything, DeValue::Integer(_) | DeValue::Float(_)) => {
                Self::Number { min: -UNSTATED_LIMIT, max: UNSTATED_LIMIT, whole: node.get_ref().is_integer() }
                    .check(name, node, source)
            }
            (_, found) => Err(refuse(format!("`{name}` has the wrong type: {}", found.type_str()))),
        }
    }

    /// For a piece, `kinds` is its own kind and all of its family.
    fn check_table(
        &self,
        name: &str,
        node: &Node,
        table: &DeTable,
        kinds: Option<(Option<&KindSchema>, &[KindSchema])>,
        source: &Part,
    ) -> Result<Value, Problem> {
        let Self::Table { fields, required } = self else { unreachable!("only a table's rule has fields") };
        let (kind, family) = kinds.unwrap_or_default();
        let of_kind = kind.into_iter().flat_map(|kind| &kind.keys).map(|key| (&key.name, &key.rule));
        let known = fields.iter().map(|(field, rule)| (field, rule)).chain(of_kind);
        let mut checked = toml::Table::with_capacity(table.len());
        for (key, value) in table {
            let (at, key) = (key.span().start, key.get_ref());
            let Some((field, rule)) = known.clone().find(|(field, _)| field.eq_ignore_ascii_case(key)) else {
                let problem = source.problem_at(at, format!("unknown key `{key}`"));
                return Err(match home_of(key, fields, family) {
                    Some(hint) => problem.hint(hint),
                    None => problem.among(key, known.map(|(field, _)| field.as_str())),
                });
            };
            if checked.insert(field.clone(), rule.check(field, value, source)?).is_some() {
                return Err(source
                    .problem_at(at, format!("`{field}` is given twice"))
                    .hint("remove one of them"));
            }
        }
        match required.iter().find(|&key| !checked.contains_key(key)) {
            Some(key) => Err(source
                .problem_at(node.span().start, format!("this `{name}` has no `{key}`"))
                .hint(format!("add `{key} = ...`"))),
            None => Ok(Value::Table(checked)),
        }
    }

    fn describe(&self) -> String {
        match self {
            Self::Number { min, max, whole } => {
                format!("a {}number from {min} to {max}", if *whole { "whole " } else { "" })
            }
            Self::Switch => "true or false".into(),
            Self::Text { longest: usize::MAX } => "text in quotes".into(),
            Self::Text { longest } => format!("text in quotes, up to {longest} characters"),
            Self::Choice(choices) => format!("one of these, in quotes: {}", choices.join(", ")),
            Self::List { item, shortest, longest } => {
                let count = match (shortest, longest) {
                    _ if shortest == longest => format!("{shortest} "),
                    (_, &usize::MAX) => String::new(),
                    _ => format!("{shortest} to {longest} "),
                };
                match **item {
                    Self::Table { .. } | Self::Piece { .. } => {
                        format!("{count}sections, each headed by its name in [[double brackets]]")
                    }
                    _ => format!("a list of {count}values in [brackets], each {}", item.describe()),
                }
            }
            Self::Table { .. } | Self::Piece { .. } | Self::Map(_) => {
                "a section of keys, headed by its name in [single brackets]".into()
            }
            Self::Anything => "a number, text, list or section".into(),
        }
    }
}

/// `-0.0` is written back as `0`, so it must mean the same.
fn without_negative_zero(value: f64) -> f64 {
    value + 0.0
}

/// Where a key belongs that is right, but in the wrong section or on the wrong kind.
fn home_of(key: &str, fields: &[(String, Rule)], kinds: &[KindSchema]) -> Option<String> {
    let holds_key = |rule: &Rule| matches!(rule, Rule::Table { fields, .. } if fields.iter().any(|(field, _)| field == key));
    let section = fields.iter().find(|(_, rule)| holds_key(rule));
    let kind = kinds.iter().find(|kind| kind.keys.iter().any(|own| own.name == key));
    section
        .map(|(section, _)| format!("`{key}` belongs under `{section}`"))
        .or(kind.map(|kind| format!("`{key}` goes with `kind = \"{}\"`", kind.name)))
}
