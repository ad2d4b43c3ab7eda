//! The sliding line. A line of any other kind slides too if its level gives it `slide`.

use crate::prelude::*;
use bevy::{math::ops, prelude::*};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::f32::consts::TAU;

/// When its swing is changed in play, a line goes to its new place at this many units a second.
const CATCH_UP_SPEED: f32 = 300.0;

pub(super) fn plugin(app: &mut App) {
    let look = Look::new(Color::srgb(0.35, 0.68, 1.0), |pen, half| {
        let size = half.y + 5.0;
        for side in [-1.0, 1.0] {
            pen.fill([(3.0 * side, size), ((3.0 + size) * side, 0.0), (3.0 * side, -size)]);
        }
    });
    app.add_tuning::<SlidingTuning>()
        .track::<Swing>("swing")
        .add_kind(
            Family::Line,
            Kind::new("sliding", (Sliding, Overrides::default()))
                .about("Swings to and fro")
                .look(look)
                .slides(SlidingTuning::slide),
        )
        .add_tick_systems(TickSet::Prepare, (start_swinging, slide));
}

#[derive(Component, Clone)]
struct Sliding;

#[derive(Resource, Deserialize, JsonSchema)]
struct SlidingTuning {
    #[schemars(range(min = 0, max = 10_000))]
    distance: f32,
    #[schemars(range(min = 0.2, max = 600))]
    period: f32,
}

impl TuningSection for SlidingTuning {
    const NAME: &str = "sliding";
}

impl SlidingTuning {
    fn slide(&self) -> Vec2 {
        Vec2::X * self.distance
    }

    /// How far a line swings and in how many seconds, if it does.
    fn of_line(&self, own: &Overrides, by_kind: bool) -> Option<(Vec2, f64)> {
        Some((own.slide.or(by_kind.then(|| self.slide()))?, own.period.unwrap_or(self.period).into()))
    }
}

/// Where a line is in its swing. It is kept, and not worked out from the clock, so that the tuning may change.
#[derive(Component, Serialize, Deserialize)]
struct Swing {
    /// In whole swings, from 0 to 1.
    phase: f64,
    /// From the line's own place.
    offset: Vec2,
}

fn offset_at(reach: Vec2, phase: f64) -> Vec2 {
    reach * ops::sin(TAU * phase as f32)
}

fn start_swinging(
    mut commands: Commands,
    lines: Query<(Entity, &Overrides, Has<Sliding>, Option<&Motion>), (With<AngledLine>, Without<Swing>)>,
    round: Res<Round>,
    tuning: Res<SlidingTuning>,
    tick: Res<TickLength>,
) {
    for (line, own, by_kind, motion) in &lines {
        let Some((reach, period)) = tuning.of_line(own, by_kind) else { continue };
        // A new line starts from its own place. One from a replay's keyframe may be in mid-swing.
        let is_moving = motion.is_some_and(|motion| motion.velocity != Vec2::ZERO);
        let ticks = if is_moving { round.ticks.saturating_sub(1) } else { 0 };
        let phase = (ticks as f64 * f64::from(tick.0) / period).fract();
        let swing = Swing { phase, offset: offset_at(reach, phase) };
        commands.entity(line).insert((swing, LineAcceleration::default())).insert_if_new(Motion::default());
    }
}

fn slide(
    mut lines: Query<(&Overrides, Has<Sliding>, &mut Swing, &mut Motion, &mut LineAcceleration)>,
    tuning: Res<SlidingTuning>,
    tick: Res<TickLength>,
) {
    for (own, by_kind, mut swing, mut motion, mut acceleration) in &mut lines {
        let Some((reach, period)) = tuning.of_line(own, by_kind) else { continue };
        let advance = f64::from(tick.0) / period;
        let [start, middle, end] =
            [0.0, 0.5, 1.0].map(|share| offset_at(reach, swing.phase + share * advance));
        let catch_up = (start - swing.offset).clamp_length_max(CATCH_UP_SPEED * tick.0);
        // The parabola that ends the tick on the curve, so that the line never drifts.
        let shift = end - start + catch_up;
        acceleration.0 = -(TAU * TAU / (period * period) as f32) * middle;
        motion.velocity = shift / tick.0 - 0.5 * acceleration.0 * tick.0;
        *swing = Swing { phase: (swing.phase + advance).fract(), offset: swing.offset + shift };
    }
}
