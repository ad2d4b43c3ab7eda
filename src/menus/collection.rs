//! Every upgrade, by family.

use super::page::{PAGE_WIDTH, back_button, back_to, page, titled};
use crate::{
    format::UpgradeFamily,
    screens::{Menu, TourCatalog},
    storage::{Store, Tours},
    view::palette::{MUTED, PANEL, TEXT, family_color},
    widgets::{GAP, Type, button, column, label, paragraph, pressable, row, spacer, width},
};
use bevy::{prelude::*, ui::Checked, ui_widgets::Activate};

const PER_PAGE: usize = 15;
const CARD: f32 = (PAGE_WIDTH - 2.0 * GAP) / 3.0 - 1.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Shown>().add_systems(OnEnter(Menu::Collection), spawn_collection);
}

/// The family, and the page of it.
#[derive(Resource, Default)]
struct Shown(UpgradeFamily, usize);

fn shows(family: UpgradeFamily, page: usize) -> impl Scene {
    on(move |_: On<Activate>, mut shown: ResMut<Shown>, mut menu: ResMut<NextState<Menu>>| {
        *shown = Shown(family, page);
        menu.set(Menu::Collection);
    })
}

fn spawn_collection(
    mut commands: Commands,
    shown: Res<Shown>,
    tours: Res<Store<Tours>>,
    catalog: Res<TourCatalog>,
) {
    let Shown(family, number) = *shown;
    let tabs = UpgradeFamily::ALL.map(|tab| {
        let checked = (tab == family).then(|| bsn! { Checked });
        bsn! {
            row(0.0)
            pressable()
            checked
            Node { flex_grow: 1.0, height: px(42), justify_content: JustifyContent::Center }
            shows(tab, 0)
            Children [label(tab.title(), Type::Strong) TextColor({family_color(tab)})]
        }
    });
    let members = Vec::from_iter(catalog.upgrades().iter().filter(|upgrade| upgrade.family == family));
    let cards = members.iter().skip(number * PER_PAGE).take(PER_PAGE).map(|upgrade| {
        let (tag, color, ink) = match (tours.has(upgrade), tours.taken.contains(&upgrade.id)) {
            (false, _) => ("LOCKED", MUTED, MUTED),
            (true, false) => ("UNTRIED", family_color(family), TEXT),
            (true, true) => ("", family_color(family), TEXT),
        };
        bsn! {
            column(2.0)
            width(CARD)
            Node { height: px(92), padding: UiRect::axes(px(1.25 * GAP), px(GAP / 2.0)), border_radius: BorderRadius::all(px(GAP)), overflow: Overflow::clip() }
            BackgroundColor(PANEL)
            Children [
                row(GAP) Children [label(&upgrade.name, Type::Strong) TextColor(color), spacer(), label(tag, Type::Caption)],
                paragraph(&catalog.about(upgrade), Type::Small) TextColor(ink),
            ]
        }
    });
    let pages = members.len().div_ceil(PER_PAGE);
    let more =
        (pages > 1).then(|| bsn_list![button("More") width(140.0) shows(family, (number + 1) % pages)]);
    let title = format!("Collection: {} of {}", tours.pool(&catalog).len(), catalog.upgrades().len());
    commands.spawn_scene(bsn! {
        page(Menu::Collection)
        back_to(Menu::Tour)
        Children [
            titled(&title) Children [
                row(GAP) Children [{Vec::from(tabs)}],
                (
                    row(GAP)
                    Node { flex_wrap: FlexWrap::Wrap, row_gap: px(GAP / 2.0), height: px(480), align_content: AlignContent::Start }
                    Children [{Vec::from_iter(cards)}]
                ),
                row(GAP) Children [back_button(), spacer(), {more}],
            ],
        ]
    });
}
