//! This frame's step through a menu. These keys are not rebindable, so a menu can always be used.

use super::Controls;
use bevy::prelude::*;

/// Seconds before a held direction repeats, and between repeats.
const FIRST_REPEAT: f64 = 0.4;
const NEXT_REPEAT: f64 = 0.1;

#[derive(Resource, Clone, Copy, Debug, Default)]
pub struct MenuInput {
    /// With y down, as on the screen.
    pub step: Option<IVec2>,
    pub confirm: bool,
    pub back: bool,
    pub click: bool,
    pub pointer_moved: bool,
}

pub(super) fn read_menu_input(
    mut input: ResMut<MenuInput>,
    mut moves: MessageReader<CursorMoved>,
    mut repeating: Local<Option<(IVec2, f64)>>,
    mut clock: Local<f64>,
    controls: Controls,
    panel: Res<bevy_egui::input::EguiWantsInput>,
    time: Res<Time<Real>>,
) {
    use {GamepadButton::*, KeyCode::*};
    let Controls { keys, gamepads, mouse, .. } = &controls;
    let pressed = |codes: &[KeyCode], button| {
        keys.any_just_pressed(codes.iter().copied())
            || gamepads.iter().any(|gamepad| gamepad.just_pressed(button))
    };
    let directions = [
        (IVec2::NEG_X, [ArrowLeft, KeyA], DPadLeft),
        (IVec2::X, [ArrowRight, KeyD], DPadRight),
        (IVec2::NEG_Y, [ArrowUp, KeyW], DPadUp),
        (IVec2::Y, [ArrowDown, KeyS], DPadDown),
    ];
    let stick = controls.stick() * Vec2::new(1.0, -1.0);
    let tapped = directions.iter().find(|(_, codes, button)| pressed(codes, *button)).map(|(step, ..)| *step);
    let held = directions.iter().find(|(step, codes, button)| {
        keys.any_pressed(*codes)
            || gamepads.iter().any(|gamepad| gamepad.pressed(*button))
            || stick.dot(step.as_vec2()) > 0.7
    });

    // A long frame, as the first after a rest is, must not turn a tap into two steps.
    *clock += f64::from(time.delta_secs()).min(NEXT_REPEAT);
    let now = *clock;
    let (step, next) = match (tapped.or(held.map(|(step, ..)| *step)), *repeating) {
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
        step,
        confirm: pressed(&[Enter, NumpadEnter, Space], South),
        back: pressed(&[Escape], East) || mouse.just_pressed(MouseButton::Right),
        click: mouse.just_pressed(MouseButton::Left),
        pointer_moved: moves.read().count() > 0,
    };
    // What is typed or clicked in a panel is not also for the menu under it.
    if panel.wants_keyboard_input() {
        *input = MenuInput::default();
    }
    input.click &= !panel.wants_pointer_input();
}
