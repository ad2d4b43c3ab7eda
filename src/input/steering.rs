//! Writes a person's [`PlayerInput`].

use super::{Controls, Device, Pointer};
use crate::{
    field_view::FieldView,
    physics::Field,
    rules::{Actions, Aiming, FeelTuning, Held, Paddle, PlayerInput},
    storage::Control,
};
use bevy::{input::mouse::AccumulatedMouseMotion, prelude::*};

/// A key starts the paddle at this share of its speed, so that a tap is a fine adjustment.
const FIRST_SPEED: f32 = 0.3;
const SECONDS_TO_FULL_SPEED: f32 = 0.14;
/// A press that is shorter than this many seconds is a plain serve.
const AIM_AFTER: f32 = 0.18;
/// The share of the hand's movement that an aimed ball makes, with the mouse and with keys or a stick.
const AIM_GAIN: [f32; 2] = [0.3, 0.09];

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
    serve: Serve,
    /// Where across the field the pointer last was.
    pointer_x: Option<f32>,
}

/// How far the player has got with a serve.
#[derive(Clone, Copy, Default, PartialEq)]
enum Serve {
    #[default]
    Idle,
    /// The button has been down for so many seconds.
    Pressed(f32),
    /// The ball is wanted at this place across the field.
    Aiming(f32),
    /// The paddle stays until a tick has served, so that the ball takes the arc that was shown.
    Released,
}

pub(super) fn steer(
    mut steering: ResMut<Steering>,
    mut input: ResMut<PlayerInput>,
    paddle: Single<&Paddle>,
    pointer: Res<Pointer>,
    held: Query<&Held>,
    aiming: Aiming,
    controls: Controls,
    motion: Res<AccumulatedMouseMotion>,
    panel: Res<bevy_egui::input::EguiWantsInput>,
    field_view: Res<FieldView>,
    field: Res<Field>,
    feel: Res<FeelTuning>,
    time: Res<Time<Real>>,
) {
    if steering.serve == Serve::Released && !input.serve {
        (steering.serve, input.paddle) = (Serve::Idle, None);
    }
    // A new level's paddle goes to the pointer without waiting for it to move.
    let resting = pointer.position.filter(|_| input.paddle.is_none() && *controls.device == Device::Mouse);
    let pointer_x = pointer.moved_to.or(resting).map(|pixel| field_view.to_world(pixel).x);
    let pointer_moved = pointer_x.zip(steering.pointer_x).map_or(0.0, |(now, before)| now - before);
    steering.pointer_x = pointer_x.or(steering.pointer_x);
    // A pause in mid-aim, or a ball that has left by itself, must not send the paddle to where the ball was.
    if !steering.active || (steering.serve != Serve::Released && !aiming.is_possible()) {
        if let Serve::Aiming(_) = std::mem::take(&mut steering.serve) {
            (input.paddle, input.nudge) = (None, false);
        }
        if !steering.active {
            return steering.nudging = false;
        }
    }

    let seconds = time.delta_secs().min(0.1);
    let keys = f32::from(i8::from(controls.held(Control::Right)) - i8::from(controls.held(Control::Left)));
    steering.key_held_for = if keys == 0.0 { 0.0 } else { steering.key_held_for + seconds };
    let run_up = FIRST_SPEED.lerp(1.0, (steering.key_held_for / SECONDS_TO_FULL_SPEED).min(1.0));
    let stick = controls.stick().x;
    let by_keys = (keys * run_up + stick * stick.abs()) * feel.key_speed * seconds;
    let x = input.paddle.unwrap_or(paddle.centre.x);
    let (x, by_mouse) = if controls.settings.relative_mouse && steering.owns_pointer {
        let moved = motion.delta.x / field_view.scale * controls.settings.sensitivity as f32 / 100.0;
        (x + moved, moved)
    } else {
        (pointer_x.filter(|_| !panel.wants_any_pointer_input()).unwrap_or(x), pointer_moved)
    };

    let is_down = controls.held(Control::Action);
    let pressed = controls.pressed(Control::Action)
        && !(panel.wants_any_pointer_input() && controls.mouse.just_pressed(MouseButton::Left));
    let tips = [-1.0, 1.0].map(|tip| paddle.seat(tip, 0.0).x);
    let before = steering.serve;
    steering.serve = match before {
        Serve::Idle if pressed && aiming.is_possible() => Serve::Pressed(0.0),
        Serve::Pressed(_) if !is_down => Serve::Idle,
        Serve::Pressed(so_far) if so_far < AIM_AFTER => Serve::Pressed(so_far + seconds),
        Serve::Pressed(_) => {
            Serve::Aiming(paddle.seat(held.iter().next().map_or(0.0, |held| held.offset), 0.0).x)
        }
        Serve::Aiming(_) if !is_down => Serve::Released,
        Serve::Aiming(at) => {
            Serve::Aiming((at + AIM_GAIN[0] * by_mouse + AIM_GAIN[1] * by_keys).max(tips[0]).min(tips[1]))
        }
        other => other,
    };
    // A frame may hold no tick, so a serve stays set until one takes it.
    input.serve |= match before {
        Serve::Idle => pressed && !aiming.is_possible(),
        Serve::Pressed(_) | Serve::Aiming(_) => !is_down,
        Serve::Released => false,
    };
    steering.nudging = is_down && !aiming.is_possible() && (steering.nudging || (pressed && held.is_empty()));
    (input.paddle, input.nudge) = match steering.serve {
        Serve::Aiming(at) => (Some(at), true),
        Serve::Released => (Some(paddle.centre.x), false),
        _ => (Some(paddle.fitted(x + by_keys, &field)), steering.nudging),
    };
}

/// In a sandbox the serve's buttons are for drawing, so only an action with a key of its own works there.
pub(super) fn press_actions(mut actions: ResMut<Actions>, steering: Res<Steering>, controls: Controls) {
    for action in Vec::from_iter(actions.iter().copied()) {
        let is_live =
            steering.active || (steering.own_keys && controls.settings.action_binding(&action).key.is_some());
        actions.set(action.name, is_live && controls.holds(&action));
    }
}
