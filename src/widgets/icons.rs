//! Small pictures for menus, painted once for the window's size.

use super::{image, row};
use crate::{
    field_view::FieldView,
    format::Level,
    rules::{Family, Kinds},
    storage::Medals,
    view::{
        art::{self, BrickFace},
        palette::WORLDS,
        picture,
    },
};
use bevy::{ecs::system::SystemParam, platform::collections::HashMap, prelude::*, window::PrimaryWindow};

/// Beyond this many, the pictures are forgotten and painted again as they are needed.
const MOST_KEPT: usize = 300;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<IconCache>();
}

#[derive(Resource, Default)]
struct IconCache(HashMap<(String, u32), Handle<Image>>);

#[derive(SystemParam)]
pub struct Icons<'w, 's> {
    cache: ResMut<'w, IconCache>,
    images: ResMut<'w, Assets<Image>>,
    kinds: Res<'w, Kinds>,
    field_view: Res<'w, FieldView>,
    windows: Query<'w, 's, &'static Window, With<PrimaryWindow>>,
}

impl Icons<'_, '_> {
    fn cached(&mut self, key: String, size: Vec2, paint: impl FnOnce(&Kinds, u32) -> Image) -> Handle<Image> {
        let density = self.windows.single().map_or(1.0, Window::scale_factor);
        let width = (size.x * density * self.field_view.ui_scale).round().clamp(1.0, 512.0) as u32;
        if self.cache.0.len() > MOST_KEPT {
            self.cache.0.clear();
        }
        self.cache.0.entry((key, width)).or_insert_with(|| self.images.add(paint(&self.kinds, width))).clone()
    }

    pub fn medal(&mut self, which: usize, earned: bool, size: f32) -> impl Scene + use<> {
        let paint = |_: &Kinds, width| {
            picture::icon(Vec2::splat(32.0), width, |canvas| art::medal(canvas, which, earned))
        };
        image(self.cached(format!("medal {which} {earned}"), Vec2::splat(size), paint), Vec2::splat(size))
    }

    pub fn medals(&mut self, medals: Medals, size: f32) -> impl Scene + use<> {
        let each =
            medals.each().into_iter().enumerate().map(|(which, earned)| self.medal(which, earned, size));
        bsn! { row(size / 6.0) Children [{Vec::from_iter(each)}] }
    }

    /// A typical piece of a kind, `height` design pixels high.
    pub fn kind(&mut self, family: Family, name: &str, face: BrickFace, height: f32) -> impl Scene + use<> {
        let units =
            if family == Family::Pickup { Vec2::splat(picture::KIND_ICON.y) } else { picture::KIND_ICON };
        let size = units * height / units.y;
        let handle = self.cached(format!("{family:?} {name} {face:?}"), size, |kinds, width| {
            picture::icon(units, width, |canvas| {
                if let Some(kind) = kinds.get(family, name) {
                    picture::kind(canvas, family, kind, face, WORLDS[0]);
                }
            })
        });
        image(handle, size)
    }

    /// A picture of `level`, which was read from `text`.
    pub fn level(&mut self, level: &Level, text: &str, size: Vec2) -> impl Scene + use<> {
        let key = format!("level {:x}", xxhash_rust::xxh3::xxh3_64(text.as_bytes()));
        image(
            self.cached(key, size, |kinds, width| picture::level(level, kinds, size.x / size.y, width)),
            size,
        )
    }
}
