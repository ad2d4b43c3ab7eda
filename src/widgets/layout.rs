//! Rows, columns and boxes. None takes the pointer from what is under it.

use super::GAP;
use crate::view::palette::EDGE;
use bevy::{ecs::template::template, prelude::*};

pub fn column(gap: f32) -> impl Scene {
    bsn! { Node { flex_direction: FlexDirection::Column, row_gap: px(gap) } Pickable::IGNORE }
}

pub fn row(gap: f32) -> impl Scene {
    bsn! { Node { column_gap: px(gap), align_items: AlignItems::Center } Pickable::IGNORE }
}

/// Takes up whatever room is left.
pub fn spacer() -> impl Scene {
    bsn! { Node { flex_grow: 1.0 } Pickable::IGNORE }
}

/// A width that does not shrink.
pub fn width(width: f32) -> impl Scene {
    bsn! { Node { width: px(width), flex_shrink: 0.0 } }
}

/// Covers the window, with its children in the middle.
pub fn fill_window() -> impl Scene {
    bsn! {
        row(0.0)
        Node {
            position_type: PositionType::Absolute,
            width: percent(100),
            height: percent(100),
            justify_content: JustifyContent::Center,
        }
    }
}

/// A rounded border round a `fill`.
pub fn framed(fill: Color) -> impl Scene {
    bsn! {
        Node { border: px(2), border_radius: BorderRadius::all(px(GAP)) }
        BackgroundColor(fill)
        BorderColor::all(EDGE)
    }
}

pub fn image(image: Handle<Image>, size: Vec2) -> impl Scene {
    bsn! { width(size.x) Node { height: px(size.y) } component(ImageNode::new(image)) Pickable::IGNORE }
}

/// For a component that `bsn!` cannot patch, because it has no default.
pub fn component(component: impl Component + Clone) -> impl Scene {
    template(move |_| Ok(component.clone()))
}
