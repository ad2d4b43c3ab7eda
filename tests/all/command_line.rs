//! The real binary, run from a folder that holds nothing of the project.

use assert_cmd::{Command, assert::Assert};
use serde_json::{Value, json};
use std::{fs, path::Path};
use tempfile::TempDir;

pub fn bankshot(folder: &Path, args: &str) -> Assert {
    let mut command = Command::new(env!("CARGO_BIN_EXE_bankshot"));
    command
        .current_dir(folder)
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .args(args.split(' '))
        .args(["--data-dir", "data"])
        .assert()
}

pub fn printed(run: Assert) -> Value {
    serde_json::from_slice(&run.success().get_output().stdout).unwrap()
}

pub fn complaint(run: Assert, status: i32) -> String {
    String::from_utf8(run.code(status).get_output().stderr.clone()).unwrap()
}

pub fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

const DRIFT: &str = "mode = 'sandbox'\nbrick = [{ at = [900, 700] }]\nball = [{ at = [100, 500], velocity = [60, 0] }, { at = [50, 600] }]";

#[test]
fn simulate_prints_one_object_and_layers_the_tuning_and_touches_no_saves() {
    let folder = folder_with(&[
        ("drift.toml", DRIFT),
        ("data/tuning.toml", "physics = { gravity = [0, -9], tick_rate = 64 }"),
        ("still.toml", "physics.gravity = [0, 0]"),
    ]);
    let mut result =
        printed(bankshot(folder.path(), "simulate drift.toml --ticks 64 --json --tuning still.toml"));
    assert_eq!(result["hash"].take().as_str().unwrap().len(), 16);
    assert_eq!(
        result["balls"],
        json!([{ "at": [160.0, 500.0], "velocity": [60.0, 0.0] }, { "at": [50.0, 600.0], "velocity": [0.0, 0.0] }])
    );
    assert_eq!(
        [&result["ticks"], &result["outcome"], &result["score"], &result["bricks_left"]],
        [&json!(64), &json!("running"), &json!(0), &json!(1)]
    );
    assert_eq!(fs::read_dir(folder.path().join("data")).unwrap().count(), 1);
}

#[test]
fn simulate_stops_at_a_win() {
    let result = printed(bankshot(
        folder_with(&[]).path(),
        "simulate 1-1-lob --ticks 1000000 --autoplay aim --seed 1 --json",
    ));
    assert!(result["outcome"] == "won" && result["ticks"].as_u64() < Some(36_000));
}

#[test]
fn the_hash_is_the_same_on_1_2_and_5_threads() {
    let balls: String = (0..25_000)
        .map(|n| {
            format!("[[ball]]\nat = [{}, {}]\nvelocity = [{}, 900]\n", 10 + n % 900, 20 + n % 300, n % 700)
        })
        .collect();
    let folder = folder_with(&[(
        "crowd.toml",
        &format!("mode = 'sandbox'\nwall = [{{ at = [480, 500], rows = '#########' }}]\n{balls}"),
    )]);
    let hashes = [1, 2, 5].map(|threads| {
        printed(bankshot(
            folder.path(),
            &format!("simulate crowd.toml --ticks 60 --json --threads {threads}"),
        ))["hash"]
            .take()
    });
    assert!(hashes[0] == hashes[1] && hashes[1] == hashes[2]);
}

#[test]
fn check_tells_levels_from_tuning_goes_through_every_file_and_passes_warnings() {
    let folder = folder_with(&[
        ("drift.toml", DRIFT),
        ("big.toml", "[ball]\nradius = 20"),
        ("odd.toml", "name = 'Nothing'"),
        ("bad.toml", "[ball]\nradius = 'big'"),
        ("worse.toml", "size = 3"),
    ]);
    assert!(
        complaint(bankshot(folder.path(), "check drift.toml big.toml odd.toml"), 0)
            .contains("warning: odd.toml")
    );
    let errors = complaint(bankshot(folder.path(), "check bad.toml worse.toml missing.toml drift.toml"), 1);
    assert!(
        ["bad.toml:2", "radius = 'big'", "worse.toml:1", "missing.toml"]
            .iter()
            .all(|part| errors.contains(part)),
        "{errors}"
    );
}

#[test]
fn levels_lists_the_campaign_and_the_players_own_past_a_broken_one() {
    let folder = folder_with(&[
        ("data/levels/a.toml", "oops"),
        ("data/levels/my set/b.toml", "name = \"\\u001b[31mRed\""),
    ]);
    let list = printed(bankshot(folder.path(), "levels --json"));
    let list = list.as_array().unwrap();
    assert_eq!(list.iter().filter(|level| level["campaign"] == true).count(), 54);
    assert_eq!(
        list.last(),
        Some(&json!({ "id": "user/my set/b", "name": "\u{1b}[31mRed", "mode": "arcade", "campaign": false }))
    );
    assert!(!bankshot(folder.path(), "levels").get_output().stdout.contains(&0x1b));
}

#[test]
fn bad_usage_exits_2_and_a_bad_file_exits_1_before_any_window_opens() {
    let folder = folder_with(&[("bad.toml", "size = 3")]);
    bankshot(folder.path(), "simulate 1-1-lob").code(2).stdout("");
    assert!(complaint(bankshot(folder.path(), "play bad.toml"), 1).contains("bad.toml:1"));
    assert!(complaint(bankshot(folder.path(), "play 1-1-lop"), 1).contains("did you mean `1-1-lob`"));
    assert!(
        complaint(bankshot(folder.path(), "simulate 1-1-lob --ticks 1 --tuning none.toml"), 1)
            .contains("none.toml")
    );
}

#[test]
fn a_copy_of_the_binary_runs_alone_and_in_a_checkout_the_files_on_disk_win() {
    let folder = folder_with(&[
        ("checkout/Cargo.toml", "name = 'bankshot'"),
        ("checkout/assets/levels/1-1-lob.toml", "name = 'Changed'"),
    ]);
    let copy = folder.path().join("copy").with_extension(std::env::consts::EXE_EXTENSION);
    fs::copy(env!("CARGO_BIN_EXE_bankshot"), &copy).unwrap();
    let first_name = |inside: &str| {
        // Another test's child may briefly hold the copy open for writing, which forbids running it.
        let attempt = |_| {
            Command::new(&copy)
                .current_dir(folder.path().join(inside))
                .args(["levels", "--json", "--data-dir", "data"])
                .output()
                .ok()
        };
        printed(Assert::new((0..1000).find_map(attempt).unwrap()))[0]["name"].take()
    };
    assert_eq!([first_name(""), first_name("checkout")], ["The Lob", "Changed"]);
}

#[test]
fn check_says_when_a_target_is_too_high_and_when_it_did_not_search() {
    let tall = "size = [960, 16000]\nbrick = [{ at = [480, 15900], size = [900, 24] }]";
    for (level, warning) in [
        (tall.into(), Some("higher than the ball can be thrown")),
        (format!("{tall}\ntuning.physics.max_speed = 5000"), None),
        (format!("{tall}\nline = [{{ at = [480, 9000], length = 99, kind = 'booster' }}]"), None),
        (
            "brick = [{ at = [480, 700] }]\ntuning.paddle = { launch_height = 0.5, min_launch_speed = 10 }"
                .into(),
            Some("higher"),
        ),
        (tall.replace("960", "30000"), Some("skipped")),
    ] {
        let said = complaint(bankshot(folder_with(&[("level.toml", &level)]).path(), "check level.toml"), 0);
        assert!(warning.map_or(said.is_empty(), |warning| said.contains(warning)), "{level}: {said}");
    }
}

#[test]
fn a_list_written_in_both_forms_gets_a_hint_that_names_them() {
    for count in [1, 5000] {
        let level = format!("brick = [\n{}]\n[[brick]]\nat = [5, 5]\n", "{ at = [9, 9] },\n".repeat(count));
        let said = complaint(bankshot(folder_with(&[("level.toml", &level)]).path(), "check level.toml"), 1);
        assert!(said.contains("`brick = [...]` or a `[[brick]]`"), "{said}");
    }
}
