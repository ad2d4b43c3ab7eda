//! A line of advice or warning in the field, beside what it is about.

use crate::{
    field_view::{FieldView, Refit},
    physics::Field,
    rules::{Reading, Readouts},
    screens::{Menu, Screen},
    view::palette::{GOLD, PANEL, TEXT},
    widgets::{GAP, Type, component, framed, label, row, set_text},
};
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    let is_playing = in_state(Screen::Arcade).and_then(in_state(Menu::Closed));
    app.init_resource::<Callout>()
        .configure_sets(Update, (Advise::Lessons, Advise::Introductions).chain().run_if(is_playing))
        .add_systems(OnEnter(Screen::Arcade), spawn)
        .add_systems(OnEnter(Screen::Replay), spawn)
        .add_systems(Update, warn.before(Advise::Lessons).run_if(in_state(Menu::Closed)))
        .add_systems(Update, show.after(Advise::Introductions).after(Refit));
}

/// Where the [`Callout`] is filled, in `Update`, while the player has the paddle. The first to do so has it.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Advise {
    Lessons,
    Introductions,
}

/// This frame's words, and the place in the field that they are centred on.
#[derive(Resource, Default)]
pub(super) struct Callout(pub Option<(String, Vec2)>);

#[derive(Component, Clone, Default)]
struct Plate;

#[derive(Component, Clone, Default)]
struct Words;

fn spawn(mut commands: Commands, screen: Res<State<Screen>>) {
    commands.spawn_scene(bsn! {
        Plate
        component(DespawnOnExit(**screen))
        component(Visibility::Hidden)
        row(0.0)
        framed(PANEL)
        // A ball behind it must still be seen.
        BackgroundColor({PANEL.with_alpha(0.75)})
        BorderColor::all(GOLD)
        Node { position_type: PositionType::Absolute, padding: UiRect::axes(px(1.5 * GAP), px(GAP / 2.0)) }
        Pickable::IGNORE
        Children [label("", Type::Strong) TextColor(TEXT) Words]
    });
}

fn warn(mut callout: ResMut<Callout>, readouts: Res<Readouts>, field: Res<Field>) {
    let warning = readouts.0.iter().find(|(_, reading)| *reading == Reading::Warning);
    callout.0 = warning.map(|(words, _)| (words.clone(), field.bounds.max * Vec2::new(0.5, 0.3)));
}

fn show(
    mut callout: ResMut<Callout>,
    plate: Single<(&mut UiTransform, &mut Visibility, &ComputedNode), With<Plate>>,
    mut text: Single<&mut Text, With<Words>>,
    field_view: Res<FieldView>,
    field: Res<Field>,
) {
    let ((mut transform, mut visibility, node), wanted) = (plate.into_inner(), callout.0.take());
    // New words have their size only in the next frame. A plate that is already up stays, or a rising number would make it blink.
    let is_shown =
        wanted.as_ref().is_some_and(|(words, _)| text.0 == *words || *visibility != Visibility::Hidden);
    visibility.set_if_neq(if is_shown { Visibility::Inherited } else { Visibility::Hidden });
    let Some((words, at)) = wanted else { return };
    set_text(&mut text, &words);
    let size = node.size() * node.inverse_scale_factor();
    let room = Rect::from_corners(field_view.to_ui(field.bounds.min), field_view.to_ui(field.bounds.max))
        .inflate(-GAP);
    let corner = (field_view.to_ui(at) - size / 2.0).min(room.max - size).max(room.min).round();
    transform.set_if_neq(UiTransform::from_translation(Val2::px(corner.x, corner.y)));
}
