//! Medals, best scores, and the files that keep them.

use bankshot::{
    internals::storage::{BestScore, Binding, Control, LevelKey, Progress, RoundResult, Settings, Store},
    rules::Difficulty,
};
use bevy::input::keyboard::KeyCode;
use std::{fs, path::Path};
use tempfile::TempDir;

pub fn win(score: u64, misses: u32, tweaked: bool) -> RoundResult {
    RoundResult {
        score: BestScore { score, date: "2027-01-02".into(), difficulty: Difficulty::Normal, relaxed: false },
        par: 1000,
        extra_lines: None,
        misses,
        tweaked,
    }
}

pub fn key(id: &str) -> LevelKey {
    LevelKey { id: id.into(), fingerprint: format!("contents of {id}"), built_in: true }
}

fn open(folder: &Path) -> (Store<Progress>, String) {
    let (store, notice) = Store::open(Some(folder));
    (store, notice.map(|notice| notice.0).unwrap_or_default())
}

fn record(store: &mut Store<Progress>, id: &str) -> bool {
    store.update(|progress| progress.record(&key(id), &win(500, 0, false))).1.is_none()
}

#[test]
fn medals_add_up_over_rounds_and_the_best_scores_are_kept_in_order() {
    let mut progress = Progress::default();
    assert!(progress.record(&key("a"), &win(999, 1, false)));
    assert_eq!(progress.medals("a").each(), [true, false, false]);
    assert!(progress.record(&key("a"), &win(1000, 2, false)));
    assert!(!progress.record(&key("a"), &win(10, 0, false)));
    assert_eq!(progress.medals("a").each(), [true; 3]);
    assert_eq!(
        progress.standing(&key("a")).best.iter().map(|best| best.score).collect::<Vec<_>>(),
        [1000, 999, 10]
    );
}

#[test]
fn a_score_made_with_changed_tuning_is_kept_apart() {
    let mut progress = Progress::default();
    progress.record(&key("a"), &win(9000, 0, true));
    assert_eq!(progress.medals("a").each(), [true, false, false]);
    assert_eq!((progress.standing(&key("a")).best.len(), progress.standing(&key("a")).tweaked.len()), (0, 1));
}

#[test]
fn three_unwon_levels_are_open_at_a_time() {
    let (mut progress, campaign) = (Progress::default(), ["a", "b", "c", "d", "e"]);
    assert_eq!(campaign.map(|id| progress.is_open(id, campaign)), [true, true, true, false, false]);
    progress.record(&key("c"), &win(1, 0, false));
    assert_eq!(campaign.map(|id| progress.is_open(id, campaign)), [true, true, true, true, false]);
}

#[test]
fn two_running_copies_keep_each_others_progress() {
    let folder = TempDir::new().unwrap();
    let (mut first, mut second) = (open(folder.path()).0, open(folder.path()).0);
    assert!(record(&mut first, "a") && record(&mut second, "b") && record(&mut first, "c"));
    let (store, notice) = open(folder.path());
    assert_eq!((store.levels.len(), store.standing(&key("a")).best.len(), &*notice), (3, 1, ""));
}

#[test]
fn a_damaged_save_is_kept_aside_the_last_good_one_is_used_and_the_player_is_told() {
    let folder = TempDir::new().unwrap();
    record(&mut open(folder.path()).0, "a");
    let file = folder.path().join("progress.json");
    let whole = fs::read(&file).unwrap();
    for (number, damaged) in [&whole[..whole.len() / 2], b"", b"{}", b"\xff\x00"].into_iter().enumerate() {
        fs::write(&file, damaged).unwrap();
        let (store, notice) = open(folder.path());
        assert!(store.medals("a").won && notice.contains("damaged"), "{notice}");
        assert_eq!(
            fs::read(folder.path().join(format!("progress.damaged-{}.json", number + 1))).unwrap(),
            damaged
        );
        assert!(open(folder.path()).0.medals("a").won);
    }
}

#[test]
fn a_save_from_a_newer_version_is_never_overwritten() {
    let folder = TempDir::new().unwrap();
    let (file, newer) = (folder.path().join("progress.json"), r#"{"format": 99, "worlds": []}"#);
    fs::write(&file, newer).unwrap();
    let (mut store, notice) = open(folder.path());
    assert!(notice.contains("newer") && !record(&mut store, "a") && store.medals("a").won);
    assert_eq!(fs::read_to_string(file).unwrap(), newer);
}

#[test]
fn what_could_not_be_saved_is_saved_with_the_next_win() {
    let folder = TempDir::new().unwrap();
    let data = folder.path().join("data");
    let mut store = open(&data).0;
    fs::write(&data, "a file in the folder's way").unwrap();
    assert!(!record(&mut store, "a"));
    fs::remove_file(&data).unwrap();
    assert!(record(&mut store, "b"));
    assert_eq!(open(&data).0.levels.len(), 2);
}

#[test]
fn the_first_format_of_each_file_still_opens_whole() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("progress.json"), include_str!("../fixtures/progress-1.json")).unwrap();
    fs::write(folder.path().join("settings.json"), include_str!("../fixtures/settings-1.json")).unwrap();
    let (progress, settings) = (open(folder.path()).0, Store::<Settings>::open(Some(folder.path())).0);
    let record = &progress.levels["1-1-lob"];
    assert_eq!(
        (record.medals.each(), record.best[0].score, record.tweaked[0].difficulty),
        ([true, true, false], 12_400, Difficulty::Hard)
    );
    assert_eq!(
        (settings.game_speed, settings.glow, settings.binding(Control::Retry).key),
        (80, false, KeyCode::KeyT)
    );
}

#[test]
fn the_second_format_of_progress_opens_whole() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("progress.json"), include_str!("../fixtures/progress-2.json")).unwrap();
    let (progress, notice) = open(folder.path());
    let lob = progress.standing(&LevelKey { fingerprint: "f9f46b9684eff2c0".into(), ..key("1-1-lob") });
    assert_eq!((lob.medals.each(), lob.best[0].score, lob.best[0].relaxed), ([true; 3], 12_500, true));
    assert_eq!((progress.medals("1-1-lob").each(), &*notice), ([true; 3], ""));
}

#[test]
fn binding_a_key_that_is_taken_swaps_the_two() {
    let mut settings = Settings::default();
    settings.rebind(Control::Action, Binding { key: KeyCode::KeyR, ..settings.binding(Control::Action) });
    assert_eq!(
        [Control::Action, Control::Retry].map(|control| settings.binding(control).key),
        [KeyCode::KeyR, KeyCode::Space]
    );
}
