//! The panels beside the table: the next stage and the draft on the left, and the build on the right.

use super::{LastStage, placing::Hand, show_stage};
use crate::{
    field_view::{FieldView, Framing, Refit},
    rules::{CurrentLevel, Upgrade},
    screens::{Carrying, Menu, Open, Screen, TourCatalog},
    storage::{Saving, Store, Tours},
    tour::{ACT, Catalog, STAGES, Tour},
    view::palette::{DANGER, GOLD, INK, TEXT, family_color},
    widgets::{
        GAP, Type, build_list, button, column, component, grouped, label, paragraph, pressable, row,
        set_text, small_button, spacer, width,
    },
};
use bevy::{input_focus::AutoFocus, prelude::*, ui_widgets::Activate};
use std::sync::Arc;

/// In design pixels.
const LEFT: f32 = 300.0;
const RIGHT: f32 = 190.0;

pub(super) fn plugin(app: &mut App) {
    let is_stale = resource_changed::<CurrentLevel>.or_eager(state_changed::<Menu>);
    let systems = (frame_field.before(Refit), (build.run_if(is_stale), advise).chain());
    app.add_systems(Update, systems.run_if(in_state(Screen::Table)));
}

#[derive(Component, Clone, Default)]
struct Panel;

#[derive(Component, Clone, Copy, Default)]
enum Readout {
    #[default]
    Advice,
    Piece,
}

fn frame_field(mut framing: ResMut<Framing>, view: Res<FieldView>) {
    let (left, right) = (LEFT * view.ui_scale, view.window.x - RIGHT * view.ui_scale);
    *framing = Framing::Within {
        room: Rect::new(left, 0.0, right.max(left), view.window.y).inflate(-12.0),
        zoom: 1.0,
        pan: Vec2::ZERO,
    };
}

fn stage_name(tour: &Tour) -> String {
    match tour.cleared.saturating_add(1) {
        stage @ ..=STAGES => format!("Act {}, stage {stage} of {STAGES}", 1 + tour.cleared / ACT),
        stage => format!("Endless, stage {stage}"),
    }
}

fn build(
    mut commands: Commands,
    old: Query<Entity, With<Panel>>,
    tours: Res<Store<Tours>>,
    catalog: Res<TourCatalog>,
    level: Res<CurrentLevel>,
    last: Res<LastStage>,
    menu: Res<State<Menu>>,
) {
    old.iter().for_each(|panel| commands.entity(panel).despawn());
    let (Some(record), Some(rules), Menu::Closed) = (&tours.current, &level.stage, **menu) else { return };
    let tour = &record.tour;
    let side = |size: f32| {
        bsn! {
            Panel
            component(DespawnOnExit(Screen::Table))
            column(GAP)
            width(size)
            Node { position_type: PositionType::Absolute, height: percent(100), padding: px(2.0 * GAP), overflow: Overflow::clip() }
            BackgroundColor(INK)
        }
    };
    let (news, color) = match &last.0 {
        Some((result, _)) if result.cleared => {
            (format!("Cleared, with {} to spare.", counted(result.stage.shots_left, "shot")), GOLD)
        }
        Some((result, _)) => (format!("{} was not enough. That cost a life.", grouped(result.score)), DANGER),
        None => ("Points ride on the ball until you catch it. Lines multiply them.".into(), TEXT),
    };
    let choices: Box<dyn Scene> =
        if tour.offers.is_empty() { Box::new(tools(tour)) } else { Box::new(draft(tour, &catalog)) };
    let hint = (!level.hint.is_empty()).then(|| bsn_list![paragraph(&level.hint, Type::Small)]);
    commands.spawn_scene(bsn! {
        side(LEFT) Children [
            paragraph(&news, Type::Small) TextColor(color),
            column(2.0) Children [
                label(&format!("NEXT: {}", stage_name(tour).to_uppercase()), Type::Caption),
                label(&level.name, Type::Heading),
                paragraph(&format!("Bank {} in {}", grouped(rules.quota), counted(rules.shots, "shot")), Type::Strong) TextColor(GOLD),
                {hint},
            ],
            choices,
        ]
    });
    let reroll =
        format!("{} of {} spare shots toward a reroll", tour.spare_shots, catalog.shots_for_reroll());
    commands.spawn_scene(bsn! {
        side(RIGHT) Node { right: px(0) } Children [
            label("LIVES", Type::Caption),
            label(&tour.lives.to_string(), Type::Heading),
            build_list(tour, &catalog),
            spacer(),
            paragraph(&reroll, Type::Small),
            label(&format!("Seed {}", tour.setup.seed), Type::Small),
            row(0.0) Children [small_button("Menu") on(|_: On<Activate>, mut menu: ResMut<NextState<Menu>>| menu.set(Menu::Pause))],
        ]
    });
}

fn counted(count: u32, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// For a button: it makes `change` to the tour, saves that, and shows the stage again.
fn changes<F: Fn(&mut Tour, &Catalog) + Clone + Send + Sync + 'static>(change: F) -> impl Scene {
    on(
        move |_: On<Activate>,
              mut commands: Commands,
              mut tours: Saving<Tours>,
              mut hand: ResMut<Hand>,
              catalog: Res<TourCatalog>| {
            tours.update(|tours| {
                tours.current.iter_mut().for_each(|record| change(&mut record.tour, &catalog))
            });
            hand.select(
                tours.store.current.as_ref().and_then(|record| record.tour.table.len().checked_sub(1)),
            );
            commands.run_system_cached(show_stage);
        },
    )
}

fn draft(tour: &Tour, catalog: &Catalog) -> impl Scene + use<> {
    let offers = tour.offers.iter().enumerate().filter_map(|(index, id)| Some((index, catalog.get(id)?)));
    let cards = offers.map(|(index, upgrade): (usize, &Upgrade)| {
        let (family, color, focus) = (upgrade.family.title().to_uppercase(), family_color(upgrade.family), (index == 0).then(|| bsn! { AutoFocus }));
        let tag = match tour.copies(&upgrade.id) {
            0 => family,
            copies => format!("{family}, HAVE {copies}"),
        };
        bsn! {
            column(GAP / 2.0)
            pressable()
            focus
            Node { padding: px(1.25 * GAP), flex_shrink: 0.0 }
            changes(move |tour, catalog| tour.take(index, catalog))
            Children [
                row(GAP) Children [label(&upgrade.name, Type::Strong) TextColor(color), spacer(), label(&tag, Type::Caption)],
                paragraph(&catalog.about(upgrade), Type::Small) TextColor(TEXT),
            ]
        }
    });
    let reroll = (tour.rerolls > 0)
        .then(|| bsn_list![small_button(&format!("Reroll ({})", tour.rerolls)) changes(Tour::reroll)]);
    bsn! {
        column(GAP) Children [
            label("TAKE ONE", Type::Caption),
            {Vec::from_iter(cards)},
            row(GAP) Children [
                {reroll},
                small_button(&format!("Skip: +{}", counted(catalog.skip_shots(), "shot"))) changes(|tour, _| tour.skip()),
            ],
        ]
    }
}

fn tools(tour: &Tour) -> impl Scene + use<> {
    let acts = |act: fn(&mut Hand, &Tour)| {
        on(move |_: On<Activate>, mut hand: ResMut<Hand>, tours: Res<Store<Tours>>| {
            tours.current.iter().for_each(|record| act(&mut hand, &record.tour))
        })
    };
    let carry = |_: On<Activate>, mut carrying: ResMut<Carrying>| carrying.0 = true;
    let placing = (!tour.table.is_empty()).then(|| {
        bsn_list![
            (
                button("Move")
                Node { margin: UiRect::top(px(GAP)) }
                on(carry)
                Children [label("", Type::Strong) template_value(Readout::Piece)]
            ),
            row(0.0) Children [small_button("Choose the next piece") acts(Hand::select_next)],
            row(GAP) Children [
                small_button("Turn left") acts(|hand, tour| hand.turn(15.0, tour)),
                small_button("Turn right") acts(|hand, tour| hand.turn(-15.0, tour)),
                small_button("Flip") acts(Hand::flip),
            ],
            paragraph("", Type::Small) template_value(Readout::Advice),
        ]
    });
    bsn! { column(GAP) Children [button("Start the stage") AutoFocus on(start), {placing}] }
}

fn start(
    _: On<Activate>,
    mut open: MessageWriter<Open>,
    tours: Res<Store<Tours>>,
    catalog: Res<TourCatalog>,
) {
    if let Some(record) = &tours.current {
        open.write(Open::Stage(Arc::new(record.tour.stage(&catalog)), stage_name(&record.tour)));
    }
}

fn advise(
    mut readouts: Query<(&Readout, &mut Text, &mut TextColor)>,
    hand: Res<Hand>,
    carrying: Res<Carrying>,
    tours: Res<Store<Tours>>,
    catalog: Res<TourCatalog>,
) {
    let placed =
        tours.current.as_ref().zip(hand.selected).and_then(|(record, index)| record.tour.table.get(index));
    let upgrade = placed.and_then(|placed| catalog.get(&placed.id));
    for (readout, mut text, mut color) in &mut readouts {
        let (words, tint) = match (readout, hand.objection) {
            (Readout::Piece, _) => {
                upgrade.map_or(("", TEXT), |upgrade| (&upgrade.name, family_color(upgrade.family)))
            }
            (Readout::Advice, Some(objection)) => (objection, DANGER),
            (Readout::Advice, None) if carrying.0 => (
                "Arrows or the stick move it. Q and E, or the bumpers, turn it. Enter or A puts it down.",
                GOLD,
            ),
            (Readout::Advice, None) => (
                "Drag a piece anywhere in the marked area, and turn it with the wheel. The dots are a real shot at it.",
                TEXT,
            ),
        };
        set_text(&mut text, words);
        color.set_if_neq(TextColor(tint));
    }
}
