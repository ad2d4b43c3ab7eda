//! The flipper: while its button is held, it swings up about its start.

use crate::prelude::*;
use bevy::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

const FLIP: &str = "flip";

pub(super) fn plugin(app: &mut App) {
    let look = Look::new(Color::srgb(1.0, 0.45, 0.3), |pen, half| {
        let hinge = (half.y - half.x, 0.0);
        pen.ring(hinge, half.y + 5.0).dot(hinge, half.y + 1.0);
    });
    let kind = Kind::new("flipper", Hinge::default())
        .about("Swings on the serve button")
        .look(look)
        .worked_by(FLIP)
        .keys_from(|tuning: &FlipperTuning| Flipper { lift: tuning.lift, speed: tuning.speed })
        .sound([Note::in_key(Timbre::Thump, 0, 0.3, 0.14)]);
    app.add_tuning::<FlipperTuning>()
        .add_action(Action::new(FLIP, "Flippers"))
        .add_kind(Family::Line, kind)
        .add_tick_systems(TickSet::Prepare, flip);
}

#[derive(Component, Clone, Serialize, Deserialize, JsonSchema)]
struct Flipper {
    /// Degrees that its free end swings up.
    #[schemars(range(min = -180, max = 180))]
    lift: f32,
    /// Degrees a second.
    #[schemars(range(min = 1, max = 3600))]
    speed: f32,
}

#[derive(Resource, Deserialize, JsonSchema)]
struct FlipperTuning {
    #[schemars(range(min = -180, max = 180))]
    lift: f32,
    #[schemars(range(min = 1, max = 3600))]
    speed: f32,
    #[schemars(range(min = 0, max = 2))]
    restitution: f32,
}

impl TuningSection for FlipperTuning {
    const NAME: &str = "flipper_line";
}

fn flip(
    mut flippers: Query<(&Flipper, &mut Hinge, &mut Surface, Option<&Overrides>)>,
    mut notes: MessageWriter<Note>,
    actions: Res<Actions>,
    tuning: Res<FlipperTuning>,
) {
    for (&Flipper { lift, speed }, mut hinge, mut surface, own) in &mut flippers {
        hinge.set_if_neq(Hinge { lift: if actions.held(FLIP) { lift } else { 0.0 }, speed });
        let restitution = own.and_then(|own| own.restitution).or(Some(tuning.restitution));
        surface.set_if_neq(Surface { restitution, ..*surface });
    }
    if actions.just_pressed(FLIP) && !flippers.is_empty() {
        notes.write(Note::new(Timbre::Rush, 900.0, 0.16, 0.09));
    }
}
