//! The attack group: it acts for a while, again and again, each time after a warning.

use super::{Boss, BossTuning, Playing, Role};
use crate::prelude::*;
use bevy::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(super) fn plugin(app: &mut App) {
    let kind = Kind::new("attack", (Charge::default(), Playing::default()))
        .about("Acts now and then, after a warning")
        .keys(Role::USUAL)
        .keys_from(|tuning: &BossTuning| Attack {
            every: tuning.attack_every,
            lasts: tuning.attack_lasts,
            says: "Look out!".into(),
        });
    app.track::<Charge>("attack.charge")
        .add_kind(Family::Group, kind)
        .add_tick_systems(TickSet::React, attack);
}

#[derive(Component, Clone, Serialize, Deserialize, JsonSchema)]
struct Attack {
    /// Seconds from the end of one attack to the next.
    #[schemars(range(min = 0.1, max = 3600))]
    every: f32,
    /// Seconds that each goes on for.
    #[schemars(range(min = 0.1, max = 3600))]
    lasts: f32,
    /// The warning.
    #[schemars(length(max = 60))]
    says: String,
}

/// Seconds since its last attack ended.
#[derive(Component, Clone, Default, Serialize, Deserialize)]
struct Charge(f32);

fn attack(
    mut attacks: Query<(&Serial, &Attack, &Role, &mut Charge, &mut Playing, &mut GroupState)>,
    mut readouts: ResMut<Readouts>,
    mut notes: MessageWriter<Note>,
    in_flight: Query<(), (LastingBall, Without<Held>)>,
    boss: Res<Boss>,
    round: Res<Round>,
    tuning: Res<BossTuning>,
    tick: Res<TickLength>,
) {
    for (_, attack, role, mut charge, mut playing, mut group) in attacks.iter_mut().sort::<&Serial>() {
        // One that has begun runs its course, so that what it moves ends where it was meant to.
        let before = charge.0;
        let may_begin = role.is_due(&boss) && !in_flight.is_empty() && round.outcome == Outcome::Running;
        charge.0 = if may_begin || before >= attack.every { before + tick.0 } else { 0.0 };
        if charge.0 >= attack.every + attack.lasts {
            charge.0 = 0.0;
        }
        role.play(charge.0 >= attack.every, &mut playing, &mut group);

        let warning = (attack.every - tuning.warning).max(0.0)..attack.every;
        if charge.0 > warning.start && charge.0 < warning.end {
            readouts.warn(&attack.says);
            if before <= warning.start {
                notes.write_batch(
                    [0.0, 0.22].map(|delay| Note::in_key(Timbre::Bell, 9, 0.16, 0.2).after(delay)),
                );
            }
        }
    }
}
