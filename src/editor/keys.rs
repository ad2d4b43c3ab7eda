//! The drawing board's keyboard shortcuts.

use super::{Tool, board::View, edit_session::Work, tools::GRID};
use crate::format::Placement;
use bevy::prelude::*;
use bevy_egui::egui::{Event, Key, KeyboardShortcut, Modifiers, Ui};

/// What to call the shortcut of `key` with Ctrl, or on macOS with Cmd.
pub(super) fn command_name(ui: &Ui, key: Key) -> String {
    ui.ctx().format_shortcut(&KeyboardShortcut::new(Modifiers::COMMAND, key))
}

/// If `key` went down with exactly these modifiers, whether that was only because it is being held.
pub(super) fn stroke(ui: &Ui, modifiers: Modifiers, key: Key) -> Option<bool> {
    let find = |event: &Event| match *event {
        Event::Key { key: down, pressed: true, modifiers: held, repeat, .. } => {
            (down == key && held.matches_exact(modifiers)).then_some(repeat)
        }
        _ => None,
    };
    ui.input(|input| input.events.iter().find_map(find))
}

/// Whether `key` was pressed with exactly these modifiers, and not into a text field.
pub(super) fn shortcut(ui: &Ui, modifiers: Modifiers, key: Key) -> bool {
    !ui.ctx().text_edit_focused() && stroke(ui, modifiers, key) == Some(false)
}

/// The same, and again for as long as it is held.
fn repeating(ui: &Ui, modifiers: Modifiers, key: Key) -> bool {
    !ui.ctx().text_edit_focused() && stroke(ui, modifiers, key).is_some()
}

impl Work {
    /// Undo, and moving, turning and deleting the selection. Returns true for an Escape that had nothing to cancel.
    pub fn answer_keys(&mut self, ui: &Ui) -> bool {
        let Self { tools, draft, view, .. } = self;
        let (plain, shift, command) = (Modifiers::NONE, Modifiers::SHIFT, Modifiers::COMMAND);
        if shortcut(ui, plain, Key::Escape) {
            let was_idle = !tools.is_busy() && tools.selection.is_empty();
            tools.cancel(draft);
            tools.selection.clear();
            return was_idle;
        }
        for (modifiers, key, forward) in
            [(command, Key::Z, false), (command | shift, Key::Z, true), (command, Key::Y, true)]
        {
            if repeating(ui, modifiers, key) {
                tools.travel(draft, forward);
            }
        }
        if shortcut(ui, plain, Key::Home) {
            *view = View::default();
        }
        if tools.is_busy() {
            return false;
        }
        if shortcut(ui, plain, Key::Delete) || shortcut(ui, plain, Key::Backspace) {
            tools.delete(draft);
        }
        for (modifiers, units, degrees) in [(plain, GRID, 15.0), (shift, 1.0, 1.0)] {
            let arrows = [
                (Key::ArrowLeft, Vec2::NEG_X),
                (Key::ArrowRight, Vec2::X),
                (Key::ArrowUp, Vec2::Y),
                (Key::ArrowDown, Vec2::NEG_Y),
            ];
            for (_, way) in arrows.into_iter().filter(|(key, _)| repeating(ui, modifiers, *key)) {
                tools.place(draft, Placement { shift: way * units, ..default() });
            }
            for (_, sense) in
                [(Key::Q, 1.0), (Key::E, -1.0)].into_iter().filter(|(key, _)| repeating(ui, modifiers, *key))
            {
                tools.turn(draft, sense * degrees);
            }
        }
        // A slider being dragged, a key being held or a name being typed is one step of the history.
        if !ui.input(|input| input.pointer.any_down() || !input.keys_down.is_empty())
            && !ui.ctx().text_edit_focused()
        {
            draft.commit();
        }
        false
    }

    /// Duplicating, mirroring and selecting everything, where there is no limit on pieces.
    pub fn answer_copying_keys(&mut self, ui: &Ui, world: &World) {
        let Self { tools, draft, .. } = self;
        if tools.is_busy() {
        } else if shortcut(ui, Modifiers::COMMAND, Key::D) {
            tools.duplicate(draft);
        } else if shortcut(ui, Modifiers::COMMAND, Key::A) {
            (tools.tool, tools.selection) = (Tool::Select, (0..draft.pieces().len()).collect());
        } else if shortcut(ui, Modifiers::NONE, Key::M) {
            tools.mirror(draft, world);
        } else if shortcut(ui, Modifiers::SHIFT, Key::M) {
            tools.mirror_copy(draft, world);
        }
    }
}
