//! No dead time: a ball that stays put hops, and one that gets nowhere comes back.

use super::{Caught, CurrentLevel, Held, LastingBall, StateAppExt};
use crate::{
    format::Mode,
    physics::{Durability, Hit, Position, Serial, TickAppExt, TickLength, TickSet, Velocity},
    tuning::{TuningAppExt, TuningSection},
};
use bevy::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A returned ball leaves after this many seconds if others are in play, since the player is busy with them.
const BUSY_WAIT: f32 = 0.8;

pub(super) fn plugin(app: &mut App) {
    app.add_tuning::<StuckTuning>()
        .track::<Watch>("watch")
        .add_message::<Returned>()
        .add_tick_systems(TickSet::Prepare, start_watching)
        .add_tick_systems(TickSet::Report, (note_progress, free_stuck_balls));
}

#[derive(Resource, Deserialize, JsonSchema)]
struct StuckTuning {
    #[schemars(range(min = 0.1, max = 3600))]
    hop_after: f32,
    #[schemars(range(min = 0, max = 10_000))]
    spot: f32,
    #[schemars(range(min = 0, max = 100_000))]
    hop_speed: f32,
    #[schemars(range(min = 0.5, max = 3600))]
    return_after: f32,
}

impl TuningSection for StuckTuning {
    const NAME: &str = "stuck";
}

/// A ball that was getting nowhere went back to the paddle, at no cost.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct Returned {
    /// The ball.
    pub ball: Entity,
    /// Where it was.
    pub from: Vec2,
}

#[derive(Component, Default, Serialize, Deserialize)]
struct Watch {
    spot: Vec2,
    in_spot_for: f32,
    idle_for: f32,
    hops: u32,
}

fn start_watching(
    mut commands: Commands,
    balls: Query<Entity, (LastingBall, Without<Watch>)>,
    level: Res<CurrentLevel>,
) {
    if level.mode != Mode::Sandbox {
        balls.iter().for_each(|ball| _ = commands.entity(ball).insert(Watch::default()));
    }
}

fn note_progress(
    mut hits: MessageReader<Hit>,
    mut caught: MessageReader<Caught>,
    mut watches: Query<&mut Watch>,
    breakable: Query<(), With<Durability>>,
) {
    if watches.is_empty() {
        return hits.clear();
    }
    let damaging =
        hits.read().filter(|hit| hit.struck.entity().is_some_and(|entity| breakable.contains(entity)));
    for ball in damaging.map(|hit| hit.ball).chain(caught.read().map(|caught| caught.ball)) {
        if let Ok(mut watch) = watches.get_mut(ball) {
            watch.idle_for = 0.0;
        }
    }
}

fn free_stuck_balls(
    mut commands: Commands,
    mut balls: Query<(Entity, &Serial, &mut Watch, &Position, &mut Velocity, Has<Held>)>,
    mut returned: MessageWriter<Returned>,
    level: Res<CurrentLevel>,
    tuning: Res<StuckTuning>,
    tick: Res<TickLength>,
) {
    let alone = balls.iter().len() == 1;
    for (ball, _, mut watch, position, mut velocity, held) in balls.iter_mut().sort::<&Serial>() {
        watch.idle_for = if held { 0.0 } else { watch.idle_for + tick.0 };
        watch.in_spot_for += tick.0;
        if held || watch.spot.distance(position.0) > tuning.spot {
            (watch.spot, watch.in_spot_for) = (position.0, 0.0);
        }
        let (stays, idles) = (watch.in_spot_for >= tuning.hop_after, watch.idle_for >= tuning.return_after);
        if level.mode == Mode::Puzzle && (stays || idles) {
            commands.entity(ball).despawn();
        } else if idles {
            commands.entity(ball).insert(Held { limit: (!alone).then_some(BUSY_WAIT), ..Held::for_serve() });
            returned.write(Returned { ball, from: position.0 });
        } else if stays {
            // Toward the middle first, then each way in turn, to get out of a pocket of any shape.
            let inward = (level.size.x / 2.0 - position.x).signum();
            let side = if watch.hops.is_multiple_of(2) { inward } else { -inward };
            velocity.0 = Vec2::new(0.6 * side, 0.8) * tuning.hop_speed;
            (watch.hops, watch.in_spot_for) = (watch.hops + 1, 0.0);
        }
    }
}
