//! The scenes, from a seed. The field grows with the ball count, so the work per ball stays the same.

use std::f32::consts::{PI, TAU};
use std::fmt;

use clap::ValueEnum;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
pub use rapier2d::math::Vector;

pub const TICK_RATE: f32 = 120.0;
pub const BALL_RADIUS: f32 = 4.0;
pub const BRICK_SIZE: Vector = Vector::new(50.0, 20.0);

const SEED: u64 = 1;
const CELL: f32 = 100.0;
const BALLS_PER_CELL: f32 = 6.25;
const GRAVITY: f32 = 600.0;
const LAUNCH_SPEED: f32 = 600.0;
const CAGE_RADIUS: f32 = 40.0;
const CAGE_SPEED: f32 = 100_000.0;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Kind {
    /// Elastic balls falling through lines and unbreakable bricks
    Gas,
    /// The same field with restitution 0.7: balls slide and come to rest
    Cascade,
    /// Gas as an arcade level, with a paddle, a pick-up and no floor
    ArcadeGas,
    /// The same for cascade
    ArcadeCascade,
    /// No gravity, and each very fast ball shut in its own polygon
    Cages,
}

impl Kind {
    pub fn is_arcade(self) -> bool {
        matches!(self, Self::ArcadeGas | Self::ArcadeCascade)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.to_possible_value().expect("no kind is hidden").get_name())
    }
}

#[derive(Clone, Copy)]
pub struct Ball {
    pub at: Vector,
    pub velocity: Vector,
}

/// A closed square field with its lower left corner at the origin.
pub struct Scene {
    pub kind: Kind,
    pub side: f32,
    pub gravity: Vector,
    pub restitution: f32,
    pub lines: Vec<[Vector; 2]>,
    pub bricks: Vec<Vector>,
    pub balls: Vec<Ball>,
    /// The corners of each ball's cage, anticlockwise. Empty if the balls are free.
    pub cages: Vec<Vec<Vector>>,
}

impl Scene {
    pub fn generate(kind: Kind, balls: usize) -> Self {
        let rng = &mut Pcg64::seed_from_u64(SEED);
        let field_cells = (balls as f32 / BALLS_PER_CELL).sqrt().round();
        let (cells, gravity, restitution) = match kind {
            Kind::Gas | Kind::ArcadeGas => (field_cells, GRAVITY, 1.0),
            Kind::Cascade | Kind::ArcadeCascade => (field_cells, GRAVITY, 0.7),
            Kind::Cages => ((balls as f32).sqrt().ceil(), 0.0, 1.0),
        };
        let cells = (cells as u32).max(2);
        let mut scene = Self {
            kind,
            side: cells as f32 * CELL,
            gravity: Vector::new(0.0, -gravity),
            restitution,
            lines: Vec::new(),
            bricks: Vec::new(),
            balls: Vec::new(),
            cages: Vec::new(),
        };
        if kind == Kind::Cages {
            centres(cells).take(balls).for_each(|centre| scene.add_caged_ball(centre, rng));
        } else {
            centres(cells).for_each(|centre| scene.add_obstacle(centre, rng));
            (0..balls).for_each(|_| scene.add_free_ball(cells, rng));
        }
        scene
    }

    /// The centre and half size of each brick and wall, for engines that have no field of their own.
    pub fn boxes(&self) -> impl Iterator<Item = (Vector, Vector)> {
        let middle = Vector::splat(self.side / 2.0);
        // Thick walls that overlap at the corners are the easiest for an engine to keep balls behind.
        let walls = [Vector::X, Vector::Y, Vector::NEG_X, Vector::NEG_Y]
            .map(|out| (middle + out * (middle + CELL), middle * out.perp().abs() + CELL));
        self.bricks.iter().map(|&at| (at, BRICK_SIZE / 2.0)).chain(walls)
    }

    fn add_obstacle(&mut self, centre: Vector, rng: &mut Pcg64) {
        if rng.random_bool(0.5) {
            let half = rng.random_range(20.0..40.0f32) * Vector::from_angle(rng.random_range(0.0..PI));
            self.lines.push([centre - half, centre + half]);
        } else {
            self.bricks.push(centre);
        }
    }

    fn add_free_ball(&mut self, cells: u32, rng: &mut Pcg64) {
        let x = rng.random_range(10.0..self.side - 10.0);
        // The borders between rows of cells are clear of obstacles.
        let y = rng.random_range(1..cells) as f32 * CELL + rng.random_range(-4.0..4.0);
        let velocity = rng.random_range(0.0..LAUNCH_SPEED) * direction(rng);
        self.balls.push(Ball { at: Vector::new(x, y), velocity });
    }

    fn add_caged_ball(&mut self, centre: Vector, rng: &mut Pcg64) {
        let (sides, first) = (rng.random_range(3..=12), CAGE_RADIUS * direction(rng));
        let corners: Vec<_> = (0..sides)
            .map(|k| centre + Vector::from_angle(TAU * k as f32 / sides as f32).rotate(first))
            .collect();
        self.lines.extend(edges(&corners));
        self.cages.push(corners);
        let at = centre + rng.random_range(0.0..10.0f32) * direction(rng);
        self.balls.push(Ball { at, velocity: CAGE_SPEED * direction(rng) });
    }
}

/// The sides of a closed polygon.
pub fn edges(corners: &[Vector]) -> impl Iterator<Item = [Vector; 2]> {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

fn centres(cells: u32) -> impl Iterator<Item = Vector> {
    (0..cells).flat_map(move |y| (0..cells).map(move |x| (Vector::new(x as f32, y as f32) + 0.5) * CELL))
}

fn direction(rng: &mut Pcg64) -> Vector {
    Vector::from_angle(rng.random_range(0.0..TAU))
}
