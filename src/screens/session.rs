//! The level that a person plays: opening it, and starting it again.

use super::{AnswerOpen, Levels, Menu, Open, Screen, Transitions};
use crate::{
    content::{Entry, LevelChanged, WatchedLevel},
    format::{Level, Mode},
    rules::{CurrentLevel, LevelStart, RoundOptions},
    storage::{LevelKey, Notice, Settings, Store},
    tuning::Tuning,
};
use bevy::{ecs::system::SystemParam, prelude::*};
use std::sync::Arc;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Session>()
        .init_resource::<ChosenMode>()
        .add_systems(PreUpdate, open_levels.in_set(AnswerOpen))
        .add_systems(Update, (follow_reload.run_if(on_message::<LevelChanged>), note_tweaks))
        .add_systems(LevelStart, |mut session: ResMut<Session>| session.tweaked = false);
    for screen in [Screen::Title, Screen::Editor, Screen::Replay, Screen::Table] {
        app.add_systems(OnEnter(screen), forget_level);
    }
}

/// What the player is playing. The mode that suits its level starts it, in `OnEnter`.
#[derive(Resource, Default)]
pub struct Session {
    pub level: Arc<Level>,
    /// The same, without any [`ChosenMode`].
    as_read: Arc<Level>,
    pub entry: Option<Entry>,
    /// What a win is recorded under: the entry, as it was when this round began.
    pub key: Option<LevelKey>,
    /// The tuning has been other than the game's own at some time in this round.
    pub tweaked: bool,
    /// The editor is waiting for the player to come back.
    pub is_playtest: bool,
    /// For a stage of the current tour, what it is called.
    pub tour_stage: Option<String>,
    /// The same level is starting again, so what the player drew in it stays.
    pub keeps_drawing: bool,
    /// In a puzzle, how many lines this try has.
    pub lines_drawn: Option<u32>,
}

/// The extension's mode that was chosen on the title screen. Arcade levels are played by its rules.
#[derive(Resource, Default)]
pub struct ChosenMode(pub Option<&'static str>);

impl ChosenMode {
    /// `level` as it is played in this mode, and what that is recorded under.
    pub fn apply(&self, entry: &Entry, mut level: Arc<Level>) -> (Arc<Level>, LevelKey) {
        let Some(name) = self.0.filter(|_| level.mode == Mode::Arcade && level.rules.is_none()) else {
            let key = LevelKey::of(entry, &level);
            return (level, key);
        };
        Arc::make_mut(&mut level).rules = Some(name.into());
        let key =
            LevelKey { id: format!("{name}/{}", entry.id), built_in: false, ..LevelKey::of(entry, &level) };
        (level, key)
    }
}

#[derive(SystemParam)]
struct Starter<'w> {
    session: ResMut<'w, Session>,
    options: ResMut<'w, RoundOptions>,
    settings: Res<'w, Store<Settings>>,
    transitions: Transitions<'w>,
    mode: Res<'w, ChosenMode>,
}

impl Starter<'_> {
    fn start(&mut self, level: Arc<Level>, entry: Option<Entry>, is_playtest: bool) {
        let Settings { difficulty, relaxed, .. } = **self.settings;
        *self.options = RoundOptions { difficulty, relaxed, seed: 0 };
        self.transitions.enter(match level.mode {
            Mode::Arcade => Screen::Arcade,
            Mode::Puzzle => Screen::Puzzle,
            Mode::Sandbox => Screen::Sandbox,
        });
        let (played, key) = entry.as_ref().map(|entry| self.mode.apply(entry, level.clone())).unzip();
        let key = key.filter(|_| level.mode != Mode::Sandbox);
        *self.session = Session {
            level: played.unwrap_or(level.clone()),
            as_read: level,
            entry,
            key,
            is_playtest,
            ..default()
        };
    }

    fn restart(&mut self, level: Arc<Level>, keeps_drawing: bool) {
        self.start(level, self.session.entry.clone(), self.session.is_playtest);
        self.session.keeps_drawing = keeps_drawing;
    }
}

fn open_levels(
    mut requests: MessageReader<Open>,
    mut notices: MessageWriter<Notice>,
    mut watched: ResMut<WatchedLevel>,
    mut starter: Starter,
    levels: Levels,
    screen: Res<State<Screen>>,
) {
    for request in requests.read() {
        let mut entry = None;
        match request {
            Open::Level(level) => entry = Some(level.clone()),
            Open::Campaign => entry = levels.next_unwon(),
            Open::Playtest(level) => starter.start(level.clone(), None, true),
            Open::Stage(level, name) => {
                starter.start(level.clone(), None, false);
                starter.session.tour_stage = Some(name.clone());
            }
            // A stage is played again only at the cost of a life.
            Open::Retry if starter.session.tour_stage.is_some() => {}
            Open::Retry if matches!(**screen, Screen::Arcade | Screen::Puzzle | Screen::Sandbox) => {
                starter.restart(starter.session.as_read.clone(), true)
            }
            Open::Retry => starter.transitions.menu.set(Menu::Closed),
            _ => {}
        }
        let Some(entry) = entry else { continue };
        match entry.read(&levels.vocabulary()).map(Arc::new) {
            Ok(level) => {
                *watched = WatchedLevel::new(Some((&entry, level.clone())));
                starter.start(level, Some(entry), false);
            }
            Err(problem) => {
                notices.write(Notice::from(&problem));
            }
        }
    }
}

/// The saved level may even be of another mode. A pause that the player left open stays open.
fn follow_reload(mut starter: Starter, level: Res<CurrentLevel>, menu: Res<State<Menu>>) {
    let stays_a_puzzle = [starter.session.level.mode, level.mode] == [Mode::Puzzle; 2];
    starter.restart(level.0.clone(), stays_a_puzzle);
    if **menu != Menu::Results {
        starter.transitions.menu.set(**menu);
    }
}

fn forget_level(mut session: ResMut<Session>, mut watched: ResMut<WatchedLevel>, screen: Res<State<Screen>>) {
    *session = Session { is_playtest: session.is_playtest && **screen == Screen::Replay, ..default() };
    *watched = WatchedLevel::new(None);
}

fn note_tweaks(mut session: ResMut<Session>, tuning: Res<Tuning>) {
    // Starting a level touches the tuning too, so each round is looked at as it begins.
    if tuning.is_changed() && tuning.is_modified() {
        session.tweaked = true;
    }
}
