//! This frame's step through a menu. These keys are not rebindable, so a menu can always be used.

use super::Controls;
use bevy::{
    input::{gamepad::GamepadButtonStateChangedEvent, keyboard::KeyboardInput},
    prelude::*,
};
use std::collections::VecDeque;

/// Seconds before a held direction repeats, and between repeats.
const FIRST_REPEAT: f64 = 0.4;
const NEXT_REPEAT: f64 = 0.1;

#[derive(Resource, Clone, Copy, Debug, Default)]
pub struct MenuInput {
    /// With y down, as on the screen.
    pub step: Option<IVec2>,
    pub confirm: bool,
    pub back: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Press {
    Step(IVec2),
    Confirm,
    Back,
}

const BINDINGS: [(Press, &[KeyCode], GamepadButton); 6] = {
    use {GamepadButton::*, KeyCode::*};
    [
        (Press::Step(IVec2::NEG_X), &[ArrowLeft, KeyA], DPadLeft),
        (Press::Step(IVec2::X), &[ArrowRight, KeyD], DPadRight),
        (Press::Step(IVec2::NEG_Y), &[ArrowUp, KeyW], DPadUp),
        (Press::Step(IVec2::Y), &[ArrowDown, KeyS], DPadDown),
        (Press::Confirm, &[Enter, NumpadEnter, Space], South),
        (Press::Back, &[Escape], East),
    ]
};

/// What is there to take the presses.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum MenuMode {
    #[default]
    Off,
    Menu,
    /// A panel beside a drawing. It gets a gamepad's buttons; the keys and the stick are for drawing.
    Panel,
    /// Controls that act on them directly, with no focus.
    Direct,
}

impl MenuMode {
    pub fn moves_focus(self) -> bool {
        matches!(self, Self::Menu | Self::Panel)
    }
}

/// Presses that came faster than frames. A menu takes one a frame, in order.
#[derive(Resource, Default)]
pub struct MenuQueue {
    pub mode: MenuMode,
    presses: VecDeque<Press>,
    /// The last press may have opened a page, which takes this frame to be laid out.
    is_waiting: bool,
}

impl MenuQueue {
    pub fn is_empty(&self) -> bool {
        self.presses.is_empty()
    }

    pub fn clear(&mut self) {
        self.presses.clear();
    }

    fn next(&mut self) -> Option<Press> {
        if std::mem::take(&mut self.is_waiting) {
            return None;
        }
        let press = self.presses.pop_front();
        self.is_waiting = matches!(press, Some(Press::Confirm | Press::Back));
        press
    }
}

pub(super) fn read_menu_input(
    mut input: ResMut<MenuInput>,
    mut queue: ResMut<MenuQueue>,
    mut strokes: MessageReader<KeyboardInput>,
    mut buttons: MessageReader<GamepadButtonStateChangedEvent>,
    mut repeating: Local<Option<(IVec2, f64)>>,
    mut clock: Local<f64>,
    controls: Controls,
    panel: Res<bevy_egui::input::EguiWantsInput>,
    time: Res<Time<Real>>,
) {
    let Controls { keys, gamepads, mouse, .. } = &controls;
    let buttons_only = queue.mode == MenuMode::Panel;
    for stroke in strokes.read().filter(|stroke| stroke.state.is_pressed() && !stroke.repeat && !buttons_only)
    {
        queue.presses.extend(
            BINDINGS.iter().find(|(_, codes, _)| codes.contains(&stroke.key_code)).map(|(press, ..)| press),
        );
    }
    for change in buttons.read().filter(|change| change.state.is_pressed()) {
        queue
            .presses
            .extend(BINDINGS.iter().find(|(.., button)| *button == change.button).map(|(press, ..)| press));
    }
    if queue.mode == MenuMode::Off {
        queue.clear();
    }
    let press = queue.next();
    let tapped = if let Some(Press::Step(step)) = press { Some(step) } else { None };
    let stick = controls.stick() * Vec2::new(1.0, -1.0);
    let held = BINDINGS.iter().filter(|_| queue.is_empty()).find_map(|&(press, codes, button)| {
        let Press::Step(step) = press else { return None };
        let is_held = gamepads.iter().any(|gamepad| gamepad.pressed(button))
            || (!buttons_only
                && (keys.any_pressed(codes.iter().copied()) || stick.dot(step.as_vec2()) > 0.6));
        is_held.then_some(step)
    });

    // A long frame, as the first after a rest is, must not turn a tap into two steps.
    *clock += f64::from(time.delta_secs()).min(NEXT_REPEAT);
    let now = *clock;
    let (step, next) = match (tapped.or(held), *repeating) {
        (None, _) => (None, None),
        (Some(step), Some((last, due))) if tapped.is_none() && step == last => {
            if now < due {
                (None, *repeating)
            } else {
                (Some(step), Some((step, now + NEXT_REPEAT)))
            }
        }
        (Some(step), _) => (Some(step), Some((step, now + FIRST_REPEAT))),
    };
    *repeating = next;
    *input = MenuInput {
        step: step.filter(|_| press.is_none() || tapped.is_some()),
        confirm: press == Some(Press::Confirm),
        back: press == Some(Press::Back) || mouse.just_pressed(MouseButton::Right),
    };
    // What is typed in a panel is not also for the menu under it.
    if panel.wants_keyboard_input() {
        *input = MenuInput::default();
        queue.clear();
    }
}
