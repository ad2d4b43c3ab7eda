//! Level select: a picture and the medals of each level.

use super::{
    Menu, Screen, editing, icons,
    level_groups::{Browsing, Item, LevelGroup, PER_PAGE},
    menu::{self, Page},
    session,
};
use crate::{
    content::Library,
    format::Mode,
    replay::Replay,
    rules,
    storage::{LevelKey, Notice, Progress, Store},
    view::palette::{DANGER, GOLD, INK, MUTED},
    widgets::{Focus, GAP, Type, Widget, button, column, grouped, label, pressable, row, spacer},
};
use bevy::{
    prelude::*,
    tasks::{IoTaskPool, Task, futures::check_ready},
};
use std::path::PathBuf;

const CARD_WIDTH: f32 = (menu::PAGE_WIDTH - 6.0 * GAP) / 4.0;
const PICTURE: Vec2 = Vec2::new(CARD_WIDTH - 2.0 * GAP - 4.0, 128.0);
const CARD_HEIGHT: f32 = 208.0;

pub(super) fn plugin(app: &mut App) {
    menu::add_page(app, Menu::Levels, page);
    menu::add_way_back(app, Menu::Levels, leave_folder);
    app.add_systems(Update, open_chosen_file);
    for exited in [Menu::Closed, Menu::Title, Menu::Pause, Menu::Results] {
        app.add_systems(OnTransition { exited, entered: Menu::Levels }, |world: &mut World| {
            let browsing = Browsing::open(world, **world.resource::<State<Screen>>() != Screen::Title);
            world.insert_resource(browsing);
        });
    }
}

/// Goes from a folder to the tab that holds it. Returns whether a folder was open.
fn leave_folder(world: &mut World) -> bool {
    let browsing = world.resource::<Browsing>();
    let (group, tab) = (browsing.group.clone(), browsing.group.tab());
    if group == tab {
        return false;
    }
    turn_to(world, tab, 0);
    let mut browsing = world.resource_mut::<Browsing>();
    let is_it = |item: &Item| matches!(item, Item::Folder(name, ..) if name == group.title());
    let place = browsing.items().iter().position(is_it).unwrap_or(0);
    browsing.page = place / PER_PAGE;
    world.resource_mut::<Focus>().index = LevelGroup::tabs().count() + place % PER_PAGE;
    true
}

/// Asks for a level or a replay with the system's own dialog. Under Wayland no file can be dropped on the window.
fn choose_file(world: &mut World) {
    let dialog = rfd::AsyncFileDialog::new()
        .add_filter("Levels and replays", &["toml", Replay::EXTENSION])
        .pick_file();
    let task = IoTaskPool::get().spawn(async { Some(dialog.await?.path().to_owned()) });
    world.insert_resource(FileDialog(task));
}

#[derive(Resource)]
struct FileDialog(Task<Option<PathBuf>>);

fn open_chosen_file(mut commands: Commands, mut dialog: If<ResMut<FileDialog>>) {
    if let Some(chosen) = check_ready(&mut dialog.0.0) {
        commands.remove_resource::<FileDialog>();
        if let Some(path) = chosen {
            commands.queue(|world: &mut World| editing::open_file(world, path));
        }
    }
}

fn turn_to(world: &mut World, group: LevelGroup, page: usize) {
    let mut browsing = world.resource_mut::<Browsing>();
    (browsing.group, browsing.page) = (group, page);
    menu::refresh(world);
}

fn page(world: &mut World) -> Page {
    let browsing = world.resource::<Browsing>();
    let (group, page, shown) = (browsing.group.clone(), browsing.page, browsing.shown());
    let pages = browsing.items().len().div_ceil(PER_PAGE);
    let focus =
        LevelGroup::tabs().count() + shown.iter().position(|item| browsing.is_current(item)).unwrap_or(0);

    let tabs = LevelGroup::tabs().map(|tab| {
        let name = label(tab.title(), Type::Strong).colored(if tab == group.tab() { GOLD } else { MUTED });
        let face = row(0.0, [name]).styled(|node| {
            (node.flex_grow, node.height, node.justify_content) = (1.0, px(42), JustifyContent::Center)
        });
        pressable(face, move |world| turn_to(world, tab.clone(), 0))
    });
    let mut cards: Vec<_> = shown.iter().map(|item| card(world, item)).collect();
    if cards.is_empty() {
        let folder = world.resource::<Library>().user_levels().unwrap_or_default();
        cards.push(
            label(format!("Level files that you put in {} appear here.", folder.display()), Type::Body)
                .wrapped()
                .width(menu::PAGE_WIDTH),
        );
    }
    let grid = row(2.0 * GAP, cards).styled(|node| {
        (node.flex_wrap, node.row_gap, node.height) =
            (FlexWrap::Wrap, px(2.0 * GAP), px(2.0 * (CARD_HEIGHT + GAP)));
        (node.align_items, node.align_content) = (AlignItems::Start, AlignContent::Start);
    });

    let mut footer = vec![menu::back_button()];
    if group == LevelGroup::Yours(String::new()) {
        footer.push(button("Open file", choose_file).width(110.0));
    }
    footer.push(spacer());
    if pages > 1 {
        let turn = |text, to: usize, group: LevelGroup| {
            button(text, move |world| turn_to(world, group.clone(), to % pages)).width(100.0)
        };
        let place = label(format!("{} of {pages}", page + 1), Type::Small);
        footer.extend([
            turn("Previous", page + pages - 1, group.clone()),
            place,
            turn("Next", page + 1, group.clone()),
            spacer(),
        ]);
    }
    footer.extend(
        super::replay_viewer::watch_button("Last run", crate::storage::last_replay(world.resource()))
            .map(|button| button.width(120.0)),
    );
    footer.push(button("Best runs", |world| Menu::Scores.open(world)).width(140.0));
    let title = if group == group.tab() {
        "Levels".into()
    } else {
        group.title().chars().take(36).collect::<String>()
    };
    Page { content: menu::titled(&title, [row(GAP, tabs), grid, row(GAP, footer)]), focus }
}

fn card(world: &mut World, item: &Item) -> Widget {
    let (Item::Level(entry) | Item::Folder(_, _, entry)) = item;
    let mut foot = label("", Type::Small);
    let (name, picture) =
        match entry.source().and_then(|source| Ok((entry.read(&rules::vocabulary(world))?, source))) {
            Ok((level, source)) => {
                foot = match level.mode {
                    Mode::Sandbox => label("Sandbox", Type::Small),
                    _ => standing(world, &LevelKey::of(entry, &level)),
                };
                (level.name.clone(), icons::level(world, &level, &source.text, PICTURE))
            }
            Err(problem) => (
                entry.id.clone(),
                blank(Color::NONE).holding([label(
                    problem.cause.chars().take(90).collect::<String>(),
                    Type::Small,
                )
                .wrapped()
                .colored(DANGER)]),
            ),
        };
    let face = |name: &str, picture, foot| {
        let padded = |node: &mut Node| (node.padding, node.height) = (UiRect::all(px(GAP)), px(CARD_HEIGHT));
        column(GAP * 0.75, [picture, label(name, Type::Strong).clipped(PICTURE.x), foot])
            .width(CARD_WIDTH)
            .styled(padded)
    };
    let progress = world.resource::<Store<Progress>>();
    let name = entry.slot().map_or(name.clone(), |slot| format!("{}  {name}", slot.number));
    match item.clone() {
        Item::Folder(folder, count, _) => {
            let face = face(&folder, picture, label(format!("Folder of {count}"), Type::Small));
            pressable(face, move |world| turn_to(world, LevelGroup::Yours(folder.clone()), 0))
        }
        Item::Level(entry) if !world.resource::<Browsing>().is_open(&entry, progress) => {
            let face =
                face(&name, picture.holding([blank(INK.with_alpha(0.93))]), label("Locked", Type::Small));
            pressable(face, |world| {
                _ = world.write_message(Notice("Each level that you win opens one more.".into()))
            })
        }
        Item::Level(entry) => {
            pressable(face(&name, picture, foot), move |world| session::play(world, &entry))
        }
    }
}

fn blank(color: Color) -> Widget {
    Widget::new(Node {
        width: px(PICTURE.x),
        height: px(PICTURE.y),
        flex_shrink: 0.0,
        overflow: Overflow::clip(),
        ..default()
    })
    .with(BackgroundColor(color))
}

fn standing(world: &mut World, level: &LevelKey) -> Widget {
    let record = world.resource::<Store<Progress>>().standing(level);
    let best = record.best.first().map_or(String::new(), |best| grouped(best.score));
    row(0.0, [icons::medals(world, record.medals, 24.0), spacer(), label(best, Type::Small)])
}
