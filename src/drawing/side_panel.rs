//! The panel to the left of a puzzle or a sandbox.

use super::{Board, FrameField};
use crate::{
    field_view::FieldView,
    format::Level,
    screens::{Menu, Screen},
    view::palette::{EDGE, INK},
    widgets::{GAP, Type, column, component, paragraph, width},
};
use bevy::prelude::*;

/// In design pixels.
const WIDTH: f32 = 256.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, make_room.before(FrameField));
}

#[derive(Component, Clone, Default)]
struct SidePanel;

/// An empty panel that lasts as long as `screen`.
pub fn side_panel(screen: Screen) -> impl Scene {
    bsn! { SidePanel component(DespawnOnExit(screen)) panel_frame() }
}

/// Its size and look.
pub fn panel_frame() -> impl Scene {
    bsn! {
        column(GAP)
        width(WIDTH)
        Node { height: percent(100), padding: px(2.0 * GAP), border: UiRect::right(px(2)), overflow: Overflow::clip() }
        BackgroundColor(INK)
        BorderColor::all(EDGE)
    }
}

/// A level's name over its hint. It is the first thing to be cut short where room runs out.
pub fn level_heading(level: &Level) -> impl Scene + use<> {
    let name: String = level.name.chars().take(40).collect();
    bsn! {
        column(GAP / 2.0)
        Node { min_height: px(30), overflow: Overflow::clip_y() }
        Children [paragraph(&name, Type::Heading), paragraph(&level.hint, Type::Small)]
    }
}

/// Under a menu it is hidden, which also keeps the focus from going there.
fn make_room(
    mut panel: Single<&mut Visibility, With<SidePanel>>,
    mut board: ResMut<Board>,
    field_view: Res<FieldView>,
    menu: Res<State<Menu>>,
) {
    board.margins = [WIDTH * field_view.ui_scale, 0.0, 0.0];
    panel.set_if_neq(if **menu == Menu::Closed { Visibility::Inherited } else { Visibility::Hidden });
}
