//! Points, the multiplier that lines raise, the banking of the bonus, and named shots.

use super::{
    Caught, CurrentLevel, LastingBall, LevelStart, Outcome, Returned, Round, StateAppExt, Stroke, Target,
};
use crate::{
    format::Mode,
    physics::{BallLost, Brick, Broken, Hit, Serial, Struck, TickAppExt, TickSet},
    tuning::{TuningAppExt, TuningSection},
};
use bevy::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(super) fn plugin(app: &mut App) {
    app.add_tuning::<ScoreTuning>()
        .init_resource::<Score>()
        .init_resource::<Unpaid>()
        .track_resource::<Score>("score")
        .track::<Combo>("combo")
        .add_message::<Scored>()
        .add_message::<Banked>()
        .add_message::<BonusLost>()
        .add_message::<TrickShot>()
        .add_systems(LevelStart, |mut score: ResMut<Score>| *score = Score::default())
        .add_tick_systems(TickSet::Prepare, give_combos)
        .add_tick_systems(TickSet::React, (bank_bonuses, follow_hits, score_bricks, report_lost_bonuses));
}

#[derive(Resource, Deserialize, JsonSchema)]
pub(super) struct ScoreTuning {
    pub brick: u32,
    pub target: u32,
    trick: u32,
    pub life: u32,
    #[schemars(range(min = 1, max = 100))]
    max_multiplier: u32,
    #[schemars(range(min = 1, max = 100_000))]
    slide_length: f32,
}

impl TuningSection for ScoreTuning {
    const NAME: &str = "score";
}

/// The points that are safe, by where they came from.
#[derive(Resource, Reflect, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(Resource, Default)]
pub struct Score {
    /// For each brick, as it breaks.
    pub bricks: u64,
    /// From multipliers, once the ball is caught.
    pub banked: u64,
    /// For named shots.
    pub tricks: u64,
    /// For lives left at a win.
    pub lives: u64,
    /// For whatever an extension rewards.
    #[serde(default, skip_serializing_if = "is_default")]
    pub extra: u64,
}

impl Score {
    /// All of them together.
    pub fn total(&self) -> u64 {
        [self.banked, self.tricks, self.lives, self.extra].into_iter().fold(self.bricks, u64::saturating_add)
    }
}

/// A shot worth naming. Each counts once in a flight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Reflect)]
pub enum Trick {
    /// A target broken after one line.
    Bank,
    /// A target broken after two different lines.
    DoubleBank,
    /// A target broken after three or more.
    TripleBank,
    /// A target broken from above, as the first brick of the flight.
    DropIn,
    /// A long way along one line, touching nothing else, in a flight that breaks a brick.
    LongSlide,
}

impl Trick {
    /// As it is shown.
    pub fn title(self) -> &'static str {
        match self {
            Self::Bank => "Off a line",
            Self::DoubleBank => "Off two lines",
            Self::TripleBank => "Off three lines",
            Self::DropIn => "Drop-in",
            Self::LongSlide => "Long slide",
        }
    }
}

/// What a ball has done since it left the paddle.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(Component, Default)]
pub struct Combo {
    /// Points that are banked if it is caught, and lost with it if not.
    pub bonus: u64,
    /// Bricks broken.
    pub chain: u32,
    /// What upgrades have added to the multiplier, beyond any cap.
    #[serde(default, skip_serializing_if = "is_default")]
    pub extra: u32,
    lines: Vec<LineId>,
    tricks: Vec<Trick>,
    /// The line that it touched last, and where it first did.
    riding: Option<(LineId, Vec2)>,
    dropped_in: bool,
    /// It has made a long slide. That pays once it has broken something too, so stalling earns nothing.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    slid: bool,
    /// What has [raised](Combos::raise) its multiplier, and by how much.
    #[serde(default, skip_serializing_if = "is_default")]
    raised: Vec<(LineId, u32)>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// All the segments of a polyline or arc are one line.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Reflect)]
enum LineId {
    Stroke(u32),
    Single(Serial),
}

impl LineId {
    fn of((&serial, stroke): (&Serial, Option<&Stroke>)) -> Self {
        stroke.map_or(Self::Single(serial), |stroke| Self::Stroke(stroke.index))
    }
}

impl Combo {
    /// One, and one more for each different line touched, and whatever has raised it.
    pub fn multiplier(&self) -> u32 {
        self.capped_multiplier().saturating_add(self.extra)
    }

    fn capped_multiplier(&self) -> u32 {
        self.raised.iter().map(|&(_, steps)| steps).fold(1 + self.lines.len() as u32, u32::saturating_add)
    }

    /// Starts afresh, and returns the bonus.
    pub(super) fn bank(&mut self) -> u64 {
        std::mem::take(self).bonus
    }
}

/// A brick was paid for.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct Scored {
    /// The brick's centre.
    pub at: Vec2,
    /// Points, bonus included.
    pub points: u64,
    /// The ball's multiplier.
    pub multiplier: u32,
    /// Bricks broken in this flight, counting this one.
    pub chain: u32,
    /// It was a marked target.
    pub target: bool,
}

/// A bonus was banked somewhere other than on the paddle.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct Banked {
    /// Where.
    pub at: Vec2,
    /// How much.
    pub points: u64,
}

/// A ball fell out with a bonus that it had not banked.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct BonusLost {
    /// Where it left the field.
    pub at: Vec2,
    /// How much.
    pub points: u64,
}

/// In a stage, what is to be paid in this tick once the upgrades have had their say.
#[derive(Resource, Default)]
pub(super) struct Unpaid(pub Vec<Payment>);

#[derive(Clone, Copy)]
pub(super) struct Payment {
    pub by: Option<Entity>,
    pub at: Vec2,
    pub target: bool,
    /// The brick that broke, if one did.
    pub brick: Option<Entity>,
}

/// Lets a piece pay points, raise a ball's multiplier, or bank its bonus.
#[derive(bevy::ecs::system::SystemParam)]
pub struct Combos<'w, 's> {
    combos: Query<'w, 's, &'static mut Combo>,
    pieces: Query<'w, 's, (&'static Serial, Option<&'static Stroke>)>,
    banked: MessageWriter<'w, Banked>,
    scored: MessageWriter<'w, Scored>,
    unpaid: ResMut<'w, Unpaid>,
    ledger: Ledger<'w>,
}

impl Combos<'_, '_> {
    /// Pays as if a brick, or a `target`, were broken `at` a place `by` a ball.
    pub fn pay(&mut self, by: Option<Entity>, at: Vec2, target: bool) {
        self.pay_for(Payment { by, at, target, brick: None });
    }

    fn pay_for(&mut self, payment: Payment) {
        let (Self { combos, scored, ledger, unpaid, .. }, Payment { by, at, target, .. }) = (self, payment);
        if !ledger.is_open() {
            return;
        }
        if ledger.level.stage.is_some() {
            return unpaid.0.push(payment);
        }
        let base = u64::from(if target { ledger.tuning.target } else { ledger.tuning.brick });
        ledger.score.bricks = ledger.score.bricks.saturating_add(base);
        let (mut multiplier, mut chain) = (1, 1);
        if let Some(mut combo) = by.and_then(|ball| combos.get_mut(ball).ok()) {
            combo.chain = combo.chain.saturating_add(1);
            (multiplier, chain) = (combo.multiplier(), combo.chain);
            combo.bonus = combo.bonus.saturating_add(base * u64::from(multiplier - 1));
            let trick = match combo.lines.len() + 1 {
                _ if !target && ledger.round.marked => None,
                1 => (combo.dropped_in && chain == 1).then_some(Trick::DropIn),
                2 => Some(Trick::Bank),
                3 => Some(Trick::DoubleBank),
                _ => Some(Trick::TripleBank),
            };
            for trick in trick.into_iter().chain(combo.slid.then_some(Trick::LongSlide)) {
                ledger.award(&mut combo, trick, at);
            }
        }
        scored.write(Scored { at, points: base * u64::from(multiplier), multiplier, chain, target });
    }

    /// Raises the multiplier of `ball` by `steps`, up to the tuning's most. Each `piece` counts once in a flight.
    pub fn raise(&mut self, ball: Entity, piece: Entity, steps: u32) {
        if let (Ok(mut combo), Ok(piece)) =
            (self.combos.get_mut(ball), self.pieces.get(piece).map(LineId::of))
        {
            let steps =
                steps.min(self.ledger.tuning.max_multiplier.saturating_sub(combo.capped_multiplier()));
            if steps > 0 && combo.raised.iter().all(|&(other, _)| other != piece) {
                combo.raised.push((piece, steps));
            }
        }
    }

    /// Banks the bonus of `ball`, as a catch does, and shows that `at` a place.
    pub fn bank(&mut self, ball: Entity, at: Vec2) {
        let points = self.combos.get_mut(ball).map_or(0, |mut combo| self.ledger.bank(&mut combo));
        if points > 0 {
            self.banked.write(Banked { at, points });
        }
    }
}

/// A named shot was made.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct TrickShot {
    /// Which.
    pub trick: Trick,
    /// What it paid.
    pub points: u32,
    /// Where.
    pub at: Vec2,
}

#[derive(bevy::ecs::system::SystemParam)]
struct Ledger<'w> {
    score: ResMut<'w, Score>,
    tricks: MessageWriter<'w, TrickShot>,
    tuning: Res<'w, ScoreTuning>,
    round: Res<'w, Round>,
    level: Res<'w, CurrentLevel>,
}

impl Ledger<'_> {
    fn is_open(&self) -> bool {
        self.round.outcome == Outcome::Running
    }

    /// Returns the points that it brought.
    fn bank(&mut self, combo: &mut Combo) -> u64 {
        let bonus = combo.bank() * u64::from(self.is_open());
        self.score.banked = self.score.banked.saturating_add(bonus);
        bonus
    }

    fn award(&mut self, combo: &mut Combo, trick: Trick, at: Vec2) {
        if self.is_open() && self.level.stage.is_none() && !combo.tricks.contains(&trick) {
            combo.tricks.push(trick);
            self.score.tricks = self.score.tricks.saturating_add(self.tuning.trick.into());
            self.tricks.write(TrickShot { trick, points: self.tuning.trick, at });
        }
    }
}

fn give_combos(
    mut commands: Commands,
    balls: Query<Entity, (LastingBall, Without<Combo>)>,
    level: Res<CurrentLevel>,
) {
    if level.mode != Mode::Sandbox {
        for ball in &balls {
            commands.entity(ball).insert(Combo::default());
        }
    }
}

fn bank_bonuses(
    mut caught: MessageReader<Caught>,
    mut returned: MessageReader<Returned>,
    mut combos: Query<&mut Combo>,
    mut ledger: Ledger,
) {
    for ball in caught.read().map(|caught| caught.ball).chain(returned.read().map(|returned| returned.ball)) {
        // A stage banks for itself, with its upgrades.
        if let (Ok(mut combo), None) = (combos.get_mut(ball), &ledger.level.stage) {
            ledger.bank(&mut combo);
        }
    }
}

fn follow_hits(
    mut hits: MessageReader<Hit>,
    mut combos: Query<&mut Combo>,
    lines: Query<(&Serial, Option<&Stroke>)>,
    mut ledger: Ledger,
) {
    if combos.is_empty() {
        return hits.clear();
    }
    for hit in hits.read() {
        let Ok(mut combo) = combos.get_mut(hit.ball) else { continue };
        let Struck::Line(entity) = hit.struck else {
            combo.riding = None;
            combo.dropped_in =
                combo.chain == 0 && matches!(hit.struck, Struck::Brick(..)) && hit.normal.y > 0.7;
            continue;
        };
        let Ok(line) = lines.get(entity).map(LineId::of) else { continue };
        if combo.capped_multiplier() < ledger.tuning.max_multiplier && !combo.lines.contains(&line) {
            combo.lines.push(line);
        }
        match combo.riding {
            Some((ridden, from)) if ridden == line => {
                combo.slid |= from.distance(hit.point) >= ledger.tuning.slide_length;
                if combo.slid && combo.chain > 0 {
                    ledger.award(&mut combo, Trick::LongSlide, hit.point);
                }
            }
            _ => combo.riding = Some((line, hit.point)),
        }
    }
}

fn score_bricks(
    mut broken: MessageReader<Broken>,
    mut combos: Combos,
    bricks: Query<Has<Target>, With<Brick>>,
) {
    for &Broken { entity, at, by } in broken.read() {
        if let Ok(target) = bricks.get(entity) {
            combos.pay_for(Payment { by, at, target, brick: Some(entity) });
        }
    }
}

fn report_lost_bonuses(
    mut lost: MessageReader<BallLost>,
    mut bonuses: MessageWriter<BonusLost>,
    combos: Query<&Combo>,
    round: Res<Round>,
) {
    for &BallLost { ball, at } in lost.read().filter(|_| round.outcome == Outcome::Running) {
        if let Some(points) = combos.get(ball).ok().map(|combo| combo.bonus).filter(|&points| points > 0) {
            bonuses.write(BonusLost { at, points });
        }
    }
}
