//! Things that can be pressed. Observe `Activate` on a button, and `ValueChange<i32>` on a stepper.

use super::{GAP, Type, focus::focusable, label, row, spacer, width};
use crate::{audio::Sound, view::palette::GOLD};
use bevy::{
    prelude::*,
    ui::Pressed,
    ui_widgets::{Activate, ActivateOnPress, Button, ValueChange},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(acknowledge);
}

/// Makes any node a button.
pub fn pressable() -> impl Scene {
    bsn! { focusable() Button ActivateOnPress }
}

fn bar() -> impl Scene {
    bsn! {
        row(GAP)
        Node {
            height: px(42),
            flex_shrink: 0.0,
            padding: UiRect::horizontal(px(2.0 * GAP)),
            justify_content: JustifyContent::Center,
        }
        pressable()
    }
}

pub fn button(text: &str) -> impl Scene + use<> {
    bsn! { bar() Children [label(text, Type::Strong)] }
}

/// A button for a side panel, which shares its row with others.
pub fn small_button(text: &str) -> impl Scene + use<> {
    bsn! { button(text) Node { height: px(34), flex_grow: 1.0, padding: UiRect::horizontal(px(GAP)) } }
}

/// Left and right change its value, instead of leaving it.
#[derive(Component, Clone, Default)]
pub(super) struct Stepper;

/// A named value that moves by -1 or 1: with left and right, or a click on either arrow.
pub fn stepper(name: &str, value: &str) -> impl Scene + use<> {
    let cell = |text: &str, style, size| {
        bsn! {
            row(0.0)
            width(size)
            Node { height: percent(100), justify_content: JustifyContent::Center }
            Children [label(text, style) TextColor(GOLD)]
        }
    };
    bsn! {
        bar()
        Stepper
        Node { padding: UiRect::left(px(2.0 * GAP)), column_gap: px(0) }
        on(|press: On<Activate>, mut commands: Commands| commands.trigger(step(press.entity, 1)))
        Children [
            label(name, Type::Body),
            spacer(),
            cell("‹", Type::Heading, 36.0) Button ActivateOnPress template_value(Pickable::default()) on(step_down),
            cell(value, Type::Strong, 76.0),
            cell("›", Type::Heading, 36.0),
        ]
    }
}

pub(super) fn step(stepper: Entity, value: i32) -> ValueChange<i32> {
    ValueChange { source: stepper, value, is_final: true }
}

fn step_down(press: On<Activate>, mut commands: Commands, parents: Query<&ChildOf>) -> Result {
    commands.trigger(step(parents.get(press.entity)?.parent(), -1));
    Ok(())
}

fn acknowledge(
    press: On<Activate>,
    mut commands: Commands,
    mut sounds: MessageWriter<Sound>,
    buttons: Query<(), With<ActivateOnPress>>,
) {
    if buttons.contains(press.entity) {
        sounds.write(Sound::Choose);
        // Picking misses a release that comes in the frame in which the pointer arrived, and the button would stick.
        commands.entity(press.entity).try_remove::<Pressed>();
    }
}
