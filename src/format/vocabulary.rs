//! The names that a level may use, and the schema that they give its file.

use super::{KindSchema, KindSchemas, Level, TuningSchema, rule::schema_of};
use serde_json::{Value as Json, json};
use std::sync::Arc;

/// The names that a level may use, extensions' included.
#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    /// The tuning sections.
    pub tuning: TuningSchema,
    /// The kinds of piece, with their keys.
    pub kinds: Arc<KindSchemas>,
    /// What `rules` may be.
    pub modes: Vec<&'static str>,
    /// What a stage's `upgrades` may be.
    pub upgrades: Vec<String>,
    /// A group or link that names nothing is only a warning, as in a level that is half drawn.
    pub unfinished: bool,
}

impl Vocabulary {
    /// The same, for a level that may be half drawn.
    pub fn for_drafts(&self) -> Self {
        Self { unfinished: true, ..self.clone() }
    }
}

impl Level {
    /// The JSON Schema of a level file, with the kinds and tuning of `vocabulary`.
    pub fn json_schema(vocabulary: &Vocabulary) -> Json {
        let mut schema = schema_of::<Self>();
        schema["properties"]["tuning"] = vocabulary.tuning.json_schema();
        schema["properties"]["rules"]["enum"] = vocabulary.modes.clone().into();
        schema["additionalProperties"] = false.into();
        let KindSchemas { lines, bricks, pickups, zones, groups } = &*vocabulary.kinds;
        let names = |kinds: &[KindSchema]| kinds.iter().map(|kind| kind.name).collect::<Json>();
        for (piece, kinds) in [
            ("line/items", lines),
            ("brick/items", bricks),
            ("wall/items/properties/legend/additionalProperties", bricks),
            ("wall/items", bricks),
            ("pickup/items", pickups),
            ("zone/items", zones),
            ("group/items", groups),
        ] {
            let Some(entry) = schema.pointer_mut(&format!("/properties/{piece}")) else { continue };
            for (key, kinds) in [("kind", kinds), ("drop", pickups)] {
                if let Some(field) = entry["properties"].get_mut(key) {
                    field["enum"] = names(kinds);
                }
            }
            for key in kinds.iter().flat_map(|kind| &kind.keys[kind.own..]) {
                entry["properties"][&key.name] = key.schema.clone();
            }
            let own_keys = kinds.iter().filter(|kind| kind.own > 0).map(|kind| {
                let keys: Json = kind.keys[..kind.own].iter().map(|key| (&key.name, key.schema.clone())).collect();
                json!({ "if": { "properties": { "kind": { "const": kind.name } }, "required": ["kind"] }, "then": { "properties": keys } })
            });
            let cases: Vec<_> = own_keys.collect();
            if !cases.is_empty() {
                entry["allOf"] = cases.into();
            }
        }
        schema
    }
}
