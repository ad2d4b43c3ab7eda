//! Wind and wells.

use crate::support::*;
use bankshot::prelude::*;
use bevy::prelude::*;

#[test]
fn wind_acts_only_on_a_ball_whose_centre_is_inside() {
    let zone = "zone = [{ kind = 'wind', at = [500, 500], size = [600, 200], force = [120, 0] }]";
    for (y, gained) in [(599, 120.0), (601, 0.0)] {
        let mut simulation = ideal_box(&format!("{zone}\nball = [{{ at = [300, {y}] }}]"));
        simulation.run(120);
        assert_near(simulation.ball().1, (gained, 0.0), 0.01);
        assert_near(simulation.ball().0, (300.0 + gained / 2.0, y as f32), 0.01);
    }
}

#[test]
fn an_orbit_in_a_well_keeps_its_size_for_ten_minutes() {
    let mut simulation = ideal_box(
        "zone = [{ kind = 'well', at = [500, 500], radius = 300, strength = 400 }]
        ball = [{ at = [600, 500], velocity = [0, 200] }]",
    );
    for _ in 0..600 {
        simulation.run(120);
        assert!((simulation.ball().0.distance(Vec2::splat(500.0)) - 100.0).abs() < 0.2);
    }
}

#[test]
fn zones_add_up_turn_with_their_group_and_stop_when_it_opens() {
    let mut simulation = ideal_box(
        "group = [{ name = 'fan', pivot = [500, 500], spin = 90 }]
        zone = [{ kind = 'wind', at = [500, 500], radius = 400, force = [100, 0], group = 'fan' },
                { kind = 'wind', at = [500, 500], size = [900, 900], angle = 90, force = [10, 0] }]
        ball = [{ at = [500, 500] }]",
    );
    simulation.run(120);
    let quarter_turn = 100.0 / std::f32::consts::FRAC_PI_2;
    assert_near(simulation.ball().1, (quarter_turn, quarter_turn + 10.0), 0.01);
    let group = simulation.entity::<Group>();
    simulation.world_mut().get_mut::<GroupState>(group).unwrap().open = true;
    simulation.run(120);
    assert_near(simulation.ball().1, (quarter_turn, quarter_turn + 20.0), 0.01);
}

#[test]
fn a_zone_follows_the_tuning_unless_it_has_a_value_of_its_own() {
    for (own, gained) in [("", 50.0), (", force = [20, 0]", 20.0)] {
        let mut simulation = ideal_box(&format!(
            "zone = [{{ kind = 'wind', at = [500, 500], radius = 400{own} }}]\nball = [{{ at = [500, 500] }}]"
        ));
        simulation.tune("wind_zone.force = [50, 0]").unwrap();
        simulation.run(120);
        assert_near(simulation.ball().1, (gained, 0.0), 0.01);
    }
}

#[test]
fn a_well_over_a_bumper_gives_the_ball_back() {
    let mut simulation = arcade(
        "zone = [{ kind = 'well', at = [480, 500], radius = 280, strength = 9000 }]
        line = [{ kind = 'bumper', at = [480, 500], radius = 30, arc = [0, 360] }]
        ball = [{ at = [500, 600] }]",
    );
    simulation.run(9 * 120);
    assert_eq!((simulation.count::<With<Held>>(), simulation.round().lives), (1, 3));
}
