//! Shows each upgrade as it acts: a ring and its name where it did, and a flash of its line in the list.

use super::score_popups::Popup;
use crate::{
    rules::{Perk, UpgradeActed, Upgrades},
    view::{Marks, palette::family_color},
    widgets::UpgradeLabel,
};
use bevy::{platform::collections::HashMap, prelude::*};

/// Seconds that a cue lasts, in which its upgrade gets no other.
const LASTS: f32 = 0.7;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, show);
}

struct Cue {
    at: Vec2,
    color: Color,
    age: f32,
}

fn show(
    mut acts: MessageReader<UpgradeActed>,
    mut popups: MessageWriter<Popup>,
    mut marks: ResMut<Marks>,
    mut labels: Query<(&UpgradeLabel, &mut TextColor)>,
    mut cues: Local<HashMap<String, Cue>>,
    upgrades: Res<Upgrades>,
    time: Res<Time<Real>>,
) {
    for &UpgradeActed { upgrade: ref id, perk, at } in acts.read() {
        let Some(upgrade) = upgrades.iter().find(|upgrade| upgrade.id == *id && !cues.contains_key(id))
        else {
            continue;
        };
        let amount = match perk {
            Perk::Times(factor) => format!(" ×{}", (factor * 10.0).round() / 10.0),
            Perk::Multiplier(steps) => format!(" +{}", steps.round()),
            _ => String::new(),
        };
        let color = family_color(upgrade.family);
        popups.write(Popup { text: format!("{}{amount}", upgrade.name), at: at + Vec2::Y * 26.0, color });
        cues.insert(id.clone(), Cue { at, color, age: 0.0 });
    }
    cues.retain(|_, cue| {
        cue.age += time.delta_secs() / LASTS;
        marks.ring(
            cue.at,
            12.0 + 26.0 * cue.age.sqrt(),
            cue.color.with_alpha((1.0 - cue.age).max(0.0).powi(2)),
        );
        cue.age < 1.0
    });
    for (UpgradeLabel(id, color), mut shown) in &mut labels {
        shown.set_if_neq(TextColor(cues.get(id).map_or(*color, |cue| Color::WHITE.mix(color, cue.age))));
    }
}
