//! A scene in Box2D.
//!
//! `boxdd` leaves its assertions on, which costs a few percent. `CFLAGS=-DNDEBUG` builds it without them.

use boxdd::prelude::*;

use crate::Result;
use crate::peer::{Peer, Settings, UNITS_PER_METRE};
use crate::scene::{BALL_RADIUS, Ball, Scene, TICK_RATE, Vector};

/// Far above any speed in the scenes. Box2D wants a finite cap.
const MAX_SPEED: f32 = 1e9;

pub struct Box2d {
    world: World,
    balls: Vec<BodyId>,
    substeps: i32,
}

impl Peer for Box2d {
    const NAME: &'static str = "Box2D";

    fn new(scene: &Scene, settings: Settings) -> Result<Self> {
        let foundation = Foundation::initialize(FoundationConfig::new(UNITS_PER_METRE))?;
        let workers = WorkerCount::new(settings.workers.min(WorkerCount::MAX.into()) as u32)?;
        let world = foundation
            .world_builder()
            .gravity(scene.gravity.to_array())
            .restitution_threshold(0.0)
            .maximum_linear_speed(MAX_SPEED)
            // Sweeps fast bodies against static ones. Bullets would only add sweeps between balls.
            .enable_continuous(true)
            .worker_count(workers);
        let mut world = foundation.create_world(world.build()?)?;

        let material = SurfaceMaterial::new().with_friction(0.0)?.with_restitution(scene.restitution)?;
        let shape = || ShapeDef::builder().material(material).density(1.0);
        let body = |at: Vector| foundation.body_builder().position(Position::new(at.x, at.y));

        let obstacle = shape().build()?;
        for &[from, to] in &scene.lines {
            let id = world.create_body(body(from).build()?)?;
            world
                .body(id)?
                .create_segment(&obstacle, &shapes::segment([0.0, 0.0], (to - from).to_array())?)?;
        }
        for (at, half) in scene.boxes() {
            let id = world.create_body(body(at).build()?)?;
            world.body(id)?.create_polygon(&obstacle, &shapes::box_polygon(half.x, half.y)?)?;
        }

        // Balls meet only the default category, which the obstacles are in.
        let round = shape().filter(Filter { category_bits: 2, mask_bits: 1, group_index: 0 }).build()?;
        let mut balls = Vec::new();
        for ball in &scene.balls {
            let def = body(ball.at)
                .body_type(BodyType::Dynamic)
                .linear_velocity(ball.velocity.to_array())
                .motion_locks(MotionLocks::new(false, false, true));
            let id = world.create_body(def.build()?)?;
            world.body(id)?.create_centered_circle(&round, BALL_RADIUS)?;
            balls.push(id);
        }
        Ok(Self { world, balls, substeps: settings.substeps.into() })
    }

    fn step(&mut self) -> Result<()> {
        let _events = self.world.step(1.0 / TICK_RATE, self.substeps)?;
        Ok(())
    }

    fn balls(&mut self) -> Result<Vec<Ball>> {
        let read = |&id| {
            let body = self.world.body(id)?;
            let (at, velocity) = (body.position()?, body.linear_velocity()?);
            Ok(Ball { at: Vector::new(at.x, at.y), velocity: Vector::new(velocity.x, velocity.y) })
        };
        self.balls.iter().map(read).collect()
    }
}
