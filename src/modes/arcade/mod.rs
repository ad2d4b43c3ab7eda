//! Arcade play: a person has the paddle. The rules, the steering and the HUD do the rest.

use crate::{
    field_view::Framing,
    rules::StartLevel,
    screens::{ModeSpeed, Screen, Session},
};
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Arcade), start_round);
}

fn start_round(mut commands: Commands, session: Res<Session>) {
    commands.insert_resource(Framing::Play);
    commands.insert_resource(ModeSpeed(1.0));
    commands.queue(StartLevel(session.level.clone()));
}
