//! One folder, plugin and [`Screen`](crate::screens::Screen) for each mode. None uses another.

mod arcade;
mod editor;
mod puzzle;
mod replay;
mod sandbox;
mod title;
mod tour;

pub use editor::{Document, SaveError};

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        title::plugin,
        arcade::plugin,
        puzzle::plugin,
        sandbox::plugin,
        editor::plugin,
        replay::plugin,
        tour::plugin,
    ));
}
