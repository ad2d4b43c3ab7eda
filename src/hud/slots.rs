//! Shows the [`Readouts`] that extensions fill.

use super::readouts::{bar, fill, stat};
use crate::{
    rules::{Reading, Readouts},
    view::palette::DANGER,
    widgets::{GAP, Type, column, component, label, set_text},
};
use bevy::prelude::*;

/// There is room for no more than this.
const MOST_SHOWN: usize = 4;

/// Holds a readout for each of these titles, with whether it is a meter.
#[derive(Component, Clone, Default)]
pub(super) struct Slots(Vec<(String, bool)>);

/// The text or the bar of the readout at this index.
#[derive(Component, Clone, Copy)]
pub(super) struct Slot(usize);

pub(super) fn slots() -> impl Scene {
    bsn! { column(1.5 * GAP) Slots }
}

fn shown(readouts: &Readouts) -> impl Iterator<Item = &(String, Reading)> {
    readouts.0.iter().filter(|(_, reading)| *reading != Reading::Warning).take(MOST_SHOWN)
}

pub(super) fn list_slots(
    mut commands: Commands,
    list: Single<(Entity, &mut Slots)>,
    readouts: Res<Readouts>,
) {
    let (list, mut listed) = list.into_inner();
    let wanted =
        shown(&readouts).map(|(title, reading)| (title.clone(), matches!(reading, Reading::Meter(_))));
    let wanted: Vec<_> = wanted.collect();
    if listed.0 == wanted {
        return;
    }
    commands.entity(list).despawn_children();
    for (index, (title, is_meter)) in wanted.iter().enumerate() {
        let reading: Box<dyn Scene> = if *is_meter {
            Box::new(bar(DANGER, Slot(index)))
        } else {
            Box::new(bsn! { label("", Type::Title) component(Slot(index)) })
        };
        commands.spawn_scene(bsn! { stat(&title.to_uppercase()) Children [reading] }).insert(ChildOf(list));
    }
    listed.0 = wanted;
}

pub(super) fn fill_slots(mut slots: Query<(&Slot, &mut Node, Option<&mut Text>)>, readouts: Res<Readouts>) {
    for (&Slot(index), node, text) in &mut slots {
        match (shown(&readouts).nth(index), text) {
            (Some((_, Reading::Text(words))), Some(mut text)) => set_text(&mut text, words),
            (Some((_, Reading::Meter(share))), _) => fill(node, *share),
            _ => {}
        }
    }
}
