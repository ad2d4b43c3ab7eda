//! The sound of a ball entering a zone that only pushes it.

use crate::{
    physics::{Force, Intangible, Position, Zone},
    rules::{Family, KindName, Kinds, LastingBall, Note},
};
use bevy::prelude::*;

/// With more balls than this, one would always be entering.
const MOST_BALLS: usize = 8;

pub(super) fn hear_zones(
    mut notes: MessageWriter<Note>,
    mut occupied: Local<Vec<Entity>>,
    balls: Query<&Position, LastingBall>,
    zones: Query<(Entity, &Zone, &KindName), (With<Force>, Without<Intangible>)>,
    kinds: Res<Kinds>,
) {
    if balls.iter().len() > MOST_BALLS {
        return;
    }
    let before = std::mem::take(&mut *occupied);
    for (entity, zone, KindName(name)) in &zones {
        let (frame, shape) = (zone.frame(), zone.shape());
        if balls.iter().any(|ball| shape.nearest(frame.to_local(ball.0)).distance <= 0.0) {
            occupied.push(entity);
            if let Some(kind) = kinds.get(Family::Zone, name).filter(|_| !before.contains(&entity)) {
                notes.write_batch(kind.sound.iter().copied());
            }
        }
    }
}
