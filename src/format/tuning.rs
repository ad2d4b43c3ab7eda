//! Tuning files: sections of constants, of which a file may give any few.

use super::{
    FORMAT, Problem, Source,
    part::{Node, Part, child, entries},
    patch,
    problem::is_slip_for,
    rule::{Rule, schema_of},
};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::{Value as Json, json};
use toml::{Table, Value};

/// The sections that a tuning file may have, with their types and defaults.
#[derive(Clone, Debug)]
pub struct TuningSchema {
    pub(super) rule: Rule,
    defaults: Table,
    sections: serde_json::Map<String, Json>,
    /// Each section's own `Deserialize`, which may know more than its schema does.
    parsers: Vec<(&'static str, fn(Value) -> Result<(), toml::de::Error>)>,
}

impl Default for TuningSchema {
    fn default() -> Self {
        Self {
            rule: Rule::Table { fields: Vec::new(), required: Vec::new() },
            defaults: Table::new(),
            sections: serde_json::Map::new(),
            parsers: Vec::new(),
        }
    }
}

impl TuningSchema {
    /// Adds the section `name`, of type `T`. Its `defaults` must give every key.
    pub fn add_section<T: DeserializeOwned + JsonSchema>(
        &mut self,
        name: &'static str,
        defaults: &Source,
    ) -> Result<(), Problem> {
        let rule = Rule::of::<T>();
        let part = Part::whole(defaults);
        self.defaults.insert(name.into(), rule.check(name, &part.parse()?, &part)?);
        self.rule.set_field(name, rule.partial());
        self.sections.insert(name.into(), section_schema::<T>(&defaults.text));
        self.parsers.push((name, |section| section.try_into::<T>().map(drop)));
        Ok(())
    }

    /// Every key of every section, before any file is applied.
    pub fn defaults(&self) -> &Table {
        &self.defaults
    }

    /// The JSON Schema of a tuning file.
    pub fn json_schema(&self) -> Json {
        let mut properties = self.sections.clone();
        properties.insert("format".into(), json!({ "const": FORMAT }));
        json!({ "$schema": "http://json-schema.org/draft-07/schema#", "type": "object", "properties": properties, "additionalProperties": false })
    }

    /// The JSON Schema of one key: its type, its range, and a description that gives its unit.
    pub fn describe(&self, section: &str, key: &str) -> &Json {
        self.sections.get(section).map_or(&Json::Null, |section| &section["properties"][key])
    }

    /// A tuning file that lists and explains every key, each commented out so that it changes nothing.
    pub fn template(&self) -> String {
        let mut text =
            String::from("# Remove the # before a key to change it. Save, and the running game follows.\n");
        for (name, section) in &self.defaults {
            text += &format!("\n[{name}]\n");
            for (key, value) in section.as_table().into_iter().flatten() {
                let about =
                    self.describe(name, key)["description"].as_str().unwrap_or_default().replace('\n', " ");
                text += &format!("# {:24} # {about}\n", format!("{key} = {}", patch::written(value)));
            }
        }
        text
    }

    /// The keys that a tuning file sets.
    pub fn read(&self, source: &Source) -> Result<Table, Problem> {
        self.read_passing_over(source, |_, _| false)
    }

    /// The same for a file that other builds of the game read too. A section that is no slip for one of ours is theirs.
    pub fn read_shared(&self, source: &Source) -> Result<Table, Problem> {
        self.read_passing_over(source, |name, section| {
            let has_key_like = |ours: &Value| {
                let mut keys = ours.as_table().into_iter().flat_map(Table::keys);
                keys.any(|ours| entries(section).any(|(key, _)| is_slip_for(key, ours)))
            };
            let is_like =
                |ours: &str| is_slip_for(name, ours) || super::closest(name, [ours].into_iter()).is_some();
            section.get_ref().is_table()
                && !self.defaults.iter().any(|(ours, keys)| is_like(ours) && has_key_like(keys))
        })
    }

    fn read_passing_over(
        &self,
        source: &Source,
        is_foreign: impl Fn(&str, &Node) -> bool,
    ) -> Result<Table, Problem> {
        let source = &Part::whole(source);
        let root = source.parse()?;
        let mut rule = self.rule.clone();
        rule.set_field("format", Rule::Number { min: 1.0, max: FORMAT.into(), whole: true });
        // An empty section changes nothing. `init` leaves one for an extension that another program may lack.
        let is_empty = |node: &Node| node.get_ref().as_table().is_some_and(|table| table.is_empty());
        let is_known = |name: &str| self.defaults.keys().any(|known| known.eq_ignore_ascii_case(name));
        for (name, _) in entries(&root).filter(|(name, node)| {
            !is_known(name)
                && (is_empty(node) || is_foreign(name, node))
                && !name.eq_ignore_ascii_case("format")
        }) {
            rule.set_field(name, Rule::Anything);
        }
        let Value::Table(mut layer) = rule.check("tuning", &root, source)? else {
            unreachable!("a table's rule gives a table")
        };
        layer.retain(|name, _| is_known(name));
        self.confirm(&layer, &root, source)?;
        Ok(layer)
    }

    /// Makes sure that each section of `layer`, which was read from `node`, becomes its Rust type.
    pub(super) fn confirm(&self, layer: &Table, node: &Node, source: &Part) -> Result<(), Problem> {
        let mut whole = self.defaults.clone();
        overlay(&mut whole, layer);
        for (name, parse) in self.parsers.iter().filter(|(name, _)| layer.contains_key(*name)) {
            let at = child(node, name).unwrap_or(node).span().start;
            parse(whole[*name].clone()).map_err(|error| {
                source.problem_at(at, error.message()).hint(format!("check the values under `{name}`"))
            })?;
        }
        Ok(())
    }
}

/// A section's schema with every key optional. A comment after a key's default is its description.
fn section_schema<T: JsonSchema>(defaults: &str) -> Json {
    let mut schema = schema_of::<T>();
    if let Some(schema) = schema.as_object_mut() {
        schema.retain(|key, _| !["$schema", "title", "required"].contains(&key.as_str()));
        schema.insert("additionalProperties".into(), false.into());
    }
    for (key, item) in defaults.parse::<toml_edit::DocumentMut>().unwrap_or_default().iter() {
        let comment = item.as_value().and_then(|value| value.decor().suffix()?.as_str()?.split_once('#'));
        if let (Some((_, comment)), Some(Json::Object(field))) =
            (comment, schema.pointer_mut(&format!("/properties/{key}")))
        {
            field.insert("description".into(), comment.trim().into());
        }
    }
    schema
}

/// The tuning file `source` with the keys of `changes` set, and its comments and other keys as they were.
pub fn save_tuning(source: &Source, changes: &Table) -> Result<String, Problem> {
    patch::rewrite(source, |document| patch::apply(document, &Table::new(), changes, true))
}

/// Writes each key of `layer` over `base`, and leaves the others as they are.
pub fn overlay(base: &mut Table, layer: &Table) {
    for (key, value) in layer {
        match (base.get_mut(key), value) {
            (Some(Value::Table(base)), Value::Table(layer)) => overlay(base, layer),
            _ => drop(base.insert(key.clone(), value.clone())),
        }
    }
}
