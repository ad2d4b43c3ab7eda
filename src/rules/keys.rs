//! Turns the keys of a level's entry into its piece's components.

use super::Keys;
use crate::{format::Key, physics::Serial};
use bevy::{platform::collections::HashMap, prelude::*};
use std::{any::TypeId, sync::Arc};
use toml::Table;

/// The fields of one component, as keys.
#[derive(Clone)]
pub(super) struct KeySet {
    pub component: TypeId,
    pub keys: Vec<Arc<Key>>,
    pub usual: Arc<dyn Fn(&World) -> Option<Table> + Send + Sync>,
    set: fn(&mut EntityWorldMut, Table, Option<Table>),
}

impl KeySet {
    pub fn new<T: Keys>(usual: impl Fn(&World) -> Option<Table> + Send + Sync + 'static) -> Self {
        Self {
            component: TypeId::of::<T>(),
            keys: Key::fields_of::<T>(),
            usual: Arc::new(usual),
            set: set::<T>,
        }
    }

    pub fn from_resource<R: Resource, T: Keys>(usual: fn(&R) -> T) -> Self {
        Self::new::<T>(move |world| Table::try_from(usual(world.get_resource()?)).ok())
    }

    pub fn is_given_in(&self, own: &Table) -> bool {
        self.keys.iter().any(|key| own.contains_key(&key.name))
    }

    /// Gives `piece` the component for its `own` keys. One that it has already stays, unless it came from the `earlier` usual values.
    pub fn apply(&self, piece: &mut EntityWorldMut, own: &Table, usual: &Table, earlier: Option<&Table>) {
        let values = |usual: &Table| {
            let value = |name: &String| Some((name.clone(), own.get(name).or(usual.get(name))?.clone()));
            self.keys.iter().filter_map(|key| value(&key.name)).collect()
        };
        (self.set)(piece, values(usual), earlier.map(values));
    }
}

fn set<T: Keys>(piece: &mut EntityWorldMut, values: Table, earlier: Option<Table>) {
    let earlier = earlier.and_then(|earlier| earlier.try_into::<T>().ok());
    let is_from_earlier =
        |now: &T| earlier.is_some_and(|earlier| Table::try_from(earlier) == Table::try_from(now));
    if piece.get::<T>().is_none_or(is_from_earlier) {
        match values.try_into::<T>() {
            Ok(component) => {
                piece.insert(component);
            }
            Err(error) => warn!("a piece has no {}: {}", std::any::type_name::<T>(), error.message()),
        }
    }
}

/// Where its level put a piece that has keys or a kind, however it has moved since.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Default)]
pub struct StartingPlace {
    /// Its centre.
    pub centre: Vec2,
    /// Radians anticlockwise.
    pub angle: f32,
    /// For a segment, the middle of its whole polyline or the centre of its arc.
    pub middle: Vec2,
    /// For a segment, where its whole line starts.
    pub start: Vec2,
    /// The clock's time when it was put there.
    pub since: f64,
}

/// What the level says of each such piece. That never changes, so it is no part of the state, and outlives a piece
/// that a seek may bring back.
#[derive(Resource, Default)]
pub(super) struct Entries(pub HashMap<Serial, (Arc<Table>, StartingPlace)>);
