//! The page for rebinding keys and gamepad buttons.

use super::{
    Menu,
    menu::{self, Page},
    settings,
};
use crate::{
    input::{Controls, MenuInput, MenuQueue, button_name, key_name},
    storage::{Binding, Control, Settings, Store},
    widgets::{GAP, Navigate, Type, button, column, label, row, spacer},
};
use bevy::prelude::*;

/// Listening stops by itself after this many seconds, for a player who lacks the device.
const PATIENCE: f32 = 5.0;

pub(super) fn plugin(app: &mut App) {
    menu::add_page(app, Menu::Bindings, page);
    app.add_systems(Update, listen.run_if(resource_exists::<Listening>).before(Navigate));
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
    controls: Controls,
    time: Res<Time<Real>>,
) {
    // The press is for the binding, and not for the menu.
    let MenuInput { click, .. } = std::mem::take(&mut *input);
    queue.clear();
    listening.waited += time.delta_secs();
    let (control, old) = (listening.control, controls.settings.binding(listening.control));
    let key = controls.keys.get_just_pressed().next().copied();
    let button = controls.gamepads.iter().find_map(|gamepad| gamepad.get_just_pressed().next().copied());
    let new = match (key, button) {
        (Some(key), _) if listening.for_key && key != KeyCode::Escape => Binding { key, ..old },
        (_, Some(button)) if !listening.for_key => Binding { button, ..old },
        (None, None) if !click && listening.waited < PATIENCE => return,
        _ => old,
    };
    commands.remove_resource::<Listening>();
    commands
        .queue(move |world: &mut World| settings::change(world, |settings| settings.rebind(control, new)));
}

fn page(world: &mut World) -> Page {
    let (listening, now) = (world.get_resource::<Listening>().copied(), world.resource::<Store<Settings>>());
    let slot = |control: Control, for_key: bool| {
        let text = match (
            listening.is_some_and(|listening| (listening.control, listening.for_key) == (control, for_key)),
            for_key,
        ) {
            (true, true) => "Press a key".into(),
            (true, false) => "Press a button".into(),
            (false, true) => key_name(now.binding(control).key),
            (false, false) => button_name(now.binding(control).button),
        };
        let listen = move |world: &mut World| {
            world.insert_resource(Listening { control, for_key, waited: 0.0 });
            menu::refresh(world);
        };
        button(text, listen).width(200.0)
    };
    let headings = row(
        GAP,
        [
            spacer(),
            label("KEYBOARD", Type::Caption).width(200.0),
            label("GAMEPAD", Type::Caption).width(200.0),
        ],
    );
    let lines = Control::ALL.map(|control| {
        row(GAP, [label(control.title(), Type::Body), spacer(), slot(control, true), slot(control, false)])
    });
    let reset = button("Reset all", |world| settings::change(world, |settings| settings.bindings.clear()))
        .width(200.0);
    let note = label("Keys go by their place on the keyboard, and are named as on a US one.", Type::Small);
    menu::titled(
        "Keys and buttons",
        [column(GAP, [headings]).holding(lines), note, row(GAP, [menu::back_button(), spacer(), reset])],
    )
    .width(600.0)
    .into()
}
