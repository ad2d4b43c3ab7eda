//! Feeds the mouse, and the pen that a gamepad's stick moves, to the tools.

use super::{Board, Tool, UseTools};
use crate::{
    field_view::FieldView,
    input::{Controls, Device},
    panels::Panels,
    rules::Kinds,
    screens::{Menu, Screen},
    widgets::Focusable,
};
use bevy::{
    input::{
        gestures::PinchGesture,
        mouse::{AccumulatedMouseScroll, MouseScrollUnit},
    },
    input_focus::InputFocus,
    picking::pointer::{PointerAction, PointerInput},
    prelude::*,
};

/// How near the pointer must be to pick something, in design pixels.
const REACH: f32 = 9.0;
/// Design pixels a second, with the stick pushed all the way.
const PEN_SPEED: f32 = 620.0;
/// A right button that moves further than this many pixels pans, and is no click.
const CLICK: f32 = 6.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, (follow_pointer, zoom_and_pan).chain().in_set(UseTools));
}

impl Board {
    fn press(&mut self, at: Vec2, adding: bool) {
        if self.toolbox.is_empty() {
            let held = self.tools.pick(&self.draft, at);
            let may_draw = held.is_none() && self.draft.pieces().len() < self.most_pieces;
            self.tools.tool = if may_draw { Tool::Line } else { Tool::Select };
            self.tools.selection = held.into_iter().collect();
        }
        self.pressed_at = Some(at);
        self.tools.press(&mut self.draft, at, adding);
    }

    fn release(&mut self, at: Option<Vec2>) {
        let Some(from) = self.pressed_at.take() else { return };
        if let Some(at) = at {
            self.drag = Some([from, at]);
            self.tools.drag(&mut self.draft, at);
        }
        self.tools.release(&mut self.draft);
    }
}

fn follow_pointer(
    mut board: ResMut<Board>,
    mut inputs: MessageReader<PointerInput>,
    mut focus: ResMut<InputFocus>,
    mut pixel: Local<Option<Vec2>>,
    widgets: Query<(), With<Focusable>>,
    controls: Controls,
    panels: Res<Panels>,
    kinds: Res<Kinds>,
    field_view: Res<FieldView>,
    screen: Res<State<Screen>>,
    menu: Res<State<Menu>>,
    time: Res<Time<Real>>,
) {
    let is_live = screen.is_drawing() && **menu == Menu::Closed && !board.locked;
    let (board, area) = (&mut *board, |board: &Board| board.area(field_view.window));
    (board.tools.reach, board.drag, board.pointer) =
        (REACH * field_view.panel_scale() / field_view.scale, None, None);
    board.tools.kinds = kinds.schemas().clone();

    // Event by event, since on a slow frame a whole drag may arrive at once.
    for &PointerInput { ref location, action, .. } in inputs.read() {
        let at = field_view.to_world(*pixel.insert(location.position));
        match action {
            PointerAction::Press(PointerButton::Primary)
                if is_live && area(board).contains(location.position) =>
            {
                board.press(at, controls.keys.any_pressed([KeyCode::ShiftLeft, KeyCode::ShiftRight]))
            }
            PointerAction::Release(PointerButton::Primary) => board.release(Some(at).filter(|_| is_live)),
            _ => {}
        }
    }
    if !is_live {
        return board.release(None);
    }

    // The stick takes the focus from the panel, and then A is the pen's button.
    if *controls.device == Device::Gamepad {
        let (stick, area) = (controls.stick(), area(board));
        let step = stick * stick.length() * PEN_SPEED * field_view.ui_scale * time.delta_secs().min(0.1);
        let pen = pixel.filter(|pixel| area.contains(*pixel)).unwrap_or(area.center())
            + step * Vec2::new(1.0, -1.0);
        let at = field_view.to_world(*pixel.insert(pen.max(area.min).min(area.max)));
        if stick != Vec2::ZERO && focus.get().is_some() {
            focus.clear();
        }
        let is_on_panel = focus.get().is_some_and(|focus| widgets.contains(focus));
        for gamepad in &controls.gamepads {
            if gamepad.just_pressed(GamepadButton::South) && !is_on_panel {
                board.press(at, false);
            }
            if gamepad.just_released(GamepadButton::South) {
                board.release(Some(at));
            }
        }
    }

    let Some(pixel) = *pixel else { return };
    let at = field_view.to_world(pixel);
    board.tools.drag(&mut board.draft, at);
    board.drag = board.pressed_at.map(|from| [from, at]).or(board.drag);
    board.pointer = Some(at).filter(|_| area(board).contains(pixel) && !panels.has_pointer);
}

fn zoom_and_pan(
    mut board: ResMut<Board>,
    mut inputs: MessageReader<PointerInput>,
    mut pinches: MessageReader<PinchGesture>,
    mut panned: Local<Option<f32>>,
    mouse: Res<ButtonInput<MouseButton>>,
    wheel: Res<AccumulatedMouseScroll>,
    field_view: Res<FieldView>,
) {
    let pixels = wheel.delta.y * if wheel.unit == MouseScrollUnit::Line { 50.0 } else { 1.0 };
    let factor = (pixels / 600.0 + pinches.read().map(|pinch| pinch.0).sum::<f32>()).exp();
    if let Some(at) = board.pointer {
        let zoom = (board.zoom * factor).clamp(0.5, 40.0);
        // The point under the pointer stays under it.
        let shift =
            (at - field_view.to_world(board.area(field_view.window).center())) * (1.0 - board.zoom / zoom);
        (board.pan, board.zoom) = (board.pan + shift, zoom);
    }

    let moves = inputs
        .read()
        .map(|input| if let PointerAction::Move { delta } = input.action { delta } else { Vec2::ZERO });
    let (moved, buttons) = (moves.sum::<Vec2>(), [MouseButton::Right, MouseButton::Middle]);
    if let Some(distance) = &mut *panned {
        *distance += moved.length();
        board.pan += moved * Vec2::new(-1.0, 1.0) / field_view.scale;
    } else if mouse.any_just_pressed(buttons) && board.pointer.is_some() {
        *panned = Some(0.0);
    }
    if !mouse.any_pressed(buttons)
        && panned.take().is_some_and(|distance| distance < CLICK && mouse.just_released(MouseButton::Right))
    {
        board.finish();
    }
}
