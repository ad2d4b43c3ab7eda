//! The real binary on a virtual display.

use std::{fs, process::Command};
use tempfile::TempDir;

const LEVEL: &str = "
    name = 'Window test'
    brick = [{ at = [800, 600], size = [120, 60], target = true }]
    # The ball leaves straight up and so slowly that any machine photographs it in flight.
    tuning = { physics.gravity = [0, 0], stuck.return_after = 600, paddle = { max_angle = 0, min_launch_speed = 50 } }
";

/// Each step waits for the picture that it needs, so no speed of machine is assumed.
const SCRIPT: &str = r#"
    "$1" play level.toml --data-dir data 2>log & game=$!
    trap 'kill $game; wait $game' EXIT
    has_white() { import -window root -depth 8 -crop "$1" gray:- | od -An -v -tu1 | grep -w 255 >/dev/null; }
    await() { for _ in $(seq 240); do eval "$2"; has_white "$1" && return; sleep 0.25; done; echo "no ball in $1"; exit 1; }
    await 140x20+330+634 'xdotool mousemove 401 300 mousemove 400 300'
    import -window root -depth 8 rgb:before
    await 140x300+330+250 'xdotool click 1'
    import -window root -depth 8 rgb:after
"#;

#[test]
fn with_no_display_or_no_driver_there_is_one_helpful_message() {
    let folder = TempDir::new().unwrap();
    let no_display = crate::command_line::bankshot(folder.path(), "play");
    let no_driver = assert_cmd::Command::new("xvfb-run")
        .args([
            "--auto-servernum",
            "--server-args=-nolisten tcp",
            "bash",
            "-c",
            "\"$0\" --data-dir data 2>log",
            env!("CARGO_BIN_EXE_bankshot"),
        ])
        .envs([
            ("VK_DRIVER_FILES", "none.json"),
            ("VK_ICD_FILENAMES", "none.json"),
            ("__EGL_VENDOR_LIBRARY_FILENAMES", "none.json"),
        ])
        .env_remove("WAYLAND_DISPLAY")
        .current_dir(folder.path())
        .assert();
    no_driver.code(1);
    for (message, cause) in [
        (crate::command_line::complaint(no_display, 1), "error: there is no display"),
        (fs::read_to_string(folder.path().join("log")).unwrap(), "error: there is no graphics driver"),
        (
            fs::read_to_string(folder.path().join("data/last-failure.log")).unwrap(),
            "cause: Unable to find a GPU",
        ),
    ] {
        assert!(
            message.contains(cause)
                && message.contains("cause: ")
                && message.contains("hint: ")
                && !message.contains("panicked"),
            "{message}"
        );
    }
}

#[test]
fn the_mouse_moves_the_paddle_and_serves_a_ball_in_a_real_window() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("level.toml"), LEVEL).unwrap();
    let run = Command::new("xvfb-run")
        .args([
            "--auto-servernum",
            "--server-args=-screen 0 1280x720x24 -nolisten tcp",
            "bash",
            "-c",
            SCRIPT,
            "test",
            env!("CARGO_BIN_EXE_bankshot"),
        ])
        .current_dir(folder.path())
        .env_remove("WAYLAND_DISPLAY")
        // With no configuration, ALSA has no device to open.
        .env("ALSA_CONFIG_PATH", "/dev/null")
        .output()
        .expect("xvfb-run is installed: scripts/test does that");
    let log = fs::read_to_string(folder.path().join("log")).unwrap_or_default();
    assert!(
        run.status.success() && !log.contains("did not run") && !log.contains("panicked"),
        "{run:?}\n{log}"
    );

    assert!(!log.contains("ALSA"), "{log}");
    // The script ended the game with SIGTERM.
    assert!(
        bankshot::internals::storage::read_replay(&folder.path().join("data/replays/last.replay"))
            .unwrap()
            .has_serve()
    );

    let [before, after] = ["before", "after"].map(|name| fs::read(folder.path().join(name)).unwrap());
    let pixel = |picture: &[u8], x: usize, y: usize| {
        <[u8; 3]>::try_from(&picture[3 * (1280 * y + x)..][..3]).unwrap()
    };
    let white_above_paddle = |picture: &[u8]| {
        (100..560)
            .flat_map(|y| (330..470).map(move |x| (x, y)))
            .filter(|&(x, y)| pixel(picture, x, y) == [255; 3])
            .count()
    };
    assert_eq!(white_above_paddle(&before), 0);
    assert!((50..250).contains(&white_above_paddle(&after)), "one ball");
    let [red, green, blue] = pixel(&after, 915, 188);
    assert!(red > 220 && green > 150 && blue < 130, "the target is gold");
    assert!(pixel(&after, 640, 300).iter().all(|channel| *channel < 70), "the field is dark");
}
