//! Starting, restarting and pausing the level that a person plays.

use super::{Menu, Screen, editing, replay_viewer::ReplayViewer, runs, unsaved_work};
use crate::{
    audio::Muted,
    autoplay::Autoplay,
    content::{Entry, LevelChanged, Library, WatchedLevel},
    editor::EditSession,
    format::{Level, Mode},
    input::{Controls, MenuInput, MenuQueue, Steering},
    panels::Panels,
    physics::Paused,
    replay::{Playback, Recorder},
    rules::{self, CurrentLevel, LevelStart, Outcome, Round, RoundOptions},
    stage::Framing,
    storage::{Control, LevelKey, Notice, Progress, Settings, Store},
    tuning::Tuning,
    widgets::Navigate,
};
use bevy::{input::gamepad::GamepadConnectionEvent, prelude::*, window::WindowFocused};
use std::sync::Arc;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Session>()
        .add_systems(LevelStart, |mut session: ResMut<Session>| session.tweaked = false)
        .add_systems(Update, (answer_controls, note_tweaks).before(Navigate))
        .add_systems(
            Update,
            follow_reload.run_if(on_message::<LevelChanged>).before(Navigate).before(runs::KeepRuns),
        )
        .add_systems(PostUpdate, follow_screen.before(bevy_egui::EguiPostUpdateSet::EndPass));
}

/// What the player is playing.
#[derive(Resource, Default)]
pub(super) struct Session {
    pub entry: Option<Entry>,
    /// What a win is recorded under: the entry, as it was when this round began.
    pub key: Option<LevelKey>,
    /// The tuning has been other than the game's own at some time in this round.
    pub tweaked: bool,
}

/// Every level but the player's own, of which there may be thousands.
pub(super) fn built_in(world: &World) -> Vec<Entry> {
    Library { data: None, ..world.resource::<Library>().clone() }.entries()
}

pub(super) fn campaign(world: &World) -> Vec<Entry> {
    built_in(world).into_iter().filter(|entry| entry.slot().is_some()).collect()
}

/// The first campaign level not yet won, or the last.
pub(super) fn next_unwon(world: &World) -> Option<Entry> {
    let (campaign, progress) = (campaign(world), world.resource::<Store<Progress>>());
    campaign.iter().find(|entry| !progress.medals(&entry.id).won).or(campaign.last()).cloned()
}

pub(super) fn play_next(world: &mut World) {
    if let Some(entry) = next_unwon(world) {
        play(world, &entry);
    }
}

/// Starts `entry`, or says why not and changes nothing.
pub(super) fn play(world: &mut World, entry: &Entry) {
    match entry.read(&rules::vocabulary(world)) {
        Ok(level) => {
            editing::close_editor(world);
            let level = Arc::new(level);
            WatchedLevel::set(world, Some((entry, level.clone())));
            world.resource_mut::<Session>().entry = Some(entry.clone());
            begin(world, level);
        }
        Err(problem) => {
            world.write_message(Notice::from(&problem));
        }
    }
}

pub(super) fn retry(world: &mut World) {
    match world.remove_resource::<EditSession>() {
        Some(edit_session) => {
            edit_session.again().install(world);
            Menu::Closed.open(world);
        }
        None => begin(world, world.resource::<CurrentLevel>().0.clone()),
    }
}

/// Ends whatever is going on: a run and its recording, a replay, the bot's show, or drawing.
pub(super) fn leave(world: &mut World) {
    unsaved_work::put_down(world);
    world.run_schedule(rules::LevelEnd);
    Playback::stop(world);
    world.remove_resource::<Recorder>();
    world.remove_resource::<ReplayViewer>();
    world.remove_resource::<Autoplay>();
    world.remove_resource::<EditSession>();
}

pub(super) fn begin(world: &mut World, level: Arc<Level>) {
    leave(world);
    let mut session = world.resource_mut::<Session>();
    session.key = session
        .entry
        .as_ref()
        .filter(|_| level.mode != Mode::Sandbox)
        .map(|entry| LevelKey::of(entry, &level));
    if level.mode != Mode::Sandbox {
        world.insert_resource(runs::recorder(world.resource()));
    }
    let Settings { difficulty, relaxed, .. } = **world.resource::<Store<Settings>>();
    world.insert_resource(RoundOptions { difficulty, relaxed, seed: 0 });
    world.insert_resource(Framing::Play);
    let screen = if level.mode == Mode::Arcade {
        rules::start_level(world, level);
        Screen::Play
    } else {
        EditSession::for_level(&level).install(world);
        Screen::Draw
    };
    world.resource_mut::<NextState<Screen>>().set(screen);
    Menu::Closed.open(world);
}

fn answer_controls(
    mut commands: Commands,
    mut next: ResMut<NextState<Menu>>,
    mut focus: MessageReader<WindowFocused>,
    mut gamepads: MessageReader<GamepadConnectionEvent>,
    mut had_focus: Local<bool>,
    typing: Res<bevy_egui::input::EguiWantsInput>,
    menu: Res<State<Menu>>,
    screen: Res<State<Screen>>,
    controls: Controls,
    in_menu: Res<MenuInput>,
    queue: Res<MenuQueue>,
    round: Res<Round>,
    level: Res<CurrentLevel>,
) {
    // A window that never had the focus, as with no window manager, has not lost it.
    let lost_focus = focus
        .read()
        .fold(false, |_, window| std::mem::replace(&mut *had_focus, window.focused) && !window.focused);
    let interrupted = (lost_focus | (gamepads.read().filter(|gamepad| gamepad.disconnected()).count() > 0))
        && level.mode == Mode::Arcade;
    // In a menu, a key that is bound to something is first of all the menu's.
    let is_free = **menu == Menu::Closed
        || !(in_menu.confirm || in_menu.back || in_menu.step.is_some() || !queue.is_empty());
    let [pause, retries] =
        [Control::Pause, Control::Retry].map(|control| is_free && controls.pressed(control));
    match **menu {
        // There the keyboard and the mouse are for drawing, but a gamepad must still get out.
        Menu::Closed if **screen == Screen::Draw => {
            let buttons = [controls.settings.binding(Control::Pause).button, GamepadButton::East];
            if controls.gamepads.iter().any(|gamepad| gamepad.any_just_pressed(buttons)) {
                next.set(Menu::Pause);
            }
        }
        _ if matches!(**screen, Screen::Title | Screen::Replay) || typing.wants_keyboard_input() => {}
        Menu::Closed | Menu::Pause | Menu::Results if retries => commands.queue(retry),
        Menu::Closed if (pause || interrupted) && round.outcome == Outcome::Running => next.set(Menu::Pause),
        Menu::Pause if pause => next.set(Menu::Closed),
        _ => {}
    }
}

/// The saved level may even be of another mode. A pause that the player left open stays open.
fn follow_reload(world: &mut World) {
    let menu = **world.resource::<State<Menu>>();
    let earlier = world.remove_resource::<EditSession>();
    begin(world, world.resource::<CurrentLevel>().0.clone());
    if let Some((mut edit_session, earlier)) = world.get_resource_mut::<EditSession>().zip(earlier) {
        edit_session.keep_lines_of(earlier);
    }
    if menu != Menu::Results {
        menu.open(world);
    }
}

fn note_tweaks(mut session: ResMut<Session>, tuning: Res<Tuning>) {
    // Starting a level touches the tuning too, so each round is looked at as it begins.
    if tuning.is_changed() && tuning.is_modified() {
        session.tweaked = true;
    }
}

/// Looks ahead to the next state, so that not one more tick runs after the player pauses.
fn follow_screen(
    mut paused: ResMut<Paused>,
    mut steering: ResMut<Steering>,
    mut muted: ResMut<Muted>,
    mut queue: ResMut<MenuQueue>,
    screen: Res<State<Screen>>,
    menu: Res<State<Menu>>,
    next: Res<NextState<Menu>>,
    mut panels: ResMut<Panels>,
    edit_session: Option<Res<EditSession>>,
    viewer: Option<Res<ReplayViewer>>,
    playback: Option<Res<Playback>>,
    round: Res<Round>,
) {
    let menu = if let NextState::Pending(next) = *next { next } else { **menu };
    let playing = **screen == Screen::Play;
    panels.covered = !matches!(menu, Menu::Closed | Menu::Title);
    let replay_waits = viewer
        .zip(playback)
        .is_some_and(|(viewer, playback)| !viewer.playing || round.ticks >= playback.replay().ticks());
    paused.set_if_neq(Paused(
        panels.covered || replay_waits || edit_session.is_some_and(|edit_session| !edit_session.is_running()),
    ));
    muted.set_if_neq(Muted(**screen == Screen::Title));
    queue.is_open = menu != Menu::Closed || **screen == Screen::Replay;
    steering.active = playing && menu == Menu::Closed;
    steering.owns_pointer = !panels.tuning;
}
