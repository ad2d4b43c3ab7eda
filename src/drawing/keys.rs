//! The drawing tools' shortcuts.

use super::{Board, Tool, UseTools, selection::MirrorSelection, tools::GRID};
use crate::{
    format::Placement,
    panels::{Keystroke, Panels},
    screens::{Menu, Screen},
};
use bevy::prelude::*;
use bevy_egui::egui::{Key, Modifiers};

const PLAIN: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const COMMAND: Modifiers = Modifiers::COMMAND;

/// A gamepad's buttons stand for these keys.
const BUTTONS: [(GamepadButton, Modifiers, Key); 6] = [
    (GamepadButton::West, PLAIN, Key::Space),
    (GamepadButton::North, PLAIN, Key::Delete),
    (GamepadButton::LeftTrigger, SHIFT, Key::Q),
    (GamepadButton::RightTrigger, SHIFT, Key::E),
    (GamepadButton::LeftTrigger2, PLAIN, Key::Q),
    (GamepadButton::RightTrigger2, PLAIN, Key::E),
];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, (press_keys_for_gamepads, answer_keys).chain().in_set(UseTools));
}

fn press_keys_for_gamepads(
    mut keystrokes: MessageWriter<Keystroke>,
    gamepads: Query<&Gamepad>,
    menu: Res<State<Menu>>,
) {
    for (button, modifiers, key) in BUTTONS {
        if **menu == Menu::Closed && gamepads.iter().any(|gamepad| gamepad.just_pressed(button)) {
            keystrokes.write(Keystroke { key, modifiers, repeat: false });
        }
    }
}

fn answer_keys(
    mut commands: Commands,
    mut board: ResMut<Board>,
    mut keystrokes: MessageReader<Keystroke>,
    mut next_menu: ResMut<NextState<Menu>>,
    keys: Res<ButtonInput<KeyCode>>,
    mouse: Res<ButtonInput<MouseButton>>,
    panels: Res<Panels>,
    screen: Res<State<Screen>>,
) {
    if !screen.is_drawing() {
        return keystrokes.clear();
    }
    for stroke in keystrokes.read() {
        if stroke.is(PLAIN, Key::Escape) {
            let Board { tools, draft, .. } = &mut *board;
            if !tools.is_busy() && tools.selection.is_empty() && **screen != Screen::Editor {
                next_menu.set(Menu::Pause);
            }
            tools.cancel(draft);
            tools.selection.clear();
        } else if stroke.is(PLAIN, Key::Home) {
            (board.zoom, board.pan) = (1.0, Vec2::ZERO);
        } else if board.is_editable() {
            board.use_tools(stroke);
            if !board.tools.is_busy() {
                board.edit_selection(stroke, &mut commands);
            }
        }
    }
    // A slider being dragged, a key being held or a name being typed is one step of the history.
    if keys.get_pressed().len() + mouse.get_pressed().len() == 0
        && !panels.has_keyboard
        && !board.tools.is_busy()
    {
        board.draft.commit();
    }
}

impl Board {
    fn use_tools(&mut self, stroke: &Keystroke) {
        if let Some(&tool) = self.toolbox.iter().find(|tool| stroke.is(PLAIN, tool.key())) {
            self.choose(tool);
        } else if stroke.is(PLAIN, Key::Enter) {
            self.finish();
        } else if stroke.is_or_repeats(COMMAND, Key::Z) {
            self.tools.undo(&mut self.draft);
        } else if stroke.is_or_repeats(COMMAND | SHIFT, Key::Z) || stroke.is_or_repeats(COMMAND, Key::Y) {
            self.tools.redo(&mut self.draft);
        }
    }

    fn edit_selection(&mut self, stroke: &Keystroke, commands: &mut Commands) {
        let Self { tools, draft, .. } = self;
        if stroke.is(PLAIN, Key::Delete) || stroke.is(PLAIN, Key::Backspace) {
            tools.delete(draft);
        }
        for (modifiers, units, degrees) in [(PLAIN, GRID, 15.0), (SHIFT, 1.0, 1.0)] {
            let mut shift = |way: Vec2| tools.place(draft, Placement { shift: way * units, ..default() });
            match stroke.key {
                _ if !stroke.modifiers.matches_exact(modifiers) => {}
                Key::ArrowLeft => shift(Vec2::NEG_X),
                Key::ArrowRight => shift(Vec2::X),
                Key::ArrowUp => shift(Vec2::Y),
                Key::ArrowDown => shift(Vec2::NEG_Y),
                Key::Q => tools.turn(draft, degrees),
                Key::E => tools.turn(draft, -degrees),
                _ => {}
            }
        }
        // These could exceed a limit on pieces.
        if self.most_pieces < usize::MAX {
            return;
        }
        if stroke.is(COMMAND, Key::D) {
            tools.duplicate(draft);
        } else if stroke.is(COMMAND, Key::A) {
            (tools.tool, tools.selection) = (Tool::Select, (0..draft.pieces().len()).collect());
        } else if stroke.is(PLAIN, Key::M) || stroke.is(SHIFT, Key::M) {
            commands.queue(MirrorSelection { as_copy: stroke.modifiers.shift });
        }
    }
}
