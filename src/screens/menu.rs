//! Which menu is open, and the building of its page.

use super::Screen;
use crate::{
    input::MenuInput,
    stage::Refit,
    view::palette::INK,
    widgets::{Focus, GAP, Navigate, Type, Widget, button, column, label},
};
use bevy::{platform::collections::HashMap, prelude::*};

/// The width of a full page, in design pixels.
pub const PAGE_WIDTH: f32 = 896.0;

pub(super) fn plugin(app: &mut App) {
    app.init_state::<Menu>()
        .init_resource::<Pages>()
        .add_systems(Startup, spawn_scrim)
        .configure_sets(Update, Navigate.before(Refit))
        .add_systems(Update, (go_back.in_set(Navigate), (build_page, ease).chain().after(Navigate)));
}

/// The page that has the player's attention.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Menu {
    /// None is open.
    #[default]
    Closed,
    /// The first menu.
    Title,
    /// Level select.
    Levels,
    /// Best scores.
    Scores,
    /// The game is paused.
    Pause,
    /// The round is over.
    Results,
    /// Settings.
    Settings,
    /// Keys and buttons.
    Bindings,
    /// How to play, and the pieces.
    Guide,
}

impl Menu {
    /// Opens this menu in place of any other.
    pub fn open(self, world: &mut World) {
        world.resource_mut::<NextState<Menu>>().set(self);
    }

    fn parent(self, screen: Screen) -> Self {
        match self {
            Self::Closed | Self::Title | Self::Results => self,
            Self::Pause => Self::Closed,
            Self::Scores => Self::Levels,
            Self::Bindings => Self::Settings,
            Self::Levels | Self::Settings | Self::Guide => {
                if screen == Screen::Title {
                    Self::Title
                } else {
                    Self::Pause
                }
            }
        }
    }
}

/// A page's content, and which of its pressable things starts with the focus.
pub(super) struct Page {
    pub content: Widget,
    pub focus: usize,
}

impl From<Widget> for Page {
    fn from(content: Widget) -> Self {
        Self { content, focus: 0 }
    }
}

#[derive(Resource, Default)]
pub(super) struct Pages {
    builders: HashMap<Menu, fn(&mut World) -> Page>,
    ways_back: HashMap<Menu, fn(&mut World) -> bool>,
    shown: Option<(Menu, Entity)>,
    stale: bool,
    /// Where the focus was when each menu was left for one of its children.
    left_at: HashMap<Menu, usize>,
}

pub(super) fn add_page(app: &mut App, menu: Menu, build: fn(&mut World) -> Page) {
    app.world_mut().resource_mut::<Pages>().builders.insert(menu, build);
}

/// Lets a menu go back a step within itself. If `step_back` returns false, it is left as usual.
pub(super) fn add_way_back(app: &mut App, menu: Menu, step_back: fn(&mut World) -> bool) {
    app.world_mut().resource_mut::<Pages>().ways_back.insert(menu, step_back);
}

/// Builds the open page again, because what it shows has changed.
pub(super) fn refresh(world: &mut World) {
    world.resource_mut::<Pages>().stale = true;
}

pub(super) fn back(world: &mut World) {
    let menu = **world.resource::<State<Menu>>();
    let step_back = world.resource::<Pages>().ways_back.get(&menu).copied();
    if !step_back.is_some_and(|step_back| step_back(world)) {
        menu.parent(**world.resource::<State<Screen>>()).open(world);
    }
}

pub(super) fn back_button() -> Widget {
    button("Back", back).width(140.0)
}

/// A full page: a title over `parts`.
pub(super) fn titled(title: &str, parts: impl IntoIterator<Item = Widget>) -> Widget {
    column(2.0 * GAP, [label(title, Type::Title)]).holding(parts).width(PAGE_WIDTH)
}

fn go_back(
    mut commands: Commands,
    input: Res<MenuInput>,
    menu: Res<State<Menu>>,
    screen: Res<State<Screen>>,
) {
    if input.back && menu.parent(**screen) != **menu {
        commands.queue(back);
    }
}

/// Dims the field behind a page.
#[derive(Component)]
struct Scrim;

/// A page that is still sliding into place, from 1 to 0.
#[derive(Component)]
struct Arriving(f32);

fn spawn_scrim(mut commands: Commands) {
    commands.spawn((Scrim, fill_window(), BackgroundColor(INK.with_alpha(1.0)), GlobalZIndex(10)));
}

fn fill_window() -> Node {
    Node {
        position_type: PositionType::Absolute,
        width: percent(100),
        height: percent(100),
        justify_content: JustifyContent::Center,
        align_items: AlignItems::Center,
        ..default()
    }
}

fn build_page(world: &mut World) {
    let (menu, screen, index) = (
        **world.resource::<State<Menu>>(),
        **world.resource::<State<Screen>>(),
        world.resource::<Focus>().index,
    );
    let mut pages = world.resource_mut::<Pages>();
    let before = pages.shown.map_or(Menu::Closed, |(shown, _)| shown);
    if before == menu && !std::mem::take(&mut pages.stale) {
        return;
    }
    pages.left_at.insert(before, index);
    let kept = pages.left_at.get(&menu).copied().filter(|_| before == menu || before.parent(screen) == menu);
    let (old, builder) = (pages.shown.take(), pages.builders.get(&menu).copied());
    if let Some((_, root)) = old {
        world.despawn(root);
    }
    world.resource_mut::<Focus>().items.clear();
    let Some(builder) = builder else { return };

    let page = builder(world);
    let arriving = Arriving(if before == menu { 0.0 } else { 1.0 });
    let root = Widget::new(fill_window())
        .with((arriving, GlobalZIndex(11)))
        .holding([page.content])
        .spawn(world, None);
    world.resource_mut::<Pages>().shown = Some((menu, root));
    let mut focus = world.resource_mut::<Focus>();
    focus.index = kept.unwrap_or(page.focus).min(focus.items.len().saturating_sub(1));
}

fn ease(
    mut pages: Query<(&mut Arriving, &mut UiTransform)>,
    scrim: Single<(&mut BackgroundColor, &mut Visibility), With<Scrim>>,
    menu: Res<State<Menu>>,
    time: Res<Time<Real>>,
) {
    for (mut arriving, mut transform) in &mut pages {
        arriving.0 = (arriving.0 - 5.0 * time.delta_secs()).max(0.0);
        transform.set_if_neq(UiTransform::from_translation(Val2::px(0.0, 24.0 * arriving.0.powi(3))));
    }
    // Blending is in linear light, where it takes nearly full cover to look dim.
    let wanted = match **menu {
        Menu::Closed | Menu::Title => 0.0,
        Menu::Pause | Menu::Results => 0.86,
        _ => 1.0,
    };
    let (mut color, mut visibility) = scrim.into_inner();
    let mut alpha = color.0.alpha();
    alpha.smooth_nudge(&wanted, 24.0, time.delta_secs());
    color.0.set_alpha(alpha);
    visibility.set_if_neq(if alpha < 0.01 { Visibility::Hidden } else { Visibility::Inherited });
}
