//! Each upgrade has its effect, and no build breaks a stage.

use crate::{command_line::*, support::*};
use bankshot::{
    format::StageRules,
    internals::content::Library,
    prelude::*,
    rules::{Stage, UpgradeActed},
    tour::{Catalog, Setup, Tour},
};
use bevy::prelude::*;
use rand::{RngExt, seq::IndexedRandom};

pub fn catalog(simulation: &Simulation) -> Catalog {
    let (catalog, problem) = Library::default().catalog(simulation.world()).unwrap();
    assert_eq!(problem, None);
    catalog
}

pub fn tour_with(catalog: &Catalog, seed: u64, ids: &[&str]) -> Tour {
    let mut tour = Tour::new(Setup { seed, pool: catalog.ids(), ..default() }, catalog);
    ids.iter().for_each(|id| tour.add(id, catalog));
    tour
}

fn without_quota(mut level: Level) -> Level {
    level.stage.as_mut().unwrap().quota = StageRules::MOST_POINTS;
    level
}

#[test]
fn there_are_sixty_in_seven_families_with_fifteen_pieces_and_each_says_its_numbers() {
    let catalog = catalog(&Simulation::new());
    let all = catalog.upgrades();
    assert!(all.len() >= 60 && all.iter().filter(|upgrade| upgrade.is_placed()).count() >= 15);
    assert!((14..=18).contains(&all.iter().filter(|upgrade| !upgrade.locked).count()));
    for family in UpgradeFamily::ALL {
        assert!(
            all.iter().filter(|upgrade| upgrade.family == family && !upgrade.locked).count() >= 2,
            "{family:?}"
        );
    }
    for upgrade in all {
        assert!(!catalog.about(upgrade).contains('{'), "{}", upgrade.id);
        assert_eq!(
            tour_with(&catalog, 0, &[&upgrade.id]).table.len(),
            usize::from(upgrade.is_placed()),
            "{}",
            upgrade.id
        );
    }
}

#[test]
fn each_upgrade_acts_in_play_and_changes_how_the_stage_goes() {
    let mut simulation = Simulation::new();
    let catalog = catalog(&simulation);
    for upgrade in catalog.upgrades() {
        // These give it other balls, pieces, blasts and misses to act on.
        let partners: &[&str] = match upgrade.family {
            UpgradeFamily::Swarm if upgrade.id != "twin" => &["twin"],
            UpgradeFamily::Blast if upgrade.id != "powder" => &["powder"],
            UpgradeFamily::Table if !upgrade.is_placed() => &["hoop"],
            _ => &[],
        };
        let has_effect = |seed: u64| {
            let tuned = |ids: &[&str]| {
                let mut tour = tour_with(&catalog, seed, partners);
                ids.iter().for_each(|id| tour.add(id, &catalog));
                let mut level = without_quota(tour.stage(&catalog));
                // Without the family's bonus, which any upgrade would bring.
                if upgrade.id != "gold_rush" {
                    level.tuning.remove("score");
                }
                level
            };
            simulation.autoplay(Style::Catch, seed);
            simulation.start(tuned(&[&upgrade.id]));
            let mut acts = !upgrade.has_rules();
            while simulation.round().outcome == Outcome::Running {
                acts |= simulation.hear::<UpgradeActed>(1).iter().any(|acted| acted.upgrade == upgrade.id);
            }
            let score = simulation.score().total();
            acts && score != simulation.play_stage(tuned(&[]), Style::Catch, seed).score
        };
        assert!((0..8).any(has_effect), "{}", upgrade.id);
    }
}

#[test]
fn any_build_stays_in_the_field_and_within_bounds_and_ends_and_replays() {
    let mut simulation = Simulation::new();
    let catalog = catalog(&simulation);
    for mut random in seeds(10) {
        let ids = Vec::from_iter(
            (0..random.random_range(5..60))
                .map(|_| catalog.upgrades().choose(&mut random).unwrap().id.as_str()),
        );
        let mut tour = tour_with(&catalog, random.random(), &ids);
        (tour.cleared, tour.setup.rank) = (random.random_range(0..16), random.random_range(0..=10));
        let mut level = without_quota(tour.stage(&catalog));
        level.stage.as_mut().unwrap().shots = 4;
        simulation.record();
        simulation.autoplay(Style::Aim, random.random());
        simulation.start(level);
        while simulation.run(1) == Outcome::Running {
            let mut balls = simulation.world_mut().query_filtered::<&Position, With<Ball>>();
            let field = Rect::new(0.0, -200.0, 960.0, 800.0);
            assert!(
                balls.iter(simulation.world()).len() < 600
                    && balls.iter(simulation.world()).all(|at| field.contains(at.0)),
                "{ids:?}"
            );
            assert!(simulation.round().seconds < 200.0, "{ids:?}");
        }
        let earned =
            simulation.world().resource::<Stage>().earned.values().map(|&points| points as f64).sum::<f64>();
        assert!(
            earned <= 1.01 * simulation.score().total() as f64
                || simulation.score().total() > StageRules::MOST_POINTS,
            "{ids:?}"
        );
        let (replay, mut viewer) = (simulation.take_replay(), Simulation::new());
        let verdict = viewer.verify("run", replay).unwrap();
        assert_eq!(
            verdict,
            None,
            "{ids:?}: {:?}",
            viewer.world().resource::<bankshot::replay::Playback>().difference()
        );
    }
}

#[test]
fn an_upgrades_number_follows_the_tuning_and_a_player_adds_one_in_a_file() {
    let mine = "\u{feff}[Giant]\r\nNAME = 'Giant'\r\nabout = 'Huge.'\r\nfamily = 'Drop'\r\ntimes.ball.radius = 3\r\n";
    let folder =
        folder_with(&[("data/upgrades.toml", mine), ("more.toml", "bank_upgrades.ricochet_bricks = 7")]);
    let listed = printed(bankshot(folder.path(), "upgrades --json --tuning more.toml"));
    let find =
        |id: &str| listed.as_array().unwrap().iter().find(|upgrade| upgrade["id"] == id).unwrap().clone();
    assert!(
        find("ricochet")["about"].as_str().unwrap().contains("7 of the nearest")
            && find("giant")["family"] == "drop"
    );

    let mut simulation = Simulation::new();
    let library = Library { data: Some(folder.path().join("data")), ..default() };
    let catalog = library.catalog(simulation.world()).unwrap().0;
    simulation.start(tour_with(&catalog, 0, &["giant", "giant"]).stage(&catalog));
    assert_eq!(simulation.world().resource::<BallTuning>().radius, 72.0);
    assert!(!Setup::daily("2027-01-04".into(), &catalog).pool.contains(&"giant".into()));
}

#[test]
fn a_slip_in_a_file_of_upgrades_gets_its_line_and_a_hint() {
    for (keys, message) in [
        ("times.ball.radios = 2", "did you mean `radius`"),
        ("times.ball.radius = -2", "out of range"),
        ("line = [{ kind = 'gait', from = [0, 0], to = [9, 9] }]", "did you mean `gate`"),
        ("line = [{ from = [0, 0] }]", "no whole shape"),
        ("", "does nothing"),
    ] {
        let folder = folder_with(&[(
            "data/upgrades.toml",
            &format!("[mine]\nname = 'Mine'\nabout = ''\nfamily = 'bank'\n{keys}"),
        )]);
        for command in ["upgrades", "check data/upgrades.toml"] {
            let said = complaint(bankshot(folder.path(), command), 1);
            assert!(
                said.contains(message)
                    && said.contains(if keys.is_empty() { "upgrades.toml:1" } else { "upgrades.toml:5" }),
                "{said}"
            );
        }
    }
}
