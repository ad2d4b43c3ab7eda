//! Buttons that pieces and extensions add. They can be rebound, and are recorded.

use super::LevelStart;
use crate::physics::{TickAppExt, TickSet};
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Actions>()
        .add_systems(LevelStart, |mut actions: ResMut<Actions>| actions.replay(&[], &[]))
        .add_tick_systems(TickSet::Record, settle);
}

/// Something that the player can do, besides steering and serving.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Action {
    /// What systems, settings and replays call it.
    pub name: &'static str,
    /// What the page of keys and buttons calls it.
    pub title: &'static str,
    /// Until the player rebinds it. `None` is whatever serves, the mouse's button included.
    pub key: Option<KeyCode>,
    /// The same on a gamepad.
    pub button: Option<GamepadButton>,
}

impl Action {
    /// An action on the serve button.
    pub fn new(name: &'static str, title: &'static str) -> Self {
        Self { name, title, key: None, button: None }
    }

    /// Puts it on a key and a gamepad button of its own.
    pub fn on(self, key: KeyCode, button: GamepadButton) -> Self {
        Self { key: Some(key), button: Some(button), ..self }
    }
}

#[derive(Clone, Copy, Default)]
struct Button {
    is_down: bool,
    /// It has been down since the last tick. A frame may hold no tick, and a tap must not be lost.
    was_down: bool,
    in_this_tick: bool,
    in_last_tick: bool,
}

/// Every registered action, and which are held in this tick.
#[derive(Resource, Reflect, Default)]
#[reflect(Resource)]
pub struct Actions(#[reflect(ignore)] Vec<(Action, Button)>);

impl Actions {
    /// In the order of registration.
    pub fn iter(&self) -> impl Iterator<Item = &Action> {
        self.0.iter().map(|(action, _)| action)
    }

    /// Whether the action `name` is held in this tick.
    pub fn held(&self, name: &str) -> bool {
        self.0.iter().any(|(action, button)| action.name == name && button.in_this_tick)
    }

    /// Whether it is held in this tick, and was not in the last.
    pub fn just_pressed(&self, name: &str) -> bool {
        self.0
            .iter()
            .any(|(action, button)| action.name == name && button.in_this_tick && !button.in_last_tick)
    }

    /// Presses or releases it, from the next [`TickSet::Record`] on. The window does so for a person.
    pub fn set(&mut self, name: &str, is_down: bool) {
        for (_, button) in self.0.iter_mut().filter(|(action, _)| action.name == name) {
            (button.is_down, button.was_down) = (is_down, button.was_down || is_down);
        }
    }

    /// Makes exactly those named `next` held in the coming tick, after those named `last`.
    pub(crate) fn replay(&mut self, last: &[String], next: &[String]) {
        for (action, button) in &mut self.0 {
            let [in_this_tick, is_down] =
                [last, next].map(|names| names.iter().any(|name| name == action.name));
            *button = Button { is_down, in_this_tick, ..default() };
        }
    }
}

/// Registers actions. One with a name already in use replaces the earlier one.
pub trait ActionAppExt {
    /// Adds `action` to [`Actions`], and to the page of keys and buttons.
    fn add_action(&mut self, action: Action) -> &mut Self;
}

impl ActionAppExt for App {
    fn add_action(&mut self, action: Action) -> &mut Self {
        let mut actions = self.world_mut().get_resource_or_init::<Actions>();
        actions.0.retain(|(other, _)| other.name != action.name);
        actions.0.push((action, default()));
        self
    }
}

fn settle(mut actions: ResMut<Actions>) {
    for (_, button) in &mut actions.0 {
        let is_held = button.is_down | std::mem::take(&mut button.was_down);
        (button.in_last_tick, button.in_this_tick) = (button.in_this_tick, is_held);
    }
}
