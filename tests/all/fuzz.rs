//! Damaged files and extreme values: whatever loads is run, and nothing may panic or turn NaN.
//!
//! `EFFORT=100` runs a hundred times as many cases. A failure names its seed.

use crate::{game::Game, support::*};
use bankshot::{
    format::{ImportedSet, Vocabulary},
    internals::content::Library,
    internals::editor::Draft,
    internals::storage::{Progress, Settings, Store},
    prelude::*,
    replay::{Playback, Replay},
};
use bevy::prelude::*;
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use rand::{RngExt, seq::IndexedRandom};
use rand_pcg::Pcg32;
use serde_json::{Value, json};
use std::{
    fs,
    io::{Read, Write},
};

const NUMBERS: &[&str] = &[
    "0",
    "-1",
    "1",
    "2",
    "0.1",
    "-0.0",
    "1e-40",
    "200",
    "3600",
    "100000",
    "-100000",
    "1e6",
    "1e30",
    "3e38",
    "4294967295",
    "18446744073709551615",
    "nan",
    "null",
];
const SCRAPS: &[&str] = &[
    "[",
    "]]",
    "{",
    "}",
    "\"",
    "'''",
    "\n",
    "\r",
    ",",
    ".",
    "=",
    "#",
    "\0",
    "é",
    "\u{1b}",
    "[[ball]]\n",
    "\\u",
];

/// Makes a few changes to `text`, most of which leave it well formed.
fn mutated(text: &str, random: &mut Pcg32) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..random.random_range(1..4) {
        let at = random.random_range(0..=bytes.len());
        let end = bytes.len().min(at + random.random_range(0..60));
        let is_digit = |byte: &u8| byte.is_ascii_digit() || *byte == b'.';
        let (replaced, new): (_, Vec<u8>) = match random.random_range(0..10) {
            0 => (at..end, Vec::new()),
            1 => (at..at, bytes[at..end].into()),
            2 => (at..at, SCRAPS.choose(random).unwrap().bytes().collect()),
            3 => (at..end.min(at + 1), vec![random.random()]),
            _ => {
                let start = at + bytes[at..].iter().position(u8::is_ascii_digit).unwrap_or(0);
                let length = bytes[start..].iter().take_while(|byte| is_digit(byte)).count();
                (start..start + length, NUMBERS.choose(random).unwrap().bytes().collect())
            }
        };
        bytes.splice(replaced, new);
    }
    bytes
}

/// A value that `schema` accepts, most likely at an end of its range.
fn extreme(schema: &Value, random: &mut Pcg32) -> Value {
    let list = |key: &str| schema[key].as_array().cloned().unwrap_or_default();
    if let Some(choice) = list("enum").choose(random) {
        return choice.clone();
    } else if let Some(choice) = list("oneOf").choose(random) {
        return choice["const"].clone();
    } else if let Some(inner) = list("anyOf").first() {
        return extreme(inner, random);
    }
    match schema["type"].as_str().or(schema["type"][0].as_str()) {
        Some(kind @ ("number" | "integer")) => {
            let (min, max) =
                (schema["minimum"].as_f64().unwrap_or(-1e6), schema["maximum"].as_f64().unwrap_or(1e6));
            let choices = [
                min,
                max,
                0.0,
                1e-30,
                1.0,
                random.random_range(0.0..50.0),
                random.random_range(0.0..900.0),
                random.random_range(0.0..900.0),
            ];
            let number = choices.choose(random).unwrap().clamp(min, max);
            json!(if kind == "integer" { number.round() } else { number })
        }
        Some("boolean") => json!(random.random::<bool>()),
        Some("array") => {
            let count = |key: &str, unstated| schema[key].as_u64().unwrap_or(unstated);
            let length = random.random_range(count("minItems", 0)..=count("maxItems", 5).min(5));
            (0..length).map(|_| extreme(&schema["items"], random)).collect()
        }
        Some("object") => {
            let fields = schema["properties"].as_object().into_iter().flatten();
            let given: Vec<_> = fields
                .filter(|(key, _)| list("required").contains(&json!(key)) || random.random_bool(0.6))
                .collect();
            let values = given.into_iter().map(|(key, field)| (key.clone(), extreme(field, random)));
            Value::Object(values.filter(|(_, value)| !value.is_null()).collect())
        }
        Some("string") => json!(["#@", "#\n.#\n", "@"].choose(random)),
        _ => Value::Null,
    }
}

fn extreme_level(vocabulary: &Vocabulary, random: &mut Pcg32) -> String {
    let schema = Level::json_schema(vocabulary);
    let mut level = extreme(&schema, random);
    let line_keys = &schema["properties"]["line"]["items"]["properties"];
    for line in level.get_mut("line").and_then(Value::as_array_mut).into_iter().flatten() {
        let forms = [
            &["from", "to", "spin"][..],
            &["at", "length", "angle", "spin"],
            &["points"],
            &["at", "radius", "arc"],
        ];
        let line = line.as_object_mut().unwrap();
        line.retain(|key, _| !forms.concat().contains(&key.as_str()));
        let form = forms.choose(random).unwrap();
        line.extend(form.iter().map(|&key| (key.into(), extreme(&line_keys[key], random))));
    }
    level.as_object_mut().unwrap().remove("rules");
    let groups = [0, 1].map(|_| extreme(&schema["properties"]["group"]["items"], random));
    level["group"] = groups
        .into_iter()
        .zip(["a", "b"])
        .map(|(mut group, name)| {
            group["name"] = name.into();
            group
        })
        .collect();
    for family in ["line", "brick", "wall", "zone"] {
        let Some(Value::Array(pieces)) = level.get_mut(family) else { continue };
        for piece in pieces.iter_mut() {
            let cases = schema["properties"][family]["items"]["allOf"].as_array().into_iter().flatten();
            let own = cases
                .filter(|case| case["if"]["properties"]["kind"]["const"] == piece["kind"])
                .collect::<Vec<_>>();
            for (key, field) in own.iter().flat_map(|case| case["then"]["properties"].as_object().unwrap()) {
                piece[key] = extreme(field, random);
            }
            for key in
                ["group", "controls"].into_iter().filter(|key| piece.get(key).is_some()).collect::<Vec<_>>()
            {
                piece[key] = json!(["a", "b"].choose(random));
            }
            if family == "zone" {
                piece["radius"] =
                    extreme(&schema["properties"]["zone"]["items"]["properties"]["radius"], random);
                let unused = if piece.get("size").is_some() { "radius" } else { "size" };
                piece.as_object_mut().unwrap().remove(unused);
            }
        }
        // Each portal gets a twin somewhere else.
        for (link, index) in (0..pieces.len())
            .filter(|&index| pieces[index]["kind"] == "portal")
            .collect::<Vec<_>>()
            .into_iter()
            .enumerate()
        {
            pieces[index]["link"] = link.to_string().into();
            pieces.push(json!({ "kind": "portal", "link": link.to_string(), "at": [50, 50], "length": 60 }));
        }
    }
    toml::to_string(&level).unwrap()
}

fn assert_finite(world: &mut World) {
    let mut moving = world.query::<AnyOf<(&Position, &Velocity, &AngledLine, &Paddle)>>();
    for parts in moving.iter(world) {
        let shown = format!("{parts:?}");
        assert!(!shown.contains("NaN") && !shown.contains("inf"), "{shown}");
    }
}

/// Plays the level if it loads, with every pick-up, and checks that it survives being written and recorded.
fn exercise(simulation: &mut Simulation, source: &Source, random: &mut Pcg32) -> bool {
    let vocabulary = simulation.vocabulary();
    let Ok((level, _)) = Level::read(source, &vocabulary) else { return false };
    let written = Draft::open(source.clone(), &vocabulary).unwrap().to_toml().unwrap();
    assert_eq!(Level::read(&Source::new("", written), &vocabulary).unwrap().0, level);
    simulation.autoplay(Style::Catch, 1);
    simulation.record();
    simulation.start(level);
    simulation.input().serve = true;
    simulation.run(20);
    let replay = Replay::from_bytes("", &simulation.take_replay().to_bytes("run").unwrap()).unwrap();
    let kind = vocabulary.kinds.pickups.choose(random).unwrap().name.into();
    simulation.world_mut().write_message(Collected { kind, at: Vec2::splat(10.0) });
    (0..10).for_each(|_| simulation.tick());
    assert_finite(simulation.world_mut());
    assert_eq!(Simulation::new().verify("", replay), Ok(None), "{}", source.text);
    true
}

/// Runs the cases, and insists that at least one in twenty gets past the reader.
fn fuzz(cases: u64, mut case: impl FnMut(&mut Pcg32) -> bool) {
    let loaded = seeds(cases).map(|mut random| case(&mut random)).filter(|loaded| *loaded).count();
    assert!(loaded as u64 * 20 >= cases * effort(), "only {loaded} loaded");
}

#[test]
fn damaged_levels() {
    let mut levels: Vec<_> =
        Library::default().entries().iter().map(|entry| entry.source().unwrap().text).collect();
    levels.extend(vec![include_str!("../fixtures/level-1.toml").into(); 20]);
    let mut simulation = Simulation::new();
    fuzz(300, |random| {
        let bytes = mutated(levels.choose(random).unwrap(), random);
        Source::decode("", &bytes).is_ok_and(|source| exercise(&mut simulation, &source, random))
    });
}

#[test]
fn damaged_tuning() {
    let (mut simulation, level) = (Simulation::new(), Source::new("", crate::determinism::SHOWCASE));
    fuzz(100, |random| {
        Source::decode("", &mutated(BUILT_IN_TUNING, random)).is_ok_and(|source| {
            simulation.tune(&source.text).is_ok() && exercise(&mut simulation, &level, random)
        })
    });
}

#[test]
fn extreme_values() {
    let mut simulation = Simulation::new();
    fuzz(100, |random| {
        let source = Source::new("", extreme_level(&simulation.vocabulary(), random));
        exercise(&mut simulation, &source, random)
    });
}

#[test]
fn extreme_values_on_screen() {
    let (mut game, vocabulary) = (Game::new(), Simulation::new().vocabulary());
    fuzz(30, |random| {
        let text = extreme_level(&vocabulary, random);
        let path = game.data.path().join("extreme.toml");
        fs::write(&path, &text).unwrap();
        game.drop_file(path);
        game.tap(&[KeyCode::Space]);
        assert_finite(game.app.world_mut());
        Level::read(&Source::new("", text), &vocabulary).is_ok()
    });
}

#[test]
fn damaged_saves() {
    fuzz(100, |random| {
        let data = tempfile::TempDir::new().unwrap();
        let files = [
            ("progress.json", include_str!("../fixtures/progress-1.json")),
            ("settings.json", include_str!("../fixtures/settings-1.json")),
        ];
        files
            .iter()
            .for_each(|(name, text)| fs::write(data.path().join(name), mutated(text, random)).unwrap());
        let (mut progress, about_progress) = Store::<Progress>::open(Some(data.path()));
        let (settings, about_settings) = Store::<Settings>::open(Some(data.path()));
        assert!(Settings::SPEED.contains(&settings.game_speed));
        progress.update(|_| {});
        about_progress.is_none() || about_settings.is_none()
    });
}

#[test]
fn damaged_replays() {
    let mut simulation = Simulation::new();
    simulation.autoplay(Style::Aim, 1);
    simulation.record();
    simulation.load(crate::determinism::SHOWCASE).unwrap();
    simulation.run(900);
    let mut json = String::new();
    GzDecoder::new(&*simulation.take_replay().to_bytes("run").unwrap()).read_to_string(&mut json).unwrap();
    let mut game = Game::new();
    fuzz(200, |random| {
        let mut packer = GzEncoder::new(Vec::new(), Compression::none());
        packer.write_all(&mutated(&json, random)).unwrap();
        let path = game.data.path().join("damaged.replay");
        fs::write(&path, packer.finish().unwrap()).unwrap();
        game.app.world_mut().write_message(Open::Title);
        game.frames(1);
        game.drop_file(path);
        for _ in 0..2 {
            Playback::seek(game.app.world_mut(), random.random_range(0..900));
            game.frames(1);
        }
        game.app.world().contains_resource::<Playback>()
    });
}

#[test]
fn a_replay_whose_counters_are_all_at_their_limit_plays_to_its_end() {
    let mut simulation = Simulation::new();
    simulation.autoplay(Style::Aim, 1);
    simulation.record();
    simulation.load(crate::determinism::SHOWCASE).unwrap();
    simulation.run(2400);
    let mut replay = simulation.take_replay();
    for keyframe in &mut replay.keyframes {
        let mut changes = serde_json::to_value(&keyframe.changes).unwrap();
        for (name, values) in changes.as_object_mut().unwrap() {
            for text in values.as_object_mut().unwrap().values_mut().filter(|text| text.is_string()) {
                let mut state: Value = serde_json::from_str(text.as_str().unwrap()).unwrap();
                for (key, number) in state.as_object_mut().into_iter().flatten().filter(|(_, n)| n.is_u64()) {
                    let is_wide = name == "score" || ["bonus", "gifts"].contains(&key.as_str());
                    *number = if is_wide { u64::MAX.into() } else { u32::MAX.into() };
                }
                *text = state.to_string().into();
            }
        }
        keyframe.changes = serde_json::from_value(changes).unwrap();
    }
    let mut game = Game::new();
    let path = game.data.path().join("limits.replay");
    fs::write(&path, replay.to_bytes("limits").unwrap()).unwrap();
    game.drop_file(path);
    for tick in (0..replay.ticks()).step_by(100).chain([replay.ticks()]) {
        Playback::seek(game.app.world_mut(), tick);
        game.frames(1);
    }
    let world = game.app.world();
    assert_eq!(
        (world.resource::<Round>().ticks, world.resource::<Score>().total()),
        (replay.ticks(), u64::MAX)
    );
}

#[test]
fn damaged_lbreakout_sets() {
    let (mut simulation, set) = (Simulation::new(), crate::import::set());
    fuzz(100, |random| {
        let Ok(set) = ImportedSet::read("", &mutated(&set, random)) else { return false };
        for (_, level) in set.levels {
            assert!(exercise(&mut simulation, &Source::new("", level.to_toml("")), random));
        }
        true
    });
}
