//! Watch the window's health: `cargo run --release --example frame_times -- play showcase`.
//!
//! With `SUBJECT=empty` it measures an empty Bevy window instead, and with `SUBJECT=sprites` the
//! game with one sprite for each ball.

use bankshot::{prelude::*, simulation::Headless};
use bevy::{
    diagnostic::FrameCount,
    prelude::*,
    render::{Render, RenderApp, RenderSystems},
};
use std::{
    process::ExitCode,
    sync::atomic::{AtomicU32, Ordering::Relaxed},
    time::Instant,
};

/// The frames whose input has been read, and how many of them the last picture did not show yet.
static READ: AtomicU32 = AtomicU32::new(0);
static BEHIND: AtomicU32 = AtomicU32::new(0);

fn note_input(frame: Res<FrameCount>) {
    // The count goes up as a frame ends, before the renderer copies it.
    READ.store(frame.0 + 1, Relaxed);
}

fn note_picture(shown: Res<FrameCount>) {
    BEHIND.store(READ.load(Relaxed).saturating_sub(shown.0), Relaxed);
}

fn main() -> ExitCode {
    let (started, subject) = (Instant::now(), std::env::var("SUBJECT").unwrap_or_default());
    let watch = move |app: &mut App| {
        app.insert_resource(Started(started)).add_systems(PreUpdate, note_input).add_systems(Last, report);
        app.sub_app_mut(RenderApp).add_systems(Render, note_picture.in_set(RenderSystems::Cleanup));
    };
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
    // The first picture is whole by the end of the third update.
    if *all_frames == 3 {
        println!("first frame after {:.0} ms", now * 1000.0);
    }
    let (since, frames, built) = &mut *tally;
    *frames += 1;
    *built += meshes.read().filter(|event| matches!(event, AssetEvent::Added { .. })).count();
    if now - *since >= 5.0 {
        let (each, entities) = ((now - *since) * 1000.0 / *frames as f32, entities.iter().len());
        let behind = BEHIND.load(Relaxed);
        println!(
            "{now:5.0} s: {each:5.1} ms a frame, {entities} entities, {built} meshes built, {behind} frames behind"
        );
        *tally = (now, 0, 0);
    }
}
