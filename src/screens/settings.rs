//! The settings page, and putting the window's settings in force.

use super::{
    Menu,
    menu::{self, Page},
};
use crate::{
    rules::Difficulty,
    storage::{self, Settings, Store},
    widgets::{GAP, Type, Widget, button, column, label, option, row},
};
use bevy::{
    prelude::*,
    window::{PresentMode, PrimaryWindow, WindowMode},
};
use std::ops::RangeInclusive;

pub(super) fn plugin(app: &mut App) {
    menu::add_page(app, Menu::Settings, page);
    app.add_systems(Update, apply_to_window.run_if(resource_changed::<Store<Settings>>));
}

fn apply_to_window(mut window: Single<&mut Window, With<PrimaryWindow>>, settings: Res<Store<Settings>>) {
    window.mode = if settings.full_screen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
    window.present_mode = if settings.vsync { PresentMode::AutoVsync } else { PresentMode::AutoNoVsync };
}

pub(super) fn change(world: &mut World, change: impl FnOnce(&mut Settings)) {
    storage::update(world, change);
    menu::refresh(world);
}

fn page(world: &mut World) -> Page {
    let now = Settings::clone(world.resource::<Store<Settings>>());
    let switch = |name: &str, field: fn(&mut Settings) -> &mut bool| {
        option(name, if *field(&mut now.clone()) { "On" } else { "Off" }, move |world, _| {
            change(world, |settings| *field(settings) ^= true)
        })
    };
    let dial = |name: &str, range: RangeInclusive<u32>, field: fn(&mut Settings) -> &mut u32| {
        option(name, &format!("{}%", field(&mut now.clone())), move |world, step| {
            change(world, |settings| {
                *field(settings) =
                    field(settings).saturating_add_signed(10 * step).clamp(*range.start(), *range.end())
            });
        })
    };
    let difficulty = option("Difficulty", &format!("{:?}", now.difficulty), |world, step| {
        let all = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard];
        change(world, |settings| {
            settings.difficulty = all[(settings.difficulty as i32 + step).rem_euclid(3) as usize]
        });
    });

    let game = [
        difficulty,
        switch("Relaxed: no lives", |s| &mut s.relaxed),
        dial("Game speed", Settings::SPEED, |s| &mut s.game_speed),
    ];
    let sound = [
        dial("Effects", Settings::VOLUME, |s| &mut s.effects_volume),
        dial("Music", Settings::VOLUME, |s| &mut s.music_volume),
    ];
    let controls = [
        switch("Relative mouse", |s| &mut s.relative_mouse),
        dial("Its sensitivity", Settings::SENSITIVITY, |s| &mut s.sensitivity),
        button("Keys and buttons", |world| Menu::Bindings.open(world)),
    ];
    let smooth = crate::view::smooths_edges(&now, world.get_resource());
    let picture = [
        switch("Full screen", |s| &mut s.full_screen),
        switch("Vsync", |s| &mut s.vsync),
        switch("Shake", |s| &mut s.shake),
        switch("Flashes", |s| &mut s.flashes),
        switch("Glow", |s| &mut s.glow),
        option("Smooth edges", if smooth { "On" } else { "Off" }, move |world, _| {
            change(world, |settings| settings.smooth_edges = Some(!smooth))
        }),
    ];
    let half = |groups: [Widget; 2]| column(2.0 * GAP, groups).width(menu::PAGE_WIDTH / 2.0 - 2.0 * GAP);
    let columns = [
        half([group("GAME", game), group("CONTROLS", controls)]),
        half([group("PICTURE", picture), group("SOUND", sound)]),
    ];
    let note = label("Difficulty and relaxed play take effect when a level starts.", Type::Small);
    menu::titled(
        "Settings",
        [
            row(4.0 * GAP, columns).styled(|node| node.align_items = AlignItems::Start),
            row(2.0 * GAP, [menu::back_button(), note]),
        ],
    )
    .into()
}

fn group(name: &str, items: impl IntoIterator<Item = Widget>) -> Widget {
    column(GAP, [label(name, Type::Caption)]).holding(items)
}
