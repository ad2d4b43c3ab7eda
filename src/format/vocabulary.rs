//! The names that a level may use, and the schema that they give its file.

use super::{Level, TuningSchema, rule::schema_of};

/// The registered kinds of one family of piece, each with whether it breaks.
pub type KindNames = Vec<(&'static str, bool)>;

/// The names that a level may use, extensions' included.
#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    /// The tuning sections.
    pub tuning: TuningSchema,
    /// The kinds of line.
    pub lines: KindNames,
    /// The kinds of brick.
    pub bricks: KindNames,
    /// The kinds of pick-up.
    pub pickups: KindNames,
}

impl Level {
    /// The JSON Schema of a level file, with the kinds and tuning of `vocabulary`.
    pub fn json_schema(vocabulary: &Vocabulary) -> serde_json::Value {
        let mut schema = schema_of::<Self>();
        schema["properties"]["tuning"] = vocabulary.tuning.json_schema();
        schema["additionalProperties"] = false.into();
        let legend = "wall/items/properties/legend/additionalProperties";
        let Vocabulary { lines, bricks, pickups, .. } = vocabulary;
        for (piece, key, kinds) in [
            ("line/items", "kind", lines),
            ("brick/items", "kind", bricks),
            ("brick/items", "drop", pickups),
            (legend, "kind", bricks),
            (legend, "drop", pickups),
            ("pickup/items", "kind", pickups),
        ] {
            if let Some(field) = schema.pointer_mut(&format!("/properties/{piece}/properties/{key}")) {
                field["enum"] = kinds.iter().map(|&(name, _)| name).collect();
            }
        }
        schema
    }
}
