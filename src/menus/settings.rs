//! The settings page.

use super::page::{PAGE_WIDTH, back_button, back_to, goes_to, page, titled};
use crate::{
    rules::Difficulty,
    screens::{Menu, Screen},
    storage::{Saving, Settings, Store},
    view,
    widgets::{GAP, Type, button, column, label, row, stepper, width},
};
use bevy::{
    input_focus::tab_navigation::TabGroup, prelude::*, render::renderer::RenderAdapterInfo,
    ui_widgets::ValueChange,
};
use std::ops::RangeInclusive;

const DIFFICULTIES: [Difficulty; 3] = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::Settings), spawn_settings);
}

/// A stepper that saves its `change`, and has the page built again to show it.
fn setting<F>(name: &str, value: &str, change: F) -> impl Scene + use<F>
where
    F: Fn(&mut Settings, i32) + Clone + Send + Sync + 'static,
{
    let save = move |step: On<ValueChange<i32>>,
                     mut settings: Saving<Settings>,
                     mut menu: ResMut<NextState<Menu>>| {
        settings.update(|settings| change(settings, step.value));
        menu.set(Menu::Settings);
    };
    bsn! { stepper(name, value) on(save) }
}

fn on_or_off(is_on: bool) -> &'static str {
    if is_on { "On" } else { "Off" }
}

fn spawn_settings(
    mut commands: Commands,
    now: Res<Store<Settings>>,
    adapter: Option<Res<RenderAdapterInfo>>,
    screen: Res<State<Screen>>,
) {
    let switch = |name: &str, field: fn(&mut Settings) -> &mut bool| {
        setting(name, on_or_off(*field(&mut Settings::clone(&now))), move |settings, _| {
            *field(settings) ^= true
        })
    };
    let dial = |name: &str, range: RangeInclusive<u32>, field: fn(&mut Settings) -> &mut u32| {
        setting(name, &format!("{}%", field(&mut Settings::clone(&now))), move |settings, step| {
            *field(settings) =
                field(settings).saturating_add_signed(10 * step).clamp(*range.start(), *range.end());
        })
    };
    let difficulty = setting("Difficulty", &format!("{:?}", now.difficulty), |settings, step| {
        settings.difficulty = DIFFICULTIES[(settings.difficulty as i32 + step).rem_euclid(3) as usize];
    });
    let is_smooth = view::smooths_edges(&now, adapter.as_deref());
    let smoothing = setting("Smooth edges", on_or_off(is_smooth), move |settings, _| {
        settings.smooth_edges = Some(!is_smooth)
    });
    let half = || bsn! { column(2.0 * GAP) width(PAGE_WIDTH / 2.0 - 2.0 * GAP) };
    let group = |name: &str| bsn! { column(GAP) Children [label(name, Type::Caption)] };
    commands.spawn_scene(bsn! {
        page(Menu::Settings)
        back_to(screen.main_menu())
        TabGroup
        Children [
            titled("Settings") Children [
                row(4.0 * GAP) Node { align_items: AlignItems::Start } Children [
                    half() Children [
                        group("GAME") Children [
                            difficulty,
                            switch("Relaxed: no lives", |settings| &mut settings.relaxed),
                            dial("Game speed", Settings::SPEED, |settings| &mut settings.game_speed),
                        ],
                        group("CONTROLS") Children [
                            switch("Relative mouse", |settings| &mut settings.relative_mouse),
                            dial("Its sensitivity", Settings::SENSITIVITY, |settings| &mut settings.sensitivity),
                            button("Keys and buttons") goes_to(Menu::Bindings),
                        ],
                    ],
                    half() Children [
                        group("PICTURE") Children [
                            switch("Full screen", |settings| &mut settings.full_screen),
                            switch("Vsync", |settings| &mut settings.vsync),
                            switch("Shake", |settings| &mut settings.shake),
                            switch("Flashes", |settings| &mut settings.flashes),
                            switch("Glow", |settings| &mut settings.glow),
                            smoothing,
                        ],
                        group("SOUND") Children [
                            dial("Effects", Settings::VOLUME, |settings| &mut settings.effects_volume),
                            dial("Music", Settings::VOLUME, |settings| &mut settings.music_volume),
                        ],
                    ],
                ],
                row(2.0 * GAP) Children [
                    back_button(),
                    label("Difficulty and relaxed play take effect when a level starts.", Type::Small),
                ],
            ],
        ]
    });
}
