//! A bot that plays through [`PlayerInput`], with a person's limits: it reacts late, moves the
//! paddle at a bounded speed, and never hits quite where it means to.

mod foresight;
mod hinges;

pub use foresight::{Landing, landing};

use crate::{
    physics::{Field, Position, Serial, TickAppExt, TickLength, TickSet, Tracer, Velocity},
    rules::{
        Aiming, Caught, DifficultyTuning, Held, LastingBall, LevelStart, Paddle, PlayerInput, Round,
        RoundOptions, Served,
    },
    tuning::{TuningAppExt, TuningSection},
};
use bevy::{ecs::system::SystemParam, math::FloatOrd, prelude::*};
use foresight::Planner;
use hinges::work_hinges;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use schemars::JsonSchema;
use serde::Deserialize;
use std::collections::VecDeque;

/// Game seconds between looks at the field.
const GLANCE: f32 = 0.05;
/// A shot is chosen when the ball is this many seconds from the paddle.
const AIM_WITHIN: f32 = 0.9;
/// The part of the paddle that the bot trusts, as an offset.
const SAFE_OFFSET: f32 = 0.8;
/// Among more balls than this it follows only those that seem nearest to landing, as a person would.
const MOST_FOLLOWED: usize = 16;

/// Lets the bot play whenever the [`Autoplay`] resource exists.
pub struct AutoplayPlugin;

impl Plugin for AutoplayPlugin {
    fn build(&self, app: &mut App) {
        app.add_tuning::<BotTuning>()
            .add_tuning::<BeginnerTuning>()
            .insert_resource(Bot::new(0))
            .add_systems(LevelStart, |mut bot: ResMut<Bot>, options: Res<RoundOptions>| {
                *bot = Bot::new(options.seed)
            })
            .add_tick_systems(
                TickSet::Input,
                (forget_shot, serve, look, act, work_hinges).run_if(resource_exists::<Autoplay>),
            );
    }
}

/// How the bot plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, Reflect)]
pub enum Style {
    /// It only returns the ball.
    Catch,
    /// It picks its shots.
    Aim,
    /// As `Catch`, with a beginner's limits.
    Beginner,
}

/// Insert this to hand the paddle to the bot.
#[derive(Resource, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Resource)]
pub struct Autoplay(pub Style);

#[derive(Resource, Deserialize, JsonSchema)]
struct BotTuning {
    #[schemars(range(min = 0, max = 5))]
    reaction: f32,
    #[schemars(range(min = 1, max = 100_000))]
    paddle_speed: f32,
    #[schemars(range(min = 0, max = 1000))]
    aim_error: f32,
    #[schemars(range(max = 100))]
    foresight: u32,
}

impl TuningSection for BotTuning {
    const NAME: &str = "bot";
}

#[derive(Resource, Deserialize, JsonSchema)]
#[serde(transparent)]
struct BeginnerTuning(BotTuning);

impl TuningSection for BeginnerTuning {
    const NAME: &str = "beginner_bot";
}

/// The style in force, and the limits that go with it.
#[derive(SystemParam)]
struct Skill<'w> {
    autoplay: Res<'w, Autoplay>,
    usual: Res<'w, BotTuning>,
    beginner: Res<'w, BeginnerTuning>,
}

impl Skill<'_> {
    fn limits(&self) -> (Style, &BotTuning) {
        (self.autoplay.0, if self.autoplay.0 == Style::Beginner { &self.beginner.0 } else { &self.usual })
    }
}

#[derive(Resource)]
struct Bot {
    random: Pcg32,
    next_glance: f32,
    /// Places for the paddle that it has decided on but not yet begun to move to, with seconds to wait.
    decided: VecDeque<(f32, f32)>,
    heading_for: Option<f32>,
    /// Where it wants the waiting ball, while it aims a serve.
    aim: Option<f32>,
    nudging: bool,
    shot: Option<Shot>,
    /// In standard deviations. It is drawn once a catch: second looks do not average it away.
    error: Option<f32>,
}

#[derive(Clone, Copy)]
struct Shot {
    from_x: f32,
    offset: f32,
}

impl Bot {
    fn new(seed: u64) -> Self {
        Self {
            random: Pcg32::seed_from_u64(seed),
            next_glance: 0.0,
            decided: VecDeque::new(),
            heading_for: None,
            aim: None,
            nudging: false,
            shot: None,
            error: None,
        }
    }

    fn error(&mut self) -> f32 {
        // Three uniform draws add up to a bell with a standard deviation of one.
        *self.error.get_or_insert_with(|| (0..3).map(|_| self.random.random_range(-1.0..1.0f32)).sum())
    }

    /// Where on the paddle it wants a ball that will be at `x`. It thinks again only if `x` has moved.
    fn offset(&mut self, style: Style, x: f32, best: impl FnOnce() -> f32) -> f32 {
        let offset = match (style, self.shot) {
            (Style::Aim, Some(shot)) if (shot.from_x - x).abs() < 6.0 => return shot.offset,
            (Style::Aim, _) => best(),
            (_, Some(shot)) => shot.offset,
            (_, None) => self.random.random_range(-SAFE_OFFSET..SAFE_OFFSET),
        };
        self.shot = Some(Shot { from_x: x, offset });
        offset
    }
}

fn forget_shot(
    mut bot: ResMut<Bot>,
    mut caught: MessageReader<Caught>,
    mut served: MessageReader<Served>,
    round: Res<Round>,
) {
    // On the first tick these are the last level's messages, and there is nothing to forget.
    if caught.read().count() + served.read().count() > 0 && round.ticks > 0 {
        (bot.shot, bot.error) = (None, None);
    }
}

/// It takes a moment over a serve, and with other balls in flight has no time to aim one.
fn serve(
    mut bot: ResMut<Bot>,
    mut input: ResMut<PlayerInput>,
    held: Query<(&Serial, Entity, &Held), LastingBall>,
    paddle: Single<&Paddle>,
    aiming: Aiming,
    skill: Skill,
    planner: Planner,
    tracer: Tracer,
) {
    let ((style, tuning), first) = (skill.limits(), held.iter().min_by_key(|(serial, ..)| **serial));
    bot.aim = None;
    let wait = tuning.reaction * if aiming.is_possible() { 4.0 } else { 2.0 };
    let Some((_, ball, _)) = first.filter(|(.., held)| held.waited > wait) else { return };
    input.serve = true;
    if let Some(ball) = tracer.follow(ball).filter(|_| aiming.is_possible()) {
        let best = || planner.best_offset(&ball, 0.0, |offset| Some(paddle.seat(offset, ball.radius)));
        let offset = bot.offset(style, paddle.centre.x, best);
        bot.aim = Some(paddle.seat(offset, 0.0).x + bot.error() * tuning.aim_error);
    }
}

fn look(
    mut bot: ResMut<Bot>,
    in_flight: Query<(Entity, &Serial, &Position, &Velocity), (LastingBall, Without<Held>)>,
    paddle: Single<&Paddle>,
    skill: Skill,
    planner: Planner,
    tracer: Tracer,
    field: Res<Field>,
    tick: Res<TickLength>,
) {
    let ((style, tuning), half_width) = (skill.limits(), paddle.size.x / 2.0);
    bot.next_glance -= tick.0;
    if bot.next_glance > 0.0 {
        return;
    }
    (bot.next_glance, bot.nudging) = (GLANCE, false);
    let mut followed = Vec::new();
    for (ball, serial, position, velocity) in &in_flight {
        let height = position.y - paddle.centre.y;
        if height > 0.0 || velocity.y > 0.0 {
            // Its height a moment from now.
            followed.push(((FloatOrd(height + velocity.y * tuning.reaction), *serial), ball));
        }
    }
    if followed.len() > MOST_FOLLOWED {
        followed.select_nth_unstable_by_key(MOST_FOLLOWED, |&(rank, _)| rank);
        followed.truncate(MOST_FOLLOWED);
    }
    let landings = followed.into_iter().filter_map(|((_, serial), ball)| {
        let trace = tracer.follow(ball)?;
        let height = paddle.seat(0.0, trace.radius).y;
        Some((landing(trace, height, tuning.foresight), ball, serial))
    });
    let catchable = landings.filter(|(landing, ..)| landing.seconds > 0.0);
    let soonest =
        catchable.min_by_key(|(landing, _, serial)| (!landing.foreseen, landing.seconds.to_bits(), *serial));
    let Some((landing, ball)) = soonest.and_then(|(landing, ball, _)| Some((landing, tracer.follow(ball)?)))
    else {
        return;
    };

    // It nudges a ball that it can see it will not get to. A beginner has not thought of that.
    let out_of_reach =
        (landing.x - paddle.centre.x).abs() - half_width > tuning.paddle_speed * landing.seconds;
    bot.nudging = style != Style::Beginner && landing.foreseen && out_of_reach;

    let mut x = landing.x;
    if landing.foreseen && landing.seconds < AIM_WITHIN {
        let seat = |offset: f32| {
            let centre = landing.x - offset * half_width;
            (paddle.fitted(centre, &field) == centre).then(|| paddle.seat(0.0, ball.radius).with_x(landing.x))
        };
        let offset = bot.offset(style, landing.x, || planner.best_offset(&ball, landing.seconds, seat));
        x += bot.error() * tuning.aim_error - offset * half_width;
    }
    bot.decided.push_back((tuning.reaction, x));
}

fn act(
    mut bot: ResMut<Bot>,
    mut input: ResMut<PlayerInput>,
    paddle: Single<&Paddle>,
    round: Res<Round>,
    options: Res<RoundOptions>,
    difficulty: Res<DifficultyTuning>,
    skill: Skill,
    aiming: Aiming,
    tick: Res<TickLength>,
) {
    // Its limits are in real time, so a faster game is harder for it too.
    let real_seconds = tick.0 / (difficulty.pace(options.difficulty) * round.pace);
    bot.decided.iter_mut().for_each(|(wait, _)| *wait -= real_seconds);
    while let Some((_, x)) = bot.decided.pop_front_if(|(wait, _)| *wait <= 0.0) {
        bot.heading_for = Some(x);
    }
    let reach = skill.limits().1.paddle_speed * real_seconds;
    let steered = bot.heading_for.map(|x| x.clamp(paddle.centre.x - reach, paddle.centre.x + reach));
    (input.paddle, input.nudge) =
        (bot.aim.or(steered), bot.aim.is_some() || (bot.nudging && !aiming.is_possible()));
}
