//! A slider. Observe `ValueChange<f32>` on it, and insert a `SliderValue` to move it.

use super::{GAP, focus::focusable, row};
use crate::view::palette::{EDGE, GOLD};
use bevy::{
    prelude::*,
    ui_widgets::{Slider, SliderRange, SliderStep, SliderValue, TrackClick},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, fill_tracks.before(bevy::ui::UiSystems::Layout));
}

#[derive(Component, Clone, Default)]
struct Fill;

/// From 0 to `end`. Left and right move it by `step`.
pub fn slider(value: f32, end: f32, step: f32) -> impl Scene {
    let bar = |color: Color| {
        bsn! {
            row(0.0)
            Node { width: percent(100), height: px(GAP), border_radius: BorderRadius::MAX }
            BackgroundColor(color)
        }
    };
    bsn! {
        row(0.0)
        focusable()
        Node { height: px(26), flex_shrink: 0.0, padding: UiRect::horizontal(px(GAP / 2.0)) }
        Slider { track_click: TrackClick::Snap }
        template_value(SliderRange::new(0.0, end))
        SliderValue(value)
        SliderStep(step)
        Children [bar(EDGE) Children [bar(GOLD) Fill]]
    }
}

fn fill_tracks(
    sliders: Query<(Entity, &SliderValue, &SliderRange), Changed<SliderValue>>,
    children: Query<&Children>,
    mut fills: Query<&mut Node, With<Fill>>,
) {
    for (slider, value, range) in &sliders {
        let mut fills = fills.iter_many_mut(children.iter_descendants(slider));
        while let Some(mut fill) = fills.fetch_next() {
            fill.width = percent(100.0 * range.thumb_position(value.0));
        }
    }
}
