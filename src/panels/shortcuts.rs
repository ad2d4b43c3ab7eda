//! Gives each key the modifiers that were down when it was pressed.
//!
//! egui is told only those that are down at the end of a frame, so a quick Ctrl+S would be a plain S.

use bevy::{input::keyboard::KeyboardInput, prelude::*};
use bevy_egui::{EguiInput, EguiPreUpdateSet, egui, helpers::bevy_to_egui_physical_key};
use std::collections::HashSet;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        restore_modifiers.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
    );
}

fn restore_modifiers(
    mut input: Single<&mut EguiInput>,
    mut strokes: MessageReader<KeyboardInput>,
    mut down: Local<HashSet<KeyCode>>,
    keys: Res<ButtonInput<KeyCode>>,
) {
    use KeyCode::*;
    let mut searched = 0;
    for stroke in strokes.read() {
        if !stroke.state.is_pressed() {
            down.remove(&stroke.key_code);
            continue;
        }
        down.insert(stroke.key_code);
        let place = bevy_to_egui_physical_key(&stroke.key_code);
        let is_it = |event: &egui::Event| matches!(event, egui::Event::Key { physical_key, pressed: true, .. } if place.is_some() && *physical_key == place);
        let Some(found) = input.events[searched..].iter().position(is_it) else { continue };
        searched += found + 1;
        if let egui::Event::Key { modifiers, .. } = &mut input.events[searched - 1] {
            let either = |left, right| down.contains(&left) || down.contains(&right);
            let (ctrl, mac_cmd) = (
                either(ControlLeft, ControlRight),
                cfg!(target_os = "macos") && either(SuperLeft, SuperRight),
            );
            let command = if cfg!(target_os = "macos") { mac_cmd } else { ctrl };
            *modifiers = egui::Modifiers {
                alt: either(AltLeft, AltRight),
                shift: either(ShiftLeft, ShiftRight),
                ctrl,
                mac_cmd,
                command,
            };
        }
    }
    *down = keys.get_pressed().copied().collect();
}
