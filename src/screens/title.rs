//! The title screen, with the bot playing behind it.

use super::{
    Menu, Screen, editing,
    menu::{self, Page},
    session,
};
use crate::{
    autoplay::{Autoplay, Style},
    content::WatchedLevel,
    editor::{Document, Subject},
    rules::{self, Outcome, Round, RoundOptions},
    stage::Framing,
    storage::{Progress, Store},
    tuning::Tuning,
    view::palette::GOLD,
    widgets::{GAP, Type, Widget, button, column, label, row},
};
use bevy::prelude::*;
use std::sync::Arc;

/// The bot moves on by this many levels, which takes it through every world and in time every level.
const DEMO_STRIDE: usize = 9;
const LONGEST_DEMO: f64 = 45.0;

pub(super) fn plugin(app: &mut App) {
    menu::add_page(app, Menu::Title, page);
    app.add_systems(PostUpdate, (place_panel, warn_of_tuning).before(bevy::ui::UiSystems::Layout));
    let is_over = |round: Res<Round>| round.outcome != Outcome::Running || round.seconds > LONGEST_DEMO;
    app.add_systems(
        Update,
        start_demo.run_if(in_state(Screen::Title).and_then(resource_exists::<Autoplay>).and_then(is_over)),
    );
}

/// Leaves whatever is going on for the title screen.
pub(super) fn show(world: &mut World) {
    editing::close_editor(world);
    session::leave(world);
    WatchedLevel::set(world, None);
    world.insert_resource(Framing::Title);
    world.resource_mut::<NextState<Screen>>().set(Screen::Title);
    Menu::Title.open(world);
    start_demo(world);
}

#[derive(Resource, Default)]
struct DemosShown(usize);

fn start_demo(world: &mut World) {
    let shown = &mut world.get_resource_or_init::<DemosShown>().into_inner().0;
    *shown += 1;
    let shown = *shown;
    let (campaign, vocabulary) = (session::campaign(world), rules::vocabulary(world));
    let mut levels = campaign.iter().cycle().skip(shown * DEMO_STRIDE).take(campaign.len());
    let level = levels.find_map(|entry| entry.read(&vocabulary).ok()).unwrap_or_default();
    world.insert_resource(RoundOptions { seed: shown as u64, relaxed: true, ..default() });
    world.insert_resource(Autoplay(Style::Aim));
    rules::start_level(world, Arc::new(level));
}

fn page(world: &mut World) -> Page {
    let progress = world.resource::<Store<Progress>>();
    let campaign = session::campaign(world);
    let medals =
        campaign.iter().flat_map(|entry| progress.medals(&entry.id).each()).filter(|earned| *earned).count();
    let next = session::next_unwon(world).and_then(|entry| entry.slot()).filter(|_| medals > 0);
    let play = next.map_or("Play".into(), |slot| format!("Continue  {}-{}", slot.world, slot.number));
    let has_unsaved_work = !Document::with_unsaved_work(world.resource()).is_empty();
    let buttons = [
        button(play, session::play_next),
        button("Levels", |world| Menu::Levels.open(world)),
        button("Sandbox", editing::sandbox),
        button(if has_unsaved_work { "Editor  (unsaved work)" } else { "Editor" }, |world| {
            editing::edit(world, &Subject::Latest)
        }),
        button("How to play", |world| Menu::Guide.open(world)),
        button("Settings", |world| Menu::Settings.open(world)),
        button("Quit", |world| _ = world.write_message(AppExit::Success)),
    ];
    let logo = row(0.0, [label("Bank", Type::Logo), label("shot", Type::Logo).colored(GOLD)]);
    let heading = column(0.0, [logo, label("Lob it. Bank it. Catch it.", Type::Body)]);
    let tally = label(
        if medals > 0 { format!("{medals} of {} medals", 3 * campaign.len()) } else { String::new() },
        Type::Small,
    );
    let warning =
        label("Tuning is changed, so a win earns only its first medal. F1 has Reset all.", Type::Small);
    let footer =
        column(GAP, [tally, warning.wrapped().colored(GOLD).with((TuningWarning, Visibility::Hidden))]);
    let panel = column(3.0 * GAP, [heading, column(GAP, buttons), footer]).width(312.0).with(BesideField);
    Widget::new(Node { width: percent(100), ..default() }).holding([panel]).into()
}

#[derive(Component)]
struct TuningWarning;

fn warn_of_tuning(warning: Single<(Ref<TuningWarning>, &mut Visibility)>, tuning: Res<Tuning>) {
    let (warning, mut visibility) = warning.into_inner();
    if warning.is_added() || tuning.is_changed() {
        *visibility = if tuning.is_modified() { Visibility::Inherited } else { Visibility::Hidden };
    }
}

/// Kept to the left of the field, however wide the window is.
#[derive(Component)]
struct BesideField;

fn place_panel(mut panel: Single<&mut Node, With<BesideField>>, stage: Res<crate::stage::Stage>) {
    let left = px((stage.to_ui(Vec2::ZERO).x - 312.0) / 2.0);
    if panel.left != left {
        panel.left = left;
    }
}
