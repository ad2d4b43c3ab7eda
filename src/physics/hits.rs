//! Hits: the damage that they do between passes, and their report at the end of the sweep.

use super::{
    ContactPass, Durability, PassSet, Serial, Struck,
    broad_phase::{BroadPhase, SpatialIndex},
};
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Hit>()
        .init_resource::<TickHits>()
        .add_systems(ContactPass, deal_damage.in_set(PassSet::Damage));
}

/// A ball struck something. Resting and sliding are not hits.
///
/// A tick's hits are written in order of time.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// The ball.
    pub ball: Entity,
    /// What it struck.
    pub struck: Struck,
    /// Where they touched.
    pub point: Vec2,
    /// The unit vector out of the struck surface.
    pub normal: Vec2,
    /// The ball's velocity after the hit, less its velocity before.
    pub velocity_change: Vec2,
    /// Seconds into the tick.
    pub time: f32,
}

/// A hit by a ball, real or imagined, and the damage that it does to what it struck.
#[derive(Clone, Copy)]
pub(super) struct Impact {
    pub hit: Hit,
    pub damage: u32,
}

impl Impact {
    /// The damage of a ball that goes through something, which is then gone for the rest of the tick.
    pub const THROUGH: u32 = u32::MAX;
}

/// Each has a key that orders it by time and then by ball, so that the order of a query never matters.
#[derive(Resource, Default)]
pub(super) struct TickHits {
    hits: Vec<(u64, Hit)>,
    damaging: Vec<(u64, Impact)>,
}

impl TickHits {
    #[inline]
    pub fn add(&mut self, ball: Entity, serial: Serial, mut impact: Impact) {
        impact.hit.ball = ball;
        // A time is never negative, so its bits sort as it does.
        let key = u64::from(impact.hit.time.to_bits()) << 32 | u64::from(serial.0);
        self.hits.push((key, impact.hit));
        if impact.damage > 0 {
            self.damaging.push((key, impact));
        }
    }
}

/// It waits until every ball has had its turn, so that no ball is favoured by coming first in a query.
fn deal_damage(
    mut hits: ResMut<TickHits>,
    mut durabilities: Query<&mut Durability>,
    mut index: ResMut<SpatialIndex>,
    broad_phase: Res<BroadPhase>,
) {
    if broad_phase.has_balls_waiting() {
        return;
    }
    hits.damaging.sort_unstable_by_key(|&(key, _)| key);
    for (_, Impact { hit, damage }) in hits.damaging.drain(..) {
        let Some(entity) = hit.struck.entity() else { continue };
        let mut is_gone = damage == Impact::THROUGH;
        if let Ok(mut durability) = durabilities.get_mut(entity) {
            durability.damage(damage, Some(hit.ball));
            is_gone |= durability.left == 0;
        }
        if is_gone {
            index.hide_for_this_tick(entity);
        }
    }
}

pub(super) fn report_hits(mut tick: ResMut<TickHits>, mut messages: MessageWriter<Hit>) {
    radsort::sort_by_cached_key(&mut tick.hits, |&(key, _)| key);
    messages.write_batch(tick.hits.drain(..).map(|(_, hit)| hit));
}
