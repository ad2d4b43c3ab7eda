//! Which pressable thing has the focus, and what moves it.

use crate::{
    audio::Sound,
    input::MenuInput,
    view::{
        art::blend,
        palette::{EDGE, GOLD, PANEL},
    },
};
use bevy::{
    ecs::{lifecycle::HookContext, world::DeferredWorld},
    prelude::*,
    window::PrimaryWindow,
};
use std::sync::Arc;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Focus>()
        .add_systems(Update, navigate.in_set(Navigate))
        .add_systems(PostUpdate, highlight);
}

/// Where pressed things act, in `Update`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Navigate;

#[derive(Component, Clone)]
#[component(on_add = enlist)]
pub struct Pressable {
    pub(super) act: Arc<dyn Fn(&mut World, i32) + Send + Sync>,
    /// Left and right change it, instead of leaving it.
    pub(super) steps: bool,
}

/// A click here steps its option down.
#[derive(Component)]
pub(super) struct Decrease;

/// The focus is a place in the order of spawning, so it survives a page being built again.
#[derive(Resource, Default)]
pub struct Focus {
    pub items: Vec<Entity>,
    pub index: usize,
}

fn enlist(mut world: DeferredWorld, context: HookContext) {
    world.resource_mut::<Focus>().items.push(context.entity);
}

fn navigate(
    mut commands: Commands,
    mut focus: ResMut<Focus>,
    mut sounds: MessageWriter<Sound>,
    items: Query<(&Pressable, &ComputedNode, &UiGlobalTransform)>,
    arrows: Query<(&ComputedNode, &UiGlobalTransform), With<Decrease>>,
    window: Single<&Window, With<PrimaryWindow>>,
    input: Res<MenuInput>,
) {
    let Some((current, node, place)) =
        focus.items.get(focus.index).and_then(|&entity| items.get(entity).ok())
    else {
        return;
    };
    let area =
        |node: &ComputedNode, place: &UiGlobalTransform| Rect::from_center_size(place.translation, node.size);
    let areas = || {
        focus.items.iter().enumerate().filter_map(|(index, &entity)| {
            items.get(entity).ok().map(|(_, node, place)| (index, area(node, place)))
        })
    };
    let pointer = window.physical_cursor_position();
    let hovered =
        pointer.and_then(|pointer| areas().find(|(_, area)| area.contains(pointer))).map(|(index, _)| index);

    let (index, press) = match input.step {
        Some(step) if current.steps && step.x != 0 => (Some(focus.index), Some(step.x)),
        // Where left and right are taken, up and down must lead through every column.
        Some(step) if step.y != 0 && items.iter().any(|(item, ..)| item.steps) => {
            (Some((focus.index as i32 + step.y).rem_euclid(focus.items.len() as i32) as usize), None)
        }
        Some(step) => (neighbour(area(node, place), step.as_vec2(), areas()), None),
        None if input.click => {
            let on_arrow = pointer.is_some_and(|pointer| {
                arrows.iter().any(|(node, place)| area(node, place).contains(pointer))
            });
            (hovered, Some(if on_arrow { -1 } else { 1 }))
        }
        None if input.confirm => (Some(focus.index), Some(1)),
        None => (hovered.filter(|_| input.pointer_moved), None),
    };
    let Some(index) = index else { return };
    if let (Some(step), Ok((pressed, ..))) = (press, items.get(focus.items[index])) {
        let act = pressed.act.clone();
        commands.queue(move |world: &mut World| act(world, step));
        sounds.write(Sound::Choose);
    } else if index != focus.index {
        sounds.write(Sound::Step);
    }
    focus.index = index;
}

/// The nearest area in `direction`, preferring those in line. Past the last one it wraps round.
fn neighbour(from: Rect, direction: Vec2, areas: impl Iterator<Item = (usize, Rect)>) -> Option<usize> {
    let costs = areas.filter_map(|(index, to)| {
        let offset = to.center() - from.center();
        let gaps = offset.abs() - from.half_size() - to.half_size();
        let (ahead, aside) = (offset.dot(direction), gaps.dot(direction.perp().abs()).max(0.0));
        let wraps = if ahead < 0.0 { 1e5 } else { 0.0 };
        let is_apart = gaps.dot(direction.abs()) > -1.0 && (direction.y != 0.0 || aside == 0.0);
        is_apart.then(|| (index, wraps + ahead + aside * 3.0 + offset.perp_dot(direction).abs() / 100.0))
    });
    costs.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
}

fn highlight(
    mut items: Query<(Entity, &mut BackgroundColor, &mut BorderColor), With<Pressable>>,
    focus: Res<Focus>,
) {
    for (entity, mut background, mut border) in &mut items {
        let focused = focus.items.get(focus.index) == Some(&entity);
        background.set_if_neq(BackgroundColor(if focused { blend(PANEL, GOLD, 0.16) } else { PANEL }));
        border.set_if_neq(BorderColor::all(if focused { GOLD } else { blend(PANEL, EDGE, 0.5) }));
    }
}
