//! The core: a boss's weak point, whose wounds set the phase and fill the health bar.

use super::{Boss, BossTuning};
use crate::prelude::*;
use bevy::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

const COLOR: Color = Color::srgb(1.0, 0.36, 0.42);

pub(super) fn plugin(app: &mut App) {
    let eye = |pen: &mut Pen, half: Vec2| {
        let size = half.min_element();
        pen.ring(Vec2::ZERO, 0.62 * size).dot(Vec2::ZERO, 0.3 * size);
    };
    let kind = Kind::new("core", (Armoured, Target, Recovering::default()))
        .about("A boss's weak point")
        .look(Look::new(COLOR, eye))
        .round()
        .breaks_after(1)
        .keys_from(|tuning: &BossTuning| Core { phases: tuning.phases, rest: tuning.rest })
        .sound([Note::in_key(Timbre::Thump, -5, 0.5, 0.35), Note::in_key(Timbre::Bell, 4, 0.14, 0.5)]);
    app.track::<Recovering>("core.recovering")
        .add_kind(Family::Brick, kind)
        .add_tick_systems(TickSet::Prepare, |mut cores: Toughness<Core>, tuning: Res<BossTuning>| {
            cores.set(tuning.hits)
        })
        .add_tick_systems(TickSet::React, (wound, follow_health));
}

#[derive(Component, Clone, Serialize, Deserialize, JsonSchema)]
struct Core {
    /// How many equal parts the fight has.
    #[schemars(range(min = 1, max = 9))]
    phases: u32,
    /// Seconds after a wound in which it takes no other.
    #[schemars(range(min = 0, max = 3600))]
    rest: f32,
}

/// The clock's time until which it takes no wound.
#[derive(Component, Clone, Default, Serialize, Deserialize)]
struct Recovering(f64);

/// Sparks, bolts and blasts do nothing to it: it takes a shot.
fn wound(
    mut hits: MessageReader<Hit>,
    mut cores: Query<(&Core, &Brick, &mut Durability, &mut Recovering)>,
    mut combos: Combos,
    balls: Query<(), LastingBall>,
    clock: Res<Clock>,
) {
    if cores.is_empty() {
        return hits.clear();
    }
    for hit in hits.read().filter(|hit| balls.contains(hit.ball)) {
        if let Some(Ok((core, brick, mut health, mut recovering))) =
            hit.struck.entity().map(|struck| cores.get_mut(struck))
            && clock.0 >= recovering.0
        {
            recovering.0 = clock.0 + f64::from(core.rest);
            health.damage(1, Some(hit.ball));
            // The last is paid for when it breaks.
            if health.left > 0 {
                combos.pay(Some(hit.ball), brick.centre, true);
            }
        }
    }
}

fn follow_health(
    mut boss: ResMut<Boss>,
    mut readouts: ResMut<Readouts>,
    mut bursts: MessageWriter<Burst>,
    mut notes: MessageWriter<Note>,
    cores: Query<(&Core, &Brick, &Durability)>,
) {
    let Some(phases) = cores.iter().map(|(core, ..)| core.phases).max() else { return };
    let sum =
        |of: fn(&Durability) -> u32| cores.iter().map(|(.., health)| of(health)).fold(0, u32::saturating_add);
    let (left, full) = (sum(|health| health.left), sum(|health| health.full).max(boss.full).max(1));
    let over = u64::from(full.saturating_sub(left)) * u64::from(phases) / u64::from(full);
    let phases_over = (over as u32).max(boss.phases_over).min(phases - 1);
    if phases_over > boss.phases_over {
        bursts.write_batch(cores.iter().map(|(_, brick, _)| Burst {
            at: brick.centre,
            radius: 220.0,
            color: COLOR,
        }));
        notes.write_batch(
            [(-5, 0.0), (-4, 0.18), (-2, 0.36)]
                .map(|(step, delay)| Note::in_key(Timbre::String, step, 0.22, 0.9).after(delay)),
        );
    }
    boss.set_if_neq(Boss { full, phases_over });
    readouts.meter(format!("Boss, phase {} of {phases}", phases_over + 1), left as f32 / full as f32);
}
