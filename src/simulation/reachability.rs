//! Finds targets that no ball can reach and pockets that no ball can roll out of.
//!
//! It floods a fine grid of the places where a ball fits. Whatever breaks, moves or lets a ball
//! through counts as open, so a finding is about what can never change.

use super::Simulation;
use crate::{
    format::{BallEntry, Level, Mode, Problem},
    geometry::{Frame, RoundedBox},
    physics::{
        AngledLine, BallTuning, Brick, Course, Durability, LineTuning, Motion, PhysicsTuning, Restitution,
        Sensor, Surface, Zone,
    },
    rules::{Family, InGroup, KindName, Kinds, Launcher, Neighbours, PaddleTuning, Target},
};
use bevy::{platform::collections::HashSet, prelude::*};

/// A larger grid would take too long, so a huge field is not searched.
const MOST_CELLS: f32 = 4_000_000.0;
/// Nor is one whose pieces, laid side by side, would cover more cells than this.
const MOST_COVERED: f32 = 50_000_000.0;
/// A hollow shallower than this many ball radii is easily hopped out of.
const SHALLOW: f32 = 8.0;

/// What is wrong at a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// A target is walled in.
    OutOfReach,
    /// A ball that slows down here cannot roll out.
    Pocket,
    /// A target is higher than any launch can send the ball.
    TooHigh,
    /// The level is too large or too crowded to search, so it may have any of the other flaws.
    NotSearched,
}

/// A flaw and its place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Finding {
    /// What.
    pub flaw: Flaw,
    /// Where.
    pub at: Vec2,
}

impl Finding {
    /// As a warning about `file`.
    pub fn warning(&self, file: &str) -> Problem {
        let place = self.at.round();
        let (cause, hint) = match self.flaw {
            Flaw::OutOfReach => (
                format!("the target at {place} is out of reach"),
                "open a way to it that is wider than the ball",
            ),
            Flaw::TooHigh => (
                format!("the target at {place} is higher than the ball can be thrown"),
                "lower it, or raise `physics.max_speed` or `paddle.launch_height` in the level's [tuning]",
            ),
            Flaw::NotSearched => (
                "the search for targets out of reach and for pockets was skipped, as the level is too large"
                    .into(),
                "it covers fields of up to 1,000 ball radii on a side, unless thousands of large pieces overlap",
            ),
            Flaw::Pocket => (
                format!("the pocket at {place} can trap the ball"),
                "leave a gap at its lowest point, or put a bumper there",
            ),
        };
        Problem::new(file, cause).hint(hint).warning()
    }
}

impl Simulation {
    /// Starts `level` and looks for its flaws. Only an arcade level can have any.
    pub fn find_flaws(&mut self, mut level: Level) -> Vec<Finding> {
        if level.mode != Mode::Arcade {
            return Vec::new();
        }
        let (size, balls) = (level.size, std::mem::take(&mut level.balls));
        self.start(level);
        // Kinds set up their surfaces and their motion in the first tick.
        self.tick();
        let round = self.round().clone();
        let world = self.world_mut();
        let Some(map) = Map::of(world, size) else {
            return vec![Finding { flaw: Flaw::NotSearched, at: size / 2.0 }];
        };
        let floor = || 0..map.columns;
        let reached = map.flood(
            floor().chain(balls.iter().map(|ball| map.cell_at(ball.at))).chain(map.exits.iter().copied()),
            true,
        );
        let drained = map.flood(floor().chain(map.lively.iter().copied()), false);

        let mut findings = map.targets_out_of_reach(world, &reached, round.marked);
        let ceiling = map.highest_throw(world, &balls);
        let within_throw: Vec<_> =
            (0..reached.len()).map(|cell| reached[cell] && map.centre(cell).y <= ceiling).collect();
        if within_throw != reached {
            let walled_in: HashSet<_> =
                findings.iter().map(|finding| finding.at.to_array().map(f32::to_bits)).collect();
            let missed = map.targets_out_of_reach(world, &within_throw, round.marked).into_iter();
            let too_high =
                missed.filter(|finding| !walled_in.contains(&finding.at.to_array().map(f32::to_bits)));
            findings.extend(too_high.map(|finding| Finding { flaw: Flaw::TooHigh, ..finding }));
        }
        if findings.len() <= round.spare as usize {
            findings.clear();
        }
        let gravity = world.resource::<PhysicsTuning>().gravity;
        if gravity.y < -4.0 * gravity.x.abs() && world.resource::<Restitution>().brick < 1.0 {
            findings.extend(map.pockets(&reached, drained));
        }
        findings
    }
}

fn outline(
    world: &World,
    (line, brick, zone): (Option<&AngledLine>, Option<&Brick>, Option<&Zone>),
) -> Option<(Frame, RoundedBox)> {
    let as_line = line.map(|line| (line.frame(), line.shape(world.resource::<LineTuning>())));
    as_line
        .or(brick.map(|brick| (brick.frame(), brick.shape())))
        .or(zone.map(|zone| (zone.frame(), zone.shape())))
}

struct Map {
    radius: f32,
    cell: f32,
    columns: usize,
    blocked: Vec<bool>,
    /// Cells beside something that throws a ball out again.
    lively: Vec<usize>,
    /// Cells at which a ball may come out of a portal.
    exits: Vec<usize>,
}

impl Map {
    fn of(world: &mut World, size: Vec2) -> Option<Self> {
        let radius = world.resource::<BallTuning>().radius;
        let cell = radius / 2.0;
        let counts = Some((size / cell).ceil()).filter(|counts| counts.element_product() <= MOST_CELLS)?;
        let mut pieces = world.query::<AnyOf<(&AngledLine, &Brick, &Zone)>>();
        let covered = |shape: RoundedBox| {
            (2.0 * (shape.half_extents() + 2.0 * radius) / cell)
                .element_product()
                .min(counts.element_product())
        };
        if pieces
            .iter(world)
            .filter_map(|piece| outline(world, piece))
            .map(|(_, shape)| covered(shape))
            .sum::<f32>()
            > MOST_COVERED
        {
            return None;
        }
        let mut map = Self {
            radius,
            cell,
            columns: counts.x as usize,
            blocked: Vec::new(),
            lively: Vec::new(),
            exits: Vec::new(),
        };
        // A little is forgiven, so that a gap which the ball just fits is never lost between cells.
        let clearance = radius - cell / 2.0;
        let near_wall = |at: Vec2| at.x < clearance || at.x > size.x - clearance || at.y > size.y - clearance;
        map.blocked =
            (0..counts.element_product() as usize).map(|index| near_wall(map.centre(index))).collect();

        let (mut blocked, mut lively) = (map.blocked.clone(), vec![false; map.blocked.len()]);
        let mut exits = Vec::new();
        let mut pieces = world.query_filtered::<(
            AnyOf<(&AngledLine, &Brick, &Zone)>,
            (Option<&Surface>, Option<&Sensor>),
            (Has<Motion>, Has<Course>, Has<InGroup>),
        ), Without<Durability>>();
        for (piece, (surface, sensor), (has_motion, has_course, may_open)) in pieces.iter(world) {
            let Some((frame, shape)) = outline(world, piece) else { continue };
            let (surface, is_portal) =
                (surface.copied().unwrap_or_default(), matches!(sensor, Some(Sensor::Portal { .. })));
            let acts = has_motion || has_course || is_portal || piece.2.is_some();
            if acts || surface.kick > 0.0 || surface.boost != 0.0 {
                map.cells_within(frame, shape, radius + cell).for_each(|index| lively[index] = true);
            }
            if is_portal {
                exits.extend(map.cells_within(frame, shape, cell));
            }
            if !(acts || may_open || sensor.is_some() || surface.one_way) {
                map.cells_within(frame, shape, clearance).for_each(|index| blocked[index] = true);
            }
        }
        Some(Self {
            blocked,
            exits,
            lively: (0..lively.len()).filter(|&index| lively[index]).collect(),
            ..map
        })
    }

    fn centre(&self, index: usize) -> Vec2 {
        (Vec2::new((index % self.columns) as f32, (index / self.columns) as f32) + 0.5) * self.cell
    }

    fn cell_at(&self, point: Vec2) -> usize {
        let cell = (point / self.cell).as_usizevec2();
        cell.y.min(self.blocked.len() / self.columns - 1) * self.columns + cell.x.min(self.columns - 1)
    }

    fn cells_within(&self, frame: Frame, shape: RoundedBox, distance: f32) -> impl Iterator<Item = usize> {
        let half = frame.axis.abs() * shape.half_size.x
            + frame.axis.perp().abs() * shape.half_size.y
            + shape.rounding
            + distance;
        let (first, last) = (self.cell_at(frame.origin - half), self.cell_at(frame.origin + half));
        let rows = (first..=last).step_by(self.columns);
        rows.flat_map(move |mut next| {
            let end = next + last % self.columns - first % self.columns;
            std::iter::from_fn(move || {
                while next <= end {
                    let (index, beyond) =
                        (next, shape.nearest(frame.to_local(self.centre(next))).distance - distance);
                    // No cell that is nearer than that can be within the distance, so a long diagonal is cheap.
                    next += ((beyond / self.cell) as usize).max(1);
                    if beyond < 0.0 {
                        return Some(index);
                    }
                }
                None
            })
        })
    }

    /// The free cells that can be got to from `seeds`, going up or sideways, and perhaps down.
    fn flood(&self, seeds: impl IntoIterator<Item = usize>, also_down: bool) -> Vec<bool> {
        let mut seen = vec![false; self.blocked.len()];
        self.spread(&mut seen, seeds, also_down, |_| {});
        seen
    }

    fn spread(
        &self,
        seen: &mut [bool],
        seeds: impl IntoIterator<Item = usize>,
        also_down: bool,
        mut visit: impl FnMut(usize),
    ) {
        let mut next: Vec<_> = seeds.into_iter().collect();
        while let Some(index) = next.pop() {
            // The walls are blocked cells, so a step sideways never wraps into another row.
            if self.blocked.get(index) == Some(&false) && !std::mem::replace(&mut seen[index], true) {
                visit(index);
                next.extend([index.wrapping_sub(1), index + 1, index + self.columns]);
                next.extend(index.checked_sub(self.columns).filter(|_| also_down));
            }
        }
    }

    /// A height that no ball passes, whether it is launched, one of the level's own `balls`, or thrown on by something lively.
    fn highest_throw(&self, world: &mut World, balls: &[BallEntry]) -> f32 {
        let PhysicsTuning { gravity, max_speed, .. } = *world.resource();
        let Restitution { wall, line, brick } = *world.resource();
        let mut surfaces = world.query::<&Surface>();
        let restitutions =
            surfaces.iter(world).filter_map(|surface| surface.restitution).chain([wall, line, brick]);
        if !self.exits.is_empty()
            || gravity.y >= 0.0
            || gravity.x != 0.0
            || restitutions.fold(0.0, f32::max) > 1.0
        {
            return f32::INFINITY;
        }
        let apex = |height: f32, speed: f32| height + speed.min(max_speed).powi(2) / (-2.0 * gravity.y);
        let launch =
            world.run_system_cached(|launcher: Launcher| launcher.velocity(0.0).y).unwrap_or(max_speed);
        let paddle = world.resource::<PaddleTuning>();
        let launched = apex(paddle.height + paddle.thickness / 2.0 + self.radius, launch);
        let mut highest =
            balls.iter().map(|ball| apex(ball.at.y, ball.velocity.length())).fold(launched, f32::max);
        // They are listed from the floor up.
        for height in self.lively.iter().map(|&cell| self.centre(cell).y) {
            if height <= highest {
                highest = highest.max(apex(height, max_speed));
            }
        }
        highest + self.cell
    }

    fn targets_out_of_reach(&self, world: &mut World, reached: &[bool], marked: bool) -> Vec<Finding> {
        let mut bricks = world.query_filtered::<(&Brick, &KindName, Has<Target>), (With<Durability>, Without<Course>, Without<Motion>)>();
        let is_touched = |brick: &Brick| {
            self.cells_within(brick.frame(), brick.shape(), self.radius).any(|index| reached[index])
        };
        let (mut broken, standing): (Vec<_>, Vec<_>) =
            bricks.iter(world).partition(|(brick, ..)| is_touched(brick));
        let mut standing: Neighbours<_> = standing.into_iter().map(|found| (*found.0, Some(found))).collect();
        while let Some((brick, kind, _)) = broken.pop() {
            if let Some(reach) =
                world.resource::<Kinds>().get(Family::Brick, &kind.0).and_then(|kind| kind.blast(world))
            {
                let near = standing.around(brick, reach).iter_mut();
                broken.extend(
                    near.filter_map(|(other, found)| found.take_if(|_| brick.is_within(reach, other))),
                );
            }
        }
        let is_goal = |&(.., target): &(_, _, bool)| target || !marked;
        let out_of_reach = standing.iter().filter_map(|(_, found)| found.filter(is_goal));
        out_of_reach.map(|(brick, ..)| Finding { flaw: Flaw::OutOfReach, at: brick.centre }).collect()
    }

    /// Each deep hollow that can be got into and does not drain, by its lowest point.
    fn pockets(&self, reached: &[bool], mut seen: Vec<bool>) -> Vec<Finding> {
        let is_deep_pocket = |&lowest: &usize| {
            let mut highest = lowest;
            if seen[lowest] {
                return false;
            }
            self.spread(&mut seen, [lowest], true, |index| highest = highest.max(index));
            self.centre(highest).y - self.centre(lowest).y > SHALLOW * self.radius
        };
        (0..reached.len())
            .filter(|&index| reached[index])
            .filter(is_deep_pocket)
            .map(|lowest| Finding { flaw: Flaw::Pocket, at: self.centre(lowest) })
            .collect()
    }
}
