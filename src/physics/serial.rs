//! Stable ids, so that nothing depends on the order in which a query visits entities.

use bevy::{
    ecs::{lifecycle::HookContext, world::DeferredWorld},
    prelude::*,
};
use serde::{Deserialize, Serialize};

/// An entity's place in the order of spawning, given to it automatically.
///
/// `Entity` ids and query order change when a window adds its pictures; this does not. Break ties
/// with it, and iterate with `.sort::<&Serial>()` wherever order matters.
#[derive(
    Component,
    Reflect,
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
)]
#[reflect(Component, Default)]
#[component(on_add = assign)]
pub struct Serial(pub u32);

/// The next [`Serial`] to give out.
#[derive(Resource, Reflect, Default, Serialize, Deserialize)]
#[reflect(Resource, Default)]
pub struct Serials(pub u32);

fn assign(mut world: DeferredWorld, context: HookContext) {
    let Some(mut serials) = world.get_resource_mut::<Serials>() else { return };
    let next = serials.0;
    serials.0 = next.wrapping_add(1);
    if let Some(mut serial) = world.get_mut::<Serial>(context.entity) {
        serial.0 = next;
    }
}
