//! Choosing a tool, and what it makes. The kinds offered are whatever is registered.

use super::{
    Tool,
    bench::Work,
    board::{is_sided, shortcut},
};
use crate::{
    format::{BrickStyle, LineEntry, Piece},
    panels::color,
    rules::{Family, Kinds},
    view::palette::TEXT,
};
use bevy::prelude::*;
use bevy_egui::egui::{self, DragValue, Key, Modifiers, Ui, emath::Numeric};
use std::ops::RangeInclusive;

pub(super) const PANEL_WIDTH: f32 = 216.0;

impl Tool {
    fn about(self) -> (&'static str, Key, &'static str) {
        match self {
            Self::Select => (
                "Select",
                Key::V,
                "Click a piece or drag round several; Shift adds. Drag to move. Drag a line's dots to reshape it.",
            ),
            Self::Line => ("Line", Key::L, "Drag from one end to the other."),
            Self::Polyline => ("Polyline", Key::P, "Click each corner. Right click or Enter ends it."),
            Self::Arc => (
                "Arc",
                Key::A,
                "Drag from the centre of its circle to its middle. Select it to move its ends.",
            ),
            Self::Brick => ("Bricks", Key::B, "Click or drag to paint."),
            Self::Erase => ("Erase", Key::X, "Click or drag over what should go."),
            Self::Ball => ("Ball", Key::O, "Click to place a ball. Drag to give it speed."),
            Self::Pickup => ("Pick-up", Key::U, "Click to hang one in the field."),
            Self::Shot => ("Test shot", Key::T, "Drag from where the ball starts, the way that it goes."),
            Self::Pour => ("Pour", Key::O, "Hold to pour balls. Drag to spray them."),
            Self::Gravity => {
                ("Gravity", Key::G, "Drag the way that things should fall. A click turns gravity off.")
            }
        }
    }
}

pub(super) fn caption(ui: &mut Ui, text: &str) {
    ui.add_space(4.0);
    ui.label(egui::RichText::new(text.to_uppercase()).small().weak());
}

pub(super) fn note(ui: &mut Ui, text: impl Into<String>) {
    ui.label(egui::RichText::new(text).weak());
}

pub(super) fn left_panel(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    egui::Panel::left("tools").resizable(false).exact_size(PANEL_WIDTH).show(ui, |ui| {
        ui.add_space(6.0);
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, contents);
    });
}

/// A labelled number, which keeps a value from a file even if that is outside `range`.
pub(super) fn number<N: Numeric>(ui: &mut Ui, name: &str, value: &mut N, range: RangeInclusive<N>) {
    ui.horizontal(|ui| (ui.label(name), ui.add(drag_value(value, range))));
}

fn drag_value<N: Numeric>(value: &mut N, range: RangeInclusive<N>) -> DragValue<'_> {
    let speed = if range.end().to_f64() <= 2.0 { 0.01 } else { 0.5 };
    DragValue::new(value).range(range).clamp_existing_to_range(false).update_while_editing(false).speed(speed)
}

pub(super) fn pair(ui: &mut Ui, name: &str, value: &mut Vec2, range: RangeInclusive<f32>) {
    ui.horizontal(|ui| {
        (
            ui.label(name),
            ui.add(drag_value(&mut value.x, range.clone())),
            ui.add(drag_value(&mut value.y, range)),
        )
    });
}

/// A number that is left to the tuning until it is ticked.
pub(super) fn optional<N: Numeric>(
    ui: &mut Ui,
    name: &str,
    value: &mut Option<N>,
    usual: N,
    range: RangeInclusive<N>,
) {
    ui.horizontal(|ui| {
        tick(ui, name, value, usual);
        value.iter_mut().for_each(|value| _ = ui.add(drag_value(value, range.clone())));
    });
}

fn tick<T>(ui: &mut Ui, name: &str, value: &mut Option<T>, usual: T) {
    if ui.checkbox(&mut value.is_some(), name).changed() {
        *value = if value.is_some() { None } else { Some(usual) };
    }
}

/// A button for each kind. `None` is the plain one.
fn kind_buttons(ui: &mut Ui, kinds: &Kinds, family: Family, chosen: &mut Option<String>) {
    ui.horizontal_wrapped(|ui| {
        for kind in kinds.of(family) {
            let title = egui::RichText::new(kind.title()).color(color(kind.look.color.unwrap_or(TEXT)));
            let button = egui::Button::new(title).selected(chosen.as_deref().unwrap_or("plain") == kind.name);
            if ui.add(button).on_hover_text(kind.about).clicked() {
                *chosen = (kind.name != "plain").then(|| kind.name.into());
            }
        }
    });
}

fn line_style(ui: &mut Ui, kinds: &Kinds, line: &mut LineEntry) {
    kind_buttons(ui, kinds, Family::Line, &mut line.kind);
    if line.points.is_none() && line.arc.is_none() {
        optional(ui, "Spin, °/s", &mut line.spin, 90.0, -3600.0..=3600.0);
    }
    tick(ui, "Slide", &mut line.slide, Vec2::X * 100.0);
    if let Some(slide) = &mut line.slide {
        pair(ui, "Each way", slide, -1e4..=1e4);
        optional(ui, "Period, s", &mut line.period, 5.0, 0.2..=600.0);
    }
    optional(ui, "Restitution", &mut line.restitution, 0.9, 0.0..=2.0);
    optional(ui, "Thickness", &mut line.thickness, 6.0, 0.0..=200.0);
}

fn brick_style(ui: &mut Ui, kinds: &Kinds, style: &mut BrickStyle) {
    kind_buttons(ui, kinds, Family::Brick, &mut style.kind);
    if kinds
        .get(Family::Brick, style.kind.as_deref().unwrap_or("plain"))
        .is_some_and(|kind| kind.hits.is_some())
    {
        ui.checkbox(&mut style.target, "Target");
        let title = |name: &Option<String>| {
            name.as_ref()
                .and_then(|name| kinds.get(Family::Pickup, name))
                .map_or("Nothing".into(), |kind| kind.title())
        };
        egui::ComboBox::from_label("Drop").height(400.0).selected_text(title(&style.drop)).show_ui(
            ui,
            |ui| {
                for choice in [None]
                    .into_iter()
                    .chain(kinds.of(Family::Pickup).iter().map(|kind| Some(kind.name.to_string())))
                {
                    ui.selectable_value(&mut style.drop, choice.clone(), title(&choice));
                }
            },
        );
        optional(ui, "Hits", &mut style.hits, 2, 1..=1000);
    } else {
        (style.target, style.drop, style.hits) = (false, None, None);
    }
    optional(ui, "Restitution", &mut style.restitution, 0.7, 0.0..=2.0);
}

fn pickup_kind(ui: &mut Ui, kinds: &Kinds, kind: &mut String) {
    let mut chosen = Some(kind.clone());
    kind_buttons(ui, kinds, Family::Pickup, &mut chosen);
    *kind = chosen.unwrap_or("plain".into());
}

impl Work {
    /// The `tools`, and under them the brush of the one in use or the properties of the selection.
    pub fn palette(&mut self, ui: &mut Ui, kinds: &Kinds, tools: &[Tool]) {
        egui::Grid::new("tools").spacing([4.0, 4.0]).show(ui, |ui| {
            for (place, &tool) in tools.iter().enumerate() {
                let (name, key, _) = tool.about();
                let button = egui::Button::new(name)
                    .right_text(egui::RichText::new(key.name()).weak())
                    .selected(self.hand.tool == tool);
                if ui.add_sized([96.0, 26.0], button).clicked() || shortcut(ui, Modifiers::NONE, key) {
                    self.hand.finish(&mut self.draft);
                    self.hand.selection.clear();
                    self.hand.tool = tool;
                }
                if place % 2 == 1 {
                    ui.end_row();
                }
            }
        });
        note(ui, self.hand.tool.about().2);
        ui.separator();
        let brush = &mut self.hand.brush;
        match self.hand.tool {
            Tool::Line | Tool::Polyline | Tool::Arc => line_style(ui, kinds, &mut brush.line),
            Tool::Brick => {
                brick_style(ui, kinds, &mut brush.brick);
                pair(ui, "Size", &mut brush.brick_size, 8.0..=400.0);
            }
            Tool::Pickup => pickup_kind(ui, kinds, &mut brush.pickup),
            Tool::Select => self.selection_properties(ui, kinds),
            _ => {}
        }
    }

    /// Shows the first selected piece. A change of kind or style goes to every selected piece of its sort.
    fn selection_properties(&mut self, ui: &mut Ui, kinds: &Kinds) {
        let Self { hand, draft, .. } = self;
        let Some((first, old)) =
            hand.selection.first().and_then(|&index| Some((index, draft.piece(index)?.clone())))
        else {
            return;
        };
        let mut new = old.clone();
        match &mut new {
            Piece::Line(line) => {
                line_style(ui, kinds, line);
                if ui
                    .button("Reverse")
                    .on_hover_text("Turns a booster round, and a one-way line over")
                    .clicked()
                {
                    line.reverse();
                }
            }
            Piece::Brick(brick) => {
                brick_style(ui, kinds, &mut brick.style);
                pair(ui, "Size", &mut brick.size, 1.0..=1e4);
            }
            Piece::Wall(wall) => {
                note(ui, "Paint over its bricks to change them.");
                pair(ui, "Brick size", &mut wall.size, 1.0..=1e3);
                number(ui, "Gap", &mut wall.gap, 0.0..=1e3);
            }
            Piece::Ball(ball) => {
                pair(ui, "Velocity", &mut ball.velocity, -1e5..=1e5);
                optional(ui, "Radius", &mut ball.radius, 8.0, 0.5..=200.0);
            }
            Piece::Pickup(pickup) => pickup_kind(ui, kinds, &mut pickup.kind),
        }
        if new != old {
            hand.selection.iter().for_each(|&index| draft.edit(index, |other| restyle(other, &old, &new)));
            draft.edit(first, |piece| *piece = new);
        }

        caption(ui, &format!("{} selected", hand.selection.len()));
        ui.horizontal_wrapped(|ui| {
            let mut button = |name, keys| ui.button(name).on_hover_text(keys).clicked();
            for (name, keys, turn) in [
                ("Turn left", "Q; with Shift, one degree", 15.0),
                ("Turn right", "E; with Shift, one degree", -15.0),
            ] {
                if button(name, keys) {
                    hand.turn(draft, turn);
                }
            }
            let (mirror, mirrored_copy) = (button("Mirror", "M"), button("Mirrored copy", "Shift+M"));
            if mirrored_copy {
                hand.copy(draft);
            }
            if mirror || mirrored_copy {
                hand.mirror(draft, is_sided(kinds));
            }
            if button("Duplicate", "Ctrl+D") {
                hand.duplicate(draft);
            }
            if button("Delete", "Delete") {
                hand.delete(draft);
            }
            if matches!(old, Piece::Wall(_)) && button("Break up", "Into single bricks") {
                hand.break_up(draft);
            }
        });
    }
}

/// Gives `piece` whichever parts of its style changed from `old` to `new`.
fn restyle(piece: &mut Piece, old: &Piece, new: &Piece) {
    fn follow<T: Clone + PartialEq>(own: &mut T, old: &T, new: &T) {
        if old != new {
            own.clone_from(new);
        }
    }
    match (piece, old, new) {
        (Piece::Line(own), Piece::Line(old), Piece::Line(new)) => {
            follow(&mut own.kind, &old.kind, &new.kind);
            follow(&mut own.slide, &old.slide, &new.slide);
            follow(&mut own.period, &old.period, &new.period);
            follow(&mut own.restitution, &old.restitution, &new.restitution);
            follow(&mut own.thickness, &old.thickness, &new.thickness);
        }
        (Piece::Brick(own), Piece::Brick(old), Piece::Brick(new)) => {
            follow(&mut own.style, &old.style, &new.style);
            follow(&mut own.size, &old.size, &new.size);
        }
        (Piece::Pickup(own), _, Piece::Pickup(new)) => own.kind.clone_from(&new.kind),
        _ => {}
    }
}
