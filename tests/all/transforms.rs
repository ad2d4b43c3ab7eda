//! A `Transform` does what a Bevy user expects, the same with and without a window.

use crate::{game::Game, support::*};
use bankshot::{
    physics::Paused,
    prelude::*,
    rules::{self, state_hash},
};
use bevy::prelude::*;

fn place(world: &World, entity: Entity) -> Vec2 {
    world.get::<Transform>(entity).unwrap().translation.truncate()
}

#[test]
fn a_piece_spawned_with_a_transform_is_there_and_one_spawned_without_gets_one() {
    let mut simulation = ideal_box("");
    let world = simulation.world_mut();
    let turned = Transform::from_xyz(500.0, 300.0, 2.0).with_rotation(Quat::from_rotation_z(0.5));
    let ball = world
        .spawn((Ball::default(), Velocity(Vec2::NEG_Y * 1200.0), Transform::from_xyz(500.0, 600.0, 7.0)))
        .id();
    let line = world.spawn((AngledLine::new(Vec2::ZERO, 200.0, 0.0), turned)).id();
    let brick = world.spawn(Brick::new(Vec2::new(90.0, 80.0), Vec2::ONE)).id();
    let layered =
        world.spawn((Ball::default(), Position(Vec2::splat(50.0)), Transform::from_xyz(0.0, 0.0, 3.0))).id();
    assert_eq!(world.get::<Position>(ball).unwrap().0, Vec2::new(500.0, 600.0));
    assert_eq!([place(world, brick), place(world, layered)], [Vec2::new(90.0, 80.0), Vec2::splat(50.0)]);

    let hit = simulation.hear::<Hit>(40)[0];
    assert_eq!(hit.struck, Struck::Line(line));
    assert_near(hit.normal, Vec2::from_angle(0.5).perp(), 1e-5);
    let world = simulation.world();
    assert_eq!(
        world.get::<Transform>(ball).unwrap().translation,
        world.get::<Position>(ball).unwrap().extend(7.0)
    );
}

#[test]
fn a_write_to_a_transform_moves_the_ball_from_any_schedule_or_set() {
    fn lift(mut balls: Query<&mut Transform, With<Ball>>) {
        for mut transform in &mut balls {
            transform.translation.y += 2.0;
        }
    }
    let run = |add: &dyn Fn(&mut App)| {
        let mut simulation = Simulation::with(add);
        simulation.load("mode = 'sandbox'\ntuning.physics.gravity = [0, 0]\nball = [{ at = [100, 100], velocity = [120, 0] }]").unwrap();
        simulation.run(50);
        simulation.ball().0
    };
    let mut ends = vec![
        run(&|app| _ = app.add_systems(Update, lift)),
        run(&|app| _ = app.add_systems(FixedUpdate, lift)),
        run(&|app| _ = app.add_systems(Tick, lift)),
    ];
    for set in [TickSet::Input, TickSet::Prepare, TickSet::Forces, TickSet::React, TickSet::Judge] {
        ends.push(run(&|app| _ = app.add_tick_systems(set, lift)));
    }
    for end in ends {
        assert_near(end, (150.0, 200.0), 0.01);
    }
}

#[test]
fn turning_or_scaling_a_transform_does_not_hold_its_ball_back_and_moving_a_bricks_moves_the_brick() {
    fn spin(mut balls: Query<(&mut Transform, &mut Position), With<Ball>>) {
        for (mut transform, mut position) in &mut balls {
            position.y += 1.0;
            transform.rotate_z(0.1);
        }
    }
    let mut simulation = Simulation::with(|app| _ = app.add_systems(Update, spin));
    let pieces =
        "brick = [{ at = [900, 700], angle = 10 }]\nball = [{ at = [100, 100], velocity = [120, 0] }]";
    simulation.load(&format!("mode = 'sandbox'\ntuning.physics.gravity = [0, 0]\n{pieces}")).unwrap();
    let brick = simulation.entity::<Brick>();
    simulation.tick();
    simulation.world_mut().get_mut::<Transform>(brick).unwrap().translation.x = 600.0;
    simulation.run(49);
    assert_near(simulation.ball().0, (150.0, 150.0), 0.01);
    let brick = simulation.world().get::<Brick>(brick).unwrap();
    assert_eq!((brick.centre, brick.angle), (Vec2::new(600.0, 700.0), 10f32.to_radians()));
}

/// Few balls each have a mesh, which is drawn between ticks; many are drawn as a crowd.
#[test]
fn a_system_that_steers_by_transforms_gives_the_same_hash_in_a_window_with_few_balls_or_many() {
    fn steer(mut balls: Query<(&mut Transform, &mut Velocity), With<Ball>>, mut seen: ResMut<Seen>) {
        seen.0 = balls.iter().len();
        for (mut transform, mut velocity) in &mut balls {
            velocity.x += (480.0 - transform.translation.x) / 100.0;
            if transform.translation.y < 100.0 {
                transform.translation.y += 500.0;
            }
        }
    }
    #[derive(Resource, Default)]
    struct Seen(usize);
    let add = |app: &mut App| _ = app.init_resource::<Seen>().add_tick_systems(TickSet::React, steer);
    for count in [3, 100] {
        let balls: String =
            (0..count).map(|ball| format!("[[ball]]\nat = [{}, 700]\n", 50 + 8 * ball)).collect();
        let text =
            format!("mode = 'sandbox'\nline = [{{ at = [300, 300], length = 200, spin = 70 }}]\n{balls}");
        let mut windowless = Simulation::with(add);
        windowless.load(&text).unwrap();
        windowless.run(300);

        let mut app = Game::new().app;
        add(&mut app);
        app.insert_resource(bevy::time::TimeUpdateStrategy::ManualDuration(
            std::time::Duration::from_millis(13),
        ))
        .add_systems(FixedFirst, |round: Res<Round>, mut paused: ResMut<Paused>| {
            paused.0 = round.ticks >= 300
        });
        let (level, _) = Level::read(&Source::new("", text), &windowless.vocabulary()).unwrap();
        rules::start_level(app.world_mut(), level.into());
        while app.world().resource::<Round>().ticks < 300 {
            app.update();
            let world = app.world_mut();
            for (transform, position) in world.query::<(&Transform, &Position)>().iter(world) {
                assert_eq!(transform.translation.truncate(), position.0);
            }
        }
        assert_eq!(app.world().resource::<Seen>().0, count);
        assert_eq!(state_hash(app.world_mut()), state_hash(windowless.world_mut()));
    }
}
