//! Tools that float over any screen: the live tuning panel and the debug overlay.

mod fonts;
mod keyboard;
mod overlay;
mod pointer;
mod theme;
mod tuning_form;
mod tuning_panel;

pub use fonts::SystemFonts;
pub use keyboard::{Keystroke, PassOnKeys};
pub use pointer::ShieldPanels;
pub use theme::{color, point};
pub use tuning_form::TuningForm;

use bevy::prelude::*;
use bevy_egui::{EguiGlobalSettings, EguiPlugin, EguiPrimaryContextPass, egui};

pub fn plugin(app: &mut App) {
    app.add_plugins((
        EguiPlugin::default(),
        theme::plugin,
        fonts::plugin,
        keyboard::plugin,
        pointer::plugin,
        overlay::plugin,
    ))
    .init_resource::<Panels>()
    .add_systems(Update, toggle)
    .add_systems(
        EguiPrimaryContextPass,
        tuning_panel::show.run_if(|panels: Res<Panels>| panels.tuning && !panels.covered),
    );
    // The pointer's shape already has an owner.
    app.world_mut().resource_mut::<EguiGlobalSettings>().enable_cursor_icon_updates = false;
}

/// Which panels are open.
#[derive(Resource, Default)]
pub struct Panels {
    pub tuning: bool,
    pub overlay: bool,
    /// A menu is in front, so none is drawn.
    pub covered: bool,
    /// The pointer is over a floating one.
    pub has_pointer: bool,
    /// A text field or a dialog has the keyboard.
    pub has_keyboard: bool,
}

fn toggle(mut panels: ResMut<Panels>, keys: Res<ButtonInput<KeyCode>>) {
    panels.tuning ^= keys.just_pressed(KeyCode::F1);
    panels.overlay ^= keys.just_pressed(KeyCode::F3);
}

/// The whole window, to put panels in.
pub fn whole_window(context: &egui::Context) -> egui::Ui {
    let builder =
        egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(context.viewport_rect());
    egui::Ui::new(context.clone(), "window".into(), builder)
}
