//! What every page shares: its frame, its way back, its first focus, and the dimming behind it.

use crate::{
    input::MenuInput,
    screens::{AnswerOpen, Menu, Open, Screen},
    view::palette::INK,
    widgets::{Focusable, GAP, Navigate, Type, button, column, component, fill_window, framed, label, width},
};
use bevy::{
    input_focus::{AutoFocus, FocusCause, InputFocus},
    platform::collections::HashMap,
    prelude::*,
    ui_widgets::Activate,
};

/// The width of a full page, in design pixels.
pub const PAGE_WIDTH: f32 = 896.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<FocusMemory>()
        .add_observer(|_: On<GoBack>, mut memory: ResMut<FocusMemory>| memory.is_returning = true)
        .add_systems(Startup, spawn_scrim)
        .add_systems(PreUpdate, (answer_back, remember_focus).chain().after(Navigate).before(AnswerOpen))
        .add_systems(Update, (focus_new_page, slide_in, fade_scrim).chain())
        .add_systems(Update, leave_empty_menu.run_if(state_changed::<Menu>));
}

/// The root of the open page. It slides into place as this goes from 1 to 0.
#[derive(Component, Clone, Default)]
pub(super) struct Page(f32);

/// Sent to the page for Escape, a right click, a gamepad's B, or its Back button.
#[derive(EntityEvent)]
pub(super) struct GoBack(Entity);

/// The root of `menu`'s page, with its child in the middle of the window. It goes when the menu does.
pub(super) fn page(menu: Menu) -> impl Scene {
    bsn! { Page fill_window() GlobalZIndex(11) component(DespawnOnExit(menu)) }
}

/// A full page's content, under its title.
pub(super) fn titled(title: &str) -> impl Scene + use<> {
    bsn! { column(2.0 * GAP) width(PAGE_WIDTH) Children [label(title, Type::Title)] }
}

/// A box that stands out from the dimmed field.
pub(super) fn card(size: f32) -> impl Scene {
    bsn! {
        column(3.0 * GAP)
        width(size)
        framed(INK)
        Node { padding: px(4.0 * GAP), border_radius: BorderRadius::all(px(2.0 * GAP)) }
    }
}

/// For a button: it opens `menu`.
pub(super) fn goes_to(menu: Menu) -> impl Scene {
    on(move |_: On<Activate>, mut next: ResMut<NextState<Menu>>| next.set(menu))
}

/// For a button: it asks for something to be played, edited or watched.
pub(super) fn opens(request: Open) -> impl Scene {
    on(move |_: On<Activate>, mut open: MessageWriter<Open>| {
        open.write(request.clone());
    })
}

/// For a page: going back leads to `menu`.
pub(super) fn back_to(menu: Menu) -> impl Scene {
    on(move |_: On<GoBack>, mut next: ResMut<NextState<Menu>>| next.set(menu))
}

/// A button that does what Escape does.
pub(super) fn back_button() -> impl Scene {
    let go_back = |_: On<Activate>, mut commands: Commands, page: Single<Entity, With<Page>>| {
        commands.trigger(GoBack(*page))
    };
    bsn! { button("Back") width(140.0) on(go_back) }
}

fn leave_empty_menu(
    mut next: ResMut<NextState<Menu>>,
    pages: Query<(), With<Page>>,
    menu: Res<State<Menu>>,
    screen: Res<State<Screen>>,
) {
    if **menu != Menu::Closed && pages.is_empty() {
        warn!("nothing spawned a page for {:?}; is its plugin listed in menus/mod.rs?", **menu);
        next.set(screen.main_menu());
    }
}

fn answer_back(mut commands: Commands, page: Single<Entity, With<Page>>, input: Res<MenuInput>) {
    if input.back {
        commands.trigger(GoBack(*page));
    }
}

/// Where the focus was on each page, as a place among its widgets, so that it outlives them.
#[derive(Resource, Default)]
pub(super) struct FocusMemory {
    places: HashMap<Menu, usize>,
    shown: Menu,
    is_returning: bool,
    /// The page is about to be built again with other contents, so its `AutoFocus` counts.
    pub forget_focus: bool,
}

fn widgets_of(page: Entity, children: &Query<&Children>, is_widget: impl Fn(Entity) -> bool) -> Vec<Entity> {
    children.iter_descendants_depth_first(page).filter(|&entity| is_widget(entity)).collect()
}

fn remember_focus(
    mut memory: ResMut<FocusMemory>,
    page: Single<Entity, With<Page>>,
    children: Query<&Children>,
    widgets: Query<(), With<Focusable>>,
    focus: Res<InputFocus>,
    menu: Res<State<Menu>>,
) {
    let widgets = widgets_of(*page, &children, |entity| widgets.contains(entity));
    memory
        .places
        .extend(widgets.iter().position(|&widget| focus.get() == Some(widget)).map(|place| (**menu, place)));
}

/// A page that is built again, or returned to, has the focus where it was. Any other has it on its
/// `AutoFocus`, or else on its first widget.
fn focus_new_page(
    mut memory: ResMut<FocusMemory>,
    mut focus: ResMut<InputFocus>,
    mut pages: Query<(Entity, &mut Page), Added<Page>>,
    children: Query<&Children>,
    widgets: Query<Has<AutoFocus>, With<Focusable>>,
    menu: Res<State<Menu>>,
) {
    let is_rebuilt = std::mem::replace(&mut memory.shown, **menu) == **menu;
    let is_known =
        (std::mem::take(&mut memory.is_returning) || is_rebuilt) & !std::mem::take(&mut memory.forget_focus);
    for (root, mut page) in &mut pages {
        page.0 = if is_rebuilt { 0.0 } else { 1.0 };
        let all = widgets_of(root, &children, |entity| widgets.contains(entity));
        let place = match memory.places.get(&**menu).filter(|_| is_known) {
            Some(&place) => place,
            None => {
                all.iter().position(|&widget| widgets.get(widget).is_ok_and(|is_first| is_first)).unwrap_or(0)
            }
        };
        if let Some(&widget) = all.get(place).or(all.last()) {
            focus.set(widget, FocusCause::Navigated);
        }
    }
}

fn slide_in(page: Single<(&mut Page, &mut UiTransform)>, time: Res<Time<Real>>) {
    let (mut page, mut transform) = page.into_inner();
    page.0 = (page.0 - 5.0 * time.delta_secs()).max(0.0);
    transform.set_if_neq(UiTransform::from_translation(Val2::px(0.0, 24.0 * page.0.powi(3))));
}

/// Dims the field behind a page.
#[derive(Component, Clone, Default)]
struct Scrim;

fn spawn_scrim(mut commands: Commands) {
    commands.spawn_scene(bsn! { Scrim fill_window() BackgroundColor(INK) GlobalZIndex(10) });
}

fn fade_scrim(
    scrim: Single<(&mut BackgroundColor, &mut Visibility), With<Scrim>>,
    menu: Res<State<Menu>>,
    screen: Res<State<Screen>>,
    time: Res<Time<Real>>,
) {
    // Blending is in linear light, where it takes nearly full cover to look dim.
    let wanted = match **menu {
        Menu::Closed | Menu::Title => 0.0,
        Menu::Results if **screen == Screen::Puzzle => 0.0,
        Menu::Pause | Menu::Results | Menu::TourEnd => 0.86,
        _ => 1.0,
    };
    let (mut color, mut visibility) = scrim.into_inner();
    let mut alpha = color.0.alpha();
    alpha.smooth_nudge(&wanted, 24.0, time.delta_secs());
    color.0.set_alpha(alpha);
    visibility.set_if_neq(if alpha < 0.01 { Visibility::Hidden } else { Visibility::Inherited });
}
