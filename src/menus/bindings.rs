//! The page for rebinding keys and gamepad buttons.

use super::page::{back_button, back_to, page, titled};
use crate::{
    input::{MenuInput, MenuQueue, ReadInput, button_name, key_name},
    rules::{Action, Actions},
    screens::Menu,
    storage::{Binding, Control, Saving, Settings, Store},
    widgets::{GAP, Navigate, Type, button, column, label, row, spacer, width},
};
use bevy::{picking::PickingSystems, prelude::*, ui_widgets::Activate};

/// Listening stops by itself after this many seconds, for a player who lacks the device.
const PATIENCE: f32 = 5.0;
const ROWS: usize = 9;

pub(super) fn plugin(app: &mut App) {
    let listen = listen.run_if(resource_exists::<Listening>).after(ReadInput);
    app.init_resource::<BindingsPage>()
        .add_systems(OnEnter(Menu::Bindings), spawn_bindings)
        // Before the press that starts it can be made, so that this press is not taken for the answer.
        .add_systems(PreUpdate, listen.before(Navigate).before(PickingSystems::Hover));
}

/// Extensions' actions may need more than one.
#[derive(Resource, Default)]
struct BindingsPage(usize);

#[derive(Clone, Copy, PartialEq)]
enum Bound {
    Control(Control),
    Action(Action),
}

impl Bound {
    fn title(self) -> &'static str {
        match self {
            Self::Control(control) => control.title(),
            Self::Action(action) => action.title,
        }
    }

    fn binding(self, settings: &Settings) -> Binding {
        match self {
            Self::Control(control) => settings.binding(control),
            Self::Action(action) => settings.keys_for(&action),
        }
    }

    fn rebind(self, settings: &mut Settings, new: Binding) {
        match self {
            Self::Control(control) => settings.rebind(control, new),
            Self::Action(action) => settings.rebind_action(&action, new),
        }
    }
}

#[derive(Resource, Clone, Copy)]
struct Listening {
    control: Bound,
    for_key: bool,
    waited: f32,
}

fn listen(
    mut commands: Commands,
    mut listening: ResMut<Listening>,
    mut input: ResMut<MenuInput>,
    mut queue: ResMut<MenuQueue>,
    mut settings: Saving<Settings>,
    mut menu: ResMut<NextState<Menu>>,
    keys: Res<ButtonInput<KeyCode>>,
    mouse: Res<ButtonInput<MouseButton>>,
    gamepads: Query<&Gamepad>,
    time: Res<Time<Real>>,
) {
    // The press is for the binding, and not for the menu.
    *input = default();
    queue.clear();
    listening.waited += time.delta_secs();
    let (control, old) = (listening.control, listening.control.binding(&settings.store));
    let key = keys.get_just_pressed().next().copied();
    let button = gamepads.iter().find_map(|gamepad| gamepad.get_just_pressed().next().copied());
    let new = match (key, button) {
        (Some(key), _) if listening.for_key && key != KeyCode::Escape => Binding { key, ..old },
        (_, Some(button)) if !listening.for_key => Binding { button, ..old },
        (None, None) if !mouse.just_pressed(MouseButton::Left) && listening.waited < PATIENCE => return,
        _ => old,
    };
    commands.remove_resource::<Listening>();
    settings.update(|settings| control.rebind(settings, new));
    menu.set(Menu::Bindings);
}

fn spawn_bindings(
    mut commands: Commands,
    settings: Res<Store<Settings>>,
    listening: Option<Res<Listening>>,
    actions: Res<Actions>,
    shown: Res<BindingsPage>,
) {
    let slot = |control: Bound, for_key: bool| {
        let is_listening =
            listening.as_ref().is_some_and(|it| (it.control, it.for_key) == (control, for_key));
        let text = match (is_listening, for_key) {
            (true, true) => "Press a key".into(),
            (true, false) => "Press a button".into(),
            (false, true) => key_name(control.binding(&settings).key),
            (false, false) => button_name(control.binding(&settings).button),
        };
        let start_listening =
            move |_: On<Activate>, mut commands: Commands, mut menu: ResMut<NextState<Menu>>| {
                commands.insert_resource(Listening { control, for_key, waited: 0.0 });
                menu.set(Menu::Bindings);
            };
        bsn! { button(&text) width(200.0) on(start_listening) }
    };
    let all: Vec<_> = Control::ALL
        .map(Bound::Control)
        .into_iter()
        .chain(actions.iter().copied().map(Bound::Action))
        .collect();
    let next = (shown.0 + 1) % all.len().div_ceil(ROWS);
    let turn = move |_: On<Activate>, mut shown: ResMut<BindingsPage>, mut menu: ResMut<NextState<Menu>>| {
        shown.0 = next;
        menu.set(Menu::Bindings);
    };
    let more = (all.len() > ROWS).then(|| bsn_list![button("More") width(140.0) on(turn)]);
    let lines = all.iter().skip(shown.0 * ROWS).take(ROWS).map(|&control| {
        bsn! { row(GAP) Children [label(control.title(), Type::Body), spacer(), slot(control, true), slot(control, false)] }
    });
    commands.spawn_scene(bsn! {
        page(Menu::Bindings)
        back_to(Menu::Settings)
        Children [
            titled("Keys and buttons") width(600.0) Children [
                column(GAP) Children [
                    row(GAP) Children [
                        spacer(),
                        label("KEYBOARD", Type::Caption) width(200.0),
                        label("GAMEPAD", Type::Caption) width(200.0),
                    ],
                    {Vec::from_iter(lines)},
                ],
                label("Keys go by their place on the keyboard, and are named as on a US one.", Type::Small),
                row(GAP) Children [back_button(), {more}, spacer(), button("Reset all") width(200.0) on(reset)],
            ],
        ]
    });
}

fn reset(_: On<Activate>, mut settings: Saving<Settings>, mut menu: ResMut<NextState<Menu>>) {
    settings.update(|settings| (settings.bindings, settings.actions) = default());
    menu.set(Menu::Bindings);
}
