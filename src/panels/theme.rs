//! Makes egui look like the rest of the game.

use crate::{
    view::{
        art::blend,
        palette::{EDGE, GOLD, INK, MUTED, PANEL, TEXT},
    },
    widgets::REGULAR_FONT,
};
use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{
        self,
        epaint::text::{FontInsert, FontPriority, InsertFontFamily},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, (set_style.run_if(run_once), follow_window));
}

fn follow_window(mut contexts: EguiContexts, field_view: Res<crate::field_view::FieldView>) {
    if let Ok(context) = contexts.ctx_mut() {
        context.set_zoom_factor(field_view.panel_scale());
    }
}

pub fn color(color: Color) -> egui::Color32 {
    let [red, green, blue, alpha] = color.to_srgba().to_u8_array();
    egui::Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

pub fn point(pixel: Vec2) -> egui::Pos2 {
    pixel.to_array().into()
}

fn set_style(mut contexts: EguiContexts) {
    let Ok(context) = contexts.ctx_mut() else { return };
    let family = InsertFontFamily { family: egui::FontFamily::Proportional, priority: FontPriority::Highest };
    context.add_font(FontInsert::new("Fira Sans", egui::FontData::from_static(REGULAR_FONT), vec![family]));
    // Zooming is the field's, and the panels keep their size.
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.all_styles_mut(|style| {
        for (text, size) in [
            (egui::TextStyle::Body, 14.0),
            (egui::TextStyle::Button, 14.0),
            (egui::TextStyle::Small, 12.0),
            (egui::TextStyle::Heading, 22.0),
        ] {
            style.text_styles.insert(text, egui::FontId::proportional(size));
        }
        (style.spacing.item_spacing, style.spacing.button_padding) =
            (egui::vec2(6.0, 6.0), egui::vec2(8.0, 3.0));
        style.interaction.selectable_labels = false;
        let visuals = &mut style.visuals;
        *visuals = egui::Visuals::dark();
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) =
            (color(PANEL), color(PANEL), color(INK));
        (visuals.selection.bg_fill, visuals.selection.stroke.color) =
            (color(blend(PANEL, GOLD, 0.3)), color(GOLD));
        (visuals.window_stroke.color, visuals.warn_fg_color, visuals.weak_text_color) =
            (color(EDGE), color(GOLD), Some(color(MUTED)));
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke.color = color(EDGE);
        for (state, lift) in [
            (&mut widgets.noninteractive, 0.0),
            (&mut widgets.inactive, 0.6),
            (&mut widgets.open, 0.8),
            (&mut widgets.hovered, 1.0),
            (&mut widgets.active, 1.0),
        ] {
            let fill = color(blend(PANEL, EDGE, lift));
            (state.bg_fill, state.weak_bg_fill, state.fg_stroke.color, state.corner_radius) =
                (fill, fill, color(TEXT), 5.into());
        }
    });
}
