//! The list of everything that is simulation state, and its hash.

use crate::physics::{
    AngledLine, Ball, Brick, Durability, Motion, Piercing, Position, Serial, Surface, Velocity,
};
use bevy::prelude::*;
use serde::{Serialize, de::DeserializeOwned};
use std::collections::BTreeMap;
use xxhash_rust::xxh3::xxh3_64;

pub(super) fn plugin(app: &mut App) {
    app.track::<Ball>("ball")
        .track::<Position>("position")
        .track::<Velocity>("velocity")
        .track::<Piercing>("piercing")
        .track::<AngledLine>("line")
        .track::<Motion>("motion")
        .track::<Brick>("brick")
        .track::<Surface>("surface")
        .track::<Durability>("durability");
}

/// Declares data as part of the simulation, so that the hash covers it.
pub trait StateAppExt {
    /// Tracks `T` on every entity that has a [`Serial`]. `name` must be unique.
    fn track<T: Component + Serialize + DeserializeOwned>(&mut self, name: &'static str) -> &mut Self;

    /// Tracks the resource `T`. `name` must be unique.
    fn track_resource<T: Resource + Serialize + DeserializeOwned>(&mut self, name: &'static str)
    -> &mut Self;
}

#[derive(Resource, Default)]
struct Tracked(BTreeMap<&'static str, fn(&mut World) -> Option<String>>);

impl StateAppExt for App {
    fn track<T: Component + Serialize + DeserializeOwned>(&mut self, name: &'static str) -> &mut Self {
        self.world_mut().get_resource_or_init::<Tracked>().0.insert(name, |world| {
            let mut query = world.query::<(&Serial, &T)>();
            let values: BTreeMap<_, _> = query.iter(world).map(|(serial, value)| (serial.0, value)).collect();
            serde_json::to_string(&values).ok().filter(|_| !values.is_empty())
        });
        self
    }

    fn track_resource<T: Resource + Serialize + DeserializeOwned>(
        &mut self,
        name: &'static str,
    ) -> &mut Self {
        self.world_mut()
            .get_resource_or_init::<Tracked>()
            .0
            .insert(name, |world| serde_json::to_string(world.get_resource::<T>()?).ok());
        self
    }
}

/// A hash of the whole simulation. It is the same on any machine, with or without a window.
pub fn state_hash(world: &mut World) -> u64 {
    let tracked = world.resource::<Tracked>().0.clone();
    let parts: Vec<_> =
        tracked.into_iter().filter_map(|(name, save)| Some(format!("{name}={}", save(world)?))).collect();
    xxh3_64(parts.join("\n").as_bytes())
}
