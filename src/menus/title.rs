//! The title menu, beside the field in which the bot plays.

use super::page::{goes_to, opens, page};
use crate::{
    content::Subject,
    field_view::FieldView,
    rules::GameMode,
    screens::{ChosenMode, Levels, Menu, Open},
    storage::{self, Store, Tours},
    tuning::Tuning,
    view::palette::GOLD,
    widgets::{GAP, Type, button, column, label, paragraph, row, width},
};
use bevy::{camera::visibility::VisibilitySystems, prelude::*, ui::UiSystems, ui_widgets::Activate};

const WIDTH: f32 = 312.0;
/// Those that teach. Until they are won, Tour is only in level select.
const LEVELS_BEFORE_TOUR: usize = 3;
const TUNING_WARNING: &str = "Tuning is changed, so a win earns only its first medal. F1 has Reset all.";

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::Title), spawn_title_menu).add_systems(
        PostUpdate,
        (place_panel, warn_of_tuning)
            .before(UiSystems::Layout)
            .before(VisibilitySystems::VisibilityPropagate),
    );
}

fn spawn_title_menu(
    mut commands: Commands,
    mut chosen: ResMut<ChosenMode>,
    levels: Levels,
    tours: Res<Store<Tours>>,
) {
    chosen.0 = None;
    let modes = levels.modes.iter().map(|&GameMode { name, title, .. }| {
        let choose = move |_: On<Activate>, mut chosen: ResMut<ChosenMode>| chosen.0 = Some(name);
        // Beyond the first, they share rows, so that the menu still fits.
        bsn! { button(title) Node { flex_grow: 1.0 } on(choose) goes_to(Menu::Levels) }
    });
    let modes = (!levels.modes.is_empty()).then(|| {
        bsn_list![row(GAP) Node { flex_wrap: FlexWrap::Wrap, row_gap: px(GAP) } Children [{Vec::from_iter(modes)}]]
    });
    let campaign = levels.campaign();
    let medals = campaign
        .iter()
        .flat_map(|entry| levels.progress.medals(&entry.id).each())
        .filter(|earned| *earned)
        .count();
    let next = levels.next_unwon().and_then(|entry| entry.slot()).filter(|_| medals > 0);
    let play = next.map_or("Play".into(), |slot| format!("Continue  {}-{}", slot.world, slot.number));
    let tally = if medals > 0 { format!("{medals} of {} medals", 3 * campaign.len()) } else { String::new() };
    let has_begun =
        campaign.iter().take(LEVELS_BEFORE_TOUR).all(|entry| levels.progress.medals(&entry.id).won);
    let tour = (has_begun || tours.current.is_some() || !tours.history.is_empty())
        .then(|| bsn_list![button("Tour") goes_to(Menu::Tour)]);
    let sandbox =
        levels.built_in().into_iter().find(|entry| entry.id == "sandbox").map_or(Open::Title, Open::Level);
    let editor = if storage::levels_with_unsaved_work(&levels.library).is_empty() {
        "Editor"
    } else {
        "Editor  (unsaved work)"
    };
    commands.spawn_scene(bsn! {
        page(Menu::Title)
        Node { justify_content: JustifyContent::Start }
        Children [
            BesideField column(3.0 * GAP) width(WIDTH) Children [
                column(0.0) Children [
                    row(0.0) Children [label("Bank", Type::Logo), label("shot", Type::Logo) TextColor(GOLD)],
                    label("Lob it. Bank it. Catch it.", Type::Body),
                ],
                column(GAP) Children [
                    button(&play) opens(Open::Campaign),
                    {tour},
                    button("Levels") goes_to(Menu::Levels),
                    {modes},
                    button("Sandbox") opens(sandbox),
                    button(editor) opens(Open::Editor(Subject::Latest)),
                    button("How to play") goes_to(Menu::Guide),
                    button("Settings") goes_to(Menu::Settings),
                    button("Quit") on(quit),
                ],
                column(GAP) Children [
                    label(&tally, Type::Small),
                    paragraph(TUNING_WARNING, Type::Small) TextColor(GOLD) TuningWarning,
                ],
            ],
        ]
    });
}

fn quit(_: On<Activate>, mut exit: MessageWriter<AppExit>) {
    exit.write(AppExit::Success);
}

#[derive(Component, Clone, Default)]
struct TuningWarning;

fn warn_of_tuning(warning: Single<(Ref<TuningWarning>, &mut Visibility)>, tuning: Res<Tuning>) {
    let (warning, mut visibility) = warning.into_inner();
    if warning.is_added() || tuning.is_changed() {
        *visibility = if tuning.is_modified() { Visibility::Inherited } else { Visibility::Hidden };
    }
}

/// Kept to the left of the field, however wide the window is.
#[derive(Component, Clone, Default)]
struct BesideField;

fn place_panel(mut panel: Single<&mut Node, With<BesideField>>, field_view: Res<FieldView>) {
    let left = px((field_view.to_ui(Vec2::ZERO).x - WIDTH) / 2.0);
    if panel.left != left {
        panel.left = left;
    }
}
