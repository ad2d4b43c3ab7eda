//! Seeded property tests on random closed arenas.

use crate::support::*;
use bankshot::prelude::*;
use bevy::{math::DVec2, prelude::*};
use proptest::{prelude::*, test_runner::RngSeed};

const RADIUS: f64 = 8.0;

/// A line if its height is zero, else a steel brick.
#[derive(Clone, Copy, Debug)]
struct Solid {
    centre: DVec2,
    size: DVec2,
    degrees: f64,
}

impl Solid {
    /// The way from its nearest point to `point`, worked out apart from the game's own geometry.
    fn away(&self, point: DVec2) -> DVec2 {
        let axis = DVec2::from_angle(self.degrees.to_radians());
        let local = DVec2::new((point - self.centre).dot(axis), (point - self.centre).dot(axis.perp()));
        axis.rotate(local - local.clamp(-self.size / 2.0, self.size / 2.0))
    }

    fn toml(&self) -> String {
        let Self { centre, size, degrees } = self;
        if size.y == 0.0 {
            format!("[[line]]\nat = {centre}\nlength = {}\nangle = {degrees}\n", size.x)
        } else {
            format!("[[brick]]\nat = {centre}\nsize = {size}\nangle = {degrees}\nkind = 'steel'\n")
        }
    }
}

fn pair(range: std::ops::Range<i32>) -> impl Strategy<Value = DVec2> {
    [range.clone(), range].prop_map(|pair| IVec2::from(pair).as_dvec2())
}

fn solids(most: usize) -> impl Strategy<Value = Vec<Solid>> {
    let solid = (pair(0..1000), 1..400, prop_oneof![Just(0), 1..80], 0..180i32).prop_map(
        |(centre, width, height, degrees)| Solid {
            centre,
            size: IVec2::new(width, height).as_dvec2(),
            degrees: f64::from(degrees),
        },
    );
    prop::collection::vec(solid, 0..most)
}

/// The way out from the nearest solid or wall.
fn nearest(solids: &[Solid], at: DVec2) -> DVec2 {
    let walls =
        [at.with_y(0.0), at.with_x(0.0), DVec2::new(at.x - 1000.0, 0.0), DVec2::new(0.0, at.y - 1000.0)];
    solids
        .iter()
        .map(|solid| solid.away(at))
        .chain(walls)
        .min_by(|a, b| a.length().total_cmp(&b.length()))
        .unwrap()
}

fn arena(solids: &[Solid], balls: &[(DVec2, DVec2)], gravity: i32, restitution: f64) -> Simulation {
    let balls = balls.iter().map(|(at, velocity)| format!("[[ball]]\nat = {at}\nvelocity = {velocity}\n"));
    let mut simulation = ideal_box(&solids.iter().map(Solid::toml).chain(balls).collect::<String>());
    simulation.tune(&format!("physics.gravity = [0, -{gravity}]\nrestitution = {{ wall = {restitution}, line = {restitution}, brick = {restitution} }}")).unwrap();
    simulation
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(7), failure_persistence: None, max_shrink_iters: 50, ..default() })]

    #[test]
    fn balls_stay_contained_finite_and_clear_and_gain_no_energy(
        solids in solids(30),
        starts in prop::collection::vec((pair(0..1000), pair(-100..100)), 20),
        speed in prop_oneof![Just(1.0), Just(10.0), Just(1000.0)],
        gravity in prop_oneof![Just(0), 100..2000],
        restitution in prop_oneof![Just(1.0), Just(0.0), 0.0..1.0],
    ) {
        let balls: Vec<_> = starts.iter().map(|&(at, velocity)| (at, velocity * speed)).collect();
        let mut simulation = arena(&solids, &balls, gravity, restitution);
        let energy = |at: Vec2, velocity: Vec2| gravity as f32 * at.y + velocity.length_squared() / 2.0;
        // The first tick frees the balls that began inside something.
        simulation.tick();
        let first = simulation.summary().balls;
        for _ in 0..40 {
            simulation.run(9);
            for (ball, first) in simulation.summary().balls.iter().zip(&first) {
                prop_assert!(ball.at.min_element() > 0.0 && ball.at.max_element() < 1000.0 && ball.velocity.is_finite());
                prop_assert!(nearest(&solids, ball.at.as_dvec2()).length() > RADIUS - 0.05, "{ball:?}");
                prop_assert!(energy(ball.at, ball.velocity) <= energy(first.at, first.velocity) * 1.001 + 0.01, "{ball:?}");
            }
        }
    }

    #[test]
    fn the_clearance_map_changes_no_result(solids in solids(40), starts in prop::collection::vec((pair(0..1000), pair(-900..900)), 100), radius in 1..14, spin in -200..200) {
        let movers = format!("[[line]]\nat = [300, 300]\nlength = 200\nspin = {spin}\n[[line]]\nat = [700, 600]\nlength = 90\nslide = [150, 60]\n[[wall]]\nat = [500, 800]\nrows = '########'\n");
        let balls: String = starts.iter().map(|(at, velocity)| format!("[[ball]]\nat = {at}\nvelocity = {velocity}\nradius = {radius}\n")).collect();
        let level = format!("mode = 'sandbox'\nsize = [1000, 1000]\n{}{movers}{balls}", solids.iter().map(Solid::toml).collect::<String>());
        let ends = [false, true].map(|without_map| {
            let mut simulation = load(&level);
            if without_map {
                // A line too large for the grid turns the map off, however far away it is.
                simulation.world_mut().spawn((AngledLine::new(Vec2::splat(-9000.0), 5000.0, 0.0), Motion { spin: 1.0, ..default() }));
            }
            simulation.run(240);
            let summary = simulation.summary();
            (summary.balls, summary.bricks_left)
        });
        prop_assert_eq!(&ends[0], &ends[1]);
    }

    #[test]
    fn a_bounce_agrees_with_a_double_precision_reference(solids in solids(20), start in pair(20..980), launch in pair(-1500..1500)) {
        prop_assume!(nearest(&solids, start).length() > RADIUS + 1.0);
        // Tiny steps, until a tenth of a second after the first bounce.
        let (gravity, step) = (DVec2::new(0.0, -600.0), 1.0 / 120.0 / 4000.0);
        let (mut at, mut velocity, mut bounces, mut ticks, mut ticks_after) = (start, launch, 0, 0, 0);
        while ticks_after < 12 {
            let close = nearest(&solids, at).length() < RADIUS + 40.0;
            for _ in 0..if close { 4000 } else { 1 } {
                let step = if close { step } else { 1.0 / 120.0 };
                (at, velocity) = (at + (velocity + gravity * step / 2.0) * step, velocity + gravity * step);
                let away = nearest(&solids, at);
                if away.length() < RADIUS && velocity.dot(away) < 0.0 {
                    velocity -= 1.8 * velocity.project_onto(away);
                    bounces += 1;
                }
            }
            ticks += 1;
            ticks_after += bounces.min(1);
        }
        let mut simulation = arena(&solids, &[(start, launch)], 600, 0.8);
        simulation.run(ticks);
        prop_assert!(simulation.ball().0.as_dvec2().distance(at) < 0.1 * f64::from(bounces), "{} against {at}", simulation.ball().0);
    }

    #[test]
    fn no_speed_gets_a_ball_out_of_a_cage(sides in 3..13, turn in 0.0..7.0f32, heading in 0.0..7.0f32, speed in prop_oneof![Just(1e3f32), Just(1e4), Just(1e5), Just(1e6)]) {
        let corner = |n: i32| 500.0 + Vec2::from_angle(turn + std::f32::consts::TAU * (n % sides) as f32 / sides as f32) * 40.0;
        let corners: Vec<_> = (0..=sides).map(|n| corner(n).to_string()).collect();
        let ball = format!("ball = [{{ at = [503, 498], velocity = {} }}]", Vec2::from_angle(heading) * speed);
        let mut simulation = ideal_box(&format!("line = [{{ points = [{}] }}]\n{ball}", corners.join(",")));
        simulation.run(120);
        prop_assert!(simulation.ball().0.distance(Vec2::splat(500.0)) < 32.0);
    }
}
