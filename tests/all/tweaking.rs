//! Starter files, presets, schemas, and saving tuning.

use crate::command_line::*;
use bankshot::{format::save_tuning, prelude::*};
use serde_json::{Value, json};
use std::fs;

#[test]
fn init_writes_files_that_pass_check_and_leaves_the_players_own_alone() {
    let folder = folder_with(&[("data/presets/moon.toml", "ball.radius = 3")]);
    let listed =
        String::from_utf8(bankshot(folder.path(), "init").success().get_output().stdout.clone()).unwrap();
    assert!(listed.contains("tuning.toml") && listed.contains("moon.toml  (already there"));
    assert_eq!(fs::read_to_string(folder.path().join("data/presets/moon.toml")).unwrap(), "ball.radius = 3");
    bankshot(folder.path(), "check data/tuning.toml data/levels/sample.toml data/presets/pinball.toml data/presets/weightless.toml").success().stderr("");

    let schema: Value =
        serde_json::from_slice(&fs::read(folder.path().join("data/schemas/level.json")).unwrap()).unwrap();
    assert_eq!(schema["properties"]["brick"]["items"]["properties"]["kind"]["enum"][2], "steel");
    let radius = &schema["properties"]["tuning"]["properties"]["ball"]["properties"]["radius"];
    assert_eq!([&radius["description"], &radius["maximum"]], [&json!("units"), &json!(200)]);
}

#[test]
fn the_template_holds_every_key_at_its_default_and_every_preset_is_valid() {
    let schema = Simulation::new().vocabulary().tuning;
    let uncommented: String = schema
        .template()
        .lines()
        .skip(1)
        .map(|line| format!("{}\n", line.trim_start_matches("# ")))
        .collect();
    assert_eq!(&schema.read(&Source::new("template", uncommented)).unwrap(), schema.defaults());
    for name in bankshot::internals::content::PRESETS {
        let text = &*bankshot::internals::content::preset(name).unwrap().text;
        assert!(!schema.read(&Source::new(name, text)).unwrap().is_empty());
    }
}

#[test]
fn the_manual_lists_every_tuning_key_and_every_level_key() {
    let vocabulary = Simulation::new().vocabulary();
    // Each upgrade says its own numbers.
    for (section, keys) in
        vocabulary.tuning.defaults().iter().filter(|(name, _)| !name.ends_with("_upgrades"))
    {
        for key in keys.as_table().unwrap().keys() {
            let about = vocabulary.tuning.describe(section, key)["description"].as_str().unwrap();
            assert!(
                include_str!("../../docs/tuning.md").contains(&format!("| `{section}.{key}` | {about} |")),
                "{section}.{key}"
            );
        }
    }
    let schema = Level::json_schema(&vocabulary);
    let sections = schema["properties"].as_object().unwrap().iter().filter(|(key, _)| *key != "tuning");
    for (name, section) in sections {
        let inner = section.get("items").unwrap_or(section)["properties"].as_object().into_iter().flatten();
        for key in inner.map(|(key, _)| key).chain([name]) {
            assert!(
                ["`", "[", "\n"]
                    .iter()
                    .any(|before| include_str!("../../docs/levels.md").contains(&format!("{before}{key}"))),
                "{key}"
            );
        }
    }
}

#[test]
fn saving_tuning_keeps_comments_and_other_keys() {
    let changes = "physics.gravity = [10.0, -20.5]\nwind.strength = 3.0".parse().unwrap();
    let saved = save_tuning(&Source::new("tuning", crate::support::BUILT_IN_TUNING), &changes).unwrap();
    assert_eq!(
        saved,
        crate::support::BUILT_IN_TUNING.replace("[0, -560]", "[10, -20.5]") + "\n[wind]\nstrength = 3\n"
    );
}
