//! Which bound controls are down.

use super::Pointer;
use crate::{
    rules::{Action, Actions, FeelTuning},
    storage::{Binding, Control, Settings, Store},
};
use bevy::{ecs::system::SystemParam, input::mouse::AccumulatedMouseMotion, prelude::*};

/// What the player touched last, so that prompts can name the right thing.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub enum Device {
    #[default]
    Mouse,
    Keyboard,
    Gamepad,
}

#[derive(SystemParam)]
pub struct Controls<'w, 's> {
    pub keys: Res<'w, ButtonInput<KeyCode>>,
    pub mouse: Res<'w, ButtonInput<MouseButton>>,
    pub gamepads: Query<'w, 's, &'static Gamepad>,
    pub settings: Res<'w, Store<Settings>>,
    pub device: Res<'w, Device>,
    feel: Res<'w, FeelTuning>,
}

impl Controls<'_, '_> {
    /// A tap that begins and ends within one frame counts as held for that frame.
    pub fn held(&self, control: Control) -> bool {
        self.pressed(control)
            || self.keys.any_pressed(self.keys_of(control))
            || self.mouse.any_pressed(mouse_button(control))
            || self.gamepads.iter().any(|gamepad| gamepad.pressed(self.settings.binding(control).button))
    }

    pub fn pressed(&self, control: Control) -> bool {
        self.keys.any_just_pressed(self.keys_of(control))
            || self.mouse.any_just_pressed(mouse_button(control))
            || self.gamepads.iter().any(|gamepad| gamepad.just_pressed(self.settings.binding(control).button))
    }

    /// The same for an action. The mouse's button works any that is on the serve's key.
    pub fn holds(&self, action: &Action) -> bool {
        let Binding { key, button } = self.settings.keys_for(action);
        let click =
            mouse_button(Control::Action).filter(|_| self.settings.action_binding(action).key.is_none());
        self.keys.pressed(key)
            || self.keys.just_pressed(key)
            || self.mouse.any_pressed(click)
            || self.mouse.any_just_pressed(click)
            || self.gamepads.iter().any(|gamepad| gamepad.pressed(button) || gamepad.just_pressed(button))
    }

    /// The left sticks of all gamepads together, each counted from the edge of its dead zone.
    /// While another device is in use they count for nothing, so that a worn stick cannot pull against it.
    pub fn stick(&self) -> Vec2 {
        let dead_zone = self.feel.dead_zone;
        let beyond_dead_zone = |stick: Vec2| {
            stick.normalize_or_zero() * ((stick.length() - dead_zone) / (1.0 - dead_zone)).clamp(0.0, 1.0)
        };
        let in_use = self.gamepads.iter().filter(|_| *self.device == Device::Gamepad);
        in_use.map(Gamepad::left_stick).map(beyond_dead_zone).sum()
    }

    /// What to call `control` on the device in use.
    pub fn name(&self, control: Control) -> String {
        let binding = self.settings.binding(control);
        match (*self.device, control) {
            (Device::Gamepad, Control::Left | Control::Right) => "Stick".into(),
            (Device::Gamepad, _) => button_name(binding.button),
            (Device::Mouse, Control::Left | Control::Right) => "Mouse".into(),
            (Device::Mouse, Control::Action) => "Click".into(),
            (Device::Mouse, Control::FastForward) => "Wheel press".into(),
            (Device::Mouse, Control::Pause) => "Right click".into(),
            _ => key_name(binding.key),
        }
    }

    /// The same for an action.
    pub fn action_name(&self, action: &Action) -> String {
        let own = self.settings.action_binding(action);
        let name =
            if *self.device == Device::Gamepad { own.button.map(button_name) } else { own.key.map(key_name) };
        name.unwrap_or_else(|| self.name(Control::Action))
    }

    /// The bound key, and a customary second one unless that is bound to something.
    fn keys_of(&self, control: Control) -> impl Iterator<Item = KeyCode> {
        let second = match control {
            Control::Left => Some(KeyCode::KeyA),
            Control::Right => Some(KeyCode::KeyD),
            Control::Pause => Some(KeyCode::Escape),
            _ => None,
        };
        let is_free =
            |key: &KeyCode| Control::ALL.iter().all(|&other| self.settings.binding(other).key != *key);
        second.filter(is_free).into_iter().chain([self.settings.binding(control).key])
    }
}

fn mouse_button(control: Control) -> Option<MouseButton> {
    match control {
        Control::Action => Some(MouseButton::Left),
        Control::FastForward => Some(MouseButton::Middle),
        Control::Pause => Some(MouseButton::Right),
        _ => None,
    }
}

pub fn key_name(key: KeyCode) -> String {
    let name = format!("{key:?}");
    let short = ["Key", "Digit"].iter().find_map(|prefix| name.strip_prefix(prefix));
    name.strip_prefix("Arrow")
        .map_or_else(|| short.unwrap_or(&name).into(), |direction| format!("{direction} arrow"))
}

pub fn button_name(button: GamepadButton) -> String {
    match button {
        GamepadButton::South => "A".into(),
        GamepadButton::East => "B".into(),
        GamepadButton::West => "X".into(),
        GamepadButton::North => "Y".into(),
        GamepadButton::LeftTrigger => "LB".into(),
        GamepadButton::RightTrigger => "RB".into(),
        GamepadButton::LeftTrigger2 => "LT".into(),
        GamepadButton::RightTrigger2 => "RT".into(),
        other => format!("{other:?}").replace("DPad", "Pad "),
    }
}

pub(super) fn note_device(
    mut device: ResMut<Device>,
    mut moves: MessageReader<CursorMoved>,
    keys: Res<ButtonInput<KeyCode>>,
    mouse: Res<ButtonInput<MouseButton>>,
    motion: Res<AccumulatedMouseMotion>,
    pointer: Res<Pointer>,
    gamepads: Query<&Gamepad>,
) {
    let is_used = |gamepad: &Gamepad| {
        gamepad.get_just_pressed().next().is_some() || gamepad.left_stick().length() > 0.5
    };
    let has_moved = moves.read().count() > 0 || (pointer.is_locked() && motion.delta != Vec2::ZERO);
    if has_moved || mouse.get_just_pressed().len() > 0 {
        device.set_if_neq(Device::Mouse);
    } else if keys.get_just_pressed().len() > 0 {
        device.set_if_neq(Device::Keyboard);
    } else if gamepads.iter().any(is_used) {
        device.set_if_neq(Device::Gamepad);
    }
}

pub(super) fn warn_of_clashes(actions: Res<Actions>) {
    for (action, control) in actions.iter().flat_map(|action| Control::ALL.map(|control| (action, control))) {
        let Binding { key, button } = Settings::default().binding(control);
        if control != Control::Action && (action.key == Some(key) || action.button == Some(button)) {
            say!(
                "warning: the action `{}` has a key or button that is also {}",
                action.name,
                control.title()
            );
        }
    }
}
