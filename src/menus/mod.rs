//! One file for each [`Menu`](crate::screens::Menu).
//!
//! To add a page: give `Menu` a variant, list the page's plugin here, and put a button with
//! [`page::goes_to`] on another page. In `bsn!`, a space adds to the same entity and a comma starts the next.
//!
//! ```text
//! pub(super) fn plugin(app: &mut App) {
//!     app.add_systems(OnEnter(Menu::Credits), spawn_credits);
//! }
//!
//! fn spawn_credits(mut commands: Commands, screen: Res<State<Screen>>) {
//!     commands.spawn_scene(bsn! {
//!         page(Menu::Credits)
//!         back_to(screen.main_menu())
//!         Children [titled("Credits") Children [label("Made with Bevy", Type::Body), back_button()]]
//!     });
//! }
//! ```

mod bindings;
mod collection;
mod guide;
mod history;
mod level_groups;
mod level_select;
mod page;
mod pause;
mod results;
mod scores;
mod settings;
mod title;
mod tour;
mod tour_end;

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
        tour::plugin,
        tour_end::plugin,
        collection::plugin,
        history::plugin,
    ));
}
