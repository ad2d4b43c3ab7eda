//! Importing LBreakout sets. The fixtures are made here, in that game's format.

use crate::command_line::*;
use bankshot::{format::ImportedSet, prelude::*};
use std::fs;

fn level(author: &str, title: &str, bricks: &[&str], drops: &[&str]) -> String {
    let rows = |rows: &[&str]| {
        (0..18).map(|row| format!("{:.<14}\n", rows.get(row).unwrap_or(&""))).collect::<String>()
    };
    format!("Level:\n{author}\n{title}\nBricks:\n{}Bonus:\n{}", rows(bricks), rows(drops))
}

pub fn set() -> String {
    [
        level("Ann", "../../Größe", &["dbc*E#yv......d", "!"], &["+-..b..l", ".p"]),
        level("", "", &["EE"], &[]),
        level("", "# 3", &["a"], &[]),
    ]
    .concat()
}

#[test]
fn bricks_and_drops_become_the_nearest_pieces_and_end_cards_are_skipped() {
    let set = ImportedSet::read("set", set().as_bytes()).unwrap();
    let level = &set.levels[0].1;
    let bricks = level.all_bricks().map(|brick| {
        format!("{} {:?} {:?}", brick.style.kind.unwrap_or_default(), brick.style.hits, brick.style.drop)
    });
    let expected = [
        " None Some(\"wide\")",
        "tough Some(2) None",
        "tough Some(3) None",
        "explosive None None",
        "steel None None",
        "steel None None",
        "regenerating Some(2) None",
        "tough Some(4) Some(\"life\")",
        " None None",
    ];
    assert_eq!(bricks.collect::<Vec<_>>(), expected);
    assert_eq!((&*level.author, &*level.name, level.goal), ("Ann", "../../Größe", Some(0.8)));
    assert_eq!((&*set.levels[1].1.name, set.skipped), ("# 3", vec![2]));
    assert!(set.notes.iter().any(|note| note.contains("penalties")));
}

#[test]
fn a_set_reads_the_same_with_a_version_line_crlf_latin_1_or_blank_lines_at_the_end() {
    let levels = |bytes: &[u8]| ImportedSet::read("set", bytes).unwrap().levels;
    let latin_1: Vec<_> = set().chars().map(|character| character as u8).collect();
    for bytes in [
        format!("Version: 1.04\n{}\n\n", set()).into_bytes(),
        format!("\u{feff}{}", set()).replace('\n', "\r\n").into_bytes(),
        latin_1,
    ] {
        assert_eq!(levels(&bytes), levels(set().as_bytes()));
    }
}

#[test]
fn a_broken_set_is_refused_with_its_line() {
    for (text, line) in [
        (set().replacen("Bonus:", "Bonsu:", 1), 23),
        (set().lines().take(50).collect::<Vec<_>>().join("\n"), 50),
        (String::new(), 1),
    ] {
        assert_eq!(ImportedSet::read("set", text.as_bytes()).unwrap_err().excerpt.unwrap().line, line);
    }
}

#[test]
fn import_writes_one_file_a_level_and_never_over_an_edited_one() {
    let folder = folder_with(&[("Set", &set())]);
    assert!(complaint(bankshot(folder.path(), "import Set"), 0).contains("skipped level 2"));
    let levels = folder.path().join("data/levels/set");
    assert_eq!(fs::read_dir(&levels).unwrap().count(), 2);
    assert_eq!(
        printed(bankshot(folder.path(), "simulate user/set/set-003 --ticks 36000 --autoplay aim --json"))["outcome"],
        "won"
    );

    let edited = fs::read_to_string(levels.join("set-001.toml")).unwrap() + "# mine\n";
    fs::write(levels.join("set-001.toml"), &edited).unwrap();
    fs::write(folder.path().join("Set"), set().replace("# 3", "Newer")).unwrap();
    assert!(complaint(bankshot(folder.path(), "import Set"), 0).contains("has been edited"));
    assert_eq!(fs::read_to_string(levels.join("set-001.toml")).unwrap(), edited);
    fs::write(folder.path().join("set!"), set().replace("# 3", "Another set's")).unwrap();
    assert!(complaint(bankshot(folder.path(), "import set!"), 0).contains("set-003.toml"));
    let newer = Source::new("newer", fs::read_to_string(levels.join("set-003.toml")).unwrap());
    assert_eq!(Level::read(&newer, &Simulation::new().vocabulary()).unwrap().0.name, "Newer");
}

#[test]
fn a_level_whose_bricks_are_all_behind_steel_is_made_winnable_and_that_is_said() {
    let set = ImportedSet::read("set", level("", "", &["aaaa", "EEEEEEEEEEEEEE"], &[]).as_bytes()).unwrap();
    assert!(set.notes.iter().any(|note| note.contains("so that it can be won")));
    let attempt = Simulation::new().attempt(&set.levels[0].1.clone().into(), Style::Aim, 1);
    assert_eq!(attempt.outcome, Outcome::Won);
}
