//! Feeds the keyboard and gamepads to Bevy's focus and directional navigation, and shows what has the focus.

use super::{
    buttons::{Stepper, step},
    framed,
};
use crate::{
    audio::Sound,
    input::{MenuInput, MenuMode, MenuQueue, ReadInput},
    view::{
        art::blend,
        palette::{EDGE, GOLD, PANEL},
    },
};
use bevy::{
    input_focus::{
        FocusCause, InputFocus, InputFocusSystems,
        directional_navigation::{AutoNavigationConfig, DirectionalNavigationPlugin},
        tab_navigation::{NavAction, TabIndex, TabNavigation},
    },
    math::CompassOctant,
    picking::{
        PickingSystems,
        pointer::{PointerAction, PointerInput},
    },
    prelude::*,
    ui::{
        Checked,
        auto_directional_navigation::{AutoDirectionalNavigation, AutoDirectionalNavigator},
    },
    ui_widgets::{Activate, SetSliderValue, Slider, SliderValueChange},
};

pub(super) fn plugin(app: &mut App) {
    // Our widgets get their keys in order from `MenuInput`, and must not also get them from Bevy.
    let focus_is_elsewhere = |focus: Res<InputFocus>, ours: Query<(), With<Focusable>>| {
        !focus.get().is_some_and(|focus| ours.contains(focus))
    };
    app.add_plugins(DirectionalNavigationPlugin)
        .configure_sets(PreUpdate, InputFocusSystems::Dispatch.run_if(focus_is_elsewhere))
        .configure_sets(PreUpdate, Navigate.after(ReadInput).after(PickingSystems::Last))
        .add_systems(PreUpdate, ignore_other_buttons.before(PickingSystems::ProcessInput))
        .add_systems(PreUpdate, (use_focused, move_focus).chain().in_set(Navigate))
        .add_systems(PostUpdate, highlight)
        .add_observer(focus_hovered)
        .add_observer(unfocus_left);
}

/// Where keys and gamepads move the focus and press things, in `PreUpdate`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Navigate;

/// It takes the focus, and lights up when it has it.
#[derive(Component, Clone, Default)]
#[require(AutoDirectionalNavigation, TabIndex)]
pub struct Focusable;

pub(super) fn focusable() -> impl Scene {
    bsn! { Focusable framed(PANEL) template_value(Pickable::default()) }
}

/// Bevy's widgets answer to every mouse button, but here the right one goes back.
fn ignore_other_buttons(mut inputs: MessageMutator<PointerInput>, queue: Res<MenuQueue>) {
    for input in inputs.read().filter(|_| queue.mode != MenuMode::Off) {
        if let PointerAction::Press(PointerButton::Secondary | PointerButton::Middle) = input.action {
            input.action = PointerAction::Move { delta: Vec2::ZERO };
        }
    }
}

fn focus_hovered(
    moved: On<Pointer<Move>>,
    mut focus: ResMut<InputFocus>,
    mut sounds: MessageWriter<Sound>,
    focusable: Query<(), With<Focusable>>,
) {
    if focusable.contains(moved.entity) && focus.get() != Some(moved.entity) {
        focus.set(moved.entity, FocusCause::Navigated);
        sounds.write(Sound::Step);
    }
}

/// In a menu something always has the focus. In a panel beside the field nothing need.
fn unfocus_left(left: On<Pointer<Out>>, mut focus: ResMut<InputFocus>, queue: Res<MenuQueue>) {
    if queue.mode != MenuMode::Menu && focus.get() == Some(left.entity) {
        focus.clear();
    }
}

/// Presses the focused widget, or changes its value. That uses up a step, which then moves no focus.
fn use_focused(
    mut commands: Commands,
    mut input: ResMut<MenuInput>,
    mut sounds: MessageWriter<Sound>,
    widgets: Query<(Entity, Has<Stepper>, Has<Slider>), With<Focusable>>,
    focus: Res<InputFocus>,
    queue: Res<MenuQueue>,
) {
    let focused = focus.get().and_then(|focus| widgets.get(focus).ok());
    let Some((entity, is_stepper, is_slider)) = focused.filter(|_| queue.mode.moves_focus()) else { return };
    if input.confirm {
        commands.trigger(Activate { entity });
    } else if let Some(sideways) = input.step.take_if(|step| step.x != 0 && (is_stepper || is_slider)) {
        sounds.write(Sound::Choose);
        if is_slider {
            commands.trigger(SetSliderValue {
                entity,
                change: SliderValueChange::RelativeStep(sideways.x as f32),
            });
        } else {
            commands.trigger(step(entity, sideways.x));
        }
    }
}

fn move_focus(
    mut navigation: ParamSet<(ResMut<InputFocus>, ResMut<AutoNavigationConfig>, AutoDirectionalNavigator)>,
    mut sounds: MessageWriter<Sound>,
    widgets: Query<(Entity, &InheritedVisibility, &UiGlobalTransform), With<Focusable>>,
    tabs: TabNavigation,
    input: Res<MenuInput>,
    queue: Res<MenuQueue>,
) {
    let Some(step) = input.step.filter(|_| queue.mode.moves_focus()) else { return };
    sounds.write(Sound::Step);
    let mut focus = navigation.p0();
    if !focus.get().is_some_and(|focus| widgets.contains(focus)) {
        let shown = widgets.iter().filter(|(_, visibility, _)| visibility.get());
        if let Some((top, ..)) =
            shown.min_by_key(|(.., at)| (at.translation.y as i32, at.translation.x as i32))
        {
            focus.set(top, FocusCause::Navigated);
        }
        return;
    }
    // On a page that is a `TabGroup`, where left and right are taken, up and down lead through every column.
    let order = if step.y > 0 { NavAction::Next } else { NavAction::Previous };
    if let Some(next) = tabs.navigate(&focus, order).ok().filter(|_| step.y != 0) {
        return focus.set(next, FocusCause::Navigated);
    }
    // Sideways it keeps to its row.
    navigation.p1().min_alignment_factor = if step.x != 0 { 0.01 } else { 0.0 };
    let direction = CompassOctant::from(Dir2::new_unchecked(step.as_vec2() * Vec2::new(1.0, -1.0)));
    let mut navigator = navigation.p2();
    if navigator.navigate(direction).is_err() {
        // Past the last one it wraps round.
        while navigator.navigate(direction.opposite()).is_ok() {}
    }
}

fn highlight(
    mut widgets: Query<(Entity, &mut BackgroundColor, &mut BorderColor, Has<Checked>), With<Focusable>>,
    focus: Res<InputFocus>,
) {
    for (entity, mut background, mut border, is_checked) in &mut widgets {
        let is_focused = focus.get() == Some(entity);
        let glow = if is_checked {
            0.3
        } else if is_focused {
            0.16
        } else {
            0.0
        };
        background.set_if_neq(BackgroundColor(blend(PANEL, GOLD, glow)));
        border.set_if_neq(BorderColor::all(if is_focused { GOLD } else { blend(PANEL, EDGE, 0.5) }));
    }
}
