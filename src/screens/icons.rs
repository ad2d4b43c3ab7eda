//! Small pictures for menus, painted once for the window's size.

use crate::{
    format::Level,
    rules::{Family, Kinds},
    stage::Stage,
    storage::Medals,
    view::{
        art::{self, BrickFace},
        palette::WORLDS,
        picture,
    },
    widgets::{Widget, image, row},
};
use bevy::{platform::collections::HashMap, prelude::*, window::PrimaryWindow};

/// Beyond this many, the pictures are forgotten and painted again as they are needed.
const MOST_KEPT: usize = 300;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Icons>();
}

#[derive(Resource, Default)]
struct Icons(HashMap<(String, u32), Handle<Image>>);

fn cached(world: &mut World, key: String, size: Vec2, paint: impl FnOnce(&World, u32) -> Image) -> Widget {
    let density = world
        .query_filtered::<&Window, With<PrimaryWindow>>()
        .single(world)
        .map_or(1.0, Window::scale_factor);
    let width = (size.x * density * world.resource::<Stage>().ui_scale).round().clamp(1.0, 512.0) as u32;
    let key = (key, width);
    let handle = world.resource::<Icons>().0.get(&key).cloned().unwrap_or_else(|| {
        let painted = paint(world, width);
        world.add_asset(painted)
    });
    let icons = &mut world.resource_mut::<Icons>().into_inner().0;
    if icons.len() > MOST_KEPT {
        icons.clear();
    }
    icons.insert(key, handle.clone());
    image(handle, size)
}

pub(super) fn medal(world: &mut World, which: usize, earned: bool, size: f32) -> Widget {
    cached(world, format!("medal {which} {earned}"), Vec2::splat(size), |_, width| {
        picture::icon(Vec2::splat(32.0), width, |canvas| art::medal(canvas, which, earned))
    })
}

pub(super) fn medals(world: &mut World, medals: Medals, size: f32) -> Widget {
    row(
        size / 6.0,
        medals.each().into_iter().enumerate().map(|(which, earned)| medal(world, which, earned, size)),
    )
}

/// A typical piece of a kind, `height` design pixels high.
pub(super) fn kind(world: &mut World, family: Family, name: &str, face: BrickFace, height: f32) -> Widget {
    let units = if family == Family::Pickup { Vec2::splat(picture::KIND_ICON.y) } else { picture::KIND_ICON };
    cached(world, format!("{family:?} {name} {face:?}"), units * height / units.y, |world, width| {
        let kind = world.resource::<Kinds>().get(family, name);
        picture::icon(units, width, |canvas| {
            kind.into_iter().for_each(|kind| picture::kind(canvas, family, kind, face, WORLDS[0]))
        })
    })
}

pub(super) fn level(world: &mut World, level: &Level, text: &str, size: Vec2) -> Widget {
    let key = format!("level {:x}", xxhash_rust::xxh3::xxh3_64(text.as_bytes()));
    cached(world, key, size, |world, width| picture::level(level, world.resource(), size.x / size.y, width))
}
