//! The pocket: it catches a ball, banks its points, and fires it out again.

use crate::prelude::*;
use bevy::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(super) fn plugin(app: &mut App) {
    let kind = Kind::new("pocket", ())
        .about("Banks the bonus; fires")
        .look(Look::new(Color::srgb(1.0, 0.8, 0.4), |pen, half| draw(Vec2::ONE, pen, half)))
        .round()
        .keys_from(|tuning: &PocketTuning| Pocket { hold: tuning.hold, fire: tuning.fire })
        .with(|pocket: &Pocket| Sensor::Capture { seconds: pocket.hold, velocity: pocket.fire })
        .marks(|pocket: &Pocket, pen, half| draw(pocket.fire, pen, half))
        .sound([Note::in_key(Timbre::Thump, -3, 0.35, 0.25)]);
    app.add_tuning::<PocketTuning>()
        .add_kind(Family::Zone, kind)
        .add_tick_systems(TickSet::React, (bank, sound_shots));
}

#[derive(Component, Clone, Serialize, Deserialize, JsonSchema)]
struct Pocket {
    /// Seconds that it keeps the ball.
    #[schemars(range(min = 0, max = 10))]
    hold: f32,
    /// The velocity that the ball leaves with. It turns with the zone.
    #[schemars(with = "key::OwnVector")]
    fire: Vec2,
}

#[derive(Resource, Deserialize, JsonSchema)]
struct PocketTuning {
    #[schemars(range(min = 0, max = 10))]
    hold: f32,
    #[schemars(with = "key::OwnVector")]
    fire: Vec2,
}

impl TuningSection for PocketTuning {
    const NAME: &str = "pocket_zone";
}

/// A cup that is open the way that it fires.
fn draw(fire: Vec2, pen: &mut Pen, half: Vec2) {
    let (way, radius) = (fire.normalize_or(Vec2::Y), half.min_element());
    for share in [0.7, 0.78, 0.86] {
        pen.line(
            (3..=21)
                .map(|step| Vec2::from_angle(step as f32 * 15f32.to_radians()).rotate(way) * radius * share),
        );
    }
    pen.arrowhead(way * radius * 0.85, way * radius * 0.3);
}

fn bank(mut hits: MessageReader<Hit>, mut combos: Combos, pockets: Query<&Zone, With<Pocket>>) {
    if pockets.is_empty() {
        return hits.clear();
    }
    for hit in hits.read() {
        if let Some(pocket) = hit.struck.entity().and_then(|zone| pockets.get(zone).ok()) {
            combos.bank(hit.ball, pocket.centre);
        }
    }
}

fn sound_shots(mut released: RemovedComponents<Captured>, mut notes: MessageWriter<Note>) {
    if released.read().count() > 0 {
        notes.write_batch([
            Note::in_key(Timbre::Thump, 2, 0.3, 0.12),
            Note::new(Timbre::Rush, 1500.0, 0.12, 0.2),
        ]);
    }
}
