//! The results of a round.

use super::{
    level_groups,
    page::{card, goes_to, opens, page},
};
use crate::{
    audio::Sound,
    drawing::panel_frame,
    rules::{CurrentLevel, Reading, Readouts, Round, Score},
    screens::{Ending, Levels, Menu, Open, Screen, Session},
    storage::RoundResult,
    view::palette::{DANGER, GOLD, TEXT},
    widgets::{GAP, Icons, Type, button, clipped, column, grouped, label, row, spacer},
};
use bevy::prelude::*;

/// Real seconds that each number takes to count up.
const COUNT: f32 = 0.3;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::Results), spawn_results)
        .add_systems(Update, (count_up, pop_in).run_if(in_state(Menu::Results)));
}

/// A number that counts up to `to` while `clock` runs from 0 to [`COUNT`].
#[derive(Component, Clone, Default)]
struct Counting {
    to: u64,
    clock: f32,
}

/// Something that springs to its size once `clock` passes 0.
#[derive(Component, Clone, Default)]
struct Popping {
    clock: f32,
}

fn count_up(mut numbers: Query<(&mut Counting, &mut Text)>, time: Res<Time<Real>>) {
    for (mut counting, mut text) in numbers.iter_mut().filter(|(counting, _)| counting.clock < COUNT) {
        counting.clock += time.delta_secs();
        text.0 = grouped((counting.to as f64 * f64::from((counting.clock / COUNT).clamp(0.0, 1.0))) as u64);
    }
}

fn pop_in(
    mut medals: Query<(&mut Popping, &mut UiTransform)>,
    mut sounds: MessageWriter<Sound>,
    time: Res<Time<Real>>,
) {
    for (mut popping, mut transform) in &mut medals {
        let before = popping.clock;
        popping.clock += time.delta_secs();
        if before < 0.0 && popping.clock >= 0.0 {
            sounds.write(Sound::Bank);
        }
        transform.scale = Vec2::splat(EaseFunction::BackOut.sample_clamped(popping.clock / COUNT));
    }
}

fn spawn_results(
    mut commands: Commands,
    mut icons: Icons,
    ending: Option<Res<Ending>>,
    score: Res<Score>,
    round: Res<Round>,
    level: Res<CurrentLevel>,
    session: Res<Session>,
    screen: Res<State<Screen>>,
    levels: Levels,
    readouts: Res<Readouts>,
) {
    let win = ending.as_ref().and_then(|ending| ending.win.as_ref());
    let (title, color, remark) = match win {
        Some((result, _)) if result.tweaked => {
            ("Cleared", GOLD, "Changed tuning: this score is kept apart".into())
        }
        Some((_, true)) => ("Cleared", GOLD, "New best score".into()),
        Some(_) => ("Cleared", GOLD, String::new()),
        None => ("Out of balls", DANGER, format!("{} to go", round.targets_left)),
    };

    let mut sums =
        vec![("Bricks", score.bricks), ("Banked bonus", score.banked), ("Trick shots", score.tricks)];
    sums.extend((**screen == Screen::Arcade).then_some(("Lives left", score.lives)));
    let mode = levels.modes.named(level.rules.as_deref());
    sums.extend((score.extra > 0).then_some((mode.map_or("Bonus", |mode| mode.title), score.extra)));
    sums.push(("Score", score.total()));
    let lines = sums.iter().enumerate().map(|(place, &(name, to))| {
        let (style, clock) =
            (if place + 1 == sums.len() { Type::Heading } else { Type::Body }, -COUNT * place as f32);
        bsn! { row(GAP) Children [label(name, style), spacer(), label("0", style) Counting { to, clock }] }
    });
    let readings = readouts.0.iter().take(3).filter_map(|(name, reading)| match reading {
        Reading::Text(text) => {
            Some(bsn! { row(GAP) Children [label(name, Type::Small), spacer(), label(text, Type::Small)] })
        }
        Reading::Meter(_) | Reading::Warning => None,
    });
    let is_puzzle = **screen == Screen::Puzzle;
    let medals = win.map(|(result, _)| bsn_list![medal_row(&mut icons, result, level.puzzle.best)]);

    let wide = |text: &str| bsn! { button(text) Node { flex_grow: 1.0 } };
    let next = win.and(session.entry.as_ref()).and_then(|entry| level_groups::following(&levels, entry));
    let next = next.map(|next| bsn_list![wide("Next level") opens(Open::Level(next))]);
    let way_out: Box<dyn Scene> = if session.is_playtest {
        Box::new(bsn! { wide("Editor  (F5)") opens(Open::BackToEditor) })
    } else {
        Box::new(bsn! { wide("Levels") goes_to(Menu::Levels) })
    };
    // A puzzle's take the place of its panel, and leave the solution in view.
    let (frame, direction, side): (Box<dyn Scene>, _, _) = match is_puzzle {
        true => (
            Box::new(bsn! { panel_frame() Node { row_gap: px(3.0 * GAP) } }),
            FlexDirection::Column,
            JustifyContent::Start,
        ),
        false => (Box::new(card(520.0)), FlexDirection::Row, JustifyContent::Center),
    };
    commands.spawn_scene(bsn! {
        page(Menu::Results)
        Node { flex_direction: FlexDirection::Row, justify_content: side }
        Children [
            frame Children [
                column(0.0) Children [
                    label(round.reason().unwrap_or(title), Type::Title) TextColor(color),
                    row(GAP) Node { flex_wrap: FlexWrap::Wrap } Children [
                        clipped(&level.name, Type::Small, 150.0),
                        spacer(),
                        label(&remark, Type::Small) TextColor(TEXT),
                    ],
                ],
                column(GAP / 2.0) Children [{Vec::from_iter(lines)}, {Vec::from_iter(readings)}],
                {medals},
                (
                    row(GAP)
                    Node { flex_direction: direction, row_gap: px(GAP), align_items: AlignItems::Stretch }
                    Children [{next}, wide("Retry") opens(Open::Retry), wide("Watch") opens(Open::LastRun), way_out]
                ),
            ],
        ]
    });
}

/// `best` is the fewest lines that a puzzle takes.
fn medal_row(icons: &mut Icons, result: &RoundResult, best: u32) -> impl Scene + use<> {
    let names = match result.extra_lines {
        Some(_) => ["Solved".into(), format!("{} or fewer", best + 1), format!("Only {best}")],
        None => ["Cleared".into(), format!("Par {}", grouped(result.par)), "No life lost".into()],
    };
    let medals = result.medals().each().into_iter().zip(names).enumerate().map(|(which, (earned, name))| {
        let (outline, clock) = (icons.medal(which, false, 56.0), -COUNT * (5 + which) as f32);
        let medal = earned.then(|| icons.medal(which, true, 56.0));
        let medal = medal.map(|medal| bsn_list![medal Popping { clock } UiTransform { scale: Vec2::ZERO }]);
        bsn! {
            column(GAP)
            Node { flex_grow: 1.0, flex_basis: px(0) }
            Node { align_items: AlignItems::Center }
            Children [outline Children [{medal}], label(&name, Type::Small)]
        }
    });
    bsn! { row(0.0) Node { justify_content: JustifyContent::SpaceAround } Children [{Vec::from_iter(medals)}] }
}
