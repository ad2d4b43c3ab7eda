//! Writes a person's [`PlayerInput`].

use super::{Controls, Device, Pointer};
use crate::{
    physics::Field,
    rules::{Actions, FeelTuning, Held, Paddle, PlayerInput},
    stage::Stage,
    storage::Control,
};
use bevy::{input::mouse::AccumulatedMouseMotion, prelude::*};

/// A key starts the paddle at this share of its speed, so that a tap is a fine adjustment.
const FIRST_SPEED: f32 = 0.3;
const SECONDS_TO_FULL_SPEED: f32 = 0.14;

#[derive(Resource, Default)]
pub struct Steering {
    /// A person has the paddle now.
    pub active: bool,
    /// Nothing else needs the pointer, so it is hidden and kept in the window.
    pub owns_pointer: bool,
    /// Nobody has the paddle, but actions on keys of their own work.
    pub own_keys: bool,
    key_held_for: f32,
    nudging: bool,
}

pub(super) fn steer(
    mut steering: ResMut<Steering>,
    mut input: ResMut<PlayerInput>,
    paddle: Single<&Paddle>,
    pointer: Res<Pointer>,
    held: Query<(), With<Held>>,
    controls: Controls,
    motion: Res<AccumulatedMouseMotion>,
    panel: Res<bevy_egui::input::EguiWantsInput>,
    stage: Res<Stage>,
    field: Res<Field>,
    feel: Res<FeelTuning>,
    time: Res<Time<Real>>,
) {
    // A new level's paddle goes to the pointer without waiting for it to move.
    let resting = pointer.position.filter(|_| input.paddle.is_none() && *controls.device == Device::Mouse);
    let pointer = pointer.moved_to.or(resting).map(|pixel| stage.to_world(pixel));
    if !steering.active {
        steering.nudging = false;
        return;
    }
    let mut x = input.paddle.unwrap_or(paddle.centre.x);
    if controls.settings.relative_mouse && steering.owns_pointer {
        x += motion.delta.x / stage.scale * controls.settings.sensitivity as f32 / 100.0;
    } else if let Some(pointer) = pointer.filter(|_| !panel.wants_any_pointer_input()) {
        x = pointer.x;
    }

    let seconds = time.delta_secs().min(0.1);
    let keys = f32::from(i8::from(controls.held(Control::Right)) - i8::from(controls.held(Control::Left)));
    steering.key_held_for = if keys == 0.0 { 0.0 } else { steering.key_held_for + seconds };
    let run_up = FIRST_SPEED.lerp(1.0, (steering.key_held_for / SECONDS_TO_FULL_SPEED).min(1.0));
    let stick = controls.stick().x;
    x += (keys * run_up + stick * stick.abs()) * feel.key_speed * seconds;
    input.paddle = Some(paddle.fitted(x, &field));

    // A frame may hold no tick, so a serve stays set until one takes it.
    let pressed = controls.pressed(Control::Action)
        && !(panel.wants_any_pointer_input() && controls.mouse.just_pressed(MouseButton::Left));
    input.serve |= pressed;
    steering.nudging = controls.held(Control::Action) && (steering.nudging || (pressed && held.is_empty()));
    input.nudge = steering.nudging;
}

/// In a sandbox the serve's buttons are for drawing, so only an action with a key of its own works there.
pub(super) fn press_actions(mut actions: ResMut<Actions>, steering: Res<Steering>, controls: Controls) {
    for action in Vec::from_iter(actions.iter().copied()) {
        let is_live =
            steering.active || (steering.own_keys && controls.settings.action_binding(&action).key.is_some());
        actions.set(action.name, is_live && controls.holds(&action));
    }
}
