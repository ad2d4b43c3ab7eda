//! Watching replays.

use super::{Menu, Screen, editing, runs::LastRun, session, title};
use crate::{
    content::{self, Library},
    format::printable,
    input::MenuInput,
    panels,
    physics::TickLength,
    replay::{Playback, Replay},
    rules::Round,
    stage::{Framing, REPLAY_BAR},
    storage::{self, Notice},
    widgets::{Widget, button},
};
use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

const SPEEDS: [f32; 6] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0];
/// Seconds that one step left or right seeks.
const STEP: f32 = 3.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        controls.run_if(resource_exists::<ReplayViewer>.and_then(in_state(Screen::Replay))),
    );
}

/// How the replay is being watched.
#[derive(Resource)]
pub(super) struct ReplayViewer {
    pub playing: bool,
    speed: usize,
    /// Where the file is, for the player to share it.
    file: String,
}

impl ReplayViewer {
    pub fn pace(&self) -> f32 {
        SPEEDS[self.speed]
    }
}

pub(super) fn watch_file(world: &mut World, path: &Path) {
    match storage::read_replay(path) {
        Ok(replay) => watch(world, Arc::new(replay), path),
        Err(problem) => _ = world.write_message(Notice::from(&problem)),
    }
}

/// A button for the replay at `path`, if there is one.
pub(super) fn watch_button(text: &str, path: Option<PathBuf>) -> Option<Widget> {
    path.filter(|path| path.exists()).map(|path| button(text, move |world| watch_file(world, &path)))
}

pub(super) fn watch_last_run(world: &mut World) {
    if let Some(replay) = world.resource::<LastRun>().0.clone() {
        watch(world, replay, &storage::last_replay(world.resource::<Library>()).unwrap_or_default());
    }
}

fn watch(world: &mut World, replay: Arc<Replay>, path: &Path) {
    let file = path.display().to_string();
    if let Err(problem) = Playback::start(world, &file, replay) {
        world.write_message(Notice::from(&problem));
        return;
    }
    let playback = world.remove_resource::<Playback>();
    session::leave(world);
    playback.into_iter().for_each(|playback| world.insert_resource(playback));
    content::WatchedLevel::set(world, None);
    world.resource_mut::<session::Session>().entry = None;
    world.insert_resource(ReplayViewer { playing: true, speed: 3, file });
    world.insert_resource(Framing::Replay);
    world.resource_mut::<NextState<Screen>>().set(Screen::Replay);
    Menu::Closed.open(world);
}

/// The menu's own inputs steer it, so a gamepad works here too.
fn controls(world: &mut World) {
    let (Some(context), Some(playback)) = (panels::context(world), world.get_resource::<Playback>()) else {
        return;
    };
    let (length, adrift) = (playback.replay().ticks(), playback.divergence().is_some());
    let (now, tick_length, input) = (
        world.resource::<Round>().ticks,
        world.resource::<TickLength>().0,
        std::mem::take(&mut *world.resource_mut::<MenuInput>()),
    );
    let bar_height = REPLAY_BAR * world.resource::<crate::stage::Stage>().in_points().ui_scale;
    let mut viewer = world.resource_mut::<ReplayViewer>();
    let step = input.step.unwrap_or_default();
    let mut wanted = now.saturating_add_signed((step.x as f32 * STEP / tick_length) as i64).min(length);
    let (mut toggle, mut leave) = (input.confirm, input.back);
    viewer.speed = viewer.speed.saturating_add_signed(-step.y as isize).min(SPEEDS.len() - 1);
    viewer.playing &= now < length;

    let clock = |ticks: u64| {
        format!(
            "{}:{:02}",
            (ticks as f32 * tick_length) as u32 / 60,
            (ticks as f32 * tick_length) as u32 % 60
        )
    };
    egui::Panel::bottom("replay").resizable(false).exact_size(bar_height.max(34.0)).show(
        &mut panels::whole_window(&context),
        |ui| {
            ui.horizontal_centered(|ui| {
                leave |= ui.button("Back").on_hover_text("Escape").clicked();
                toggle |= ui
                    .add_sized(
                        [64.0, 24.0],
                        egui::Button::new(if viewer.playing { "Pause" } else { "Play" }).selected(true),
                    )
                    .on_hover_text("Space")
                    .clicked();
                for (index, speed) in SPEEDS.iter().enumerate() {
                    ui.selectable_value(&mut viewer.speed, index, format!("{speed}×"))
                        .on_hover_text("Up and down arrows");
                }
                ui.weak("File").on_hover_text(printable(&viewer.file));
                if adrift {
                    ui.colored_label(ui.visuals().warn_fg_color, "Approximate").on_hover_text(
                        "This release plays the run differently, so it is corrected every second",
                    );
                }
                ui.spacing_mut().slider_width = (ui.available_width() - 96.0).max(40.0);
                ui.add(
                    egui::Slider::new(&mut wanted, 0..=length)
                        .show_value(false)
                        .trailing_fill(true)
                        .smart_aim(false)
                        .clamping(egui::SliderClamping::Edits),
                );
                ui.label(format!("{} / {}", clock(now), clock(length)));
            })
        },
    );
    if toggle {
        viewer.playing ^= true;
        wanted = if now >= length { 0 } else { wanted };
    }
    if leave && editing::has_editor_waiting(world) {
        editing::toggle_trial(world);
    } else if leave {
        title::show(world);
        Menu::Levels.open(world);
    } else if wanted != now {
        Playback::seek(world, wanted);
    }
}
