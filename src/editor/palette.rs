//! Choosing a tool.

use super::{
    Tool,
    edit_session::Work,
    fields::{note, pair},
    keys::shortcut,
    properties::{brick_style, line_style, pickup_kind},
};
use crate::rules::Kinds;
use bevy::prelude::World;
use bevy_egui::egui::{self, Key, Modifiers, Ui};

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

impl Work {
    /// The `tools`, and under them the brush of the one in use or the properties of the selection.
    pub fn palette(&mut self, ui: &mut Ui, world: &World, tools: &[Tool]) {
        let kinds = world.resource::<Kinds>();
        egui::Grid::new("tools").spacing([4.0, 4.0]).show(ui, |ui| {
            for (place, &tool) in tools.iter().enumerate() {
                let (name, key, _) = tool.about();
                let button = egui::Button::new(name)
                    .right_text(egui::RichText::new(key.name()).weak())
                    .selected(self.tools.tool == tool);
                if ui.add_sized([96.0, 26.0], button).clicked() || shortcut(ui, Modifiers::NONE, key) {
                    self.tools.finish(&mut self.draft);
                    self.tools.selection.clear();
                    self.tools.tool = tool;
                }
                if place % 2 == 1 {
                    ui.end_row();
                }
            }
        });
        note(ui, self.tools.tool.about().2);
        ui.separator();
        let brush = &mut self.tools.brush;
        match self.tools.tool {
            Tool::Line | Tool::Polyline | Tool::Arc => line_style(ui, kinds, &mut brush.line),
            Tool::Brick => {
                brick_style(ui, kinds, &mut brush.brick);
                pair(ui, "Size", &mut brush.brick_size, 8.0..=400.0);
            }
            Tool::Pickup => pickup_kind(ui, kinds, &mut brush.pickup),
            Tool::Select => self.selection_properties(ui, world),
            _ => {}
        }
    }
}
