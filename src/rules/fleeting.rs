//! Short-lived balls, such as sparks and laser bolts.

use super::StateAppExt;
use crate::physics::{Ball, Hit, IgnoresForces, Struck, TickAppExt, TickLength, TickSet};
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

pub(super) fn plugin(app: &mut App) {
    app.track::<Fleeting>("fleeting").add_tick_systems(TickSet::Despawn, burn_out);
}

/// This ball ends at the first brick that it hits, or when its time is up. Losing it costs nothing, and it feels no zone.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[reflect(Component)]
#[require(IgnoresForces)]
pub struct Fleeting {
    /// Seconds still to go.
    pub left: f32,
}

/// A query filter for the balls that the player must keep in play.
pub type LastingBall = (With<Ball>, Without<Fleeting>);

fn burn_out(
    mut commands: Commands,
    mut hits: MessageReader<Hit>,
    mut balls: Query<(Entity, &mut Fleeting)>,
    tick: Res<TickLength>,
) {
    if balls.is_empty() {
        return hits.clear();
    }
    for hit in hits.read().filter(|hit| matches!(hit.struck, Struck::Brick(..))) {
        if let Ok((_, mut fleeting)) = balls.get_mut(hit.ball) {
            fleeting.left = 0.0;
        }
    }
    for (ball, mut fleeting) in &mut balls {
        fleeting.left -= tick.0;
        if fleeting.left <= 0.0 {
            commands.entity(ball).despawn();
        }
    }
}
