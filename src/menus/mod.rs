//! One file for each [`Menu`](crate::screens::Menu). `pause.rs` is the shortest to copy.
//!
//! To add a page: give `Menu` a variant, spawn a [`page::page`] in its `OnEnter`, list its plugin
//! here, and put a button with [`page::goes_to`] on another page.

mod bindings;
mod guide;
mod level_groups;
mod level_select;
mod page;
mod pause;
mod results;
mod scores;
mod settings;
mod title;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        page::plugin,
        title::plugin,
        level_select::plugin,
        scores::plugin,
        pause::plugin,
        results::plugin,
        settings::plugin,
        bindings::plugin,
        guide::plugin,
    ));
}
