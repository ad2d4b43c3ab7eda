//! The player's choices.

use super::Saved;
use crate::rules::{Action, Difficulty};
use bevy::input::{gamepad::GamepadButton, keyboard::KeyCode};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, ops::RangeInclusive};

/// Something that a key or a button can be bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Control {
    /// Move the paddle left.
    Left,
    /// Move the paddle right.
    Right,
    /// Serve; in flight, nudge.
    Action,
    /// Run faster while held.
    FastForward,
    /// Start the level again.
    Retry,
    /// Open the pause menu.
    Pause,
}

impl Control {
    /// Each of them.
    pub const ALL: [Self; 6] =
        [Self::Left, Self::Right, Self::Action, Self::FastForward, Self::Retry, Self::Pause];

    /// As the settings show it.
    pub fn title(self) -> &'static str {
        match self {
            Self::Left => "Move left",
            Self::Right => "Move right",
            Self::Action => "Serve, nudge",
            Self::FastForward => "Fast-forward",
            Self::Retry => "Retry",
            Self::Pause => "Pause",
        }
    }

    fn usual(self) -> Binding {
        let (key, button) = match self {
            Self::Left => (KeyCode::ArrowLeft, GamepadButton::DPadLeft),
            Self::Right => (KeyCode::ArrowRight, GamepadButton::DPadRight),
            Self::Action => (KeyCode::Space, GamepadButton::South),
            Self::FastForward => (KeyCode::KeyF, GamepadButton::RightTrigger2),
            Self::Retry => (KeyCode::KeyR, GamepadButton::North),
            Self::Pause => (KeyCode::KeyP, GamepadButton::Start),
        };
        Binding { key, button }
    }
}

/// The key and the gamepad button of one [`Control`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Binding {
    /// By its place on the keyboard, so that it works in any layout.
    pub key: KeyCode,
    /// On any gamepad.
    pub button: GamepadButton,
}

/// The key and the gamepad button of an [`Action`]. `None` is whatever serves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ActionBinding {
    /// By its place on the keyboard.
    pub key: Option<KeyCode>,
    /// On any gamepad.
    pub button: Option<GamepadButton>,
}

/// Everything on the settings screen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// How fast time runs.
    pub difficulty: Difficulty,
    /// A lost ball costs no life.
    pub relaxed: bool,
    /// Percent, on top of the difficulty.
    pub game_speed: u32,
    /// Percent.
    pub effects_volume: u32,
    /// Percent.
    pub music_volume: u32,
    /// Fill the screen.
    pub full_screen: bool,
    /// Wait for the monitor.
    pub vsync: bool,
    /// The paddle follows the mouse's movement and not the pointer's place.
    pub relative_mouse: bool,
    /// Percent, for the relative mouse.
    pub sensitivity: u32,
    /// Blasts shake the picture.
    pub shake: bool,
    /// Things flash when struck.
    pub flashes: bool,
    /// Things have a halo.
    pub glow: bool,
    /// Edges are anti-aliased. Until the player chooses, they are on a GPU and not in software.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub smooth_edges: Option<bool>,
    /// Only the controls that were rebound.
    pub bindings: BTreeMap<Control, Binding>,
    /// Only the actions that were rebound, by name. Those of other extensions are kept.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub actions: BTreeMap<String, ActionBinding>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            difficulty: Difficulty::Normal,
            relaxed: false,
            game_speed: 100,
            effects_volume: 80,
            music_volume: 50,
            full_screen: false,
            vsync: true,
            relative_mouse: false,
            sensitivity: 100,
            shake: true,
            flashes: true,
            glow: true,
            smooth_edges: None,
            bindings: BTreeMap::new(),
            actions: BTreeMap::new(),
        }
    }
}

impl Settings {
    /// The range of both volumes.
    pub const VOLUME: RangeInclusive<u32> = 0..=100;
    /// The range of the game speed.
    pub const SPEED: RangeInclusive<u32> = 50..=150;
    /// The range of the sensitivity.
    pub const SENSITIVITY: RangeInclusive<u32> = 20..=300;

    /// What `control` is bound to.
    pub fn binding(&self, control: Control) -> Binding {
        self.bindings.get(&control).copied().unwrap_or(control.usual())
    }

    /// What `action` is bound to.
    pub fn action_binding(&self, action: &Action) -> ActionBinding {
        self.actions
            .get(action.name)
            .copied()
            .unwrap_or(ActionBinding { key: action.key, button: action.button })
    }

    /// The key and the button that work `action`.
    pub fn keys_for(&self, action: &Action) -> Binding {
        let (own, serve) = (self.action_binding(action), self.binding(Control::Action));
        Binding { key: own.key.unwrap_or(serve.key), button: own.button.unwrap_or(serve.button) }
    }

    /// Binds `action`. It may share a key with anything, and on the serve's it follows the serve.
    pub fn rebind_action(&mut self, action: &Action, Binding { key, button }: Binding) {
        let serve = self.binding(Control::Action);
        let own = ActionBinding {
            key: (key != serve.key).then_some(key),
            button: (button != serve.button).then_some(button),
        };
        self.actions.insert(action.name.into(), own);
    }

    /// Binds `control`. A control that had the key or button gets the one given up, so none is left without.
    pub fn rebind(&mut self, control: Control, new: Binding) {
        let old = self.binding(control);
        for other in Control::ALL {
            let Binding { key, button } = self.binding(other);
            let swapped = Binding {
                key: if key == new.key { old.key } else { key },
                button: if button == new.button { old.button } else { button },
            };
            self.bindings.insert(other, if other == control { new } else { swapped });
        }
        self.bindings.retain(|control, binding| *binding != control.usual());
    }
}

impl Saved for Settings {
    const NAME: &str = "settings";
    const FORMAT: u64 = 1;

    fn merge(&mut self, on_disk: Self) {
        *self = on_disk;
    }

    fn tidy(&mut self) {
        for (value, range) in [
            (&mut self.effects_volume, Self::VOLUME),
            (&mut self.music_volume, Self::VOLUME),
            (&mut self.game_speed, Self::SPEED),
            (&mut self.sensitivity, Self::SENSITIVITY),
        ] {
            *value = (*value).clamp(*range.start(), *range.end());
        }
    }
}
