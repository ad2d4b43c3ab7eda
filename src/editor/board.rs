//! The part of the window that shows the field: it feeds the pointer to the tools, and
//! draws the selection over the picture.

use super::{
    Tool,
    edit_session::Work,
    keys::shortcut,
    tools::{GRID, SPEED_PER_UNIT},
};
use crate::{
    format::{BallEntry, Piece},
    panels::{color, point},
    physics::Field,
    stage::{Framing, Stage},
    view::{
        Zoom,
        palette::{GOLD, INK, TEXT},
    },
};
use bevy::prelude::*;
use bevy_egui::egui::{self, Key, Modifiers, PointerButton, Stroke, Ui};

/// How near the pointer must be to pick something, in pixels.
const REACH: f32 = 9.0;
/// More outlines or rings than this would slow the frame, and say no more.
pub(super) const MOST_MARKS: usize = 1000;

pub(super) struct View {
    zoom: f32,
    pan: Vec2,
    /// Where the button went down, while it is down.
    pressed_at: Option<Vec2>,
}

impl Default for View {
    fn default() -> Self {
        Self { zoom: 1.0, pan: Vec2::ZERO, pressed_at: None }
    }
}

/// This frame's field, to draw on in world units.
pub(super) struct Board {
    painter: egui::Painter,
    stage: Stage,
    /// From where the button went down to where the pointer is.
    pub drag: Option<[Vec2; 2]>,
}

impl Board {
    pub fn path(&self, points: impl IntoIterator<Item = Vec2>, width: f32, tint: Color) {
        self.painter.line(
            points.into_iter().map(|at| point(self.stage.to_pixel(at))).collect(),
            Stroke::new(width, color(tint)),
        );
    }

    pub fn dot(&self, at: Vec2, pixels: f32, tint: Color) {
        self.painter.circle_filled(point(self.stage.to_pixel(at)), pixels, color(tint));
    }

    pub fn ring(&self, at: Vec2, pixels: f32, tint: Color) {
        self.painter.circle_stroke(point(self.stage.to_pixel(at)), pixels, Stroke::new(2.0, color(tint)));
    }

    pub fn arrow(&self, from: Vec2, to: Vec2, tint: Color) {
        let barb = |turn: f32| {
            to + Vec2::from_angle(turn).rotate((from - to).clamp_length_max(12.0 / self.stage.scale))
        };
        self.path([from, to], 2.0, tint);
        self.path([barb(0.5), to, barb(-0.5)], 2.0, tint);
    }

    /// An arrow for the velocity of each moving ball.
    pub fn velocities<'a>(&self, balls: impl Iterator<Item = &'a BallEntry>) {
        for ball in balls.filter(|ball| ball.velocity != Vec2::ZERO).take(MOST_MARKS) {
            self.arrow(ball.at, ball.at + ball.velocity / SPEED_PER_UNIT, TEXT);
        }
    }

    /// A faint grid, every tenth point or so, when points snap to one.
    pub fn grid(&self, size: Vec2) {
        let step = GRID * (40.0 / (GRID * self.stage.scale)).max(1.0).log2().ceil().exp2();
        let lines =
            |length: f32| (1..(length / step).ceil().min(500.0) as u32).map(move |line| line as f32 * step);
        let faint = TEXT.with_alpha(0.035);
        lines(size.x).for_each(|x| self.path([Vec2::new(x, 0.0), size.with_x(x)], 1.0, faint));
        lines(size.y).for_each(|y| self.path([Vec2::new(0.0, y), size.with_y(y)], 1.0, faint));
        self.path([Vec2::new(size.x / 2.0, 0.0), size.with_x(size.x / 2.0)], 1.0, TEXT.with_alpha(0.1));
    }
}

impl Work {
    /// Fills what the panels have left. `before_press` may choose the tool from what is under the pointer.
    pub fn board(
        &mut self,
        ui: &mut Ui,
        world: &mut World,
        before_press: impl FnOnce(&mut Self, Vec2) -> bool,
    ) -> Board {
        let area = ui.available_rect_before_wrap();
        let response = ui.allocate_rect(area, egui::Sense::CLICK | egui::Sense::DRAG);
        let stage = world.resource::<Stage>().in_points();
        let input = ui.input(|input| input.clone());
        let to_world = |pixel: egui::Pos2| stage.to_world(Vec2::new(pixel.x, pixel.y));
        let pointer = input.pointer.latest_pos().map(to_world);
        self.tools.reach = REACH / stage.scale;

        if let Some(at) = pointer.filter(|_| response.contains_pointer()) {
            let zoom = (self.view.zoom * (input.smooth_scroll_delta.y / 600.0).exp() * input.zoom_delta())
                .clamp(0.5, 40.0);
            // The point under the pointer stays under it.
            self.view.pan += (at - to_world(area.center())) * (1.0 - self.view.zoom / zoom);
            self.view.zoom = zoom;
        }
        if response.dragged_by(PointerButton::Middle) || response.dragged_by(PointerButton::Secondary) {
            self.view.pan += Vec2::new(-response.drag_delta().x, response.drag_delta().y) / stage.scale;
        }
        let room = area.shrink(12.0);
        let room = Rect::new(room.min.x, room.min.y, room.max.x, room.max.y);
        world.insert_resource(Framing::Within { room, zoom: self.view.zoom, pan: self.view.pan });

        // Event by event, since on a slow frame a whole drag may arrive at once.
        let (mut before_press, mut drag) = (Some(before_press), None);
        for event in &input.events {
            let egui::Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers } =
                *event
            else {
                continue;
            };
            let at = to_world(pos);
            let is_clear = area.contains(pos)
                && ui.ctx().layer_id_at(pos).is_none_or(|layer| layer == ui.layer_id())
                && !egui::Popup::is_any_open(ui.ctx());
            if pressed && is_clear && before_press.take().is_none_or(|choose| choose(self, at)) {
                self.view.pressed_at = Some(at);
                self.tools.press(&mut self.draft, at, modifiers.shift);
            } else if !pressed && let Some(from) = self.view.pressed_at.take() {
                drag = Some([from, at]);
                self.tools.drag(&mut self.draft, at);
                self.tools.release(&mut self.draft);
            }
        }
        // The button may have come up while a menu was in front.
        if !input.pointer.primary_down() && self.view.pressed_at.take().is_some() {
            self.tools.release(&mut self.draft);
        }
        if let Some(at) = pointer {
            self.tools.drag(&mut self.draft, at);
            drag = self.view.pressed_at.map(|from| [from, at]).or(drag);
        }
        if response.secondary_clicked() || shortcut(ui, Modifiers::NONE, Key::Enter) {
            self.tools.finish(&mut self.draft);
        }

        let (zoom, mut visible) = (world.resource::<Zoom>(), area);
        if zoom.is_active() {
            let Rect { min, max } = world.resource::<Field>().bounds;
            visible = area
                .intersect(egui::Rect::from_two_pos(point(stage.to_pixel(min)), point(stage.to_pixel(max))));
        }
        let board = Board { painter: ui.painter_at(visible), stage: zoom.apply(stage), drag };
        self.draw_selection(&board, pointer.filter(|_| response.contains_pointer()));
        board
    }

    fn draw_selection(&self, board: &Board, pointer: Option<Vec2>) {
        let Self { tools, draft, .. } = self;
        let hovered = pointer
            .filter(|_| matches!(tools.tool, Tool::Select | Tool::Erase) && !tools.is_busy())
            .and_then(|at| tools.pick(draft, at));
        for (index, tint) in hovered.map(|index| (index, TEXT.with_alpha(0.5))).into_iter().chain(
            tools
                .selection
                .iter()
                .step_by(1 + tools.selection.len() / MOST_MARKS)
                .map(|&index| (index, Color::WHITE)),
        ) {
            // White on black shows on a piece of any colour.
            let outline = draft.piece(index).map(Piece::outline).unwrap_or_default();
            board.path(outline.iter().copied(), 5.0, INK.with_alpha(tint.alpha()));
            board.path(outline, 2.0, tint);
        }
        for handle in tools.handles(draft) {
            board.dot(handle, 5.0, TEXT);
            board.ring(handle, 6.0, GOLD);
        }
        if let Some(Rect { min, max }) = tools.lasso() {
            board.path([min, min.with_x(max.x), max, min.with_y(max.y), min], 1.0, GOLD);
        }
        if let Some(at) = pointer.filter(|_| {
            matches!(tools.tool, Tool::Line | Tool::Polyline | Tool::Arc | Tool::Ball | Tool::Pickup)
                && !tools.is_busy()
        }) {
            board.ring(tools.snapped(draft, at, None), 4.0, TEXT);
        }
    }
}
