//! Other ways to play an arcade level, which extensions add.

use super::CurrentLevel;
use bevy::prelude::*;

/// A way to play. It has an entry on the title screen, and records of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GameMode {
    /// What a level's `rules` calls it.
    pub name: &'static str,
    /// What the player sees.
    pub title: &'static str,
    /// A sentence on how it is played.
    pub about: &'static str,
}

/// Every registered mode, in the order of registration.
#[derive(Resource, Reflect, Default, Deref)]
#[reflect(Resource)]
pub struct GameModes(#[reflect(ignore)] Vec<GameMode>);

impl GameModes {
    /// The mode called `name`.
    pub fn named(&self, name: Option<&str>) -> Option<&GameMode> {
        self.0.iter().find(|mode| Some(mode.name) == name)
    }
}

/// Registers modes. One with a name already in use replaces the earlier one.
pub trait GameModeAppExt {
    /// Adds `mode`. Run its systems [`in_mode`].
    fn add_mode(&mut self, mode: GameMode) -> &mut Self;
}

impl GameModeAppExt for App {
    fn add_mode(&mut self, mode: GameMode) -> &mut Self {
        let mut modes = self.world_mut().get_resource_or_init::<GameModes>();
        modes.0.retain(|other| other.name != mode.name);
        modes.0.push(mode);
        self
    }
}

/// A run condition: the level is being played in the mode called `name`.
pub fn in_mode(name: &'static str) -> impl Fn(Res<CurrentLevel>) -> bool + Clone {
    move |level| level.rules.as_deref() == Some(name)
}
