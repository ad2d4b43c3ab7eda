//! The pause menu.

use super::page::{back_to, card, goes_to, opens, page};
use crate::{
    rules::{CurrentLevel, Outcome, Round},
    screens::{Menu, Open, Screen, Session},
    widgets::{GAP, Type, button, clipped, column, label},
};
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::Pause), spawn_pause_menu);
}

fn spawn_pause_menu(
    mut commands: Commands,
    level: Res<CurrentLevel>,
    round: Res<Round>,
    session: Res<Session>,
    screen: Res<State<Screen>>,
) {
    let resume = if round.outcome == Outcome::Running { "Resume" } else { "Results" };
    let (leave, way_out) = if session.is_playtest {
        ("Editor  (F5)", Open::BackToEditor)
    } else {
        ("Title screen", Open::Title)
    };
    let is_touring = session.tour_stage.is_some() || **screen == Screen::Table;
    let again: Box<dyn Scene> = match is_touring {
        true => Box::new(bsn! { button("Tour") goes_to(Menu::Tour) }),
        false => Box::new(bsn! { button("Retry") opens(Open::Retry) }),
    };
    commands.spawn_scene(bsn! {
        page(Menu::Pause)
        back_to(Menu::Closed)
        Children [
            card(360.0) Children [
                column(0.0) Children [label("Paused", Type::Title), clipped(&level.name, Type::Small, 290.0)],
                column(GAP) Children [
                    button(resume) goes_to(Menu::Closed),
                    again,
                    button("Levels") goes_to(Menu::Levels),
                    button("How to play") goes_to(Menu::Guide),
                    button("Settings") goes_to(Menu::Settings),
                    button(leave) opens(way_out),
                ],
            ],
        ]
    });
}
