//! A bot that plays through [`PlayerInput`], with a person's limits: it reacts late, moves the
//! paddle at a bounded speed, and never hits quite where it means to.

mod foresight;

pub use foresight::{Landing, landing};

use crate::{
    physics::{Field, Position, Serial, TickAppExt, TickLength, TickSet, Tracer, Velocity},
    rules::{
        Caught, DifficultyTuning, Held, LastingBall, LevelStart, Paddle, PlayerInput, Round, RoundOptions,
        Served,
    },
    tuning::{TuningAppExt, TuningSection},
};
use bevy::{math::FloatOrd, prelude::*};
use foresight::Planner;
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
            .insert_resource(Bot::new(0))
            .add_systems(LevelStart, |mut bot: ResMut<Bot>, options: Res<RoundOptions>| {
                *bot = Bot::new(options.seed)
            })
            .add_tick_systems(TickSet::Input, (forget_shot, look, act).run_if(resource_exists::<Autoplay>));
    }
}

/// How the bot plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, Reflect)]
pub enum Style {
    /// It only returns the ball.
    Catch,
    /// It picks its shots.
    Aim,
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

#[derive(Resource)]
struct Bot {
    random: Pcg32,
    next_glance: f32,
    /// Places for the paddle that it has decided on but not yet begun to move to, with seconds to wait.
    decided: VecDeque<(f32, f32)>,
    heading_for: Option<f32>,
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
            (Style::Catch, Some(shot)) => shot.offset,
            (Style::Catch, None) => self.random.random_range(-SAFE_OFFSET..SAFE_OFFSET),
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

fn look(
    mut bot: ResMut<Bot>,
    mut input: ResMut<PlayerInput>,
    in_flight: Query<(Entity, &Serial, &Position, &Velocity), (LastingBall, Without<Held>)>,
    held: Query<(&Serial, Entity, &Held), LastingBall>,
    paddle: Single<&Paddle>,
    autoplay: Res<Autoplay>,
    planner: Planner,
    tracer: Tracer,
    tuning: Res<BotTuning>,
    field: Res<Field>,
    tick: Res<TickLength>,
) {
    let half_width = paddle.size.x / 2.0;
    let first_held = held.iter().min_by_key(|(serial, ..)| **serial);
    if let Some((_, ball, held)) = first_held.filter(|(.., held)| held.waited > 2.0 * tuning.reaction)
        && let Some(ball) = tracer.follow(ball)
    {
        // A rolling ball is seen coming, so it is timed and not reacted to.
        input.serve = !held.rolling || !in_flight.is_empty() || {
            let best = || planner.best_offset(&ball, 0.0, |offset| Some(paddle.seat(offset, ball.radius)));
            let wanted =
                bot.offset(autoplay.0, paddle.centre.x, best) + bot.error() * tuning.aim_error / half_width;
            (held.offset - wanted.clamp(-SAFE_OFFSET, SAFE_OFFSET)).abs() < 2.0 * tick.0 || held.waited > 5.0
        };
    }

    bot.next_glance -= tick.0;
    if bot.next_glance > 0.0 {
        return;
    }
    bot.next_glance = GLANCE;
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

    let mut x = landing.x;
    if landing.foreseen && landing.seconds < AIM_WITHIN {
        let seat = |offset: f32| {
            let centre = landing.x - offset * half_width;
            (paddle.fitted(centre, &field) == centre).then(|| paddle.seat(0.0, ball.radius).with_x(landing.x))
        };
        let offset = bot.offset(autoplay.0, landing.x, || planner.best_offset(&ball, landing.seconds, seat));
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
    tuning: Res<BotTuning>,
    tick: Res<TickLength>,
) {
    // Its limits are in real time, so a faster game is harder for it too.
    let real_seconds = tick.0 / (difficulty.pace(options.difficulty) * round.pace);
    bot.decided.iter_mut().for_each(|(wait, _)| *wait -= real_seconds);
    while let Some((_, x)) = bot.decided.pop_front_if(|(wait, _)| *wait <= 0.0) {
        bot.heading_for = Some(x);
    }
    let reach = tuning.paddle_speed * real_seconds;
    input.paddle = bot.heading_for.map(|x| x.clamp(paddle.centre.x - reach, paddle.centre.x + reach));
}
