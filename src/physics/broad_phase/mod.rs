//! The broad phase: rules out, cheaply, nearly every pair of a ball and something that it might touch.
//!
//! It only selects. It never moves a ball, and the result of a tick is the same however much it lets through.

mod bounds;
mod clearance;
mod grid;
mod index;
mod layout;

pub(super) use {
    bounds::{Bounds, ObstacleKind, SweptCapsule},
    index::SpatialIndex,
};

use super::{
    Ball, BallTuning, ContactPass, Field, Flight, PassSet, Pinned, Position, Struck, TickLength, Velocity,
    Wall,
    contact::Contacts,
    course,
    flight::SolverState,
    obstacle::Obstacle,
    space::{Space, SpaceParam},
};
use bevy::{prelude::*, tasks::ComputeTaskPool};
use bounds::SLACK;
use clearance::Balls;
use layout::MARGIN;

/// With fewer balls than this, keeping the clearance map up to date costs more than it saves.
const WORTH_CLEARING: usize = 32;
/// Waking a thread costs as much as testing a good part of this many balls.
const BALLS_A_TASK: usize = 16_384;
/// A pass takes no more balls once it has this many pairs, so that its balls stay in the processor's cache.
const PAIRS_A_PASS: usize = 512;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<BroadPhase>()
        .insert_resource(SpatialIndex::covering(Rect::default()))
        .add_systems(ContactPass, find_pairs.in_set(PassSet::BroadPhase));
}

/// The balls that may yet touch something in this tick, and what each is near.
#[derive(Resource, Default)]
pub(super) struct BroadPhase {
    /// What this pass is to sweep.
    pub pairs: Pairs,
    /// The balls of those pairs.
    pub searched: Vec<Search>,
    /// Balls that have still to have their turn, and those that have bounced and await another.
    waiting: Vec<Search>,
    bounced: Vec<Search>,
}

/// How far the search along one ball's flight has got.
#[derive(Clone, Copy)]
pub(super) struct Search {
    pub ball: Entity,
    /// The seconds of the flight that are covered. It is infinite once all are.
    pub until: f32,
    /// The time of the earliest contact so far, beyond which nothing matters.
    pub horizon: f32,
    /// What the ball has just bounced off, if its new path cannot lead back there.
    left_wall: Option<Wall>,
    left_obstacle: Option<Entity>,
}

impl Search {
    #[inline(always)]
    pub fn new(ball: Entity, left_behind: Option<Struck>) -> Self {
        let left_wall = if let Some(Struck::Wall(wall)) = left_behind { Some(wall) } else { None };
        Self {
            ball,
            until: 0.0,
            horizon: f32::INFINITY,
            left_wall,
            left_obstacle: left_behind.and_then(Struck::entity),
        }
    }

    /// Takes note of `contacts`, and returns whether its next is final.
    #[inline]
    pub fn is_settled(&mut self, contacts: &Contacts) -> bool {
        self.horizon = contacts.next.as_ref().map_or(f32::INFINITY, |next| next.touch.time);
        self.horizon <= self.until
    }
}

impl BroadPhase {
    pub fn is_done(&self) -> bool {
        self.waiting.is_empty() && self.bounced.is_empty()
    }

    pub fn has_balls_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// For a fast ball that met nothing in the part of its path that was searched.
    pub fn search_further(&mut self, search: Search) {
        self.waiting.push(search);
    }

    /// For a ball that has a new path.
    pub fn search_new_path(&mut self, search: Search) {
        self.bounced.push(search);
    }
}

/// Each is a ball, and something that it might touch.
#[derive(Default)]
pub(super) struct Pairs {
    pub walls: Vec<(Entity, Wall)>,
    pub lines: Vec<(Entity, Entity)>,
    pub bricks: Vec<(Entity, Entity)>,
    pub colliders: Vec<(Entity, Entity)>,
    /// Pieces on a course that a ball has come near, and that are not up to date.
    sleeping: Vec<Entity>,
}

impl Pairs {
    fn len(&self) -> usize {
        self.walls.len() + self.lines.len() + self.bricks.len() + self.colliders.len()
    }

    pub fn clear(&mut self) {
        self.walls.clear();
        self.lines.clear();
        self.bricks.clear();
        self.colliders.clear();
        self.sleeping.clear();
    }

    /// Takes `search` further, and pairs its ball with what it finds. Returns whether the ball may have a contact.
    /// A fast ball's path is walked a cell at a time and left at the first find, so cost does not grow with speed.
    #[inline(always)]
    pub fn find(&mut self, search: &mut Search, flight: &Flight, space: &Space) -> bool {
        let &mut Search { ball, until: from, horizon, left_wall, left_obstacle } = search;
        let &Flight { radius, path, elapsed, remaining } = flight;
        let speed = (path.velocity.abs() + path.acceleration.abs() * remaining).max_element();
        let stride =
            if radius < MARGIN / 2.0 { 2.0 * (MARGIN - radius - 2.0 * SLACK) } else { MARGIN + radius };
        let seconds =
            if speed * remaining <= stride { remaining } else { (stride / speed).max(remaining * 1e-5) };
        let before = self.len();
        loop {
            let capsule = SweptCapsule::of(&path.after(search.until), radius, seconds);
            let edges = capsule.reaches_edges(space.field.bounds);
            if edges != [false; 4] {
                for wall in space.field.walls() {
                    if edges[wall as usize] && left_wall != Some(wall) {
                        self.walls.push((ball, wall));
                    }
                }
            }
            space.for_each_touching(
                &capsule,
                #[inline(always)]
                |bounds| {
                    let may_touch = if bounds.moves {
                        let reach = radius + SLACK + path.top_speed(remaining) * remaining;
                        space.may_swing_within(
                            bounds.entity,
                            reach,
                            path.position,
                            elapsed + remaining,
                            &mut self.sleeping,
                        )
                    } else {
                        left_obstacle != Some(bounds.entity)
                    };
                    let pairs = match bounds.kind {
                        ObstacleKind::Line => &mut self.lines,
                        ObstacleKind::Brick => &mut self.bricks,
                        ObstacleKind::Collider | ObstacleKind::Zone => &mut self.colliders,
                    };
                    if may_touch && pairs.last() != Some(&(ball, bounds.entity)) {
                        pairs.push((ball, bounds.entity));
                    }
                },
            );
            search.until += seconds;
            if search.until >= remaining {
                search.until = f32::INFINITY;
            }
            // Each search goes at least as far again as the last, so a long near miss takes few passes.
            let has_found = self.len() > before;
            if search.until >= horizon || (has_found && search.until >= 2.0 * from) {
                return has_found || horizon < f32::INFINITY;
            }
        }
    }
}

/// Picks the balls that need a pass at all. The rest are surely clear of everything for the whole tick.
pub(super) fn select_balls(
    balls: Query<(Entity, &Ball, &Position, &Velocity, &SolverState), Without<Pinned>>,
    mut broad_phase: ResMut<BroadPhase>,
    mut index: ResMut<SpatialIndex>,
    ball_tuning: Res<BallTuning>,
    field: Res<Field>,
    tick: Res<TickLength>,
) {
    let clearance = if balls.iter().len() < WORTH_CLEARING { None } else { index.clearance() };
    let (radius, edges, seconds) = (ball_tuning.radius, field.bounds, tick.0);
    let select = |balls: Balls| match clearance {
        Some(clearance) => clearance.select(balls, radius, edges, seconds),
        None => balls.0.to_vec(),
    };
    for table in balls.contiguous_iter().expect("every part of a ball is stored in tables") {
        let (entities, balls, positions, velocities, states) = table;
        let selected = match ComputeTaskPool::try_get() {
            Some(pool) if pool.thread_num() > 1 && entities.len() >= 2 * BALLS_A_TASK => {
                pool.scope(|scope| {
                    for first in (0..entities.len()).step_by(BALLS_A_TASK) {
                        let rows = first..entities.len().min(first + BALLS_A_TASK);
                        let (a, b, c) =
                            (&entities[rows.clone()], &balls[rows.clone()], &positions[rows.clone()]);
                        let part = (a, b, c, &velocities[rows.clone()], &states[rows]);
                        scope.spawn(async move { select(part) });
                    }
                })
            }
            _ => vec![select(table)],
        };
        for part in selected {
            broad_phase.waiting.extend(part.into_iter().map(|ball| Search::new(ball, None)));
        }
    }
}

fn find_pairs(
    balls: Query<(&Ball, &Position, &Velocity, &SolverState)>,
    mut broad_phase: ResMut<BroadPhase>,
    ball_tuning: Res<BallTuning>,
    mut obstacles: ParamSet<(SpaceParam, Query<&mut Obstacle>)>,
) -> Result {
    let space = obstacles.p0();
    let (now, tick, space) = (space.clock.0, space.tick.0, space.now());
    let BroadPhase { pairs, searched, waiting, bounced } = &mut *broad_phase;
    if waiting.is_empty() {
        std::mem::swap(waiting, bounced);
    }
    pairs.clear();
    while pairs.len() < PAIRS_A_PASS
        && let Some(mut search) = waiting.pop()
    {
        let (ball, position, velocity, state) = balls.get(search.ball)?;
        let flight = Flight::new(ball.radius(&ball_tuning), position, velocity, state);
        if pairs.find(&mut search, &flight, &space) {
            searched.push(search);
        }
    }
    for &entity in &pairs.sleeping {
        course::wake(obstacles.p1().get_mut(entity)?.into_inner(), now, tick);
    }
    Ok(())
}
