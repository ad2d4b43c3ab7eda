//! The portal: a ball that crosses one comes out of the other with the same link.

use crate::prelude::*;
use bevy::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Pairs are told apart by colour, and by the number of bars at their middle.
const COLORS: [Color; 4] = [
    Color::srgb(0.3, 0.85, 1.0),
    Color::srgb(1.0, 0.55, 0.95),
    Color::srgb(0.6, 1.0, 0.45),
    Color::srgb(1.0, 0.6, 0.35),
];

pub(super) fn plugin(app: &mut App) {
    let kind = Kind::new("portal", Sensor::Pass)
        .about("Leads to its twin")
        .look(Look::new(COLORS[0], |pen, half| draw(0, pen, half)).hollow())
        .keys_from(|tuning: &PortalTuning| Portal { link: "a".into(), kick: tuning.kick })
        .with(|portal: &Portal| OwnColor(COLORS[portal.style()]))
        .marks(|portal: &Portal, pen, half| draw(portal.style(), pen, half))
        .sound(
            [3, 7, 11]
                .map(|step| Note::in_key(Timbre::Bell, step, 0.12, 0.3).after((step - 3) as f32 * 0.01)),
        );
    app.add_tuning::<PortalTuning>().add_kind(Family::Line, kind).add_tick_systems(TickSet::Forces, link);
}

#[derive(Component, Clone, Serialize, Deserialize, JsonSchema)]
struct Portal {
    /// The name that it shares with its twin.
    #[schemars(with = "key::Link")]
    link: String,
    /// Units a second at which a ball that goes in here leaves the twin, at least.
    #[schemars(range(min = 0, max = 100_000))]
    kick: f32,
}

impl Portal {
    /// Links that are named in order, as `a`, `b` and `c`, get different ones.
    fn style(&self) -> usize {
        (key::same_name(&self.link).bytes().map(usize::from).sum::<usize>() + 3) % COLORS.len()
    }
}

#[derive(Resource, Deserialize, JsonSchema)]
struct PortalTuning {
    #[schemars(range(min = 0, max = 100_000))]
    kick: f32,
}

impl TuningSection for PortalTuning {
    const NAME: &str = "portal_line";
}

fn draw(pair: usize, pen: &mut Pen, half: Vec2) {
    let (end, height) = (half.x - half.y, half.y + 5.0);
    for side in [-1.0, 1.0] {
        pen.line(
            (-8..=8).map(|step| step as f32 / 8.0).map(|x| (x * end, side * height * (1.0 - x.powi(6)))),
        );
    }
    for bar in 0..=pair {
        let x = 6.0 * (bar as f32 - pair as f32 / 2.0);
        pen.line([(x, -height), (x, height)]);
    }
    // The dot marks the start, so that the player can tell which end leads to which.
    pen.dot((-end, 0.0), half.y + 2.5).ring((end, 0.0), half.y + 1.5);
}

fn link(changed: Query<(), Changed<Portal>>, mut portals: Query<(Entity, &Serial, &Portal, &mut Sensor)>) {
    if changed.is_empty() {
        return;
    }
    let mut ends: Vec<_> = portals.iter_mut().collect();
    ends.sort_by_cached_key(|&(_, &serial, portal, _)| (key::same_name(&portal.link), serial));
    for twins in ends.chunk_by_mut(|a, b| key::same_name(&a.2.link) == key::same_name(&b.2.link)) {
        for end in 0..twins.len() {
            let exit = twins[(end + 1) % twins.len()].0;
            let (.., portal, sensor) = &mut twins[end];
            sensor.set_if_neq(Sensor::Portal { exit, kick: portal.kick });
        }
    }
}
