//! A scene in Rapier.

use rapier2d::prelude::{
    ColliderBuilder, Group, InteractionGroups, InteractionTestMode, PhysicsWorld, RigidBodyBuilder,
    RigidBodyHandle,
};

use crate::Result;
use crate::peer::{Peer, Settings, UNITS_PER_METRE};
use crate::scene::{BALL_RADIUS, Ball, Scene, TICK_RATE};

pub struct Rapier {
    world: PhysicsWorld,
    balls: Vec<RigidBodyHandle>,
}

impl Peer for Rapier {
    const NAME: &'static str = "Rapier";

    fn new(scene: &Scene, settings: Settings) -> Result<Self> {
        let mut world = PhysicsWorld::new();
        world.configure_thread_pool(settings.workers)?;
        world.gravity = scene.gravity;
        let parameters = &mut world.integration_parameters;
        parameters.dt = 1.0 / TICK_RATE;
        parameters.length_unit = UNITS_PER_METRE;
        parameters.num_solver_iterations = settings.substeps.into();
        parameters.normalized_max_linear_velocity = f32::MAX;
        // Sweeps fast bodies against fixed colliders. `ccd_enabled` would only add sweeps between balls.
        parameters.max_ccd_substeps = 1;

        let surface = |shape: ColliderBuilder| shape.friction(0.0).restitution(scene.restitution);
        for &[from, to] in &scene.lines {
            let half = (to - from) / 2.0;
            world.insert_collider(
                surface(ColliderBuilder::segment(-half, half)).translation(from + half),
                None,
            );
        }
        for (at, half) in scene.boxes() {
            world.insert_collider(surface(ColliderBuilder::cuboid(half.x, half.y)).translation(at), None);
        }

        let not_each_other = InteractionGroups::new(Group::GROUP_2, Group::GROUP_1, InteractionTestMode::And);
        let round = surface(ColliderBuilder::ball(BALL_RADIUS)).collision_groups(not_each_other);
        let add = |ball: &Ball| {
            let body =
                RigidBodyBuilder::dynamic().translation(ball.at).linvel(ball.velocity).lock_rotations();
            world.insert(body, round.clone()).0
        };
        let balls = scene.balls.iter().map(add).collect();
        Ok(Self { world, balls })
    }

    fn step(&mut self) -> Result<()> {
        self.world.step();
        Ok(())
    }

    fn balls(&mut self) -> Result<Vec<Ball>> {
        let bodies = self.balls.iter().map(|&handle| &self.world.bodies[handle]);
        Ok(bodies.map(|body| Ball { at: body.translation(), velocity: body.linvel() }).collect())
    }
}
