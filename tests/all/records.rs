//! Records belong to what was played.

use crate::{command_line::folder_with, game::Game};
use bankshot::{
    internals::content::Library,
    internals::storage::{self, LevelKey, Progress, Record, Store},
    prelude::*,
};
use bevy::prelude::*;
use std::{fs, path::Path};

/// Each wins itself.
const FIRST: &str = "name = 'First'\npar = 3000\nbrick = [{ at = [480, 500] }]\nball = [{ at = [480, 300], velocity = [0, 800] }]";
const HARDER: &str = "par = 99999\ntuning.score.life = 10\nbrick = [{ at = [200, 500] }]\nball = [{ at = [200, 300], velocity = [0, 800] }]";
const UNSERVED: &str =
    "name = 'Unserved'\npickup = [{ at = [480, 60], kind = 'laser' }]\nbrick = [{ at = [538, 400] }]";

fn win(game: &mut Game, file: &str) {
    game.drop_file(game.data.path().join(file));
    game.play_until(Menu::Results);
}

/// The record that level select shows for `id`, and the level in its best replay.
fn standing(data: &Path, id: &str) -> (Record, Option<String>) {
    let library = Library { data: Some(data.into()), ..default() };
    let entry = library.find(id.as_ref()).unwrap();
    let key = LevelKey::of(&entry, &entry.read(&Simulation::new().vocabulary()).unwrap());
    let record = Store::<Progress>::open(Some(data)).0.standing(&key);
    let path = record.filed_under.as_ref().and_then(|name| storage::best_replay(&library, name, false));
    (record, path.and_then(|path| Some(storage::read_replay(&path).ok()?.level)))
}

#[test]
fn a_level_won_with_no_serve_keeps_its_own_run() {
    let mut game = Game::with_data(folder_with(&[("levels/m1.toml", FIRST), ("levels/m2.toml", UNSERVED)]));
    win(&mut game, "levels/m1.toml");
    game.tap(&[KeyCode::Enter]);
    game.play_until(Menu::Results);
    assert!(standing(game.data.path(), "user/m1").1.unwrap().contains("First"));
    assert!(standing(game.data.path(), "user/m2").1.unwrap().contains("Unserved"));
    assert!(
        storage::read_replay(&game.data.path().join("replays/last.replay"))
            .unwrap()
            .level
            .contains("Unserved")
    );
}

#[test]
fn a_record_stays_with_the_level_that_was_played_through_an_edit_and_a_rename() {
    let mut game = Game::with_data(folder_with(&[("levels/mine.toml", FIRST)]));
    let data = game.data.path().to_owned();
    win(&mut game, "levels/mine.toml");
    let first = standing(&data, "user/mine");
    assert_eq!((first.0.medals.each(), first.0.best.len()), ([true; 3], 1));

    fs::write(data.join("levels/mine.toml"), HARDER).unwrap();
    assert_eq!(standing(&data, "user/mine"), (Record::default(), None));
    win(&mut game, "levels/mine.toml");
    for button in ["Levels", "Best runs"] {
        game.click_on(button);
        game.frames(9);
    }
    assert!(game.shows("Earlier form: 3,"));
    let (harder, run) = standing(&data, "user/mine");
    assert!(!harder.medals.par && harder.best[0].score < 1000 && run.unwrap().contains("99999"));

    let retyped = format!("# A comment\r\n{}", FIRST.replace("First", "Renamed").replace("500", "500.0"));
    fs::write(data.join("levels/other.toml"), retyped).unwrap();
    assert_eq!(standing(&data, "user/other"), first);
}

#[test]
fn every_record_of_format_1_is_still_shown_and_then_follows_its_level() {
    let record = |score: u32| {
        let best = serde_json::json!([{ "score": score, "date": "2027-01-02", "difficulty": "normal", "relaxed": false }]);
        serde_json::json!({ "medals": { "won": true, "par": true, "flawless": false }, "best": best, "tweaked": best })
    };
    let levels = serde_json::json!({ "1-1-lob": record(1), "user/mine": record(2), "user/old-name": record(3), "user/away": record(4) });
    let progress = serde_json::json!({ "format": 1, "levels": levels }).to_string();
    let folder = folder_with(&[
        ("progress.json", &progress),
        ("levels/mine.toml", FIRST),
        ("levels/new-name.toml", HARDER),
    ]);
    let library = Library { data: Some(folder.path().into()), ..default() };
    for (id, level) in [("user/mine", FIRST), ("user/old-name", HARDER)] {
        let replay = crate::support::load(level).take_replay();
        storage::write_replay(&storage::best_replay(&library, id, false).unwrap(), &replay).unwrap();
    }

    let mut game = Game::with_data(folder);
    assert!(game.shows("2 of 162 medals"));
    let data = game.data.path();
    fs::rename(data.join("levels/mine.toml"), data.join("levels/moved.toml")).unwrap();
    fs::write(data.join("levels/away.toml"), UNSERVED).unwrap();
    for (id, score, has_replay) in
        [("user/moved", 2, true), ("user/new-name", 3, true), ("user/away", 4, false)]
    {
        let (record, run) = standing(data, id);
        let kept = (record.medals.each(), record.best[0].score, record.tweaked[0].score, run.is_some());
        assert_eq!(kept, ([true, true, false], score, score, has_replay), "{id}");
    }

    // This one has been redrawn since.
    let entry = library.find("1-1-lob".as_ref()).unwrap();
    let key = LevelKey::of(&entry, &entry.read(&Simulation::new().vocabulary()).unwrap());
    let progress = Store::<Progress>::open(Some(data)).0;
    let (now, earlier) = (progress.standing(&key), progress.earlier_form(&key).unwrap());
    assert_eq!((now.medals.each(), now.best.len()), ([true, true, false], 0));
    assert_eq!((earlier.best[0].score, earlier.tweaked[0].score), (1, 1));
}

/// If this fails, every player's records have come loose from their levels.
#[test]
fn a_levels_fingerprint_never_changes() {
    let source = Source::new("", include_str!("../fixtures/level-1.toml"));
    assert_eq!(
        Level::read(&source, &Simulation::new().vocabulary()).unwrap().0.fingerprint(),
        "03b72ea25873b200"
    );
}
