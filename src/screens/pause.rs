//! The pause menu.

use super::{
    Menu, editing,
    menu::{self, Page},
    session, title,
};
use crate::{
    rules::{CurrentLevel, Outcome, Round},
    view::palette::{EDGE, INK},
    widgets::{GAP, Type, Widget, button, column, label},
};
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    menu::add_page(app, Menu::Pause, page);
}

/// A box that stands out from the dimmed field.
pub(super) fn card(width: f32, parts: impl IntoIterator<Item = Widget>) -> Widget {
    let frame = |node: &mut Node| {
        (node.padding, node.border, node.border_radius) =
            (UiRect::all(px(4.0 * GAP)), UiRect::all(px(2)), BorderRadius::all(px(2.0 * GAP)))
    };
    column(3.0 * GAP, parts).width(width).styled(frame).with((BackgroundColor(INK), BorderColor::all(EDGE)))
}

fn page(world: &mut World) -> Page {
    let resume = if world.resource::<Round>().outcome == Outcome::Running { "Resume" } else { "Results" };
    let buttons = [
        button(resume, |world| Menu::Closed.open(world)),
        button("Retry", session::retry),
        button("Levels", |world| Menu::Levels.open(world)),
        button("How to play", |world| Menu::Guide.open(world)),
        button("Settings", |world| Menu::Settings.open(world)),
        editing::back_to_editor_button(world).unwrap_or_else(|| button("Title screen", title::show)),
    ];
    let heading = column(
        0.0,
        [
            label("Paused", Type::Title),
            label(&world.resource::<CurrentLevel>().name, Type::Small).clipped(290.0),
        ],
    );
    card(360.0, [heading, column(GAP, buttons)]).into()
}
