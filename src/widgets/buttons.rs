//! Things that can be pressed.

use super::{GAP, Pressable, Type, Widget, focus::Decrease, label, row, spacer};
use crate::view::palette::{EDGE, GOLD, PANEL};
use bevy::prelude::*;
use std::sync::Arc;

const HEIGHT: f32 = 42.0;

/// Makes any widget a bordered thing that takes the focus and runs `action`.
pub fn pressable(widget: Widget, action: impl Fn(&mut World) + Send + Sync + 'static) -> Widget {
    framed(widget).with(Pressable { act: Arc::new(move |world, _| action(world)), steps: false })
}

fn framed(widget: Widget) -> Widget {
    let frame = |node: &mut Node| {
        (node.border, node.border_radius) = (UiRect::all(px(2)), BorderRadius::all(px(GAP)))
    };
    widget.styled(frame).with((BackgroundColor(PANEL), BorderColor::all(EDGE)))
}

fn bar(children: impl IntoIterator<Item = Widget>) -> Widget {
    row(GAP, children).styled(|node| {
        (node.height, node.flex_shrink) = (px(HEIGHT), 0.0);
        (node.padding, node.justify_content) = (UiRect::horizontal(px(2.0 * GAP)), JustifyContent::Center);
    })
}

pub fn button(text: impl AsRef<str>, action: impl Fn(&mut World) + Send + Sync + 'static) -> Widget {
    pressable(bar([label(text, Type::Strong)]), action)
}

/// A named value that `step` moves by -1 or 1: with left and right, or a click on either arrow.
pub fn option(name: &str, value: &str, step: impl Fn(&mut World, i32) + Send + Sync + 'static) -> Widget {
    let cell = |text: &str, style, width| {
        row(0.0, [label(text, style).colored(GOLD)])
            .width(width)
            .styled(|node| (node.height, node.justify_content) = (percent(100), JustifyContent::Center))
    };
    let value = row(
        0.0,
        [
            cell("‹", Type::Heading, 36.0).with(Decrease),
            cell(value, Type::Strong, 76.0),
            cell("›", Type::Heading, 36.0),
        ],
    );
    let whole = bar([label(name, Type::Body), spacer(), value.styled(|node| node.height = percent(100))])
        .styled(|node| node.padding.right = px(0));
    framed(whole).with(Pressable { act: Arc::new(step), steps: true })
}
