//! Lays out the score and everything else that stands beside the field.

use super::readouts::{
    DOTS, Life, Meter, Readout, bar, fill_meters, pulse_multiplier, show_lives, stat, write_readouts,
};
use super::slots::{fill_slots, list_slots, slots};
use crate::{
    field_view::{COLUMN, FieldView, MARGIN, Refit},
    format::Level,
    physics::{Field, Serial},
    rules::{Action, Actions, CurrentLevel, Effect, Family, GameModes, KindName, Kinds},
    screens::{Screen, Session, TourCatalog},
    storage::{Control, Store, Tours},
    view::palette::{GOLD, Palette, TEXT},
    widgets::{
        GAP, Icons, Type, build_list, column, component, grouped, label, paragraph, row, spacer, width,
    },
};
use bevy::prelude::*;

const WIDTH: f32 = COLUMN - 2.5 * MARGIN;

pub(super) fn plugin(app: &mut App) {
    let is_stale = resource_changed::<CurrentLevel>.or_eager(resource_changed::<FieldView>);
    let systems = (
        build.run_if(is_stale),
        list_effects,
        list_slots,
        (fill_slots, write_readouts, fill_meters, show_lives, pulse_multiplier),
    );
    app.add_systems(
        Update,
        systems.chain().after(Refit).run_if(in_state(Screen::Arcade).or_else(in_state(Screen::Replay))),
    );
}

#[derive(Component, Clone, Default)]
struct Hud;

/// Holds a row for each of these effects.
#[derive(Component, Clone, Default)]
struct EffectList(Vec<Entity>);

fn build(
    mut commands: Commands,
    old: Query<Entity, With<Hud>>,
    level: Res<CurrentLevel>,
    session: Res<Session>,
    modes: Res<GameModes>,
    actions: Res<Actions>,
    kinds: Res<Kinds>,
    pieces: Query<&KindName>,
    screen: Res<State<Screen>>,
    field_view: Res<FieldView>,
    field: Res<Field>,
    tours: Res<Store<Tours>>,
    catalog: Option<Res<TourCatalog>>,
) {
    for hud in &old {
        commands.entity(hud).despawn();
    }
    let (screen, palette) = (**screen, Palette::of_world(level.world));
    let place = match session.entry.as_ref().and_then(|entry| entry.slot()) {
        Some(slot) => format!("{} {}-{}", palette.name, slot.world, slot.number),
        None if let Some(name) = &session.tour_stage => name.clone(),
        None if screen == Screen::Replay => "Replay".into(),
        None => level.mode.name().into(),
    };
    let mode = modes.named(level.rules.as_deref());
    let (place, hint) = mode.map_or((place, level.hint.clone()), |mode| {
        (mode.title.into(), format!("{} {}", mode.about, level.hint))
    });
    let area = Rect::from_corners(field_view.to_ui(field.bounds.min), field_view.to_ui(field.bounds.max));
    let height = area.height().max(660.0);
    let root =
        || bsn! { Hud component(DespawnOnExit(screen)) Node { position_type: PositionType::Absolute } };
    let beside = |x: f32, gap: f32| {
        bsn! {
            root()
            column(gap)
            width(WIDTH)
            Node { left: px(x), top: px(area.center().y - height / 2.0), height: px(height), overflow: Overflow::clip_y() }
        }
    };
    let (left, right) = (area.min.x - 1.5 * MARGIN - WIDTH, area.max.x + 1.5 * MARGIN);
    let tour = tours.current.as_ref().filter(|_| session.tour_stage.is_some());
    let build = tour.zip(catalog).map(|(record, catalog)| bsn_list![build_list(&record.tour, &catalog)]);
    let (scoring, standing) = (scoring(&level, &place, &hint, palette.line), standing(&level, palette.line));
    if field_view.is_narrow() {
        commands.spawn_scene(bsn! { beside(left, 1.5 * GAP) Children [{scoring}, {standing}, {build}] });
    } else {
        let controls = (screen == Screen::Arcade)
            .then(|| controls(actions_in_use(&actions, &kinds, &pieces), tour.is_none()));
        commands.spawn_scene(bsn! { beside(left, 3.0 * GAP) Children [{scoring}, {build}] });
        commands.spawn_scene(bsn! { beside(right, 3.0 * GAP) Children [{standing}, {controls}] });
    }
    if screen == Screen::Arcade {
        commands.spawn_scene(bsn! {
            root()
            row(0.0)
            width(area.width())
            Node { left: px(area.min.x), top: px(area.max.y - 24.0), justify_content: JustifyContent::Center }
            Children [readout(Readout::Prompt, Type::Small) TextColor(TEXT)]
        });
    }
}

/// The level's name, the score and the multiplier.
fn scoring(level: &Level, place: &str, hint: &str, accent: Color) -> impl SceneList + use<> {
    let name: String = level.name.chars().take(40).collect();
    let author: String = level.author.chars().take(60).collect();
    let author = (!author.is_empty()).then(|| bsn_list![paragraph(&format!("By {author}"), Type::Small)]);
    let (heading, mark, points) =
        level.stage.as_ref().map_or(("SCORE", "Par", level.par), |stage| ("BANKED", "Quota", stage.quota));
    let par = (points > 0).then(|| {
        bsn_list![bar(accent, Meter::Par), label(&format!("{mark} {}", grouped(points)), Type::Small)]
    });
    bsn_list![
        column(GAP / 2.0) Children [
            label(&place.to_uppercase(), Type::Caption) TextColor(accent),
            paragraph(&name, Type::Heading),
            paragraph(hint, Type::Small),
            {author},
        ],
        stat(heading) Children [readout(Readout::Score, Type::Title), {par}],
        stat("MULTIPLIER") Children [
            row(0.0) Children [readout(Readout::Multiplier, Type::Title)],
            readout(Readout::Bonus, Type::Strong) TextColor(GOLD) Node { height: px(20) },
        ],
        slots(),
    ]
}

/// Targets, lives, the nudge and effects.
fn standing(level: &Level, accent: Color) -> impl SceneList + use<> {
    let life = |index: u32| {
        bsn! {
            Life(index)
            width(16.0)
            Node { height: px(16), margin: UiRect::right(px(GAP)), border_radius: BorderRadius::MAX }
            BackgroundColor(TEXT)
        }
    };
    bsn_list![
        stat(if level.stage.is_some() { "SHOTS LEFT" } else { "TARGETS LEFT" }) Children [
            readout(Readout::Targets, Type::Title) TextColor(GOLD),
            bar(GOLD, Meter::Targets),
            paragraph("", Type::Small) component(Readout::Goal),
        ],
        stat("LIVES") Children [
            row(0.0) Node { height: px(22) } Children [
                {Vec::from_iter((0..DOTS).map(life))},
                readout(Readout::Lives, Type::Strong),
            ],
        ],
        stat("NUDGE") Children [bar(accent, Meter::Nudge), label("Pulls toward the paddle", Type::Small)],
        column(GAP) Children [
            paragraph("", Type::Small) TextColor(GOLD) component(Readout::Tweaked),
            column(GAP) EffectList,
        ],
    ]
}

/// Those that work a piece of this level, and those that no kind has claimed.
fn actions_in_use(actions: &Actions, kinds: &Kinds, pieces: &Query<&KindName>) -> Vec<Action> {
    let is_in_use = |action: &&Action| {
        let all = [Family::Line, Family::Brick, Family::Zone, Family::Group]
            .into_iter()
            .flat_map(|family| kinds.of(family));
        let worked: Vec<_> =
            all.filter(|kind| kind.action == Some(action.name)).map(|kind| kind.name).collect();
        worked.is_empty() || pieces.iter().any(|piece| worked.contains(&piece.0.as_str()))
    };
    actions.iter().filter(is_in_use).copied().collect()
}

fn controls(actions: Vec<Action>, may_retry: bool) -> impl SceneList {
    let line = |key: Readout, name: &str| {
        bsn! {
            row(GAP)
            Children [label(name, Type::Small), spacer(), readout(key, Type::Small) TextColor(TEXT)]
        }
    };
    let actions = Vec::from_iter(actions.iter().map(|&action| line(Readout::Action(action), action.title)));
    let retry = may_retry.then(|| bsn_list![line(Readout::Control(Control::Retry), "Retry")]);
    bsn_list![
        spacer(),
        column(GAP / 2.0) Children [
            {actions},
            line(Readout::Control(Control::Action), "Nudge (hold)"),
            line(Readout::Control(Control::FastForward), "Faster"),
            {retry},
            line(Readout::Control(Control::Pause), "Pause"),
        ],
    ]
}

fn readout(readout: Readout, style: Type) -> impl Scene {
    bsn! { label("", style) component(readout) }
}

fn list_effects(
    mut commands: Commands,
    mut icons: Icons,
    list: Single<(Entity, &mut EffectList)>,
    effects: Query<(Entity, &Serial, &KindName, &Effect)>,
    kinds: Res<Kinds>,
) {
    let (list, mut listed) = list.into_inner();
    let lasting: Vec<_> =
        effects.iter().sort::<&Serial>().filter(|(.., effect)| effect.seconds > 0.0).collect();
    if lasting.iter().map(|(entity, ..)| entity).eq(&listed.0) {
        return;
    }
    listed.0 = lasting.iter().map(|(entity, ..)| *entity).collect();
    commands.entity(list).despawn_children();
    for (entity, _, KindName(name), _) in lasting {
        let Some(kind) = kinds.get(Family::Pickup, name) else { continue };
        let icon = icons.kind(Family::Pickup, name, default(), 32.0);
        let line = bsn! {
            row(GAP)
            Children [
                icon,
                column(GAP / 2.0) Node { flex_grow: 1.0 } Children [
                    label(&kind.title(), Type::Small) TextColor(TEXT),
                    bar(kind.look.color.unwrap_or(TEXT), Meter::Effect(entity)),
                ],
            ]
        };
        commands.spawn_scene(line).insert(ChildOf(list));
    }
}
