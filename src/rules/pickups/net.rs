//! The safety net: a line under the paddle that throws one ball back.

use crate::prelude::*;
use bevy::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(super) fn plugin(app: &mut App) {
    let look = Look::new(Color::srgb(0.4, 1.0, 0.9), |pen, half| {
        pen.line(
            [(-0.62, -0.1), (-0.31, -0.45), (0.0, -0.1), (0.31, -0.45), (0.62, -0.1)]
                .map(|at| Vec2::from(at) * half),
        )
        .dot(Vec2::Y * 0.36 * half, half.x * 0.2);
    });
    let kind =
        Kind::new("net", Net).about("Saves one ball").look(look).lasts(|tuning: &NetTuning| tuning.seconds);
    app.add_tuning::<NetTuning>()
        .track::<Strung>("net.strung")
        .add_kind(Family::Pickup, kind)
        .add_tick_systems(TickSet::React, (use_up, keep_strung));
}

#[derive(Component, Clone)]
struct Net;

#[derive(Resource, Deserialize, JsonSchema)]
struct NetTuning {
    #[schemars(range(min = 0.1, max = 3600))]
    seconds: f32,
    #[schemars(range(min = 0, max = 10_000))]
    height: f32,
}

impl TuningSection for NetTuning {
    const NAME: &str = "net";
}

#[derive(Component, Serialize, Deserialize)]
struct Strung;

fn use_up(
    mut commands: Commands,
    mut hits: MessageReader<Hit>,
    effects: Query<Entity, With<Net>>,
    nets: Query<(), With<Strung>>,
    balls: Query<(), LastingBall>,
) {
    let saves =
        |hit: &Hit| hit.struck.entity().is_some_and(|line| nets.contains(line)) && balls.contains(hit.ball);
    if !effects.is_empty() && hits.read().any(saves) {
        for effect in &effects {
            commands.entity(effect).despawn();
        }
    }
    hits.clear();
}

fn keep_strung(
    mut commands: Commands,
    effects: Query<(), With<Net>>,
    nets: Query<Entity, With<Strung>>,
    field: Res<Field>,
    launcher: Launcher,
    tuning: Res<NetTuning>,
) {
    if effects.is_empty() {
        for net in &nets {
            commands.entity(net).despawn();
        }
    } else if nets.is_empty() {
        let line =
            AngledLine::new(Vec2::new(field.bounds.center().x, tuning.height), field.bounds.width(), 0.0);
        commands.spawn((
            Strung,
            line,
            Surface { kick: launcher.velocity(0.0).y, ..default() },
            KindName::new("plain"),
        ));
    }
}
