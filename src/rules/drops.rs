//! Pick-ups in the field: they fall from bricks, and the paddle or a ball collects them.

use super::{Paddle, StateAppExt};
use crate::{
    geometry::RoundedBox,
    geometry::rect_around,
    physics::{
        Broken, Collider, Field, Hit, Position, PreviousPosition, Response, Serial, Struck, TickAppExt,
        TickLength, TickSet,
    },
    tuning::{TuningAppExt, TuningSection},
};
use bevy::{ecs::entity::EntityHashSet, prelude::*};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Seconds before a ball can take a dropped pick-up, so that the player sees it first.
const SHOWN_FIRST: f32 = 0.4;

pub(super) fn plugin(app: &mut App) {
    app.add_tuning::<PickupTuning>()
        .track::<Pickup>("pickup")
        .track::<Holds>("holds")
        .add_message::<Collected>()
        .add_tick_systems(TickSet::Prepare, fall)
        .add_tick_systems(TickSet::Forces, update_colliders)
        .add_tick_systems(TickSet::Report, collect)
        .add_tick_systems(TickSet::React, drop_from_bricks);
}

/// The size and speed of pick-ups.
#[derive(Resource, Reflect, Deserialize, JsonSchema)]
#[reflect(Resource)]
pub struct PickupTuning {
    /// Units.
    #[schemars(range(min = 2, max = 200))]
    pub radius: f32,
    #[schemars(range(min = 1, max = 10_000))]
    fall_speed: f32,
}

impl TuningSection for PickupTuning {
    const NAME: &str = "pickup";
}

/// A pick-up that waits to be collected, at its [`Position`].
#[derive(Component, Reflect, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[reflect(Component)]
#[require(Position, PreviousPosition, Serial)]
pub struct Pickup {
    /// The name of its kind.
    pub kind: String,
    /// Seconds that it has fallen, or `None` if it hangs in place.
    pub fallen: Option<f32>,
}

impl Pickup {
    /// One that falls toward the paddle.
    pub fn falling(kind: impl Into<String>) -> Self {
        Self { kind: kind.into(), fallen: Some(0.0) }
    }

    /// One that stays until a ball meets it.
    pub fn hanging(kind: impl Into<String>) -> Self {
        Self { kind: kind.into(), fallen: None }
    }
}

/// This brick lets the named kind of pick-up fall when it breaks.
#[derive(Component, Reflect, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[reflect(Component)]
pub struct Holds(pub String);

/// A pick-up was collected. Write one yourself to start its effect.
#[derive(Message, Clone, Debug, PartialEq)]
pub struct Collected {
    /// The name of its kind.
    pub kind: String,
    /// Where it was.
    pub at: Vec2,
}

fn drop_from_bricks(mut commands: Commands, mut broken: MessageReader<Broken>, holders: Query<&Holds>) {
    for broken in broken.read() {
        if let Ok(Holds(kind)) = holders.get(broken.entity) {
            commands.spawn((Pickup::falling(kind), Position(broken.at)));
        }
    }
}

fn fall(
    mut commands: Commands,
    mut pickups: Query<(Entity, &mut Pickup, &mut Position, &mut PreviousPosition)>,
    field: Res<Field>,
    tuning: Res<PickupTuning>,
    tick: Res<TickLength>,
) {
    for (entity, mut pickup, mut position, mut previous) in &mut pickups {
        let Some(fallen) = &mut pickup.fallen else { continue };
        *fallen += tick.0;
        if position.y < field.bounds.min.y - tuning.radius {
            commands.entity(entity).despawn();
        }
        previous.0 = Some(position.0);
        position.y -= tuning.fall_speed * tick.0;
    }
}

/// A ball goes through a pick-up, and that hit collects it.
fn update_colliders(
    mut commands: Commands,
    pickups: Query<(Entity, &Pickup, Option<&Collider>)>,
    tuning: Res<PickupTuning>,
) {
    for (entity, pickup, collider) in &pickups {
        let can_be_met = pickup.fallen.is_none_or(|fallen| fallen >= SHOWN_FIRST);
        let velocity = Vec2::NEG_Y * pickup.fallen.map_or(0.0, |_| tuning.fall_speed);
        if can_be_met
            && (tuning.is_changed() || collider.is_none_or(|collider| collider.velocity != velocity))
        {
            let mut collider =
                Collider::new(RoundedBox::circle(tuning.radius)).with_response(|_| Response::Pass);
            // It changes no ball's path.
            (collider.velocity, collider.foreseen) = (velocity, false);
            commands.entity(entity).insert(collider);
        } else if !can_be_met && collider.is_some() {
            commands.entity(entity).remove::<Collider>();
        }
    }
}

fn collect(
    mut commands: Commands,
    mut hits: MessageReader<Hit>,
    mut collected: MessageWriter<Collected>,
    pickups: Query<(Entity, &Serial, &Pickup, &Position, &PreviousPosition)>,
    paddle: Option<Single<&Paddle>>,
    tuning: Res<PickupTuning>,
) {
    if pickups.is_empty() {
        return hits.clear();
    }
    let mut met = EntityHashSet::new();
    for hit in hits.read() {
        if let Struck::Other(entity) = hit.struck {
            met.insert(entity);
        }
    }
    // Both may have moved far in one tick, so compare the boxes that they swept.
    let paddle = paddle.map(|paddle| {
        let box_at = |x| rect_around(paddle.centre.with_x(x), paddle.size);
        box_at(paddle.previous_x).union(box_at(paddle.centre.x))
    });
    let mut taken = Vec::new();
    for (entity, &serial, pickup, position, previous) in &pickups {
        let swept = Rect::from_corners(position.0, previous.0.unwrap_or(position.0)).inflate(tuning.radius);
        if paddle.is_some_and(|paddle| !paddle.intersect(swept).is_empty()) || met.contains(&entity) {
            taken.push((serial, Collected { kind: pickup.kind.clone(), at: position.0 }));
            commands.entity(entity).despawn();
        }
    }
    taken.sort_by_key(|&(serial, _)| serial);
    collected.write_batch(taken.into_iter().map(|(_, message)| message));
}
