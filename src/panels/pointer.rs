//! Keeps a press on a floating panel from reaching whatever is under it.

use super::{Panels, point};
use bevy::{
    picking::{
        PickingSystems,
        pointer::{PointerAction, PointerInput},
    },
    prelude::*,
};
use bevy_egui::{EguiContexts, egui};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, shield_panels.in_set(ShieldPanels).before(PickingSystems::ProcessInput));
}

/// After this, in `PreUpdate`, no `PointerInput` is a press on a floating panel.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct ShieldPanels;

fn shield_panels(
    mut inputs: MessageMutator<PointerInput>,
    mut panels: ResMut<Panels>,
    mut contexts: EguiContexts,
    mut latest: Local<Vec2>,
) {
    let Ok(context) = contexts.ctx_mut() else { return };
    let is_on_panel = |pixel: Vec2| {
        let layer = context.layer_id_at(point(pixel / context.zoom_factor()));
        layer.is_some_and(|layer| layer.order != egui::Order::Background) || egui::Popup::is_any_open(context)
    };
    for input in inputs.read() {
        *latest = input.location.position;
        if matches!(input.action, PointerAction::Press(_)) && is_on_panel(*latest) {
            input.action = PointerAction::Move { delta: Vec2::ZERO };
        }
    }
    panels.has_pointer = is_on_panel(*latest);
}
