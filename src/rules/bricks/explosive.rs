//! The explosive brick: its blast damages its neighbours, and sets off other explosives.

use crate::prelude::*;
use bevy::{platform::collections::HashMap, prelude::*};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

const COLOR: Color = Color::srgb(1.0, 0.33, 0.24);

pub(super) fn plugin(app: &mut App) {
    let look = Look::new(COLOR, |pen, half| {
        pen.star(8, half.min_element() * 0.8, half.min_element() * 0.36);
    });
    app.add_tuning::<ExplosiveTuning>()
        .track::<Fuse>("explosive.fuse")
        .add_kind(
            Family::Brick,
            Kind::new("explosive", Explosive)
                .about("Blasts its neighbours")
                .look(look)
                .blasts(|tuning: &ExplosiveTuning| tuning.reach)
                .breaks_after(1),
        )
        .add_tick_systems(TickSet::React, (blast, light_fuses));
}

#[derive(Component, Clone)]
struct Explosive;

#[derive(Resource, Deserialize, JsonSchema)]
struct ExplosiveTuning {
    #[schemars(range(min = 0, max = 10_000))]
    reach: f32,
    #[schemars(range(min = 1, max = 1000))]
    damage: u32,
    #[schemars(range(min = 0, max = 60))]
    fuse: f32,
}

impl TuningSection for ExplosiveTuning {
    const NAME: &str = "explosive";
}

/// What is left of a broken explosive until it goes off. The delay lets the eye follow a chain.
#[derive(Component, Serialize, Deserialize)]
#[require(Serial, Unsettled)]
struct Fuse {
    brick: Brick,
    left: f32,
    lit_by: Option<Serial>,
}

fn light_fuses(
    mut commands: Commands,
    mut broken: MessageReader<Broken>,
    explosives: Query<&Brick, With<Explosive>>,
    serials: Query<&Serial>,
    tuning: Res<ExplosiveTuning>,
) {
    for broken in broken.read() {
        if let Ok(&brick) = explosives.get(broken.entity) {
            let lit_by = broken.by.and_then(|ball| serials.get(ball).ok().copied());
            commands.spawn(Fuse { brick, left: tuning.fuse, lit_by });
        }
    }
}

fn blast(
    mut commands: Commands,
    mut fuses: Query<(Entity, &Serial, &mut Fuse)>,
    mut bricks: Query<(&Brick, &mut Durability), Without<Armoured>>,
    mut bursts: MessageWriter<Burst>,
    balls: Query<(Entity, &Serial), LastingBall>,
    tuning: Res<ExplosiveTuning>,
    tick: Res<TickLength>,
) {
    let mut due = Vec::new();
    for (entity, &order, mut fuse) in fuses.iter_mut().sort::<&Serial>() {
        fuse.left -= tick.0;
        if fuse.left > 0.0 {
            continue;
        }
        due.push((fuse.brick, (order, fuse.lit_by)));
        bursts.write(Burst {
            at: fuse.brick.centre,
            radius: fuse.brick.shape().reach() + 2.0 * tuning.reach,
            color: COLOR,
        });
        commands.entity(entity).despawn();
    }
    if due.is_empty() {
        return;
    }
    let balls: HashMap<_, _> = balls.iter().map(|(ball, &serial)| (serial, ball)).collect();
    let (mut blasts, mut felt) = (Neighbours::from_iter(due), Vec::new());
    for (brick, mut durability) in &mut bricks {
        let near = blasts.around(brick, tuning.reach).iter();
        felt.extend(near.filter(|(blast, _)| blast.is_within(tuning.reach, brick)).map(|&(_, fuse)| fuse));
        // In the order in which they were lit, so that the same ball always gets the credit.
        felt.sort();
        for (_, lit_by) in felt.drain(..) {
            durability.damage(tuning.damage, lit_by.and_then(|serial| balls.get(&serial).copied()));
        }
    }
}
