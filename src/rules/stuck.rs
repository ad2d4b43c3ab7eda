//! No dead time: a ball that stays put hops, and one that gets nowhere comes back.

use super::{Caught, CurrentLevel, Held, LastingBall, StateAppExt};
use crate::{
    format::Mode,
    physics::{
        Acceleration, AngledLine, Durability, Hit, Position, Serial, Struck, Surface, TickAppExt, TickLength,
        TickSet, Velocity,
    },
    tuning::{TuningAppExt, TuningSection},
};
use bevy::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A returned ball leaves after this many seconds if others are in play, since the player is busy with them.
const BUSY_WAIT: f32 = 0.8;

/// A puzzle's ball that keeps gathering speed has this many times `return_after` to do some damage.
const PUZZLE_PATIENCE: f32 = 4.0;
/// Units a second. Anything slower is rounding, and not a ball on its way.
const CREEP: f32 = 0.01;

pub(super) fn plugin(app: &mut App) {
    app.add_tuning::<StuckTuning>()
        .track::<Watch>("watch")
        .track::<Weakest>("weakest")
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
    #[schemars(range(min = 1, max = 1000))]
    rebounds: u32,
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
    /// Times since its last progress that a booster has sent it back the way that it came.
    #[serde(default, skip_serializing_if = "is_zero")]
    rebounds: u32,
}

fn is_zero(count: &u32) -> bool {
    *count == 0
}

/// The fewest hits that a piece has had left. Damage that it has since mended is no progress.
#[derive(Component, Serialize, Deserialize)]
struct Weakest(u32);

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
    mut commands: Commands,
    mut hits: MessageReader<Hit>,
    mut caught: MessageReader<Caught>,
    mut watches: Query<&mut Watch>,
    lines: Query<(&AngledLine, &Surface)>,
    breakable: Query<(&Durability, Option<&Weakest>)>,
) {
    if watches.is_empty() {
        return hits.clear();
    }
    let mut progressing: Vec<_> = caught.read().map(|caught| caught.ball).collect();
    for hit in hits.read() {
        if let Some(piece) = hit.struck.entity()
            && let Ok((durability, weakest)) = breakable.get(piece)
            && weakest.is_none_or(|weakest| durability.left < weakest.0)
        {
            commands.entity(piece).insert(Weakest(durability.left));
            progressing.push(hit.ball);
        }
        if let Struck::Line(line) = hit.struck
            && let Ok((line, &Surface { boost, .. })) = lines.get(line)
            && boost != 0.0
            && hit.velocity_change.dot(line.frame().axis) / boost > 1.0
            && let Ok(mut watch) = watches.get_mut(hit.ball)
        {
            watch.rebounds = watch.rebounds.saturating_add(1);
        }
    }
    for ball in progressing {
        if let Ok(mut watch) = watches.get_mut(ball) {
            (watch.idle_for, watch.rebounds) = (0.0, 0);
        }
    }
}

fn free_stuck_balls(
    mut commands: Commands,
    mut balls: Query<(Entity, &Serial, &mut Watch, &Position, &mut Velocity, &Acceleration, Has<Held>)>,
    mut returned: MessageWriter<Returned>,
    level: Res<CurrentLevel>,
    tuning: Res<StuckTuning>,
    tick: Res<TickLength>,
) {
    let alone = balls.iter().len() == 1;
    for (ball, _, mut watch, position, mut velocity, acceleration, held) in balls.iter_mut().sort::<&Serial>()
    {
        watch.idle_for = if held { 0.0 } else { watch.idle_for + tick.0 };
        watch.in_spot_for += tick.0;
        if held || watch.spot.distance(position.0) > tuning.spot {
            (watch.spot, watch.in_spot_for) = (position.0, 0.0);
        }
        let heads_along = |direction: Vec2| velocity.dot(direction.normalize_or_zero()) > CREEP;
        let gathers_speed = heads_along(acceleration.0);
        let stays = watch.in_spot_for >= tuning.hop_after && !gathers_speed;
        let idles = watch.idle_for >= tuning.return_after;
        if level.mode == Mode::Puzzle {
            // Here the verdict is final, so a ball that may yet get somewhere is given longer.
            let is_overdue = watch.idle_for >= PUZZLE_PATIENCE * tuning.return_after;
            if (stays && !heads_along(position.0 - watch.spot)) || (idles && !gathers_speed) || is_overdue {
                commands.entity(ball).despawn();
            }
        } else if idles || watch.rebounds >= tuning.rebounds {
            watch.rebounds = 0;
            commands.entity(ball).insert(Held { limit: (!alone).then_some(BUSY_WAIT), ..Held::for_serve() });
            returned.write(Returned { ball, from: position.0 });
        } else if stays {
            // Toward the middle first, then each way in turn, to get out of a pocket of any shape.
            let inward = (level.size.x / 2.0 - position.x).signum();
            let side = if watch.hops.is_multiple_of(2) { inward } else { -inward };
            velocity.0 = Vec2::new(0.6 * side, 0.8) * tuning.hop_speed;
            (watch.hops, watch.in_spot_for) = (watch.hops.wrapping_add(1), 0.0);
        }
    }
}
