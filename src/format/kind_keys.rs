//! The keys that each kind of piece adds to its entry in a level.

use super::{
    Piece, Placement,
    rule::{Rule, schema_of},
};
use bevy::math::Vec2;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value as Json;
use std::sync::Arc;
use toml::{Table, Value};

/// Which of the types in [`key`](super::key) a key has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Role {
    Point,
    Vector,
    OwnVector,
    Turn,
    Group,
    Link,
}

/// One key that a piece may have.
#[derive(Debug)]
pub(crate) struct Key {
    pub name: String,
    /// Its type, range and description.
    pub schema: Json,
    pub role: Option<Role>,
    pub(super) rule: Rule,
}

impl Key {
    /// One for each field of `T`.
    pub fn fields_of<T: JsonSchema>() -> Vec<Arc<Self>> {
        let key = |(name, schema): (&String, &Json)| {
            let mut schema = schema.clone();
            // An `Option` adds "or null", which TOML writes by leaving the key out.
            if let Some(Json::Object(mut inner)) = schema["anyOf"].get(0).cloned() {
                inner.extend(schema.get("description").map(|text| ("description".into(), text.clone())));
                schema = inner.into();
            }
            if let Some(main_type) = schema["type"].get(0).cloned() {
                schema["type"] = main_type;
            }
            let role = Role::deserialize(schema.get("x-role").unwrap_or(&schema["items"]["x-role"])).ok();
            Arc::new(Self { name: name.clone(), rule: Rule::from_schema(&schema), schema, role })
        };
        schema_of::<T>()["properties"].as_object().into_iter().flatten().map(key).collect()
    }
}

/// All that a level file needs to know of one kind.
#[derive(Clone, Debug, Default)]
pub struct KindSchema {
    /// As level files spell it.
    pub name: &'static str,
    /// Some number of hits breaks it.
    pub breaks: bool,
    /// Its own, and then those of its whole family.
    pub(crate) keys: Vec<Arc<Key>>,
    /// How many of them are its own.
    pub(crate) own: usize,
    /// The values that a piece has if its entry gives none.
    pub(crate) usual: Table,
}

impl KindSchema {
    /// Each text that a piece with these `keys` has in the given role, with its key's name.
    pub(crate) fn names<'a>(
        &'a self,
        role: Role,
        keys: &'a Table,
    ) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.keys.iter().filter(move |key| key.role == Some(role)).filter_map(|key| {
            Some((key.name.as_str(), keys.get(&key.name).or(self.usual.get(&key.name))?.as_str()?))
        })
    }

    /// Drops those of `keys` that it does not have.
    pub(crate) fn drop_foreign(&self, keys: &mut Table) {
        keys.retain(|name, _| self.keys.iter().any(|key| key.name == name));
    }

    /// Moves, turns and mirrors those of `keys` that are places or directions.
    pub(super) fn place(&self, keys: &mut Table, how: &Placement) {
        for key in &self.keys {
            let Some(role) = key.role else { continue };
            if let Some(value) = keys.get_mut(&key.name) {
                place(value, role, how);
            } else if let Some(usual) = self.usual.get(&key.name).filter(|_| how.mirror) {
                // The kind's own value has to be written down to be reversed.
                let (mut kept, mut mirrored) = (usual.clone(), usual.clone());
                place(&mut kept, role, &Placement { mirror: false, ..*how });
                place(&mut mirrored, role, how);
                if mirrored != kept {
                    keys.insert(key.name.clone(), mirrored);
                }
            }
        }
    }
}

fn place(value: &mut Value, role: Role, how: &Placement) {
    match (role, value.clone().try_into::<Vec2>(), &mut *value) {
        (Role::Point, Ok(point), _) => *value = pair(how.point(point)),
        _ if !how.mirror && how.turn == 0.0 && role != Role::Point => {}
        (Role::Vector, Ok(vector), _) => *value = pair(how.direction(vector)),
        (Role::OwnVector, Ok(vector), _) if how.mirror => *value = pair(vector.with_x(-vector.x)),
        (Role::OwnVector, Ok(_), _) => {}
        (Role::Turn, _, Value::Float(degrees)) if how.mirror => *degrees = 0.0 - *degrees,
        (.., Value::Array(items)) => items.iter_mut().for_each(|item| place(item, role, how)),
        _ => {}
    }
}

/// `point` as a file holds it: each number is the one that its shortest decimal is read as.
pub(crate) fn pair(point: Vec2) -> Value {
    Value::Array(
        point.to_array().map(|part| Value::Float((part + 0.0).to_string().parse().unwrap_or(0.0))).into(),
    )
}

/// Every registered kind.
#[derive(Clone, Debug, Default)]
pub struct KindSchemas {
    /// Of line.
    pub lines: Vec<KindSchema>,
    /// Of brick.
    pub bricks: Vec<KindSchema>,
    /// Of pick-up.
    pub pickups: Vec<KindSchema>,
    /// Of zone.
    pub zones: Vec<KindSchema>,
    /// Of group.
    pub groups: Vec<KindSchema>,
}

/// The kind called `name` among `kinds`, or the plain one.
pub(crate) fn find_kind<'a>(kinds: &'a [KindSchema], name: Option<&str>) -> Option<&'a KindSchema> {
    kinds.iter().find(|kind| kind.name == name.unwrap_or("plain"))
}

impl KindSchemas {
    /// Those of every kind.
    pub(crate) fn usual_values(&self) -> impl Iterator<Item = &Table> {
        [&self.lines, &self.bricks, &self.pickups, &self.zones, &self.groups]
            .into_iter()
            .flatten()
            .map(|kind| &kind.usual)
    }

    /// The kind of `piece`. A wall's own keys are those of a plain brick.
    pub(crate) fn of(&self, piece: &Piece) -> Option<&KindSchema> {
        match piece {
            Piece::Line(line) => find_kind(&self.lines, line.kind.as_deref()),
            Piece::Brick(brick) => find_kind(&self.bricks, brick.style.kind.as_deref()),
            Piece::Wall(_) => find_kind(&self.bricks, None),
            Piece::Zone(zone) => find_kind(&self.zones, Some(&zone.kind)),
            Piece::Group(group) => find_kind(&self.groups, group.kind.as_deref()),
            Piece::Ball(_) | Piece::Pickup(_) => None,
        }
    }

    /// Moves, turns or mirrors `piece`, with those of its keys that are places or directions.
    pub fn place(&self, piece: &mut Piece, how: &Placement) {
        piece.place(how);
        self.for_each_keys(piece, |kind, keys| kind.place(keys, how));
    }

    /// Visits the keys of `piece`, and of each entry of a wall's legend, with the kind that they are of.
    pub(crate) fn for_each_keys(&self, piece: &mut Piece, mut visit: impl FnMut(&KindSchema, &mut Table)) {
        if let Some((kind, keys)) = self.of(piece).zip(piece.keys_mut()) {
            visit(kind, keys);
        }
        if let Piece::Wall(wall) = piece {
            for style in wall.legend.values_mut() {
                if let Some(kind) = find_kind(&self.bricks, style.kind.as_deref()) {
                    visit(kind, &mut style.keys);
                }
            }
        }
    }
}
