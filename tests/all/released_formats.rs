//! What an earlier release stored opens whole. Never change a fixture; add one for each new format.
//!
//! Those of progress and settings are opened in `saves`, and a replay's in `replays`.

use crate::support::*;
use bankshot::{Subject, internals::content::Library, internals::editor::Document, prelude::*};
use bevy::prelude::*;
use std::fs;

#[test]
fn a_format_1_level_keeps_every_key() {
    let text = include_str!("../fixtures/level-1.toml");
    let (level, warnings) = Level::read(&Source::new("", text), &Simulation::new().vocabulary()).unwrap();
    assert_eq!(warnings, []);
    let [written, original] = [&level.to_toml(""), text].map(|text| text.parse::<toml::Table>().unwrap());
    assert_eq!(written, original);
    let mut simulation = load(text);
    assert_eq!((simulation.count::<With<AngledLine>>(), simulation.count::<With<Brick>>()), (28, 4));
}

#[test]
fn a_format_1_tuning_file_keeps_every_key() {
    let source = Source::new("", include_str!("../fixtures/tuning-1.toml"));
    let keys = Simulation::new().vocabulary().tuning.read(&source).unwrap();
    let count = keys.values().map(|section| section.as_table().unwrap().len()).sum::<usize>();
    assert_eq!(count, source.text.lines().filter(|line| line.contains(" = ")).count());
}

#[test]
fn format_1_unsaved_work_comes_back() {
    let data = tempfile::TempDir::new().unwrap();
    fs::create_dir(data.path().join("unsaved")).unwrap();
    fs::write(data.path().join("unsaved/0123456789abcdef.json"), include_str!("../fixtures/unsaved-1.json"))
        .unwrap();
    let library = Library { data: Some(data.path().into()), ..default() };
    let (document, draft) =
        Document::open(&Subject::Latest, &library, &Simulation::new().vocabulary()).unwrap();
    assert!(document.recovered && document.path.ends_with("my-level.toml"));
    assert_eq!((&*draft.header().name, draft.pieces().len()), ("Half done", 1));
}

#[test]
fn format_1_tours_keep_every_key_and_the_one_in_progress_goes_on() {
    use bankshot::internals::storage::{Store, Tours};
    let text = include_str!("../fixtures/tours-1.json");
    let data = crate::command_line::folder_with(&[("tours.json", text)]);
    let (tours, notice) = Store::<Tours>::open(Some(data.path()));
    let mut written = serde_json::to_value(&*tours).unwrap();
    written["format"] = 1.into();
    assert_eq!((written, notice), (serde_json::from_str(text).unwrap(), None));
    let level = tours.current.as_ref().unwrap().tour.stage(&crate::upgrades::catalog(&Simulation::new()));
    assert_eq!(level.stage.unwrap().upgrades, ["cushions", "twin"]);
}
