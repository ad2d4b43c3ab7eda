//! What an extension may rely on.

use crate::support::*;
use bankshot::prelude::*;
use bevy::prelude::*;

#[test]
fn a_first_system_with_no_ordering_runs_in_any_schedule() {
    fn brake(mut balls: Query<&mut Velocity>, _round: Res<Round>) {
        balls.iter_mut().for_each(|mut velocity| velocity.x *= 0.9);
    }
    let adders: [fn(&mut App); 3] = [
        |app| _ = app.add_systems(Update, brake),
        |app| _ = app.add_systems(FixedUpdate, brake),
        |app| _ = app.add_systems(Tick, brake),
    ];
    for add in adders {
        let mut simulation = Simulation::with(add);
        simulation.load("mode = 'sandbox'\nball = [{ at = [100, 700], velocity = [500, 0] }]").unwrap();
        simulation.run(60);
        assert!(simulation.ball().1.x < 1.0);
    }
}

#[test]
fn a_system_that_wants_a_window_is_skipped_without_one() {
    let mut simulation =
        Simulation::with(|app| _ = app.add_systems(Update, |_: Res<ButtonInput<KeyCode>>| unreachable!()));
    simulation.run(3);
    assert_eq!(simulation.round().ticks, 3);
}

#[test]
#[cfg(debug_assertions)]
#[should_panic(expected = "built-in system `bankshot::")]
fn an_error_in_a_built_in_system_fails_a_test() {
    let mut simulation = ideal_box("");
    simulation.world_mut().remove_resource::<Messages<Hit>>();
    simulation.run(1);
}

#[test]
fn an_inspector_finds_components_and_resources_by_name_and_its_changes_take_effect() {
    let mut simulation = Simulation::new();
    simulation.load("mode = 'sandbox'\nball = [{ at = [100, 400] }]").unwrap();
    let world = simulation.world_mut();
    let registry = world.resource::<AppTypeRegistry>().clone();
    let reflected = |name: &str| {
        let registry = registry.read();
        let found = registry.iter().find(|known| {
            let path = known.type_info().type_path_table();
            path.crate_name() == Some("bankshot") && path.short_path() == name
        });
        found.and_then(|known| known.data::<ReflectComponent>()).unwrap_or_else(|| panic!("{name}")).clone()
    };
    for name in ["Ball", "AngledLine", "Brick", "Paddle", "Pickup", "Round", "Score", "PhysicsTuning"] {
        reflected(name);
    }
    let ball = world.query_filtered::<Entity, With<Ball>>().single(world).unwrap();
    let mut velocity = reflected("Velocity").reflect_mut(world.entity_mut(ball)).unwrap();
    *velocity.path_mut::<f32>(".0.x").unwrap() = 120.0;
    simulation.run(30);
    assert!((simulation.world().get::<Position>(ball).unwrap().x - 130.0).abs() < 0.01);
}

#[test]
fn pieces_spawned_moved_changed_and_despawned_from_code_collide_as_they_now_are() {
    let mut simulation = ideal_box("");
    let first_hit = |simulation: &mut Simulation| {
        let ball = simulation
            .world_mut()
            .spawn((Ball::default(), Position(Vec2::new(500.0, 900.0)), Velocity(Vec2::NEG_Y * 6000.0)))
            .id();
        let hit = simulation.hear::<Hit>(20)[0];
        simulation.world_mut().despawn(ball);
        hit.point.y.round()
    };
    assert_eq!(first_hit(&mut simulation), 0.0);
    let line = simulation.world_mut().spawn(AngledLine::new(Vec2::splat(500.0), 100.0, 0.0)).id();
    assert_eq!(first_hit(&mut simulation), 500.0);
    simulation.world_mut().get_mut::<AngledLine>(line).unwrap().centre.y = 200.0;
    assert_eq!(first_hit(&mut simulation), 200.0);
    simulation.tune("line.thickness = 20").unwrap();
    assert_eq!(first_hit(&mut simulation), 210.0);
    simulation.world_mut().spawn(Brick::new(Vec2::new(500.0, 700.0), Vec2::splat(40.0)));
    assert_eq!(first_hit(&mut simulation), 720.0);
    assert_eq!(first_hit(&mut simulation), 210.0, "a brick with no kind is plain, and breaks");
    simulation.world_mut().despawn(line);
    assert_eq!(first_hit(&mut simulation), 0.0);
}

#[test]
fn what_is_spawned_at_startup_outlives_a_level_and_what_is_spawned_during_one_does_not() {
    let mut simulation = Simulation::with(|app| {
        _ = app.add_systems(Startup, |mut commands: Commands| {
            _ = commands.spawn(AngledLine::new(Vec2::ONE, 9.0, 0.0))
        })
    });
    simulation.load("mode = 'sandbox'").unwrap();
    simulation.world_mut().spawn(Ball::default());
    simulation.load("mode = 'sandbox'").unwrap();
    assert_eq!((simulation.count::<With<AngledLine>>(), simulation.count::<With<Ball>>()), (1, 0));
}

#[test]
fn an_unknown_kind_is_named_with_the_known_ones_an_extensions_included() {
    let mut simulation = Simulation::with(|app| _ = app.add_kind(Family::Line, Kind::new("sticky", ())));
    simulation.load("line = [{ at = [5, 5], length = 9, kind = 'Sticky' }]").unwrap();
    let problem =
        simulation.load("line = [{ at = [5, 5], length = 9, kind = 'gluey' }]").unwrap_err().to_string();
    assert!(["`gluey`", "plain, bumper", "sticky"].iter().all(|part| problem.contains(part)), "{problem}");
}

#[test]
fn the_built_in_pieces_use_only_the_prelude() {
    for family in ["lines", "bricks", "zones", "pickups"] {
        for file in std::fs::read_dir(format!("{}/src/rules/{family}", env!("CARGO_MANIFEST_DIR"))).unwrap() {
            let code =
                std::fs::read_to_string(file.unwrap().path()).unwrap().replace("use crate::prelude::*;", "");
            assert!(!code.contains("crate::") && !code.contains("super::"), "{code}");
        }
    }
}

#[test]
fn the_showcase_holds_every_kind() {
    let kinds = Simulation::new().vocabulary().kinds;
    let families = [&kinds.lines, &kinds.bricks, &kinds.zones, &kinds.pickups];
    assert_eq!(families.map(Vec::len), [10, 8, 3, 10]);
    for name in families.into_iter().flatten().map(|kind| kind.name) {
        assert!(name == "plain" || crate::determinism::SHOWCASE.contains(&format!("\"{name}\"")), "{name}");
    }
}
