//! One attempt at a level: lives, targets, and the win or loss.

use super::{CurrentLevel, Held, LastingBall, LevelStart, Score, Served, StateAppExt, score::ScoreTuning};
use crate::{
    format::Mode,
    physics::{Ball, Brick, Durability, TickAppExt, TickLength, TickSet},
    tuning::{TuningAppExt, TuningSection},
};
use bevy::{ecs::system::SystemParam, prelude::*};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(super) fn plugin(app: &mut App) {
    app.add_tuning::<RoundTuning>()
        .add_tuning::<DifficultyTuning>()
        .init_resource::<Round>()
        .init_resource::<RoundOptions>()
        .track_resource::<Round>("round")
        .track::<Target>("target")
        .add_message::<LifeLost>()
        .add_message::<RoundEnded>()
        .add_systems(LevelStart, begin_round)
        .add_tick_systems(TickSet::Prepare, keep_time)
        .add_tick_systems(TickSet::Judge, (count_targets, replace_lost_ball, decide_outcome));
}

#[derive(Resource, Deserialize, JsonSchema)]
struct RoundTuning {
    #[schemars(range(min = 1, max = 99))]
    lives: u32,
    #[schemars(range(min = 0, max = 60))]
    free_ball_time: f32,
}

impl TuningSection for RoundTuning {
    const NAME: &str = "round";
}

/// How fast time runs at each difficulty.
#[derive(Resource, Reflect, Deserialize, JsonSchema)]
#[reflect(Resource)]
pub struct DifficultyTuning {
    #[schemars(range(min = 0.1, max = 4))]
    easy: f32,
    #[schemars(range(min = 0.1, max = 4))]
    normal: f32,
    #[schemars(range(min = 0.1, max = 4))]
    hard: f32,
}

impl TuningSection for DifficultyTuning {
    const NAME: &str = "difficulty";
}

impl DifficultyTuning {
    /// Seconds of game time in a real second.
    pub fn pace(&self, difficulty: Difficulty) -> f32 {
        match difficulty {
            Difficulty::Easy => self.easy,
            Difficulty::Normal => self.normal,
            Difficulty::Hard => self.hard,
        }
    }
}

/// Difficulty only scales time, so an arc learnt at one is true at all.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    clap::ValueEnum,
    Reflect,
)]
#[serde(rename_all = "lowercase")]
pub enum Difficulty {
    /// Slower, and the landing place is marked.
    Easy,
    /// The usual speed.
    #[default]
    Normal,
    /// Faster.
    Hard,
}

/// The choices that a round is started with.
#[derive(Resource, Reflect, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(Resource, Default)]
pub struct RoundOptions {
    /// How fast time runs.
    pub difficulty: Difficulty,
    /// A lost ball costs no life.
    pub relaxed: bool,
    /// Seeds the bot's errors. The rules themselves have no chance in them.
    pub seed: u64,
}

/// Where a round stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Reflect)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// Still being played.
    #[default]
    Running,
    /// Every target is broken.
    Won,
    /// The last ball is gone.
    Lost,
}

/// The state of the current attempt.
#[derive(Resource, Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(Resource, Default)]
pub struct Round {
    /// Running, won or lost.
    pub outcome: Outcome,
    /// Ticks run since the level started.
    pub ticks: u64,
    /// Game time played, up to the win or loss.
    pub seconds: f64,
    /// Balls left, counting the one in play.
    pub lives: u32,
    /// Balls lost that were not free.
    pub misses: u32,
    /// Bricks that must still be broken.
    pub targets_left: u32,
    /// The most that `targets_left` has been.
    pub targets: u32,
    /// Targets that the level's goal lets the player leave standing.
    pub spare: u32,
    /// The level marks its targets. Otherwise every breakable brick is one.
    pub marked: bool,
    /// How fast effects want time to run. It is 1 again at the start of each tick.
    pub pace: f32,
    /// Seconds left in which a lost ball comes back free.
    grace: f32,
    grace_spent: bool,
    /// How, and why, an extension has ended it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    verdict: Option<(Outcome, String)>,
}

/// A brick that must be broken to win.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[reflect(Component, Default)]
pub struct Target;

/// Something that may yet break a target, such as a lit fuse. No round is lost while one exists.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default)]
pub struct Unsettled;

/// A piece that is no target, but that it now helps to strike. The bot aims at it.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default)]
pub struct Worthwhile;

/// The last ball in play fell out.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct LifeLost {
    /// It came so soon after the serve that it cost nothing.
    pub free: bool,
}

/// The round was won or lost.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct RoundEnded(pub Outcome);

/// The bricks that can be broken, and which of them stand between the player and the win.
#[derive(SystemParam)]
pub struct Goals<'w, 's> {
    breakable: Query<'w, 's, (Entity, &'static Brick), With<Durability>>,
    marked: Query<'w, 's, (Entity, &'static Brick), (With<Durability>, With<Target>)>,
}

impl Goals<'_, '_> {
    /// Each brick that must still be broken, in no fixed order.
    pub fn iter(&self, round: &Round) -> impl Iterator<Item = (Entity, &Brick)> {
        let (marked, all) =
            if round.marked { (Some(self.marked.iter()), None) } else { (None, Some(self.breakable.iter())) };
        marked.into_iter().flatten().chain(all.into_iter().flatten())
    }

    /// Whether `entity` is one of those.
    pub fn contains(&self, round: &Round, entity: Entity) -> bool {
        if round.marked { self.marked.contains(entity) } else { self.breakable.contains(entity) }
    }

    fn count_into(&self, round: &mut Round) {
        round.marked |= !self.marked.is_empty();
        round.targets_left =
            if round.marked { self.marked.iter().len() } else { self.breakable.iter().len() } as u32;
        round.targets_left = round.targets_left.saturating_sub(round.spare);
        round.targets = round.targets.max(round.targets_left);
    }
}

fn begin_round(mut round: ResMut<Round>, tuning: Res<RoundTuning>, level: Res<CurrentLevel>, goals: Goals) {
    let mut whole = Round::default();
    goals.count_into(&mut whole);
    let needed = (whole.targets as f32 * level.goal.unwrap_or(1.0)).round().max(1.0) as u32;
    *round =
        Round { lives: tuning.lives, pace: 1.0, spare: whole.targets.saturating_sub(needed), ..default() };
    goals.count_into(&mut round);
}

fn keep_time(
    mut round: ResMut<Round>,
    mut served: MessageReader<Served>,
    tuning: Res<RoundTuning>,
    tick: Res<TickLength>,
    goals: Goals,
) {
    // Counted here too, so that a brick spawned and broken within this tick is not missed.
    goals.count_into(&mut round);
    round.ticks += 1;
    round.pace = 1.0;
    round.grace = (round.grace - tick.0).max(0.0);
    if round.outcome == Outcome::Running {
        round.seconds += f64::from(tick.0);
    }
    if served.read().count() > 0 && !round.grace_spent {
        (round.grace, round.grace_spent) = (tuning.free_ball_time, true);
    }
}

fn count_targets(mut round: ResMut<Round>, goals: Goals) {
    goals.count_into(&mut round);
}

impl Round {
    /// Ends it as won or lost, at the next [`TickSet::Judge`]. The results are headed by `reason`.
    pub fn end(&mut self, outcome: Outcome, reason: impl Into<String>) {
        if self.outcome == Outcome::Running && outcome != Outcome::Running {
            self.verdict.get_or_insert_with(|| (outcome, reason.into()));
        }
    }

    /// What was given to [`end`](Self::end).
    pub fn reason(&self) -> Option<&str> {
        self.verdict
            .as_ref()
            .filter(|(outcome, _)| *outcome == self.outcome)
            .map(|(_, reason)| reason.as_str())
    }

    fn is_cleared(&self, level: &CurrentLevel) -> bool {
        level.stage.is_none() && self.targets > 0 && self.targets_left == 0
    }
}

fn replace_lost_ball(
    mut commands: Commands,
    mut round: ResMut<Round>,
    mut lost: MessageWriter<LifeLost>,
    balls: Query<(), LastingBall>,
    level: Res<CurrentLevel>,
    options: Res<RoundOptions>,
) {
    if !balls.is_empty()
        || level.mode != Mode::Arcade
        || round.lives == 0
        || round.outcome != Outcome::Running
        || round.is_cleared(&level)
    {
        return;
    }
    let free = std::mem::take(&mut round.grace) > 0.0 && level.stage.is_none();
    if !free {
        round.misses = round.misses.saturating_add(1);
        round.lives = round.lives.saturating_sub(u32::from(!options.relaxed && level.stage.is_none()));
        round.grace_spent = false;
    }
    lost.write(LifeLost { free });
    if round.lives > 0 {
        commands.spawn((Ball::default(), Held::for_serve()));
    }
}

fn decide_outcome(
    mut round: ResMut<Round>,
    mut score: ResMut<Score>,
    mut ended: MessageWriter<RoundEnded>,
    mut combos: Query<&mut super::Combo>,
    balls: Query<(), LastingBall>,
    level: Res<CurrentLevel>,
    unsettled: Query<(), With<Unsettled>>,
    breakable: Query<&Durability>,
    points: Res<ScoreTuning>,
    tuning: Res<RoundTuning>,
    options: Res<RoundOptions>,
) {
    if round.outcome != Outcome::Running || level.mode == Mode::Sandbox {
        return;
    }
    let verdict = round.verdict.as_ref().map(|&(outcome, _)| outcome);
    if round.is_cleared(&level) || verdict == Some(Outcome::Won) {
        round.outcome = Outcome::Won;
        score.banked =
            combos.iter_mut().map(|mut combo| combo.bank()).fold(score.banked, u64::saturating_add);
        // A relaxed round scores the lives that it would have had.
        let lives = if options.relaxed {
            round.lives.saturating_sub(round.misses.min(tuning.lives))
        } else {
            round.lives
        };
        score.lives = if level.mode == Mode::Arcade && level.stage.is_none() {
            u64::from(lives) * u64::from(points.life)
        } else {
            0
        };
    } else if verdict.is_some()
        || (balls.is_empty() && unsettled.is_empty() && breakable.iter().all(|piece| piece.left > 0))
    {
        round.outcome = Outcome::Lost;
    } else {
        return;
    }
    ended.write(RoundEnded(round.outcome));
}
