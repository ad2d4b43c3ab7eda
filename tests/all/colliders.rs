//! A shape of one's own keeps the promises that lines and bricks do.

use crate::support::*;
use bankshot::prelude::*;
use bevy::{ecs::system::RunSystemOnce, prelude::*};

fn disc(at: Vec2, radius: f32) -> impl Bundle {
    let collider =
        Collider::convex(Vec2::splat(2.0 * radius), move |point| Nearest::on_circle(point, radius));
    (collider, Position(at))
}

#[test]
fn a_collider_returns_a_crowd_exactly_as_a_round_brick_does() {
    let balls: String = (0..60)
        .map(|ball| {
            format!("[[ball]]\nat = [{}, 900]\nvelocity = [0, {}]\n", 400 + 3 * ball, -40 - 90 * ball)
        })
        .collect();
    let [mut with_brick, mut with_collider] = [0, 1].map(|_| ideal_box(&balls));
    let brick = Brick { round: true, ..Brick::new(Vec2::splat(500.0), Vec2::splat(160.0)) };
    let surface = Surface { restitution: Some(0.8), ..default() };
    with_brick.world_mut().spawn((brick, surface, KindName::new("steel")));
    with_collider.world_mut().spawn((disc(brick.centre, 80.0), surface));
    let hits = [&mut with_brick, &mut with_collider].map(|simulation| simulation.hear::<Hit>(30));
    assert!(hits[1].iter().filter(|hit| matches!(hit.struck, Struck::Other(_))).count() > 20);
    for (one, other) in with_brick.summary().balls.iter().zip(with_collider.summary().balls) {
        assert_near(one.at, other.at, 0.1);
    }
}

#[test]
fn a_ball_inside_a_collider_is_freed_and_a_moved_or_removed_one_is_met_as_it_now_is() {
    let mut simulation = ideal_box("ball = [{ at = [500, 520] }]");
    let collider = simulation.world_mut().spawn(disc(Vec2::splat(500.0), 50.0)).id();
    assert_eq!(simulation.hear::<Hit>(2), []);
    assert_near(simulation.ball().0, (500.0, 558.0), 0.05);

    let ball = simulation.entity::<Ball>();
    let drop_ball = |simulation: &mut Simulation| {
        simulation
            .world_mut()
            .entity_mut(ball)
            .insert((Position(Vec2::new(500.0, 900.0)), Velocity(Vec2::NEG_Y * 6e3)));
        simulation.hear::<Hit>(20)[0].point.y.round()
    };
    simulation.world_mut().get_mut::<Transform>(collider).unwrap().translation.y = 200.0;
    assert_eq!(drop_ball(&mut simulation), 250.0);
    simulation.world_mut().entity_mut(collider).remove::<Collider>();
    assert_eq!(drop_ball(&mut simulation), 0.0);
}

#[test]
fn a_trace_foresees_a_collider_and_its_own_response() {
    let mut simulation = ideal_box("ball = [{ at = [480, 900], velocity = [10, -700] }]");
    simulation.world_mut().spawn(disc(Vec2::splat(500.0), 50.0));
    let launch = |_: &Flight| Response::Launch { from: Vec2::new(800.0, 100.0), velocity: Vec2::splat(90.0) };
    let strip = Collider::new(RoundedBox::rectangle(Vec2::new(20.0, 1000.0))).with_response(launch);
    simulation.world_mut().spawn((strip, Position(Vec2::new(300.0, 500.0))));
    simulation.tick();
    let (at, velocity) = simulation.ball();
    let foretell = move |tracer: Tracer| {
        let (mut trace, mut hits) = (tracer.launch(at, velocity, 8.0), 0);
        for _ in 0..240 {
            trace.step(|hit| hits += usize::from(matches!(hit.struck, Struck::Other(_))));
        }
        (trace.position, trace.velocity, hits)
    };
    let foretold = simulation.world_mut().run_system_once(foretell).unwrap();
    simulation.run(240);
    assert_eq!(foretold, (simulation.ball().0, Vec2::splat(90.0), 2));
}

#[test]
fn what_a_ball_passes_through_is_met_again_in_the_next_tick() {
    let mut simulation = ideal_box("ball = [{ at = [500, 500] }]");
    let sensor = Collider::new(RoundedBox::circle(30.0)).with_response(|_| Response::Pass);
    simulation.world_mut().spawn((sensor, Position(Vec2::splat(500.0))));
    assert_eq!(simulation.hear::<Hit>(5).len(), 5);
    assert_eq!(simulation.ball().0, Vec2::splat(500.0));
}
