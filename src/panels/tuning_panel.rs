//! The live tuning panel. What it sets lies over every file and the level.

use super::{Panels, TuningForm};
use crate::{
    content::{self, Library},
    format::{self, Problem, Source},
    storage::{self, Notice},
    tuning::{Layer, Tuning},
};
use bevy::prelude::*;
use bevy_egui::egui;
use std::path::PathBuf;

pub(super) fn show(world: &mut World) {
    let Some(context) = super::context(world) else { return };
    let tuning = world.resource::<Tuning>();
    let (beneath, by_level) = (tuning.merged(|layer| layer < Layer::Live), tuning.layer(Layer::Level));
    let (mut live, mut open, mut save, mut reset) = (tuning.layer(Layer::Live), true, false, false);
    let screen = context.viewport_rect();
    let window = egui::Window::new("Tuning")
        .open(&mut open)
        .default_pos([screen.right() - 310.0, 12.0])
        .default_size([284.0, screen.height() - 80.0]);
    window.show(&context, |ui| {
        ui.spacing_mut().slider_width = 170.0;
        ui.horizontal(|ui| {
            for name in content::PRESETS {
                if ui.button(name).on_hover_text("Use this preset").clicked() {
                    live = content::preset(name)
                        .and_then(|file| tuning.schema().read(&file))
                        .unwrap_or_default();
                }
            }
        });
        ui.horizontal(|ui| {
            save = ui.add_enabled(!live.is_empty(), egui::Button::new("Save to my tuning file")).clicked();
            reset = ui
                .add_enabled(!live.is_empty() || tuning.is_modified(), egui::Button::new("Reset all"))
                .on_hover_text("Back to the game's own values. Your tuning file is kept under another name.")
                .clicked();
        });
        ui.separator();
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            TuningForm { schema: tuning.schema(), beneath: &beneath, by_level: &by_level }.show(ui, &mut live)
        });
    });

    if save {
        match save_to_users_file(world, &live) {
            Ok(path) => _ = world.write_message(Notice(format!("Saved to {}", path.display()))),
            Err(problem) => storage::report(world, "Not saved", &problem),
        }
    }
    if live != world.resource::<Tuning>().layer(Layer::Live) {
        Tuning::set_layer(world, Layer::Live, live);
    }
    if reset {
        match content::restore_default_tuning(world) {
            Ok(None) => {}
            Ok(Some(kept)) => {
                _ = world.write_message(Notice(format!("Your tuning file is now {}", kept.display())))
            }
            Err(problem) => storage::report(world, "Your tuning file still applies", &problem),
        }
    }
    world.resource_mut::<Panels>().tuning = open;
}

fn save_to_users_file(world: &World, changes: &toml::Table) -> Result<PathBuf, Problem> {
    let file = world.resource::<Library>().tuning_files().find(|(layer, _)| *layer == Layer::User);
    let (_, path) = file.ok_or_else(|| Problem::new("tuning.toml", "there is no data folder"))?;
    let source = if path.exists() {
        content::read_source(&path)?
    } else {
        Source::new("", world.resource::<Tuning>().schema().template())
    };
    content::write_file(&path, format::save_tuning(&source, changes)?.as_bytes()).map(|()| path)
}
