//! The page on which a tour is started or taken up again.

use super::page::{PAGE_WIDTH, back_button, back_to, goes_to, opens, page, titled};
use crate::{
    screens::{Menu, Open, Screen, TourCatalog, TourChoices, TourRequest, read_catalog},
    storage::{self, Store, Tours},
    tour::{Catalog, PADDLES, RANKS, STAGES},
    view::palette::{DANGER, GOLD, TEXT},
    widgets::{
        GAP, Type, button, column, grouped, label, paragraph, row, small_button, spacer, stepper, width,
    },
};
use bevy::{
    input::keyboard::{Key, KeyboardInput},
    input_focus::AutoFocus,
    prelude::*,
    ui_widgets::{Activate, ValueChange},
};

const ABOUT: &str = "Bank each stage's quota within its shots. After each, take an upgrade: some are pieces that you place. \
    Twelve stages and three bosses win it.";

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        OnEnter(Menu::Tour),
        (read_catalog.run_if(not(resource_exists::<TourCatalog>)), spawn_tour_page).chain(),
    )
    .add_systems(Update, type_seed.run_if(in_state(Menu::Tour)));
    for entered in [Menu::Title, Menu::Pause] {
        app.add_systems(OnTransition { exited: Menu::Tour, entered }, |mut choices: ResMut<TourChoices>| {
            choices.is_warned = false
        });
    }
}

/// What the names of these `unlocks` are.
pub(super) fn unlock_names(unlocks: &[String], catalog: &Catalog) -> String {
    let name =
        |id: &String| catalog.get(id).map_or(format!("the {id} paddle"), |upgrade| upgrade.name.clone());
    Vec::from_iter(unlocks.iter().map(name)).join(", ")
}

/// Adds a digit to the seed, or takes the last one off.
fn edit_seed(choices: &mut TourChoices, digit: Option<u64>) {
    choices.seed = match digit {
        Some(digit) => choices
            .seed
            .unwrap_or(0)
            .checked_mul(10)
            .and_then(|seed| seed.checked_add(digit))
            .or(choices.seed),
        None => choices.seed.filter(|&seed| seed >= 10).map(|seed| seed / 10),
    };
}

fn type_seed(
    mut strokes: MessageReader<KeyboardInput>,
    mut choices: ResMut<TourChoices>,
    mut menu: ResMut<NextState<Menu>>,
) {
    for stroke in strokes.read().filter(|stroke| stroke.state.is_pressed()) {
        match &stroke.logical_key {
            Key::Backspace => edit_seed(&mut choices, None),
            Key::Character(text) if let Ok(digit) = text.parse() => edit_seed(&mut choices, Some(digit)),
            _ => continue,
        }
        menu.set(Menu::Tour);
    }
}

fn spawn_tour_page(
    mut commands: Commands,
    choices: Res<TourChoices>,
    tours: Res<Store<Tours>>,
    catalog: If<Res<TourCatalog>>,
    screen: Res<State<Screen>>,
) {
    let (catalog, TourChoices { seed, rank, paddle, is_warned }) = (&***catalog, *choices);
    let steps = |change: fn(&mut TourChoices, &Tours, i32)| {
        on(
            move |step: On<ValueChange<i32>>,
                  mut choices: ResMut<TourChoices>,
                  mut menu: ResMut<NextState<Menu>>,
                  tours: Res<Store<Tours>>| {
                change(&mut choices, &tours, step.value);
                menu.set(Menu::Tour);
            },
        )
    };
    let next_paddle = |choices: &mut TourChoices, tours: &Tours, step: i32| {
        let open = tours.paddles();
        let place = open.iter().position(|&index| index == choices.paddle).unwrap_or(0);
        choices.paddle = open[(place as i32 + step).rem_euclid(open.len() as i32) as usize];
    };
    let next_rank = |choices: &mut TourChoices, tours: &Tours, step: i32| {
        choices.rank = (choices.rank as i32 + step).rem_euclid(tours.rank as i32 + 1) as u32
    };
    let of_paddle = PADDLES[paddle].upgrade.and_then(|id| catalog.get(id)).map_or(
        "No upgrade, and no leaning.".into(),
        |upgrade| {
            format!(
                "Leans to {}, and starts with {}. {}",
                upgrade.family.title(),
                upgrade.name,
                catalog.about(upgrade)
            )
        },
    );
    let of_rank = match rank.checked_sub(1).and_then(|index| RANKS.get(index as usize)) {
        Some((name, about)) => {
            format!("{name}: {about}{}", if rank > 1 { " And all the ranks below." } else { "" })
        }
        None => "No hardship. Each win opens the next rank.".into(),
    };
    let keys = (1..=10).map(|digit| Some(digit % 10)).chain([None]).map(|digit| {
        let press =
            move |_: On<Activate>, mut choices: ResMut<TourChoices>, mut menu: ResMut<NextState<Menu>>| {
                edit_seed(&mut choices, digit);
                menu.set(Menu::Tour);
            };
        bsn! { small_button(&digit.map_or("‹".into(), |digit| digit.to_string())) on(press) }
    });

    let resume = tours.current.as_ref().map(|record| {
        let stage = record.tour.cleared.saturating_add(1);
        let text = format!(
            "Continue: stage {stage}{}",
            if stage > STAGES { ", endless".into() } else { format!(" of {STAGES}") }
        );
        bsn_list![button(&text) AutoFocus opens(Open::Tour(TourRequest::Any))]
    });
    let warning = is_warned.then(|| bsn_list![paragraph("Another tour gives up the one in progress. Choose it again to do so.", Type::Small) TextColor(DANGER)]);
    let today = storage::today();
    let dailies = tours.history.iter().filter(|record| record.tour.setup.daily.as_ref() == Some(&today));
    let daily = match dailies.map(|record| record.tour.score).max() {
        Some(best) => format!("The same for everyone on {today}. Your best: {}.", grouped(best)),
        None => format!("The same for everyone on {today}, with every upgrade."),
    };
    let unlocks = tours.next_unlocks(catalog);
    let unlocks = (!unlocks.is_empty()).then(|| {
        bsn_list![paragraph(&format!("Your next tour, won or lost, unlocks {}.", unlock_names(&unlocks, catalog)), Type::Body) TextColor(GOLD)]
    });
    let half = || bsn! { column(GAP) width(PAGE_WIDTH / 2.0 - 2.0 * GAP) };
    commands.spawn_scene(bsn! {
        page(Menu::Tour)
        back_to(screen.main_menu())
        Children [
            titled("Tour") Children [
                paragraph(ABOUT, Type::Body) width(PAGE_WIDTH),
                row(4.0 * GAP) Node { align_items: AlignItems::Start, height: px(380) } Children [
                    half() Children [
                        {resume},
                        button("Start a new tour") opens(Open::Tour(TourRequest::New { seed, rank, paddle })),
                        button("Daily tour") opens(Open::Tour(TourRequest::Daily { rank: 0 })),
                        paragraph(&daily, Type::Small),
                        {warning},
                        {unlocks},
                    ],
                    half() Children [
                        stepper("Paddle", PADDLES[paddle].name) steps(next_paddle),
                        paragraph(&of_paddle, Type::Small) Node { height: px(58) },
                        stepper("Rank", &rank.to_string()) steps(next_rank),
                        paragraph(&of_rank, Type::Small) Node { height: px(40) },
                        row(GAP) Children [
                            label("Seed", Type::Body),
                            spacer(),
                            label(&seed.map_or("Any. Type one to choose.".into(), |seed| seed.to_string()), Type::Small) TextColor(TEXT),
                        ],
                        row(3.0) Children [{Vec::from_iter(keys)}],
                    ],
                ],
                row(GAP) Children [
                    back_button(),
                    spacer(),
                    button("Collection") width(140.0) goes_to(Menu::Collection),
                    button("History") width(140.0) goes_to(Menu::History),
                ],
            ],
        ]
    });
}
