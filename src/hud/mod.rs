//! What is written beside and over the field during play.

mod callout;
mod introductions;
mod layout;
mod lessons;
mod notices;
mod piece_names;
mod readouts;
mod score_popups;
mod slots;
mod upgrade_cues;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        layout::plugin,
        score_popups::plugin,
        notices::plugin,
        callout::plugin,
        lessons::plugin,
        introductions::plugin,
        upgrade_cues::plugin,
        piece_names::plugin,
    ));
}
