//! Tuning files: sections of constants, of which a file may give any few.

use super::{
    FORMAT, Problem, Source,
    rule::Rule,
    source::{Node, child},
};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use toml::{Table, Value};

/// The sections that a tuning file may have, with their types and defaults.
#[derive(Clone, Debug)]
pub struct TuningSchema {
    pub(super) rule: Rule,
    defaults: Table,
    /// Each section's own `Deserialize`, which may know more than its schema does.
    parsers: Vec<(&'static str, fn(Value) -> Result<(), toml::de::Error>)>,
}

impl Default for TuningSchema {
    fn default() -> Self {
        Self {
            rule: Rule::Table { fields: Vec::new(), required: Vec::new() },
            defaults: Table::new(),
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
        self.defaults.insert(name.into(), rule.check(name, &defaults.parse()?, defaults)?);
        self.rule.set_field(name, rule.partial());
        self.parsers.push((name, |section| section.try_into::<T>().map(drop)));
        Ok(())
    }

    /// Every key of every section, before any file is applied.
    pub fn defaults(&self) -> &Table {
        &self.defaults
    }

    /// The keys that a tuning file sets.
    pub fn read(&self, source: &Source) -> Result<Table, Problem> {
        let root = source.parse()?;
        let mut rule = self.rule.clone();
        rule.set_field("format", Rule::Number { min: 1.0, max: FORMAT.into(), whole: true });
        let Value::Table(mut layer) = rule.check("tuning", &root, source)? else {
            unreachable!("a table's rule gives a table")
        };
        layer.remove("format");
        self.confirm(&layer, &root, source)?;
        Ok(layer)
    }

    /// Makes sure that each section of `layer`, which was read from `node`, becomes its Rust type.
    pub(super) fn confirm(&self, layer: &Table, node: &Node, source: &Source) -> Result<(), Problem> {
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

/// Writes each key of `layer` over `base`, and leaves the others as they are.
pub fn overlay(base: &mut Table, layer: &Table) {
    for (key, value) in layer {
        match (base.get_mut(key), value) {
            (Some(Value::Table(base)), Value::Table(layer)) => overlay(base, layer),
            _ => drop(base.insert(key.clone(), value.clone())),
        }
    }
}
