//! The properties of the brush and of the selection. The kinds offered are whatever is registered.

use super::{
    Board, Tool,
    fields::{caption, command_name, note, number, optional, pair},
    key_form::{Surroundings, key_form},
    names,
    selection::MirrorSelection,
};
use crate::{
    format::{BrickStyle, LineEntry, Piece, ZoneEntry, find_kind, key::same_name},
    panels::color,
    rules::{Family, Kinds},
    view::palette::TEXT,
};
use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};

/// The brush of the tool in use, or the properties of the selection.
pub fn tool_properties(ui: &mut Ui, board: &mut Board, kinds: &Kinds, commands: &mut Commands) {
    let around = Surroundings { groups: names::groups(&board.draft), place: board.draft.header().size / 2.0 };
    let (brush, around) = (&mut board.tools.brush, &around);
    match board.tools.tool {
        Tool::Line | Tool::Polyline | Tool::Arc => line_style(ui, kinds, around, &mut brush.line),
        Tool::Brick => {
            brick_style(ui, kinds, around, &mut brush.brick);
            pair(ui, "Size", &mut brush.brick_size, 8.0..=400.0);
        }
        Tool::Pickup => needed_kind(ui, kinds, Family::Pickup, &mut brush.pickup),
        Tool::Zone => {
            zone_style(ui, kinds, around, &mut brush.zone);
            brush.zone.radius =
                kinds.get(Family::Zone, &brush.zone.kind).filter(|kind| kind.round).map(|_| 1.0);
        }
        Tool::Select => board.selection_properties(ui, kinds, around, commands),
        _ => {}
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

fn line_style(ui: &mut Ui, kinds: &Kinds, around: &Surroundings, line: &mut LineEntry) {
    kind_buttons(ui, kinds, Family::Line, &mut line.kind);
    key_form(ui, find_kind(&kinds.schemas().lines, line.kind.as_deref()), &mut line.keys, around);
    optional(ui, "Restitution", &mut line.restitution, 0.9, 0.0..=2.0);
    optional(ui, "Thickness", &mut line.thickness, 6.0, 0.0..=200.0);
}

fn brick_style(ui: &mut Ui, kinds: &Kinds, around: &Surroundings, style: &mut BrickStyle) {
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
    key_form(ui, find_kind(&kinds.schemas().bricks, style.kind.as_deref()), &mut style.keys, around);
    optional(ui, "Restitution", &mut style.restitution, 0.7, 0.0..=2.0);
}

fn zone_style(ui: &mut Ui, kinds: &Kinds, around: &Surroundings, zone: &mut ZoneEntry) {
    needed_kind(ui, kinds, Family::Zone, &mut zone.kind);
    key_form(ui, find_kind(&kinds.schemas().zones, Some(&zone.kind)), &mut zone.keys, around);
}

/// For a family that has no plain kind.
fn needed_kind(ui: &mut Ui, kinds: &Kinds, family: Family, kind: &mut String) {
    let mut chosen = Some(kind.clone());
    kind_buttons(ui, kinds, family, &mut chosen);
    *kind = chosen.unwrap_or("plain".into());
}

impl Board {
    /// Shows the first selected piece. A change of kind or style goes to every selected piece of its sort.
    fn selection_properties(
        &mut self,
        ui: &mut Ui,
        kinds: &Kinds,
        around: &Surroundings,
        commands: &mut Commands,
    ) {
        let Self { tools, draft, .. } = self;
        let Some((first, old)) =
            tools.selection.first().and_then(|&index| Some((index, draft.piece(index)?.clone())))
        else {
            return;
        };
        let mut new = old.clone();
        match &mut new {
            Piece::Line(line) => {
                line_style(ui, kinds, around, line);
                if ui
                    .button("Reverse")
                    .on_hover_text("Turns a booster round, and a one-way line over")
                    .clicked()
                {
                    line.reverse();
                }
            }
            Piece::Brick(brick) => {
                brick_style(ui, kinds, around, &mut brick.style);
                pair(ui, "Size", &mut brick.size, 1.0..=1e4);
            }
            Piece::Wall(wall) => {
                note(ui, "Paint over its bricks to change them.");
                pair(ui, "Brick size", &mut wall.size, 1.0..=1e3);
                number(ui, "Gap", &mut wall.gap, 0.0..=1e3);
                key_form(ui, kinds.schemas().of(&old), &mut wall.keys, around);
            }
            Piece::Ball(ball) => {
                pair(ui, "Velocity", &mut ball.velocity, -1e5..=1e5);
                optional(ui, "Radius", &mut ball.radius, 8.0, 0.5..=200.0);
            }
            Piece::Pickup(pickup) => needed_kind(ui, kinds, Family::Pickup, &mut pickup.kind),
            Piece::Zone(zone) => {
                zone_style(ui, kinds, around, zone);
                match (&mut zone.size, &mut zone.radius) {
                    (Some(size), _) => pair(ui, "Size", size, 1.0..=1e5),
                    (_, Some(radius)) => number(ui, "Radius", radius, 1.0..=1e5),
                    _ => {}
                }
            }
            Piece::Group(group) => {
                let before = group.name.clone();
                ui.add(egui::TextEdit::singleline(&mut group.name).hint_text("Name").char_limit(100));
                if around
                    .groups
                    .iter()
                    .filter(|other| **other != before)
                    .any(|other| same_name(other) == same_name(&group.name))
                {
                    group.name = before;
                } else if group.name != before {
                    names::rename_group(draft, kinds.schemas(), &before, &group.name);
                }
                if kinds.of(Family::Group).len() > 1 {
                    kind_buttons(ui, kinds, Family::Group, &mut group.kind);
                }
                key_form(
                    ui,
                    find_kind(&kinds.schemas().groups, group.kind.as_deref()),
                    &mut group.keys,
                    around,
                );
            }
        }
        if new != old {
            tools.selection.iter().for_each(|&index| {
                draft.edit(index, |other| {
                    restyle(other, &old, &new);
                    kinds.schemas().for_each_keys(other, |kind, keys| kind.drop_foreign(keys));
                })
            });
            draft.edit(first, |piece| *piece = new);
        }

        caption(ui, &format!("{} selected", tools.selection.len()));
        ui.horizontal_wrapped(|ui| {
            let duplicate = command_name(ui, egui::Key::D);
            let mut button = |name, keys: &str| ui.button(name).on_hover_text(keys).clicked();
            for (name, keys, turn) in [
                ("Turn left", "Q; with Shift, one degree", 15.0),
                ("Turn right", "E; with Shift, one degree", -15.0),
            ] {
                if button(name, keys) {
                    tools.turn(draft, turn);
                }
            }
            if button("Mirror", "M") {
                commands.queue(MirrorSelection { as_copy: false });
            }
            if button("Mirrored copy", "Shift+M") {
                commands.queue(MirrorSelection { as_copy: true });
            }
            if button("Duplicate", &duplicate) {
                tools.duplicate(draft);
            }
            if button("Delete", "Delete") {
                tools.delete(draft);
            }
            if matches!(old, Piece::Wall(_)) && button("Break up", "Into single bricks") {
                tools.break_up(draft);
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
    // Keys go to pieces of any sort, so that one tick joins a whole selection to a group.
    if let (Some(own), Some(old), Some(new)) = (piece.keys_mut(), old.keys(), new.keys()) {
        own.retain(|key, _| new.contains_key(key) || !old.contains_key(key));
        own.extend(new.clone().into_iter().filter(|(key, value)| old.get(key) != Some(value)));
    }
    match (piece, old, new) {
        (Piece::Zone(own), Piece::Zone(old), Piece::Zone(new)) => follow(&mut own.kind, &old.kind, &new.kind),
        (Piece::Line(own), Piece::Line(old), Piece::Line(new)) => {
            follow(&mut own.kind, &old.kind, &new.kind);
            follow(&mut own.restitution, &old.restitution, &new.restitution);
            follow(&mut own.thickness, &old.thickness, &new.thickness);
        }
        (Piece::Brick(own), Piece::Brick(old), Piece::Brick(new)) => {
            let (style, before, after) = (&mut own.style, &old.style, &new.style);
            // Only a kind that breaks may have these.
            if (&before.kind, before.target, &before.drop, before.hits)
                != (&after.kind, after.target, &after.drop, after.hits)
            {
                *style = BrickStyle { keys: std::mem::take(&mut style.keys), ..after.clone() };
            }
            follow(&mut style.restitution, &before.restitution, &after.restitution);
            follow(&mut own.size, &old.size, &new.size);
        }
        (Piece::Pickup(own), _, Piece::Pickup(new)) => own.kind.clone_from(&new.kind),
        _ => {}
    }
}
