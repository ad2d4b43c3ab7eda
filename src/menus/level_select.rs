//! Level select: a picture and the medals of each level.

use super::{
    level_groups::{Browsing, Item, LevelGroup, PER_PAGE},
    page::{FocusMemory, GoBack, PAGE_WIDTH, back_button, goes_to, opens, page, titled},
};
use crate::{
    content::Entry,
    format::{Level, Mode, Vocabulary},
    screens::{ChosenMode, Levels, Menu, Open, Screen, Session, choose_file},
    storage::{self, Notice},
    view::palette::{DANGER, GOLD, INK, MUTED},
    widgets::{
        GAP, Icons, Type, button, clipped, column, grouped, label, paragraph, pressable, row, spacer, width,
    },
};
use bevy::{input_focus::AutoFocus, prelude::*, ui_widgets::Activate};

const CARD_WIDTH: f32 = (PAGE_WIDTH - 4.0 * GAP) / 5.0 - 1.0;
const PICTURE: Vec2 = Vec2::new(CARD_WIDTH - 2.0 * GAP - 4.0, 128.0);
const CARD_HEIGHT: f32 = 208.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Browsing>().add_systems(OnEnter(Menu::Levels), spawn_level_select);
    for exited in [Menu::Closed, Menu::Title, Menu::Pause, Menu::Results] {
        app.add_systems(OnTransition { exited, entered: Menu::Levels }, start_browsing);
    }
}

fn start_browsing(mut browsing: ResMut<Browsing>, levels: Levels, session: Res<Session>) {
    *browsing = Browsing::open(&levels, session.entry.clone());
}

/// From a folder to the tab that holds it, or else out of level select.
fn go_back(
    _: On<GoBack>,
    mut browsing: ResMut<Browsing>,
    mut focus: ResMut<FocusMemory>,
    mut menu: ResMut<NextState<Menu>>,
    screen: Res<State<Screen>>,
) {
    let group = browsing.group.clone();
    if group == group.tab() {
        return menu.set(screen.main_menu());
    }
    browsing.go_to(group.tab(), Some(group.title().into()));
    focus.forget_focus = true;
    menu.set(Menu::Levels);
}

fn turns_to(group: LevelGroup, page: usize) -> impl Scene {
    on(move |_: On<Activate>, mut browsing: ResMut<Browsing>, mut menu: ResMut<NextState<Menu>>| {
        (browsing.group, browsing.page) = (group.clone(), page);
        menu.set(Menu::Levels);
    })
}

fn spawn_level_select(
    mut commands: Commands,
    mut icons: Icons,
    browsing: Res<Browsing>,
    levels: Levels,
    mode: Res<ChosenMode>,
) {
    let (group, shown, vocabulary) = (&browsing.group, browsing.shown(), levels.vocabulary());
    let title = if *group == group.tab() {
        levels.modes.named(mode.0).map_or("Levels", |mode| mode.title).into()
    } else {
        group.title().chars().take(36).collect::<String>()
    };
    let tabs = LevelGroup::tabs().map(|tab| {
        let color = if tab == group.tab() { GOLD } else { MUTED };
        bsn! {
            row(0.0)
            pressable()
            Node { flex_grow: 1.0, height: px(42), justify_content: JustifyContent::Center }
            turns_to(tab.clone(), 0)
            Children [label(tab.title(), Type::Strong) TextColor(color)]
        }
    });
    let current = shown.iter().position(|item| browsing.is_current(item)).unwrap_or(0);
    let cards = shown.iter().enumerate().map(|(place, item)| {
        let focus = (place == current).then(|| bsn! { AutoFocus });
        bsn! { card(item, &browsing, &levels, &mode, &vocabulary, &mut icons) focus }
    });
    let advice = shown.is_empty().then(|| {
        let folder = levels.library.user_levels().unwrap_or_default();
        let text = format!("Level files that you put in {} appear here.", folder.display());
        bsn_list![paragraph(&text, Type::Body) width(PAGE_WIDTH)]
    });
    commands.spawn_scene(bsn! {
        page(Menu::Levels)
        on(go_back)
        Children [
            titled(&title) Children [
                row(GAP) Children [{Vec::from_iter(tabs)}],
                (
                    row(GAP)
                    Node {
                        flex_wrap: FlexWrap::Wrap,
                        row_gap: px(2.0 * GAP),
                        height: px(2.0 * (CARD_HEIGHT + GAP)),
                        align_items: AlignItems::Start,
                        align_content: AlignContent::Start,
                    }
                    Children [{Vec::from_iter(cards)}, {advice}]
                ),
                footer(&browsing, &levels),
            ],
        ]
    });
}

fn footer(browsing: &Browsing, levels: &Levels) -> impl Scene + use<> {
    let (group, number, pages) = (&browsing.group, browsing.page, browsing.items().len().div_ceil(PER_PAGE));
    let open_file = (*group == LevelGroup::Yours(String::new())).then(|| {
        bsn_list![button("Open file") width(110.0) on(|_: On<Activate>, mut commands: Commands| choose_file(&mut commands))]
    });
    let turning = (pages > 1).then(|| {
        bsn_list![
            button("Previous") width(100.0) turns_to(group.clone(), (number + pages - 1) % pages),
            label(&format!("{} of {pages}", number + 1), Type::Small),
            button("Next") width(100.0) turns_to(group.clone(), (number + 1) % pages),
            spacer(),
        ]
    });
    let last_run = storage::last_replay(&levels.library)
        .filter(|path| path.exists())
        .map(|path| bsn_list![button("Last run") width(120.0) opens(Open::Replay(path))]);
    bsn! {
        row(GAP)
        Children [
            back_button(),
            {open_file},
            spacer(),
            {turning},
            {last_run},
            button("Tour") width(80.0) goes_to(Menu::Tour),
            button("Best runs") width(140.0) goes_to(Menu::Scores),
        ]
    }
}

fn card(
    item: &Item,
    browsing: &Browsing,
    levels: &Levels,
    mode: &ChosenMode,
    vocabulary: &Vocabulary,
    icons: &mut Icons,
) -> impl Scene + use<> {
    let (Item::Level(entry) | Item::Folder(_, _, entry)) = item;
    let read = entry.source().and_then(|source| Ok((entry.read(vocabulary)?, source)));
    let picture: Box<dyn Scene> = match &read {
        Ok((level, source)) => Box::new(icons.level(level, &source.text, PICTURE)),
        Err(problem) => {
            let (cause, color): (String, _) = match problem.needs_extension {
                true => ("This level is for a game with an extension.".into(), MUTED),
                false => (problem.cause.chars().take(90).collect(), DANGER),
            };
            Box::new(bsn! { blank(Color::NONE) Children [paragraph(&cause, Type::Small) TextColor(color)] })
        }
    };
    let level = read.ok().map(|(level, _)| level);
    let name = level.as_ref().map_or(&entry.id, |level| &level.name);
    let place = entry.slot().map(|slot| if slot.is_boss() { "Boss".into() } else { slot.number.to_string() });
    let mut name = place.map_or(name.clone(), |place| format!("{place}  {name}"));

    let mut shade = None;
    let (foot, action): (Box<dyn Scene>, Box<dyn Scene>) = match item {
        Item::Folder(folder, count, _) => {
            name.clone_from(folder);
            (
                Box::new(label(&format!("Folder of {count}"), Type::Small)),
                Box::new(turns_to(LevelGroup::of(entry), 0)),
            )
        }
        Item::Level(_) if !browsing.is_open(entry, &levels.progress) => {
            shade = Some(bsn_list![blank(INK.with_alpha(0.93))]);
            (Box::new(label("Locked", Type::Small)), Box::new(on(explain_lock)))
        }
        Item::Level(_) => {
            (standing(entry, level, levels, mode, icons), Box::new(opens(Open::Level(entry.clone()))))
        }
    };
    bsn! {
        column(GAP * 0.75)
        width(CARD_WIDTH)
        pressable()
        Node { padding: px(GAP), height: px(CARD_HEIGHT) }
        action
        Children [picture Children [{shade}], clipped(&name, Type::Strong, PICTURE.x), foot]
    }
}

fn explain_lock(_: On<Activate>, mut notices: MessageWriter<Notice>) {
    notices.write(Notice("Each level that you win opens one more.".into()));
}

fn blank(color: Color) -> impl Scene {
    bsn! { width(PICTURE.x) Node { height: px(PICTURE.y), overflow: Overflow::clip() } BackgroundColor(color) Pickable::IGNORE }
}

/// A level's medals and best score.
fn standing(
    entry: &Entry,
    level: Option<Level>,
    levels: &Levels,
    mode: &ChosenMode,
    icons: &mut Icons,
) -> Box<dyn Scene> {
    let record = match level {
        Some(level) if level.mode != Mode::Sandbox => {
            levels.progress.standing(&mode.apply(entry, level.into()).1)
        }
        other => return Box::new(label(other.map_or("", |_| "Sandbox"), Type::Small)),
    };
    let best = record.best.first().map_or(String::new(), |best| grouped(best.score));
    let medals = icons.medals(record.medals, 24.0);
    Box::new(bsn! { row(0.0) Children [medals, spacer(), label(&best, Type::Small)] })
}
