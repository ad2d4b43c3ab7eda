//! No dead time: a ball that stays put hops, and one that gets nowhere comes back.

use super::{Caught, CurrentLevel, Held, LastingBall, Round, StateAppExt};
use crate::{
    format::Mode,
    physics::{
        Acceleration, AngledLine, Captured, Durability, Hit, Position, Serial, Struck, Surface, TickAppExt,
        TickLength, TickSet, Velocity,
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

/// Seconds between looks at where the balls are. More often would only cost time in a crowd.
const LOOK_EVERY: f32 = 0.05;

pub(super) fn plugin(app: &mut App) {
    app.add_tuning::<StuckTuning>()
        .track::<Idleness>("watch")
        .track::<Weakest>("weakest")
        .add_message::<Returned>()
        .add_tick_systems(TickSet::Prepare, start_timing)
        .add_tick_systems(TickSet::Report, (note_progress, time_balls.pipe(free_stuck_balls)));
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

/// How long a ball has stayed in one spot, and how long it has done no damage.
#[derive(Component, Default, Serialize, Deserialize)]
struct Idleness {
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

fn start_timing(
    mut commands: Commands,
    balls: Query<Entity, (LastingBall, Without<Idleness>)>,
    level: Res<CurrentLevel>,
) {
    if level.mode != Mode::Sandbox {
        for ball in &balls {
            commands.entity(ball).insert(Idleness::default());
        }
    }
}

fn note_progress(
    mut commands: Commands,
    mut hits: MessageReader<Hit>,
    mut caught: MessageReader<Caught>,
    mut idle_balls: Query<&mut Idleness>,
    lines: Query<(&AngledLine, &Surface)>,
    breakable: Query<(&Durability, Option<&Weakest>)>,
) {
    if idle_balls.is_empty() {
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
            && let Ok(mut idleness) = idle_balls.get_mut(hit.ball)
        {
            idleness.rebounds = idleness.rebounds.saturating_add(1);
        }
    }
    for ball in progressing {
        if let Ok(mut idleness) = idle_balls.get_mut(ball) {
            (idleness.idle_for, idleness.rebounds) = (0.0, 0);
        }
    }
}

/// Returns the balls that may be stuck, oldest first.
fn time_balls(
    mut balls: Query<(Entity, &Serial, &mut Idleness, &Position, Has<Held>)>,
    tuning: Res<StuckTuning>,
    round: Res<Round>,
    tick: Res<TickLength>,
) -> Vec<(Serial, Entity)> {
    let ticks = (LOOK_EVERY / tick.0).round().max(1.0);
    if !round.ticks.is_multiple_of(ticks as u64) {
        return Vec::new();
    }
    let (&StuckTuning { hop_after, spot, return_after, rebounds, .. }, seconds) = (&*tuning, ticks * tick.0);
    let mut suspects = Vec::new();
    for (balls, serials, mut idleness, positions, held) in
        balls.contiguous_iter_mut().expect("balls are stored in tables")
    {
        for (row, (idleness, position)) in idleness.iter_mut().zip(positions).enumerate() {
            idleness.idle_for = if held { 0.0 } else { idleness.idle_for + seconds };
            idleness.in_spot_for += seconds;
            if held || idleness.spot.distance_squared(position.0) > spot * spot {
                (idleness.spot, idleness.in_spot_for) = (position.0, 0.0);
            }
            if idleness.in_spot_for >= hop_after
                || idleness.idle_for >= return_after
                || idleness.rebounds >= rebounds
            {
                suspects.push((serials[row], balls[row]));
            }
        }
    }
    suspects.sort_unstable();
    suspects
}

fn free_stuck_balls(
    In(suspects): In<Vec<(Serial, Entity)>>,
    mut commands: Commands,
    mut balls: Query<(&mut Idleness, &Position, &mut Velocity, &Acceleration, Has<Captured>)>,
    mut returned: MessageWriter<Returned>,
    level: Res<CurrentLevel>,
    tuning: Res<StuckTuning>,
) {
    let alone = balls.iter().len() == 1;
    for (_, ball) in suspects {
        let Ok((mut idleness, position, mut velocity, acceleration, captured)) = balls.get_mut(ball) else {
            continue;
        };
        if captured {
            idleness.in_spot_for = 0.0;
            continue;
        }
        let heads_along = |direction: Vec2| velocity.dot(direction.normalize_or_zero()) > CREEP;
        let gathers_speed = heads_along(acceleration.0);
        let idles = idleness.idle_for >= tuning.return_after;
        let stays = idleness.in_spot_for >= tuning.hop_after && !gathers_speed;
        if level.mode == Mode::Puzzle {
            // Here the verdict is final, so a ball that may yet get somewhere is given longer.
            let is_overdue = idleness.idle_for >= PUZZLE_PATIENCE * tuning.return_after;
            if (stays && !heads_along(position.0 - idleness.spot)) || (idles && !gathers_speed) || is_overdue
            {
                commands.entity(ball).despawn();
            }
        } else if idles || idleness.rebounds >= tuning.rebounds {
            idleness.rebounds = 0;
            commands.entity(ball).insert(Held { limit: (!alone).then_some(BUSY_WAIT), ..Held::for_serve() });
            returned.write(Returned { ball, from: position.0 });
        } else if stays {
            // Toward the middle first, then each way in turn, to get out of a pocket of any shape.
            let inward = (level.size.x / 2.0 - position.x).signum();
            let side = if idleness.hops.is_multiple_of(2) { inward } else { -inward };
            velocity.0 = Vec2::new(0.6 * side, 0.8) * tuning.hop_speed;
            (idleness.hops, idleness.in_spot_for) = (idleness.hops.wrapping_add(1), 0.0);
        }
    }
}
