//! What a collected pick-up becomes: an entity that lives for as long as its effect lasts.

use super::{Collected, Family, KindName, Kinds, StateAppExt};
use crate::physics::{Serial, TickAppExt, TickLength, TickSet};
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

pub(super) fn plugin(app: &mut App) {
    app.track::<Effect>("effect").add_tick_systems(TickSet::Report, (expire, start));
}

/// A pick-up in force. It carries the components that its [`Kind`](super::Kind) was registered with,
/// from just before [`TickSet::React`] until its time is up.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[reflect(Component)]
#[require(Serial)]
pub struct Effect {
    /// Where the pick-up was collected.
    pub at: Vec2,
    /// Seconds that it lasts in all; 0 for one that acts once.
    pub seconds: f32,
    /// Seconds still to go.
    pub left: f32,
}

fn expire(mut commands: Commands, mut effects: Query<(Entity, &mut Effect)>, tick: Res<TickLength>) {
    for (entity, mut effect) in &mut effects {
        effect.left -= tick.0;
        // To the nearest tick, so that rounding never decides it, and looking ahead can tell when.
        if effect.left <= tick.0 / 2.0 {
            commands.entity(entity).despawn();
        }
    }
}

fn start(mut commands: Commands, mut collected: MessageReader<Collected>) {
    for Collected { kind, at } in collected.read().cloned() {
        commands.queue(move |world: &mut World| {
            let seconds =
                world.resource::<Kinds>().get(Family::Pickup, &kind).map_or(0.0, |kind| kind.seconds(world));
            let effect = Effect { at, seconds, left: seconds };
            let mut effects = world.query::<(&KindName, &mut Effect)>();
            // A second of the same kind starts the clock again instead of doubling the effect.
            match effects.iter_mut(world).find(|(name, _)| name.0 == kind && seconds > 0.0) {
                Some((_, mut running)) => *running = effect,
                None => {
                    world.spawn((effect, KindName(kind)));
                }
            }
        });
    }
}
