//! Earlier tours, newest first.

use super::{
    page::{back_button, back_to, page, titled},
    tour_end::verdict,
};
use crate::{
    screens::{Menu, ShownTour},
    storage::{Store, Tours},
    widgets::{GAP, Type, button, clipped, column, grouped, label, pressable, row, spacer, width},
};
use bevy::{prelude::*, ui_widgets::Activate};

const PER_PAGE: usize = 10;
const COLUMNS: [(&str, f32); 6] =
    [("DATE", 110.0), ("STAGES", 80.0), ("SCORE", 120.0), ("RANK", 60.0), ("PADDLE", 100.0), ("SEED", 250.0)];
const VERDICT_WIDTH: f32 = 90.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<HistoryPage>().add_systems(OnEnter(Menu::History), spawn_history);
}

#[derive(Resource, Default)]
struct HistoryPage(usize);

fn spawn_history(mut commands: Commands, number: Res<HistoryPage>, tours: Res<Store<Tours>>) {
    let line = || bsn! { row(GAP) Node { padding: UiRect::horizontal(px(2.0 * GAP)), flex_shrink: 0.0 } };
    let pages = tours.history.len().div_ceil(PER_PAGE).max(1);
    let lines = tours.history.iter().rev().skip(number.0 % pages * PER_PAGE).take(PER_PAGE).cloned().map(|record| {
        let ((verdict, color), tour) = (verdict(&record), &record.tour);
        let seed = if tour.setup.daily.is_some() { "Daily".into() } else { tour.setup.seed.to_string() };
        let seed = if record.tweaked { format!("{seed}, changed tuning") } else { seed };
        let cells = [record.date.clone(), tour.cleared.to_string(), grouped(tour.score), tour.setup.rank.to_string(), tour.setup.paddle.clone(), seed];
        let cells = Vec::from_iter(cells.iter().zip(COLUMNS).map(|(cell, (_, size))| clipped(cell, Type::Body, size)));
        let open = move |_: On<Activate>, mut shown: ResMut<ShownTour>, mut menu: ResMut<NextState<Menu>>| {
            shown.0 = record.clone();
            menu.set(Menu::TourEnd);
        };
        bsn! { line() pressable() Node { height: px(42) } on(open) Children [label(verdict, Type::Strong) width(VERDICT_WIDTH) TextColor(color), {cells}] }
    });
    let headings = COLUMNS.map(|(heading, size)| clipped(heading, Type::Caption, size));
    let turn = |_: On<Activate>, mut number: ResMut<HistoryPage>, mut menu: ResMut<NextState<Menu>>| {
        number.0 += 1;
        menu.set(Menu::History);
    };
    let older = (pages > 1).then(|| bsn_list![label(&format!("{} of {pages}", number.0 % pages + 1), Type::Small), button("Older") width(140.0) on(turn)]);
    let none = tours.history.is_empty().then(|| bsn_list![label("No tour has ended yet.", Type::Body)]);
    commands.spawn_scene(bsn! {
        page(Menu::History)
        back_to(Menu::Tour)
        Children [
            titled("History") Children [
                column(GAP * 0.75) Node { height: px(500) } Children [
                    line() Children [clipped("", Type::Caption, VERDICT_WIDTH), {Vec::from(headings)}],
                    {Vec::from_iter(lines)},
                    {none},
                ],
                row(GAP) Children [back_button(), spacer(), {older}],
            ],
        ]
    });
}
