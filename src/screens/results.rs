//! The end of a round: it is recorded at once, and shown after the last hit has had its moment.

use super::{
    Menu, Screen, editing, icons, level_groups,
    menu::{self, Page},
    pause::card,
    replay_viewer, runs,
    session::{self, Session},
};
use crate::{
    audio::Sound,
    editor::EditSession,
    rules::{CurrentLevel, LevelStart, Outcome, Round, RoundOptions, Score},
    storage::{self, BestScore, Progress, RoundResult, Store},
    view::palette::{DANGER, GOLD, TEXT},
    widgets::{GAP, Type, Widget, button, column, grouped, label, row, spacer},
};
use bevy::prelude::*;

/// Real seconds from the end of a round to its results.
const WAIT: f32 = 1.5;
/// Real seconds that each number takes to count up.
const COUNT: f32 = 0.3;

pub(super) fn plugin(app: &mut App) {
    menu::add_page(app, Menu::Results, page);
    // A puzzle that fails goes straight back to its drawing board.
    let is_over = |round: Res<Round>, screen: Res<State<Screen>>| {
        matches!(
            (**screen, round.outcome),
            (Screen::Play | Screen::Draw, Outcome::Won) | (Screen::Play, Outcome::Lost)
        )
    };
    app.add_systems(LevelStart, |mut commands: Commands| commands.remove_resource::<Ending>()).add_systems(
        Update,
        (
            (record.run_if(not(resource_exists::<Ending>)), show.run_if(in_state(Menu::Closed)))
                .chain()
                .run_if(is_over)
                .after(runs::KeepRuns),
            (count_up, pop_in).run_if(in_state(Menu::Results)),
        ),
    );
}

#[derive(Resource)]
struct Ending {
    waited: f32,
    /// For a win: how it went, and whether it was the best yet.
    win: Option<(RoundResult, bool)>,
}

fn record(world: &mut World) {
    let (round, session) = (world.resource::<Round>(), world.resource::<Session>());
    let RoundOptions { difficulty, relaxed, .. } = *world.resource();
    let score = BestScore {
        score: world.resource::<Score>().total(),
        date: jiff::ZonedDateTime::now().date().to_string(),
        difficulty,
        relaxed,
    };
    let result = RoundResult {
        score,
        par: world.resource::<CurrentLevel>().par,
        misses: round.misses,
        extra_lines: world.get_resource::<EditSession>().map(|edit_session| {
            edit_session.lines_drawn().saturating_sub(world.resource::<CurrentLevel>().puzzle.best)
        }),
        tweaked: session.tweaked,
    };
    let key = session.key.clone();
    let win = (round.outcome == Outcome::Won).then(|| {
        let best_of =
            key.filter(|key| storage::update(world, |progress: &mut Progress| progress.record(key, &result)));
        let name =
            best_of.as_ref().and_then(|key| world.resource::<Store<Progress>>().standing(key).filed_under);
        if let Some((name, run)) = name.zip(world.resource::<runs::LastRun>().0.clone()) {
            runs::save(world, &run, storage::best_replay(world.resource(), &name, result.tweaked));
        }
        (result, best_of.is_some())
    });
    world.insert_resource(Ending { waited: 0.0, win });
}

fn show(mut ending: If<ResMut<Ending>>, mut next: ResMut<NextState<Menu>>, time: Res<Time<Real>>) {
    ending.waited += time.delta_secs();
    if ending.waited > WAIT {
        next.set(Menu::Results);
    }
}

/// A number that counts up to `to` while `clock` runs from 0 to [`COUNT`].
#[derive(Component)]
struct Counting {
    to: u64,
    clock: f32,
}

/// Something that springs to its size once `clock` passes 0.
#[derive(Component)]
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

fn page(world: &mut World) -> Page {
    let win = world.get_resource::<Ending>().and_then(|ending| ending.win.clone());
    let (score, level, left) = (
        *world.resource::<Score>(),
        world.resource::<CurrentLevel>().0.clone(),
        world.resource::<Round>().targets_left,
    );
    let (title, color, remark) = match &win {
        Some((result, _)) if result.tweaked => {
            ("Cleared", GOLD, "Changed tuning: this score is kept apart".into())
        }
        Some((_, true)) => ("Cleared", GOLD, "New best score".into()),
        Some(_) => ("Cleared", GOLD, String::new()),
        None => ("Out of balls", DANGER, format!("{left} to go")),
    };
    let about = row(
        GAP,
        [label(&level.name, Type::Small).clipped(150.0), spacer(), label(remark, Type::Small).colored(TEXT)],
    );
    let heading = column(0.0, [label(title, Type::Title).colored(color), about]);

    let line = |place: usize, name: &str, to: u64, style| {
        row(
            GAP,
            [
                label(name, style),
                spacer(),
                label("0", style).with(Counting { to, clock: -COUNT * place as f32 }),
            ],
        )
    };
    let parts = [
        ("Bricks", score.bricks),
        ("Banked bonus", score.banked),
        ("Trick shots", score.tricks),
        ("Lives left", score.lives),
    ];
    let is_puzzle = world.contains_resource::<EditSession>();
    let parts = &parts[..if is_puzzle { 3 } else { 4 }];
    let lines =
        parts.iter().enumerate().map(|(place, &(name, points))| line(place, name, points, Type::Body));
    let sum = column(GAP / 2.0, lines).holding([line(parts.len(), "Score", score.total(), Type::Heading)]);
    let medals = win.as_ref().map(|(result, _)| medal_row(world, result));

    let next = win.as_ref().and_then(|_| level_groups::following(world));
    let mut buttons =
        Vec::from_iter(next.map(|next| button("Next level", move |world| session::play(world, &next))));
    buttons.extend([
        button("Retry", session::retry),
        button("Watch", replay_viewer::watch_last_run),
        editing::back_to_editor_button(world)
            .unwrap_or_else(|| button("Levels", |world| Menu::Levels.open(world))),
    ]);
    let buttons = row(GAP, buttons.into_iter().map(|button| button.styled(|node| node.flex_grow = 1.0)));
    card(520.0, [heading, sum].into_iter().chain(medals).chain([buttons])).into()
}

fn medal_row(world: &mut World, result: &RoundResult) -> Widget {
    let best = world.resource::<CurrentLevel>().puzzle.best;
    let names = match result.extra_lines {
        Some(_) => ["Solved".into(), format!("{} lines or fewer", best + 1), format!("Only {best}")],
        None => ["Cleared".into(), format!("Par {}", grouped(result.par)), "No life lost".into()],
    };
    let medals = result.medals().each().into_iter().zip(names).enumerate().map(|(which, (earned, name))| {
        let mut place = icons::medal(world, which, false, 56.0);
        if earned {
            let popping = Popping { clock: -COUNT * (5 + which) as f32 };
            place = place
                .holding([icons::medal(world, which, true, 56.0)
                    .with((popping, UiTransform::from_scale(Vec2::ZERO)))]);
        }
        column(GAP, [place, label(name, Type::Small)]).centred().width(130.0)
    });
    row(0.0, medals).styled(|node| node.justify_content = JustifyContent::SpaceAround)
}
