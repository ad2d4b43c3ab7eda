//! Behind the title menu, the bot plays one level after another.

use crate::{
    autoplay::{Autoplay, Style},
    field_view::Framing,
    rules::{Outcome, Round, RoundOptions, StartLevel},
    screens::{AnswerOpen, Levels, ModeSpeed, Open, Screen, Transitions},
};
use bevy::prelude::*;
use std::sync::Arc;

/// The bot moves on by this many levels, which takes it through every world and in time every level.
const DEMO_STRIDE: usize = 11;
const LONGEST_DEMO: f64 = 45.0;

pub(super) fn plugin(app: &mut App) {
    let is_over = |round: Res<Round>| round.outcome != Outcome::Running || round.seconds > LONGEST_DEMO;
    app.init_resource::<DemosShown>()
        .add_systems(PreUpdate, open_title.in_set(AnswerOpen))
        .add_systems(OnEnter(Screen::Title), start_demo)
        .add_systems(Update, start_demo.run_if(in_state(Screen::Title).and_then(is_over)))
        .add_systems(OnExit(Screen::Title), |mut commands: Commands| commands.remove_resource::<Autoplay>());
}

fn open_title(mut requests: MessageReader<Open>, mut transitions: Transitions) {
    for request in requests.read() {
        if let Open::Title = request {
            transitions.enter(Screen::Title);
        }
    }
}

#[derive(Resource, Default)]
struct DemosShown(usize);

fn start_demo(mut commands: Commands, mut shown: ResMut<DemosShown>, levels: Levels) {
    shown.0 += 1;
    let (campaign, vocabulary) = (levels.campaign(), levels.vocabulary());
    let mut entries = campaign.iter().cycle().skip(shown.0 * DEMO_STRIDE).take(campaign.len());
    let level = entries.find_map(|entry| entry.read(&vocabulary).ok()).unwrap_or_default();
    commands.insert_resource(Framing::Title);
    commands.insert_resource(ModeSpeed(1.0));
    commands.insert_resource(RoundOptions { seed: shown.0 as u64, relaxed: true, ..default() });
    commands.insert_resource(Autoplay(Style::Aim));
    commands.queue(StartLevel(Arc::new(level)));
}
