//! Aids to aim: the serve's arc, the landing mark, the nudge's pull and rings on the last targets.

use super::{Draw, Marks, marks::ShowMarks, paddle::PaddlePlaced, palette::GOLD};
use crate::{
    autoplay,
    physics::{Position, Sensor, Tracer},
    rules::{
        Difficulty, Goals, Held, Help, HelpTuning, LastingBall, Nudge, Outcome, Paddle, Round, RoundOptions,
    },
};
use bevy::prelude::*;

/// Units between the dots of an arc.
const DOT_SPACING: f32 = 22.0;
/// How long the arc goes on past its first bounce, and at most, in seconds.
const PAST_BOUNCE: f32 = 0.22;
const LONGEST_ARC: f32 = 2.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PostUpdate,
        (serve_arcs, landing_marks, ring_last_targets)
            .chain()
            .in_set(Draw::Animate)
            .after(PaddlePlaced)
            .before(ShowMarks),
    );
}

fn serve_arcs(
    mut marks: ResMut<Marks>,
    held: Query<(Entity, &Transform), With<Held>>,
    sensors: Query<&Sensor>,
    tracer: Tracer,
) {
    let lets_through = |piece| matches!(sensors.get(piece), Ok(Sensor::Pass | Sensor::Portal { .. }));
    for (ball, drawn) in held.iter().take(4) {
        let Some(mut trace) = tracer.follow(ball) else { continue };
        let radius = trace.radius;
        trace.position = drawn.translation.truncate();
        let (mut bounced_at, mut to_next_dot) = (None::<f32>, DOT_SPACING);
        while trace.seconds < bounced_at.map_or(LONGEST_ARC, |at| at + PAST_BOUNCE)
            && trace.position.y >= drawn.translation.y
        {
            let (from, now) = (trace.position, trace.seconds);
            trace.step(|hit| {
                // Going through a gate or a portal is no bounce.
                if bounced_at.is_none() && !hit.struck.entity().is_some_and(lets_through) {
                    bounced_at = Some(now);
                    marks.ring(hit.point + hit.normal * radius, radius + 1.0, Color::WHITE);
                }
            });
            if trace.jumped {
                continue;
            }
            let (length, fade) =
                (from.distance(trace.position), bounced_at.map_or(1.0, |at| 1.0 - (now - at) / PAST_BOUNCE));
            while to_next_dot < length {
                marks.dot(
                    from.lerp(trace.position, to_next_dot / length),
                    2.6,
                    Color::WHITE.with_alpha(0.6 * fade),
                );
                to_next_dot += DOT_SPACING;
            }
            to_next_dot -= length;
        }
    }
}

fn landing_marks(
    mut marks: ResMut<Marks>,
    balls: Query<(Entity, &Position, &Transform), (LastingBall, Without<Held>)>,
    paddle: Single<&Paddle>,
    tracer: Tracer,
    options: Res<RoundOptions>,
    nudge: Res<Nudge>,
) {
    for (ball, position, drawn) in balls.iter().take(8) {
        let Some(trace) = tracer.follow(ball) else { continue };
        let radius = trace.radius;
        if nudge.active {
            let pull = Vec2::X * -paddle.offset_of(position.x);
            for step in 1..=3 {
                marks.dot(
                    drawn.translation.truncate() + pull * (radius + 10.0 * step as f32),
                    4.5 - step as f32,
                    Color::WHITE.with_alpha(0.7),
                );
            }
        }
        if options.difficulty == Difficulty::Easy {
            let height = paddle.seat(0.0, radius).y;
            let landing = autoplay::landing(trace, height, 3);
            if landing.foreseen && landing.seconds > 0.0 {
                marks.ring(
                    Vec2::new(landing.x, height),
                    radius * (1.2 + landing.seconds),
                    Color::WHITE.with_alpha(0.9 / (1.0 + landing.seconds)),
                );
            }
        }
    }
}

fn ring_last_targets(
    mut marks: ResMut<Marks>,
    goals: Goals,
    help: Res<Help>,
    round: Res<Round>,
    tuning: Res<HelpTuning>,
    time: Res<Time<Real>>,
) {
    if !help.highlighting || round.outcome != Outcome::Running {
        return;
    }
    let beat = (time.elapsed_secs_wrapped() * 0.9).fract();
    for (_, brick) in goals.iter(&round) {
        let near = brick.shape().reach() + 4.0;
        marks.ring(brick.centre, near + 22.0 * beat, GOLD.with_alpha(0.8 * (1.0 - beat)));
        if help.attracting {
            // Rings that close in show the pull.
            marks.ring(brick.centre, (tuning.reach / 2.0).lerp(near, beat), GOLD.with_alpha(0.25 * beat));
        }
    }
}
