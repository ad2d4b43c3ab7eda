//! Watch the window's health: `cargo run --release --example frame_times -- play showcase`.
//!
//! With `SUBJECT=empty` it measures an empty Bevy window instead, and with `SUBJECT=sprites` the
//! game with one sprite for each ball.

use bankshot::{prelude::*, simulation::Headless};
use bevy::prelude::*;
use std::{process::ExitCode, time::Instant};

fn main() -> ExitCode {
    let (started, subject) = (Instant::now(), std::env::var("SUBJECT").unwrap_or_default());
    let watch = move |app: &mut App| _ = app.insert_resource(Started(started)).add_systems(Last, report);
    if subject == "empty" {
        let mut app = App::new();
        app.add_plugins((DefaultPlugins, watch)).world_mut().spawn(Camera2d);
        return if app.run().is_success() { ExitCode::SUCCESS } else { ExitCode::FAILURE };
    }
    bankshot::run(move |app| {
        if !app.world().contains_resource::<Headless>() {
            watch(app);
            if subject == "sprites" {
                app.add_observer(|ball: On<Add, Ball>, mut commands: Commands| {
                    commands.entity(ball.entity).insert(Sprite::sized(Vec2::splat(8.0)));
                });
            }
        }
    })
}

#[derive(Resource)]
struct Started(Instant);

fn report(
    mut meshes: MessageReader<AssetEvent<Mesh>>,
    mut tally: Local<(f32, u32, usize)>,
    mut all_frames: Local<u32>,
    entities: Query<()>,
    started: Res<Started>,
) {
    let now = started.0.elapsed().as_secs_f32();
    *all_frames += 1;
    // Drawing runs a frame behind, so the first picture is whole as the third update ends.
    if *all_frames == 3 {
        println!("first frame after {:.0} ms", now * 1000.0);
    }
    let (since, frames, built) = &mut *tally;
    *frames += 1;
    *built += meshes.read().filter(|event| matches!(event, AssetEvent::Added { .. })).count();
    if now - *since >= 5.0 {
        let (each, entities) = ((now - *since) * 1000.0 / *frames as f32, entities.iter().len());
        println!("{now:5.0} s: {each:5.1} ms a frame, {entities} entities, {built} meshes built");
        *tally = (now, 0, 0);
    }
}
