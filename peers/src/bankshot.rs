//! Times Bankshot through its command line: a long run, less a run of one tick.

use std::fs::File;
use std::io::BufWriter;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::run::Run;
use crate::scene::{Ball, Scene, Vector};
use crate::{Result, level};

const RUNS: usize = 5;
/// The times at which an arcade level's balls are counted.
const SAMPLES: u32 = 8;

pub fn run(binary: &Path, scene: &Scene, ticks: u32) -> Result<Run> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join(format!("{}.toml", scene.kind));
    level::write(scene, BufWriter::new(File::create(&file)?))?;
    let simulate = |ticks: u32| {
        let mut simulate = Command::new(binary);
        simulate.arg("simulate").arg(&file).args(["--ticks", &ticks.to_string()]).stdin(Stdio::null());
        simulate
    };
    // Printing every ball is no part of simulating, so runs of their own do it.
    let balls_after = |ticks: u32| -> Result<Vec<Ball>> {
        let report: Value = serde_json::from_slice(&stdout(simulate(ticks).arg("--json"))?)?;
        if report["ticks"] != ticks {
            return Err(format!("Bankshot stopped after {} ticks", report["ticks"]).into());
        }
        Ok(balls(&report).ok_or("Bankshot's JSON has no readable list of balls")?)
    };
    let median_time = |ticks: u32| -> Result<Duration> {
        let mut times = Vec::new();
        for _ in 0..RUNS {
            let start = Instant::now();
            stdout(&mut simulate(ticks))?;
            times.push(start.elapsed());
        }
        times.sort();
        Ok(times[RUNS / 2])
    };

    let balls = balls_after(ticks)?;
    let mut in_play = balls.len() as f64;
    if scene.kind.is_arcade() {
        // Balls fall out of an arcade level, and those that are gone must not count as simulated.
        in_play = 0.0;
        for sample in 0..SAMPLES {
            in_play +=
                balls_after(ticks * (2 * sample + 1) / (2 * SAMPLES))?.len() as f64 / f64::from(SAMPLES);
        }
    } else if balls.len() != scene.balls.len() {
        return Err(format!("Bankshot ended with {} balls", balls.len()).into());
    }
    let time = median_time(ticks)?.saturating_sub(median_time(1)?);
    Ok(Run { engine: "Bankshot", settings: "defaults".into(), ticks: ticks - 1, time, in_play, balls })
}

fn stdout(command: &mut Command) -> Result<Vec<u8>> {
    let output = command
        .output()
        .map_err(|error| format!("cannot run {}: {error}", command.get_program().display()))?;
    if !output.status.success() {
        let stderr = String::from_utf8_lossy(&output.stderr);
        return Err(format!("Bankshot failed ({}): {}", output.status, stderr.trim()).into());
    }
    Ok(output.stdout)
}

fn balls(report: &Value) -> Option<Vec<Ball>> {
    let vector = |pair: &Value| Some(Vector::new(pair[0].as_f64()? as f32, pair[1].as_f64()? as f32));
    let ball = |ball: &Value| Some(Ball { at: vector(&ball["at"])?, velocity: vector(&ball["velocity"])? });
    report["balls"].as_array()?.iter().map(ball).collect()
}
