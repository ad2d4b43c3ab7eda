//! What each ball has done in this tick, and what the upgrades make of it.

use super::{Perk, Stage, StageTuning, damage::Cause, perks::Credit};
use crate::{
    physics::{BallLost, Hit, Position, Serial, Struck, TickLength, Velocity, Wall},
    rules::{
        Caught, Combo, CurrentLevel, Held, InGroup, LastingBall, Outcome, Paddle, Returned, Round, Served,
        Stroke, Upgrades,
        score::{Payment, Unpaid},
    },
};
use bevy::{ecs::system::SystemParam, prelude::*};
use serde::{Deserialize, Serialize};

/// A ball that rattles in a corner has not earned more slides than this.
const MOST_SLIDES: u32 = 12;

/// When an upgrade's rule is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    /// The stage begins.
    Start,
    /// A ball leaves the paddle. The [`Moment`] still tells of its last flight.
    Launch,
    /// It touches a line that is new to this flight.
    Line,
    /// It touches the same line again, further along.
    Slide,
    /// It hits a side of the field.
    Side,
    /// It hits the ceiling.
    Ceiling,
    /// It first begins to fall.
    Apex,
    /// It has flown for another whole second.
    Second,
    /// It meets a piece that this upgrade brought, once in a flight.
    OwnPiece,
    /// The same for any upgrade's piece.
    AnyPiece,
    /// It breaks a brick, by itself or by a blast, a bolt or a spark.
    Brick,
    /// It is caught or returned, and is about to be banked.
    Catch,
    /// It falls out.
    Miss,
}

/// What a ball has done since it left the paddle.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Shot {
    /// How long it has flown.
    pub seconds: f32,
    /// Different lines touched.
    pub lines: u32,
    /// [`Trigger::Slide`]s.
    pub slides: u32,
    /// Hits on the sides and the ceiling.
    pub walls: u32,
    /// Pieces of the player's table that it has met.
    pub pieces: u32,
    /// Bricks broken in any way.
    pub bricks: u32,
    /// Those that it struck itself.
    pub struck: u32,
    /// Those that it struck while falling.
    pub dropped_on: u32,
    /// It was falling when it broke its first.
    pub lobbed: bool,
    /// Catches at which its points rode on unbanked.
    pub rides: u32,
    /// Bricks that it will still fly through.
    pub(super) pierces: u32,
    has_fallen: bool,
    /// It was falling before this tick's bounces.
    was_falling: bool,
    /// Each line touched, and where last.
    touches: Vec<(u32, Vec2)>,
    /// The group of each piece met.
    met: Vec<String>,
}

/// All that an upgrade's rule knows.
#[derive(Clone, Copy, Debug)]
pub struct Moment<'a> {
    /// How often the upgrade is held.
    pub copies: f32,
    /// The ball's flight, counting what has just happened.
    pub shot: &'a Shot,
    /// The stage.
    pub stage: &'a Stage,
    /// Where it happened.
    pub at: Vec2,
    /// The ball's multiplier.
    pub multiplier: u32,
    /// The highest of any ball.
    pub best_multiplier: u32,
    /// Balls in play.
    pub balls: u32,
    /// The ball was on its way down.
    pub falling: bool,
    /// For a brick: the ball struck it itself.
    pub struck: bool,
    /// For a catch: how far from the paddle's middle, from 0 to 1. A returned ball has none.
    pub offset: Option<f32>,
    /// How often this upgrade's pieces have been met in this stage, before now.
    pub uses: u32,
}

pub(super) struct Event {
    pub trigger: Trigger,
    pub ball: Entity,
    pub at: Vec2,
    /// The upgrade whose piece was met, or that broke the brick.
    pub source: Option<String>,
    pub payment: Option<Payment>,
    /// Each with the index of its upgrade.
    pub perks: Vec<(usize, Perk)>,
    struck: bool,
    offset: Option<f32>,
    shot: Shot,
}

impl Event {
    fn new(trigger: Trigger, ball: Entity, at: Vec2, shot: &Shot) -> Self {
        Self {
            trigger,
            ball,
            at,
            source: None,
            payment: None,
            perks: Vec::new(),
            struck: false,
            offset: None,
            shot: shot.clone(),
        }
    }
}

#[derive(SystemParam)]
pub(super) struct News<'w, 's> {
    hits: MessageReader<'w, 's, Hit>,
    served: MessageReader<'w, 's, Served>,
    caught: MessageReader<'w, 's, Caught>,
    returned: MessageReader<'w, 's, Returned>,
    lost: MessageReader<'w, 's, BallLost>,
    unpaid: ResMut<'w, Unpaid>,
}

pub(super) fn list(
    mut commands: Commands,
    mut news: News,
    mut stage: ResMut<Stage>,
    mut shots: Query<(Entity, &Serial, &mut Shot, &Position, &Velocity, Has<Held>)>,
    new_balls: Query<Entity, (LastingBall, Without<Shot>)>,
    pieces: Query<(Option<&Stroke>, Option<&InGroup>)>,
    causes: Query<&Cause>,
    paddle: Query<&Paddle>,
    level: Res<CurrentLevel>,
    round: Res<Round>,
    tuning: Res<StageTuning>,
    tick: Res<TickLength>,
) -> Vec<Event> {
    let mut events = Vec::new();
    if level.stage.is_none() || round.outcome != Outcome::Running {
        let News { hits, served, caught, returned, lost, unpaid } = &mut news;
        _ = (hits.clear(), served.clear(), caught.clear(), returned.clear(), lost.clear(), unpaid.0.clear());
        return events;
    }
    for ball in &new_balls {
        commands.entity(ball).insert((Shot::default(), Credit::default()));
    }
    let mut balls = Vec::from_iter(shots.iter().map(|(ball, &serial, ..)| (serial, ball)));
    balls.sort_unstable();
    if !std::mem::replace(&mut stage.has_begun, true) {
        events.push(Event::new(Trigger::Start, Entity::PLACEHOLDER, Vec2::ZERO, &default()));
    }
    for &Served { ball } in news.served.read() {
        // One that is served in the tick in which it is first seen has no record yet.
        let (at, shot) =
            shots.get(ball).map_or(default(), |(_, _, shot, position, ..)| (position.0, shot.clone()));
        events.push(Event::new(Trigger::Launch, ball, at, &shot));
    }

    let hits = Vec::from_iter(news.hits.read());
    for &&Hit { ball, struck, point, .. } in &hits {
        let Ok((_, _, mut shot, ..)) = shots.get_mut(ball) else { continue };
        if let Struck::Wall(wall) = struck {
            shot.walls = shot.walls.saturating_add(1);
            events.push(Event::new(
                if wall == Wall::Ceiling { Trigger::Ceiling } else { Trigger::Side },
                ball,
                point,
                &shot,
            ));
        }
        let (stroke, group) = struck.entity().and_then(|piece| pieces.get(piece).ok()).unwrap_or_default();
        if let Some(trigger) = stroke.and_then(|stroke| shot.touch(stroke.index, point, tuning.slide)) {
            events.push(Event::new(trigger, ball, point, &shot));
        }
        if let Some(group) = group.and_then(|group| group.group.as_ref())
            && let Some(upgrade) = Upgrades::owner_of(group)
            && !shot.met.contains(group)
        {
            shot.met.push(group.clone());
            shot.pieces = shot.pieces.saturating_add(1);
            events.push(Event {
                source: Some(upgrade.into()),
                ..Event::new(Trigger::AnyPiece, ball, point, &shot)
            });
        }
    }

    for payment in news.unpaid.0.drain(..) {
        let cause = payment.brick.into_iter().chain(payment.by).find_map(|entity| causes.get(entity).ok());
        let owner = cause.and_then(|cause| balls.iter().find(|(serial, _)| *serial == cause.ball));
        let ball = owner.or(balls.iter().find(|(_, ball)| Some(*ball) == payment.by)).or(balls.first());
        let Some(Ok((ball, _, mut shot, ..))) = ball.map(|&(_, ball)| shots.get_mut(ball)) else { continue };
        let struck = hits
            .iter()
            .any(|hit| hit.ball == ball && (payment.brick.is_none() || hit.struck.entity() == payment.brick));
        shot.lobbed |= shot.bricks == 0 && shot.was_falling;
        shot.bricks = shot.bricks.saturating_add(1);
        shot.struck = shot.struck.saturating_add(struck.into());
        shot.dropped_on = shot.dropped_on.saturating_add((struck && shot.was_falling).into());
        let source = cause.map(|cause| cause.upgrade.clone());
        events.push(Event {
            source,
            payment: Some(payment),
            struck,
            ..Event::new(Trigger::Brick, ball, payment.at, &shot)
        });
    }

    for &(_, ball) in &balls {
        let Ok((_, _, mut shot, position, velocity, false)) = shots.get_mut(ball) else { continue };
        let before = shot.seconds;
        (shot.seconds, shot.was_falling) = (before + tick.0, velocity.y < 0.0);
        if shot.seconds.floor() > before.floor() {
            events.push(Event::new(Trigger::Second, ball, position.0, &shot));
        }
        if shot.was_falling && !std::mem::replace(&mut shot.has_fallen, true) {
            events.push(Event::new(Trigger::Apex, ball, position.0, &shot));
        }
    }

    let offset_of = |at: Vec2| paddle.iter().next().map(|paddle| paddle.offset_of(at.x).abs());
    let caught =
        news.caught.read().map(|caught| (Trigger::Catch, caught.ball, caught.at, offset_of(caught.at)));
    let returned = news.returned.read().map(|returned| (Trigger::Catch, returned.ball, returned.from, None));
    let lost = news.lost.read().map(|lost| (Trigger::Miss, lost.ball, lost.at, None));
    for (trigger, ball, at, offset) in caught.chain(returned).chain(lost) {
        let Ok((_, _, shot, ..)) = shots.get(ball) else { continue };
        events.push(Event { offset, ..Event::new(trigger, ball, at, shot) });
        events.extend(offset.map(|_| Event::new(Trigger::Launch, ball, at, shot)));
    }
    events
}

impl Shot {
    fn touch(&mut self, line: u32, point: Vec2, slide: f32) -> Option<Trigger> {
        let Some((_, last)) = self.touches.iter_mut().find(|(other, _)| *other == line) else {
            self.touches.push((line, point));
            self.lines = self.lines.saturating_add(1);
            return Some(Trigger::Line);
        };
        (last.distance(point) >= slide && self.slides < MOST_SLIDES).then(|| {
            (*last, self.slides) = (point, self.slides + 1);
            Trigger::Slide
        })
    }
}

/// It takes the whole world, since each rule reads a resource of its own choice.
pub(super) fn consult(In(mut events): In<Vec<Event>>, world: &World, combos: Query<&Combo>) -> Vec<Event> {
    let Some(rules) = world.resource::<CurrentLevel>().stage.as_ref().filter(|_| !events.is_empty()) else {
        return events;
    };
    let stage = world.resource::<Stage>();
    let (balls, best_multiplier) =
        (combos.iter().len() as u32, combos.iter().map(Combo::multiplier).max().unwrap_or(1));
    for (index, upgrade) in world.resource::<Upgrades>().iter().enumerate() {
        let copies = rules.upgrades.iter().filter(|id| **id == upgrade.id).count() as f32;
        for event in events.iter_mut().filter(|_| copies > 0.0) {
            let Event { trigger, ball, at, struck, offset, ref shot, ref source, .. } = *event;
            let moment = Moment {
                copies,
                shot,
                stage,
                at,
                multiplier: combos.get(ball).map_or(1, Combo::multiplier),
                best_multiplier,
                balls,
                falling: shot.was_falling,
                struck,
                offset,
                uses: stage.uses.get(&upgrade.id).copied().unwrap_or(0),
            };
            let is_own = trigger == Trigger::AnyPiece && source.as_ref() == Some(&upgrade.id);
            for trigger in [trigger].into_iter().chain(is_own.then_some(Trigger::OwnPiece)) {
                event.perks.extend(upgrade.answer(trigger, world, &moment).map(|perk| (index, perk)));
            }
        }
    }
    events
}
