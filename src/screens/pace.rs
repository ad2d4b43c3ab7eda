//! How fast game time runs: difficulty, fast-forward, and the slowed winning hit.

use super::Screen;
use crate::{
    input::{Controls, Steering},
    physics::{Brick, Paused, Tracer},
    rules::{
        CurrentLevel, DifficultyTuning, FeelTuning, Goals, Held, LastingBall, Outcome, Round, RoundOptions,
    },
    storage::Control,
    view::Zoom,
};
use bevy::prelude::*;
use std::time::{Duration, Instant};

/// A longer frame slows the game down instead of skipping ahead, so a stall never loses a ball unseen.
pub const LONGEST_FRAME: Duration = Duration::from_millis(100);
/// Once a frame's ticks have taken this long, the rest are dropped. The game slows and still answers input.
const LONGEST_TICKING: Duration = Duration::from_millis(30);
/// Time slows when the winning hit is this many game seconds away.
const ANTICIPATION: f32 = 0.14;
/// The win is looked for once no more targets are left than one flight is likely to break in that time.
const MOST_AT_ONCE: u32 = 4;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Time::<Virtual>::from_max_delta(LONGEST_FRAME))
        .insert_resource(ModeSpeed(1.0))
        .add_systems(FixedLast, drop_late_ticks)
        .add_systems(Update, (foresee_win, set_pace).chain());
}

/// How fast the running mode wants time to pass; at 0 no tick runs. Each mode sets it as it is entered.
#[derive(Resource, Clone, Copy, PartialEq)]
pub struct ModeSpeed(pub f32);

fn drop_late_ticks(
    mut fixed: ResMut<Time<Fixed>>,
    real: Res<Time<Real>>,
    mut began: Local<Option<(Duration, Instant)>>,
) {
    // Counted from the end of the frame's first tick, since the frame's own time may be the renderer's.
    began.take_if(|(frame, _)| *frame != real.elapsed());
    if began.get_or_insert((real.elapsed(), Instant::now())).1.elapsed() > LONGEST_TICKING {
        let overstep = fixed.overstep();
        fixed.discard_overstep(overstep);
    }
}

fn foresee_win(
    mut zoom: ResMut<Zoom>,
    balls: Query<Entity, (LastingBall, Without<Held>)>,
    bricks: Query<&Brick>,
    goals: Goals,
    tracer: Tracer,
    round: Res<Round>,
    screen: Res<State<Screen>>,
    paused: Res<Paused>,
    level: Res<CurrentLevel>,
) {
    if round.outcome == Outcome::Won && !paused.0 {
        return;
    }
    zoom.on = None;
    if !(1..=MOST_AT_ONCE).contains(&round.targets_left)
        || **screen == Screen::Title
        || paused.0
        || level.stage.is_some()
    {
        return;
    }
    let mut breaking = Vec::new();
    for mut trace in balls.iter().take(16).filter_map(|ball| tracer.follow(ball)) {
        while trace.seconds < ANTICIPATION {
            trace.step(|_| {});
        }
        for brick in trace.broken {
            if goals.contains(&round, brick) && !breaking.contains(&brick) {
                breaking.push(brick);
            }
        }
    }
    zoom.on =
        breaking.get(round.targets_left as usize - 1).and_then(|&last| Some(bricks.get(last).ok()?.centre));
}

fn set_pace(
    mut time: ResMut<Time<Virtual>>,
    controls: Controls,
    steering: Res<Steering>,
    zoom: Res<Zoom>,
    round: Res<Round>,
    options: Res<RoundOptions>,
    difficulty: Res<DifficultyTuning>,
    feel: Res<FeelTuning>,
    speed: Res<ModeSpeed>,
    screen: Res<State<Screen>>,
) {
    let moment_speed = if zoom.on.is_some() || round.outcome == Outcome::Won {
        feel.final_hit_pace
    } else if steering.active && controls.held(Control::FastForward) {
        feel.fast_forward
    } else {
        1.0
    };
    // Stopped, it keeps the usual speed, so that the first frame after is not short of ticks.
    let mode = if speed.0 > 0.0 { speed.0 } else { 1.0 };
    let base_speed = mode * if screen.is_drawing() { 1.0 } else { difficulty.pace(options.difficulty) };
    time.set_relative_speed(
        (base_speed * round.pace * moment_speed * controls.settings.game_speed as f32 / 100.0)
            .clamp(0.001, 100.0),
    );
}
