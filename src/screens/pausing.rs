//! Pausing and retrying, and what stops or changes hands while a menu is open.

use super::{Menu, ModeSpeed, Open, Screen};
use crate::{
    audio::Muted,
    input::{Controls, MenuInput, MenuMode, MenuQueue, ReadInput, Steering},
    panels::Panels,
    physics::Paused,
    rules::{Outcome, Round},
    storage::Control,
    widgets::Navigate,
};
use bevy::{input::gamepad::GamepadConnectionEvent, prelude::*, window::WindowFocused};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, answer_controls.after(ReadInput).before(Navigate))
        // Between the change of state and the frame's ticks, so that not one more runs after a pause.
        .add_systems(RunFixedMainLoop, follow_states.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop));
}

fn answer_controls(
    mut open: MessageWriter<Open>,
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
) {
    // A window that never had the focus, as with no window manager, has not lost it.
    let lost_focus = focus
        .read()
        .fold(false, |_, window| std::mem::replace(&mut *had_focus, window.focused) && !window.focused);
    let interrupted = (lost_focus | (gamepads.read().filter(|gamepad| gamepad.disconnected()).count() > 0))
        && **screen == Screen::Arcade;
    // In a menu, a key that is bound to something is first of all the menu's.
    let is_free = **menu == Menu::Closed
        || !(in_menu.confirm || in_menu.back || in_menu.step.is_some() || !queue.is_empty());
    let [pause, retries] =
        [Control::Pause, Control::Retry].map(|control| is_free && controls.pressed(control));
    match **menu {
        // There the keyboard and the mouse are for drawing, but a gamepad must still get out.
        Menu::Closed if screen.is_drawing() => {
            let buttons = [controls.settings.binding(Control::Pause).button, GamepadButton::East];
            if controls.gamepads.iter().any(|gamepad| gamepad.any_just_pressed(buttons)) {
                next.set(Menu::Pause);
            }
        }
        _ if matches!(**screen, Screen::Starting | Screen::Title | Screen::Replay)
            || typing.wants_keyboard_input() => {}
        Menu::Closed | Menu::Pause | Menu::Results if retries => {
            open.write(Open::Retry);
        }
        Menu::Closed if (pause || interrupted) && round.outcome == Outcome::Running => next.set(Menu::Pause),
        Menu::Pause if pause => next.set(Menu::Closed),
        _ => {}
    }
}

fn follow_states(
    mut paused: ResMut<Paused>,
    mut steering: ResMut<Steering>,
    mut muted: ResMut<Muted>,
    mut queue: ResMut<MenuQueue>,
    mut panels: ResMut<Panels>,
    screen: Res<State<Screen>>,
    menu: Res<State<Menu>>,
    speed: Res<ModeSpeed>,
    carrying: Res<super::Carrying>,
) {
    panels.covered = !matches!(**menu, Menu::Closed | Menu::Title);
    paused.set_if_neq(Paused(panels.covered || speed.0 == 0.0));
    muted.set_if_neq(Muted(**screen == Screen::Title));
    queue.mode = match **screen {
        _ if **menu != Menu::Closed => MenuMode::Menu,
        Screen::Puzzle | Screen::Sandbox => MenuMode::Panel,
        Screen::Table if !carrying.0 => MenuMode::Menu,
        Screen::Replay | Screen::Table => MenuMode::Direct,
        _ => MenuMode::Off,
    };
    steering.active = **screen == Screen::Arcade && **menu == Menu::Closed;
    steering.own_keys = **screen == Screen::Sandbox && **menu == Menu::Closed;
    steering.owns_pointer = !panels.tuning;
}
