//! The page for rebinding keys and gamepad buttons.

use super::page::{back_button, back_to, page, titled};
use crate::{
    input::{MenuInput, MenuQueue, ReadInput, button_name, key_name},
    screens::Menu,
    storage::{Binding, Control, Saving, Settings, Store},
    widgets::{GAP, Navigate, Type, button, column, label, row, spacer, width},
};
use bevy::{picking::PickingSystems, prelude::*, ui_widgets::Activate};

/// Listening stops by itself after this many seconds, for a player who lacks the device.
const PATIENCE: f32 = 5.0;

pub(super) fn plugin(app: &mut App) {
    let listen = listen.run_if(resource_exists::<Listening>).after(ReadInput);
    app.add_systems(OnEnter(Menu::Bindings), spawn_bindings)
        // Before the press that starts it can be made, so that this press is not taken for the answer.
        .add_systems(PreUpdate, listen.before(Navigate).before(PickingSystems::Hover));
}

#[derive(Resource, Clone, Copy)]
struct Listening {
    control: Control,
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
    let (control, old) = (listening.control, settings.store.binding(listening.control));
    let key = keys.get_just_pressed().next().copied();
    let button = gamepads.iter().find_map(|gamepad| gamepad.get_just_pressed().next().copied());
    let new = match (key, button) {
        (Some(key), _) if listening.for_key && key != KeyCode::Escape => Binding { key, ..old },
        (_, Some(button)) if !listening.for_key => Binding { button, ..old },
        (None, None) if !mouse.just_pressed(MouseButton::Left) && listening.waited < PATIENCE => return,
        _ => old,
    };
    commands.remove_resource::<Listening>();
    settings.update(|settings| settings.rebind(control, new));
    menu.set(Menu::Bindings);
}

fn spawn_bindings(mut commands: Commands, settings: Res<Store<Settings>>, listening: Option<Res<Listening>>) {
    let slot = |control: Control, for_key: bool| {
        let is_listening =
            listening.as_ref().is_some_and(|it| (it.control, it.for_key) == (control, for_key));
        let text = match (is_listening, for_key) {
            (true, true) => "Press a key".into(),
            (true, false) => "Press a button".into(),
            (false, true) => key_name(settings.binding(control).key),
            (false, false) => button_name(settings.binding(control).button),
        };
        let start_listening =
            move |_: On<Activate>, mut commands: Commands, mut menu: ResMut<NextState<Menu>>| {
                commands.insert_resource(Listening { control, for_key, waited: 0.0 });
                menu.set(Menu::Bindings);
            };
        bsn! { button(&text) width(200.0) on(start_listening) }
    };
    let lines = Control::ALL.map(|control| {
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
                    {Vec::from(lines)},
                ],
                label("Keys go by their place on the keyboard, and are named as on a US one.", Type::Small),
                row(GAP) Children [back_button(), spacer(), button("Reset all") width(200.0) on(reset)],
            ],
        ]
    });
}

fn reset(_: On<Activate>, mut settings: Saving<Settings>, mut menu: ResMut<NextState<Menu>>) {
    settings.update(|settings| settings.bindings.clear());
    menu.set(Menu::Bindings);
}
