//! The list of everything that is simulation state: its hash, and snapshots that can be gone back to.

use crate::physics::{
    AngledLine, Ball, Brick, Captured, Clock, Durability, LineAcceleration, Motion, Piercing, Pinned, Pivot,
    Position, PreviousPosition, Serial, Serials, Surface, Velocity, Zone,
};
use bevy::prelude::*;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};
use xxhash_rust::xxh3::Xxh3;

/// Every entity of the simulation is listed under this name, whatever else it has.
const ENTITIES: &str = "entity";
/// A piece takes on its kind when this is inserted, so it goes last, once its shape is there.
pub(super) const KIND: &str = "kind";

const CLOCK: &str = "clock";

pub(super) fn plugin(app: &mut App) {
    app.track::<Serial>(ENTITIES)
        .track_resource::<Serials>("serials")
        .track::<Ball>("ball")
        .track::<Position>("position")
        .track::<Velocity>("velocity")
        .track::<Piercing>("piercing")
        .track::<Pinned>("pinned")
        .track::<AngledLine>("line")
        .track::<Motion>("motion")
        .track::<LineAcceleration>("line_acceleration")
        .track::<Pivot>("pivot")
        .track::<Brick>("brick")
        .track::<Zone>("zone")
        .track::<Captured>("captured")
        .track_resource::<Clock>(CLOCK)
        .track::<Surface>("surface")
        .track::<Durability>("durability");
}

/// Declares data as part of the simulation, so that the hash covers it and a replay can seek.
///
/// A replay file can then hold any value of it, so let its counters saturate.
pub trait StateAppExt {
    /// Tracks `T` on every entity that has a [`Serial`]. `name` must be unique, and is stored in replays.
    fn track<T: Component + Serialize + DeserializeOwned>(&mut self, name: &'static str) -> &mut Self;

    /// Tracks the resource `T`. `name` must be unique, and is stored in replays.
    ///
    /// It counts only while it differs from what it was before the first level, so an extension that does nothing changes no hash.
    fn track_resource<T: Resource + Serialize + DeserializeOwned>(&mut self, name: &'static str)
    -> &mut Self;
}

/// Each value as JSON, by its entity's serial. A resource's is under 0.
type Values = BTreeMap<u32, String>;

/// Shows each value's serial and JSON, in the order of the serials.
type Save = fn(&mut World, &mut dyn FnMut(u32, &[u8]));

#[derive(Clone, Copy)]
enum Tracker {
    Component { save: Save, load: fn(&mut EntityWorldMut, Option<&String>) },
    Resource { save: Save, load: fn(&mut World, Option<&String>) },
}

#[derive(Resource, Clone, Default)]
struct Tracked(BTreeMap<&'static str, Tracker>);

/// Each tracked resource as it was before the first level.
#[derive(Resource, Clone, Default)]
struct InitialValues(Arc<BTreeMap<&'static str, String>>);

pub(super) fn note_initial_values(world: &mut World) {
    if !world.contains_resource::<InitialValues>() {
        let mut values = BTreeMap::new();
        for (name, tracker) in world.resource::<Tracked>().clone().0 {
            if let Tracker::Resource { save, .. } = tracker {
                save(world, &mut |_, json| {
                    drop(values.insert(name, String::from_utf8_lossy(json).into_owned()))
                });
            }
        }
        world.insert_resource(InitialValues(Arc::new(values)));
    }
}

impl StateAppExt for App {
    fn track<T: Component + Serialize + DeserializeOwned>(&mut self, name: &'static str) -> &mut Self {
        let save: Save = |world, show| {
            let (mut values, mut json) = (world.query::<(&Serial, &T)>(), Vec::new());
            let mut values: Vec<_> = values.iter(world).collect();
            values.sort_by_key(|&(serial, _)| serial);
            for (serial, value) in values {
                json.clear();
                if serde_json::to_writer(&mut json, value).is_ok() {
                    show(serial.0, &json);
                }
            }
        };
        let load = |entity: &mut EntityWorldMut, json: Option<&String>| match json
            .map(|json| serde_json::from_str::<T>(json))
        {
            Some(Ok(value)) => {
                entity.insert(value);
            }
            // Written by a release in which the type differed. What is there is the best that is known.
            Some(Err(_)) => {}
            None => {
                entity.remove::<T>();
            }
        };
        self.world_mut().get_resource_or_init::<Tracked>().0.insert(name, Tracker::Component { save, load });
        self
    }

    fn track_resource<T: Resource + Serialize + DeserializeOwned>(
        &mut self,
        name: &'static str,
    ) -> &mut Self {
        let save: Save = |world, show| {
            if let Some(Ok(json)) = world.get_resource::<T>().map(serde_json::to_vec) {
                show(0, &json);
            }
        };
        let load = |world: &mut World, json: Option<&String>| match json
            .map(|json| serde_json::from_str::<T>(json))
        {
            Some(Ok(value)) => world.insert_resource(value),
            Some(Err(_)) => {}
            None => drop(world.remove_resource::<T>()),
        };
        self.world_mut().get_resource_or_init::<Tracked>().0.insert(name, Tracker::Resource { save, load });
        self
    }
}

/// The whole simulation at one moment, by the names that its parts are tracked under.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Snapshot(BTreeMap<String, Values>);

/// What turns one [`Snapshot`] into another. `None` removes a value.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Changes(BTreeMap<String, BTreeMap<u32, Option<String>>>);

impl Changes {
    /// Takes in `later`, so that this one step does what the two did.
    pub fn extend(&mut self, later: Self) {
        for (name, values) in later.0 {
            self.0.entry(name).or_default().extend(values);
        }
    }

    /// About how many bytes it takes in a file.
    pub fn size(&self) -> usize {
        self.0.values().flat_map(BTreeMap::values).map(|json| 12 + json.as_ref().map_or(0, String::len)).sum()
    }
}

impl Snapshot {
    /// The state of `world`.
    pub fn of(world: &mut World) -> Self {
        let mut parts = BTreeMap::<_, Vec<_>>::new();
        visit_state(world, |name, serial, json| {
            parts.entry(name).or_default().push((serial, String::from_utf8_lossy(json).into_owned()))
        });
        Self(parts.into_iter().map(|(name, values)| (name.into(), Values::from_iter(values))).collect())
    }

    /// The same with or without a window, at any thread count.
    pub fn hash(&self) -> u64 {
        let mut hasher = StateHasher::default();
        for (name, values) in &self.0 {
            values.iter().for_each(|(&serial, json)| hasher.add(name, serial, json.as_bytes()));
        }
        hasher.sum.digest()
    }

    fn get(&self, name: &str, serial: u32) -> Option<&String> {
        self.0.get(name)?.get(&serial)
    }

    /// What has changed since `earlier`.
    pub fn changes_since(&self, earlier: &Self) -> Changes {
        let mut changes = Changes::default();
        for (name, values) in self.0.iter().chain(&earlier.0) {
            for &serial in
                values.keys().filter(|&&serial| self.get(name, serial) != earlier.get(name, serial))
            {
                changes.0.entry(name.clone()).or_default().insert(serial, self.get(name, serial).cloned());
            }
        }
        changes
    }

    /// Moves on by `changes`.
    pub fn apply(&mut self, changes: &Changes) {
        for (name, changed) in &changes.0 {
            let values = self.0.entry(name.clone()).or_default();
            for (&serial, json) in changed {
                match json {
                    Some(json) => values.insert(serial, json.clone()),
                    None => values.remove(&serial),
                };
            }
        }
        self.0.retain(|_, values| !values.is_empty());
    }

    /// Makes `world` like this, touching only the entities that differ.
    pub fn restore(&self, world: &mut World) {
        let now = Self::of(world);
        let tracked = world.resource::<Tracked>().clone().0;
        let changes = self.changes_since(&now).0;
        let of_entities = changes
            .iter()
            .filter(|(name, _)| matches!(tracked.get(name.as_str()), Some(Tracker::Component { .. })));
        let touched: BTreeSet<_> = of_entities.flat_map(|(_, changed)| changed.keys().copied()).collect();
        let entities: BTreeMap<_, _> = world
            .query::<(&Serial, Entity)>()
            .iter(world)
            .map(|(serial, entity)| (serial.0, entity))
            .collect();
        let mut in_order: Vec<_> = tracked.iter().filter(|(name, _)| **name != ENTITIES).collect();
        in_order.sort_by_key(|(name, _)| **name == KIND);

        for serial in touched {
            // In a run that went another way, the same serial may have gone to another sort of thing.
            let is_same_thing = ["ball", "line", "brick", "zone", "group"]
                .iter()
                .all(|name| self.get(name, serial).is_some() == now.get(name, serial).is_some())
                && self.get(KIND, serial) == now.get(KIND, serial);
            let (wanted, existing) = (self.get(ENTITIES, serial).is_some(), entities.get(&serial).copied());
            let kept = existing.filter(|&entity| wanted && is_same_thing && world.get_entity(entity).is_ok());
            if let (Some(entity), None) = (existing, kept) {
                world.try_despawn(entity).ok();
            }
            if !wanted {
                continue;
            }
            world.insert_resource(Serials(serial));
            let entity = kept.unwrap_or_else(|| world.spawn(Serial::default()).id());
            let mut entity = world.entity_mut(entity);
            for (name, tracker) in &in_order {
                if let Tracker::Component { load, .. } = tracker {
                    load(&mut entity, self.get(name, serial));
                }
            }
            if let Some(mut previous) = entity.get_mut::<PreviousPosition>() {
                previous.0 = None;
            }
        }
        let initial = world.get_resource::<InitialValues>().cloned().unwrap_or_default();
        for (name, tracker) in in_order {
            if let Tracker::Resource { load, .. } = tracker {
                load(world, self.get(name, 0).or(initial.0.get(name)));
            }
        }
        // A keyframe of 0.2 has no clock. The round's is the same, up to the round's end.
        if self.get(CLOCK, 0).is_none() {
            world.insert_resource(Clock(world.resource::<super::Round>().seconds));
        }
    }

    /// The first value in which `other` is not like this: a ball's if there is one, since the rest follows from those.
    pub fn first_difference(&self, other: &Self, world: &World) -> Option<Difference> {
        let changes = other.changes_since(self).0;
        let (name, serials) = ["velocity", "position"]
            .iter()
            .find_map(|name| changes.get_key_value(*name))
            .or(changes.first_key_value())?;
        let serial = *serials.first_key_value()?.0;
        let is_of = |sort: &&str| [self, other].iter().any(|state| state.get(sort, serial).is_some());
        let is_resource =
            matches!(world.resource::<Tracked>().0.get(name.as_str()), Some(Tracker::Resource { .. }));
        let sort = ["ball", "line", "brick", "zone", "group", "pickup", "paddle"].into_iter().find(is_of);
        Some(Difference {
            name: name.clone(),
            of: (!is_resource).then(|| format!("{} {serial}", sort.unwrap_or("entity"))),
            values: [self, other].map(|state| state.get(name, serial).cloned()),
        })
    }
}

/// One value that two [`Snapshot`]s do not share.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// What it is tracked under.
    pub name: String,
    /// For a component, what it is on and that thing's serial, as in `ball 12`.
    pub of: Option<String>,
    /// As JSON, in the one and in the other.
    pub values: [Option<String>; 2],
}

/// The [hash](Snapshot::hash) of the whole simulation.
pub fn state_hash(world: &mut World) -> u64 {
    let mut hasher = StateHasher::default();
    visit_state(world, |name, serial, json| hasher.add(name, serial, json));
    hasher.sum.digest()
}

/// Shows every tracked value with its name and serial, in the order of those.
fn visit_state(world: &mut World, mut show: impl FnMut(&'static str, u32, &[u8])) {
    let initial = world.get_resource::<InitialValues>().cloned().unwrap_or_default();
    for (name, tracker) in world.resource::<Tracked>().clone().0 {
        let initial = initial.0.get(name).map(String::as_bytes);
        let (Tracker::Component { save, .. } | Tracker::Resource { save, .. }) = tracker;
        save(world, &mut |serial, json| {
            if initial != Some(json) {
                show(name, serial, json)
            }
        });
    }
}

#[derive(Default)]
struct StateHasher<'a> {
    sum: Xxh3,
    name: &'a str,
}

impl<'a> StateHasher<'a> {
    fn add(&mut self, name: &'a str, serial: u32, json: &[u8]) {
        if std::mem::replace(&mut self.name, name) != name {
            self.sum.update(name.as_bytes());
        }
        self.sum.update(&serial.to_le_bytes());
        self.sum.update(json);
    }
}
