//! Draws over the field: the selection and the pen here, and whatever a mode adds.

use super::{
    Board, Tool,
    tools::{GRID, SPEED_PER_UNIT},
};
use crate::{
    field_view::{FieldView, Refit},
    format::{BallEntry, Piece},
    input::Device,
    screens::{Menu, Screen},
    view::{
        MarkShape, Marks,
        palette::{GOLD, INK, TEXT},
    },
};
use bevy::{ecs::system::SystemParam, prelude::*};

/// More outlines or rings than this would slow the frame, and say no more.
pub const MOST_MARKS: usize = 1000;

pub(super) fn plugin(app: &mut App) {
    let is_drawing = |screen: Res<State<Screen>>| screen.is_drawing();
    app.add_systems(Update, draw_selection.after(Refit).run_if(is_drawing.and_then(in_state(Menu::Closed))));
}

/// Places are in world units, and widths in pixels, so that they keep their size at any zoom.
#[derive(SystemParam)]
pub struct Overlay<'w> {
    marks: ResMut<'w, Marks>,
    field_view: Res<'w, FieldView>,
}

impl Overlay<'_> {
    fn units(&self, pixels: f32) -> f32 {
        pixels * self.field_view.panel_scale() / self.field_view.scale
    }

    pub fn path(&mut self, points: &[Vec2], pixels: f32, tint: Color) {
        let width = self.units(pixels);
        for &[from, to] in points.array_windows() {
            let size = Vec2::new(from.distance(to) + width / 2.0, width);
            self.marks.on_top(MarkShape::Box, from.midpoint(to), size, (to - from).to_angle(), tint);
        }
    }

    pub fn dot(&mut self, at: Vec2, pixels: f32, tint: Color) {
        let size = Vec2::splat(self.units(2.0 * pixels));
        self.marks.on_top(MarkShape::Dot, at, size, 0.0, tint);
    }

    pub fn ring(&mut self, at: Vec2, pixels: f32, tint: Color) {
        let size = Vec2::splat(self.units(2.0 * pixels + 2.0));
        self.marks.on_top(MarkShape::Ring, at, size, 0.0, tint);
    }

    pub fn arrow(&mut self, from: Vec2, to: Vec2, tint: Color) {
        let back = (from - to).clamp_length_max(self.units(12.0));
        let [left, right] = [0.5, -0.5].map(|turn| to + Vec2::from_angle(turn).rotate(back));
        self.path(&[from, to], 2.0, tint);
        self.path(&[left, to, right], 2.0, tint);
    }

    /// An arrow for the velocity of each moving ball.
    pub fn velocities<'a>(&mut self, balls: impl Iterator<Item = &'a BallEntry>) {
        for ball in balls.filter(|ball| ball.velocity != Vec2::ZERO).take(MOST_MARKS) {
            self.arrow(ball.at, ball.at + ball.velocity / SPEED_PER_UNIT, TEXT);
        }
    }

    /// A faint grid over a field of this `size`, at every tenth point or so that is snapped to.
    pub fn grid(&mut self, size: Vec2) {
        let step = GRID * (self.units(40.0) / GRID).max(1.0).log2().ceil().exp2();
        let lines =
            |length: f32| (1..(length / step).ceil().min(500.0) as u32).map(move |line| line as f32 * step);
        let faint = TEXT.with_alpha(0.007);
        for x in lines(size.x) {
            self.path(&[Vec2::new(x, 0.0), size.with_x(x)], 1.0, faint);
        }
        for y in lines(size.y) {
            self.path(&[Vec2::new(0.0, y), size.with_y(y)], 1.0, faint);
        }
        self.path(&[Vec2::new(size.x / 2.0, 0.0), size.with_x(size.x / 2.0)], 1.0, TEXT.with_alpha(0.025));
    }
}

fn draw_selection(mut overlay: Overlay, board: Res<Board>, device: Res<Device>) {
    let Board { tools, draft, pointer, .. } = &*board;
    let idle_pointer = pointer.filter(|_| !tools.is_busy());
    let hovered = idle_pointer
        .filter(|_| matches!(tools.tool, Tool::Select | Tool::Erase))
        .and_then(|at| tools.pick(draft, at));
    let selected = tools.selection.iter().step_by(1 + tools.selection.len() / MOST_MARKS);
    for (index, alpha) in
        hovered.map(|index| (index, 0.4)).into_iter().chain(selected.map(|&index| (index, 1.0)))
    {
        // White on black shows on a piece of any colour.
        let outline = draft.piece(index).map(Piece::outline).unwrap_or_default();
        overlay.path(&outline, 5.0, INK.with_alpha(alpha));
        overlay.path(&outline, 2.0, Color::WHITE.with_alpha(alpha));
    }
    for handle in tools.handles(draft) {
        overlay.dot(handle, 7.0, GOLD);
        overlay.dot(handle, 5.0, TEXT);
    }
    if let Some(Rect { min, max }) = tools.lasso() {
        overlay.path(&[min, min.with_x(max.x), max, min.with_y(max.y), min], 1.0, GOLD);
    }
    let places_points = matches!(
        tools.tool,
        Tool::Line | Tool::Polyline | Tool::Arc | Tool::Ball | Tool::Pickup | Tool::Zone | Tool::Group
    );
    if let Some(at) = idle_pointer.filter(|_| places_points) {
        overlay.ring(tools.snapped(draft, at, None), 4.0, TEXT);
    }
    if let Some(pen) = pointer.filter(|_| *device == Device::Gamepad) {
        overlay.ring(pen, 12.0, GOLD);
        overlay.dot(pen, 2.0, GOLD);
    }
}
