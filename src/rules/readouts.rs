//! What an extension shows beside the field, as plain data.

use super::LevelStart;
use crate::physics::{TickAppExt, TickSet};
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    let clear = |mut readouts: ResMut<Readouts>| readouts.0.clear();
    app.init_resource::<Readouts>().add_systems(LevelStart, clear).add_tick_systems(TickSet::Record, clear);
}

/// What a readout shows under its title.
#[derive(Clone, Debug, PartialEq, Reflect)]
pub enum Reading {
    /// A number or a few words. The results show it too.
    Text(String),
    /// A bar, filled from 0 to 1.
    Meter(f32),
    /// The title alone, in the field.
    Warning,
}

/// The HUD's slots for extensions, each with its title. Fill them in every tick in which they should show.
#[derive(Resource, Reflect, Clone, Debug, Default, PartialEq)]
#[reflect(Resource, Default)]
pub struct Readouts(pub Vec<(String, Reading)>);

impl Readouts {
    /// Shows `text` under `title`.
    pub fn text(&mut self, title: impl Into<String>, text: impl ToString) {
        self.0.push((title.into(), Reading::Text(text.to_string())));
    }

    /// Shows `words` in the field, where a player who is watching the ball sees them.
    pub fn warn(&mut self, words: impl Into<String>) {
        self.0.push((words.into(), Reading::Warning));
    }

    /// Shows a bar under `title`, filled by `share`.
    pub fn meter(&mut self, title: impl Into<String>, share: f32) {
        self.0.push((title.into(), Reading::Meter(share)));
    }
}
