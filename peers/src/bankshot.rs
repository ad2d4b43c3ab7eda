//! Times Bankshot as a user meets it: the whole process, loading included.

use std::fs::File;
use std::io::BufWriter;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::Value;

use crate::run::Run;
use crate::scene::{Ball, Scene, Vector};
use crate::{Result, level};

pub fn run(binary: &Path, scene: &Scene, ticks: u32) -> Result<Run> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join(format!("{}.toml", scene.kind));
    level::write(scene, BufWriter::new(File::create(&file)?))?;
    let simulate = || {
        let mut simulate = Command::new(binary);
        simulate.arg("simulate").arg(&file).args(["--ticks", &ticks.to_string()]).stdin(Stdio::null());
        simulate
    };

    // Printing every ball is no part of simulating, so a run of its own does it. That also brings the binary in from disk.
    let report: Value = serde_json::from_slice(&stdout(simulate().arg("--json"))?)?;
    let start = Instant::now();
    stdout(&mut simulate())?;
    let time = start.elapsed();

    let balls = balls(&report).ok_or("Bankshot's JSON has no readable list of balls")?;
    if report["ticks"] != ticks || balls.len() != scene.balls.len() {
        return Err(
            format!("Bankshot stopped after {} ticks with {} balls", report["ticks"], balls.len()).into()
        );
    }
    Ok(Run { engine: "Bankshot", settings: "defaults".into(), ticks, time, balls })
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
