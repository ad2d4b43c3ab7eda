//! Passes on the keyboard stroke by stroke: to egui, and as [`Keystroke`]s to the drawing tools.
//!
//! bevy_egui passes on a whole frame's keys at once, with the modifiers that are down at its end. On a slow
//! frame Ctrl+S would be a plain S, and the end of a name would be read as shortcuts once Enter had left its field.

use super::Panels;
use crate::input::{MenuMode, MenuQueue};
use bevy::{
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
};
use bevy_egui::{
    EguiClipboard, EguiContexts, EguiGlobalSettings, EguiInput, EguiPreUpdateSet,
    egui::{self, Event, Modifiers},
    helpers::{bevy_to_egui_key, bevy_to_egui_physical_key},
};
use std::collections::{HashSet, VecDeque};

pub(super) fn plugin(app: &mut App) {
    let mut settings = app.world_mut().resource_mut::<EguiGlobalSettings>();
    settings.input_system_settings.run_write_keyboard_input_messages_system = false;
    app.init_resource::<Strokes>().add_message::<Keystroke>().add_systems(
        PreUpdate,
        (queue_strokes, pass_on_strokes)
            .chain()
            .in_set(PassOnKeys)
            .after(EguiPreUpdateSet::ProcessInput)
            .before(EguiPreUpdateSet::BeginPass),
    );
}

/// After this, in `PreUpdate`, this frame's [`Keystroke`]s are written.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct PassOnKeys;

/// A key went down, and not into a menu, a text field or a dialog.
#[derive(Message, Clone, Copy)]
pub struct Keystroke {
    pub key: egui::Key,
    pub modifiers: Modifiers,
    /// It came only because the key is being held.
    pub repeat: bool,
}

impl Keystroke {
    /// Whether it is a new press of `key`, with exactly these modifiers.
    pub fn is(&self, modifiers: Modifiers, key: egui::Key) -> bool {
        !self.repeat && self.is_or_repeats(modifiers, key)
    }

    pub fn is_or_repeats(&self, modifiers: Modifiers, key: egui::Key) -> bool {
        self.key == key && self.modifiers.matches_exact(modifiers)
    }
}

/// Keys that egui has yet to see, each with the modifiers that were down at the time.
#[derive(Resource, Default)]
struct Strokes(VecDeque<(KeyboardInput, Modifiers)>);

fn queue_strokes(
    mut queue: ResMut<Strokes>,
    mut strokes: MessageReader<KeyboardInput>,
    mut down: Local<HashSet<KeyCode>>,
    keys: Res<ButtonInput<KeyCode>>,
) {
    use KeyCode::*;
    for stroke in strokes.read() {
        if stroke.state.is_pressed() {
            down.insert(stroke.key_code);
        } else {
            down.remove(&stroke.key_code);
        }
        let either = |left, right| down.contains(&left) || down.contains(&right);
        let (ctrl, mac_cmd) =
            (either(ControlLeft, ControlRight), cfg!(target_os = "macos") && either(SuperLeft, SuperRight));
        let command = if cfg!(target_os = "macos") { mac_cmd } else { ctrl };
        let (alt, shift) = (either(AltLeft, AltRight), either(ShiftLeft, ShiftRight));
        // A held key must not build up a backlog.
        if !stroke.repeat || queue.0.is_empty() {
            queue.0.push_back((stroke.clone(), Modifiers { alt, shift, ctrl, mac_cmd, command }));
        }
    }
    *down = keys.get_pressed().copied().collect();
}

/// What a stroke types. Windows reports AltGr as Ctrl and Alt.
fn text_of(stroke: &KeyboardInput, modifiers: Modifiers) -> Option<&str> {
    let text = match &stroke.logical_key {
        Key::Character(text) => text.as_str(),
        Key::Space => " ",
        _ => return None,
    };
    let is_shortcut = modifiers.mac_cmd || (modifiers.ctrl && !modifiers.alt);
    (stroke.state.is_pressed() && !is_shortcut && !text.contains(char::is_control)).then_some(text)
}

/// A frame gets a click, or a run of text, or one other key, since each may move the focus for what follows.
fn pass_on_strokes(
    mut queue: ResMut<Strokes>,
    mut input: Single<&mut EguiInput>,
    mut clipboard: ResMut<EguiClipboard>,
    mut keystrokes: MessageWriter<Keystroke>,
    mut panels: ResMut<Panels>,
    mut contexts: EguiContexts,
    menus: Res<MenuQueue>,
) {
    let Ok(context) = contexts.ctx_mut() else { return };
    panels.has_keyboard =
        context.text_edit_focused() || context.memory(|memory| memory.top_modal_layer().is_some());
    let is_free = !panels.has_keyboard && menus.mode != MenuMode::Menu;
    if input.events.iter().any(|event| matches!(event, Event::PointerButton { .. })) {
        return;
    }
    let mut has_typed = false;
    while let Some((stroke, modifiers)) = queue.0.pop_front() {
        let (text, pressed) = (text_of(&stroke, modifiers), stroke.state.is_pressed());
        let physical_key = bevy_to_egui_physical_key(&stroke.key_code);
        // By letter, or by place where the letter is not Latin.
        let key = bevy_to_egui_key(&stroke.logical_key).or(physical_key);
        let stands_alone = pressed && text.is_none() && key.is_some();
        if stands_alone && has_typed {
            return queue.0.push_front((stroke, modifiers));
        }
        has_typed |= text.is_some();
        if let Some(key) = key.filter(|_| pressed && is_free) {
            keystrokes.write(Keystroke { key, modifiers, repeat: stroke.repeat });
        }
        input.events.extend(text.map(|text| Event::Text(text.into())));
        input.events.extend(key.map(|key| Event::Key {
            key,
            physical_key,
            pressed,
            repeat: false,
            modifiers,
        }));
        if stands_alone {
            return input.events.extend(match key.filter(|_| modifiers.command) {
                Some(egui::Key::X) => Some(Event::Cut),
                Some(egui::Key::C) => Some(Event::Copy),
                Some(egui::Key::V) => clipboard.get_text().map(Event::Paste),
                _ => None,
            });
        }
    }
}
