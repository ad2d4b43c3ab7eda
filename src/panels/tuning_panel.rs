//! The live tuning panel. What it sets lies over every file and the level.

use super::{Panels, TuningForm};
use crate::{
    content::{self, Library},
    format::{self, Problem, Source},
    storage::Notice,
    tuning::{Layer, SetLayer, Tuning},
};
use bevy::prelude::*;
use bevy_egui::{EguiContexts, egui};
use std::path::PathBuf;

pub(super) fn show(
    mut commands: Commands,
    mut contexts: EguiContexts,
    mut panels: ResMut<Panels>,
    tuning: Res<Tuning>,
    library: Res<Library>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let (beneath, by_level) = (tuning.merged(|layer| layer < Layer::Live), tuning.layer(Layer::Level));
    let (mut live, mut open, mut save, mut reset) = (tuning.layer(Layer::Live), true, false, false);
    let screen = context.viewport_rect();
    let window = egui::Window::new("Tuning")
        .open(&mut open)
        .default_pos([screen.right() - 310.0, 12.0])
        .default_size([284.0, screen.height() - 80.0]);
    window.show(context, |ui| {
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
        commands.write_message(match save_to_users_file(&library, &tuning, &live) {
            Ok(path) => Notice(format!("Saved to {}", path.display())),
            Err(problem) => Notice::about("Not saved", &problem),
        });
    }
    if live != tuning.layer(Layer::Live) {
        commands.queue(SetLayer(Layer::Live, live));
    }
    if reset {
        commands.run_system_cached(content::restore_default_tuning.pipe(report_reset));
    }
    panels.tuning = open;
    Ok(())
}

fn report_reset(In(result): In<Result<Option<PathBuf>, Problem>>, mut notices: MessageWriter<Notice>) {
    notices.write_batch(match result {
        Ok(kept) => kept.map(|kept| Notice(format!("Your tuning file is now {}", kept.display()))),
        Err(problem) => Some(Notice::about("Your tuning file still applies", &problem)),
    });
}

fn save_to_users_file(library: &Library, tuning: &Tuning, changes: &toml::Table) -> Result<PathBuf, Problem> {
    let file = library.tuning_files().find(|(layer, _)| *layer == Layer::User);
    let (_, path) = file.ok_or_else(|| Problem::new("tuning.toml", "there is no data folder"))?;
    let source = if path.exists() {
        content::read_source(&path)?
    } else {
        Source::new("", tuning.schema().template())
    };
    content::write_file(&path, format::save_tuning(&source, changes)?.as_bytes()).map(|()| path)
}
