//! Lays out the score and everything else that stands beside the field.

use super::{
    Screen, icons,
    readouts::{DOTS, Life, Meter, Readout, fill_meters, pulse_multiplier, show_lives, write_readouts},
    session::Session,
};
use crate::{
    physics::{Field, Serial},
    rules::{CurrentLevel, Effect, Family, KindName, Kinds},
    stage::{COLUMN, MARGIN, Refit, Stage},
    storage::Control,
    view::palette::{EDGE, GOLD, Palette, TEXT},
    widgets::{GAP, Type, Widget, column, grouped, label, row, spacer},
};
use bevy::prelude::*;

const WIDTH: f32 = COLUMN - 2.5 * MARGIN;

pub(super) fn plugin(app: &mut App) {
    let is_stale = resource_changed::<CurrentLevel>
        .or_eager(resource_changed::<Stage>)
        .or_eager(state_changed::<Screen>);
    app.add_systems(
        Update,
        (
            build.run_if(is_stale),
            list_effects,
            (write_readouts, fill_meters, show_lives, pulse_multiplier)
                .run_if(in_state(Screen::Play).or_else(in_state(Screen::Replay))),
        )
            .chain()
            .after(Refit),
    );
}

#[derive(Component)]
struct Hud;

/// Holds a row for each of these effects.
#[derive(Component, Default)]
struct EffectList(Vec<Entity>);

fn meter(meter: Meter, color: Color) -> Widget {
    let bar = |color| {
        Widget::new(Node { height: px(5), border_radius: BorderRadius::MAX, ..default() })
            .with(BackgroundColor(color))
    };
    bar(EDGE).holding([bar(color).with(meter)])
}

fn life(index: u32) -> Widget {
    let dot = Node {
        height: px(16),
        margin: UiRect::right(px(GAP)),
        border_radius: BorderRadius::MAX,
        ..default()
    };
    Widget::new(dot).width(16.0).with((Life(index), BackgroundColor(TEXT)))
}

fn stat(name: &str, parts: impl IntoIterator<Item = Widget>) -> Widget {
    column(GAP / 2.0, [label(name, Type::Caption)]).holding(parts)
}

fn build(world: &mut World) {
    let old: Vec<_> = world.query_filtered::<Entity, With<Hud>>().iter(world).collect();
    old.into_iter().for_each(|entity| _ = world.despawn(entity));
    let screen = **world.resource::<State<Screen>>();
    if !matches!(screen, Screen::Play | Screen::Replay) {
        return;
    }
    let (level, stage, bounds) = (
        world.resource::<CurrentLevel>().0.clone(),
        *world.resource::<Stage>(),
        world.resource::<Field>().bounds,
    );
    let palette = Palette::of_world(level.world);
    let slot = world.resource::<Session>().entry.as_ref().and_then(|entry| entry.slot());
    let place = slot
        .map_or(if screen == Screen::Replay { "Replay" } else { level.mode.name() }.into(), |slot| {
            format!("{} {}-{}", palette.name, slot.world, slot.number)
        });
    let readout = |readout: Readout, style| label("", style).with(readout);

    let name = label(level.name.chars().take(40).collect::<String>(), Type::Heading).wrapped();
    let mut left = vec![column(
        GAP / 2.0,
        [
            label(place.to_uppercase(), Type::Caption).colored(palette.line),
            name,
            label(&level.hint, Type::Small).wrapped(),
        ],
    )];
    if !level.author.is_empty() {
        left[0].push(
            label(format!("By {}", level.author.chars().take(60).collect::<String>()), Type::Small).wrapped(),
        );
    }
    let mut right = Vec::new();
    let controls = [
        (Control::Action, "Nudge (hold)"),
        (Control::FastForward, "Faster"),
        (Control::Retry, "Retry"),
        (Control::Pause, "Pause"),
    ];
    let par = (level.par > 0).then(|| {
        [meter(Meter::Par, palette.line), label(format!("Par {}", grouped(level.par)), Type::Small)]
    });
    left.push(stat("SCORE", [readout(Readout::Score, Type::Title)]).holding(par.into_iter().flatten()));
    left.push(stat(
        "MULTIPLIER",
        [row(
            GAP,
            [
                readout(Readout::Multiplier, Type::Title),
                spacer(),
                readout(Readout::Bonus, Type::Strong).colored(GOLD),
            ],
        )],
    ));
    right.push(stat(
        "TARGETS LEFT",
        [
            readout(Readout::Targets, Type::Title).colored(GOLD),
            meter(Meter::Targets, GOLD),
            readout(Readout::Goal, Type::Small).wrapped(),
        ],
    ));
    right.extend([
        stat(
            "LIVES",
            [row(0.0, (0..DOTS).map(life))
                .holding([readout(Readout::Lives, Type::Strong)])
                .styled(|node| node.height = px(22))],
        ),
        stat("NUDGE", [meter(Meter::Nudge, palette.line)]),
    ]);
    let warning = readout(Readout::Tweaked, Type::Small).wrapped().colored(GOLD);
    right.push(column(GAP, [warning, column(GAP, []).with(EffectList::default())]));

    let area = Rect::from_corners(stage.to_ui(bounds.min), stage.to_ui(bounds.max));
    let height = area.height().max(660.0);
    let beside = |x: f32, gap, parts: Vec<Widget>| {
        column(gap, parts).width(WIDTH).with(Hud).styled(|node| {
            (node.position_type, node.overflow) = (PositionType::Absolute, Overflow::clip_y());
            (node.left, node.top, node.height) = (px(x), px(area.center().y - height / 2.0), px(height));
        })
    };
    if stage.is_narrow() {
        left.append(&mut right);
    } else {
        let lines = controls.into_iter().filter(|_| screen == Screen::Play).map(|(control, name)| {
            row(
                GAP,
                [
                    label(name, Type::Small),
                    spacer(),
                    readout(Readout::Control(control), Type::Small).colored(TEXT),
                ],
            )
        });
        right.extend([spacer(), column(GAP / 2.0, lines)]);
        beside(area.max.x + 1.5 * MARGIN, 3.0 * GAP, right).spawn(world, None);
    }
    beside(area.min.x - 1.5 * MARGIN - WIDTH, if stage.is_narrow() { 1.5 * GAP } else { 3.0 * GAP }, left)
        .spawn(world, None);

    let prompt = row(0.0, [readout(Readout::Prompt, Type::Small).colored(TEXT)])
        .width(area.width())
        .with(Hud)
        .styled(|node| {
            (node.position_type, node.justify_content) = (PositionType::Absolute, JustifyContent::Center);
            (node.left, node.top) = (px(area.min.x), px(area.max.y - 24.0));
        });
    if screen == Screen::Play {
        prompt.spawn(world, None);
    }
}

fn list_effects(world: &mut World) {
    let mut effects = world.query::<(Entity, &Serial, &KindName, &Effect)>();
    let lasting = effects.iter(world).sort::<&Serial>().filter(|(.., effect)| effect.seconds > 0.0);
    let (entities, names): (Vec<_>, Vec<_>) =
        lasting.map(|(entity, _, name, _)| (entity, name.0.clone())).unzip();
    let Some(list) = world
        .query::<(Entity, &EffectList)>()
        .iter(world)
        .find(|(_, list)| list.0 != entities)
        .map(|(list, _)| list)
    else {
        return;
    };
    world.entity_mut(list).despawn_children().insert(EffectList(entities.clone()));
    for (entity, name) in entities.into_iter().zip(names) {
        let Some(kind) = world.resource::<Kinds>().get(Family::Pickup, &name).cloned() else { continue };
        let words = column(
            GAP / 2.0,
            [
                label(kind.title(), Type::Small).colored(TEXT),
                meter(Meter::Effect(entity), kind.look.color.unwrap_or(TEXT)),
            ],
        );
        row(
            GAP,
            [
                icons::kind(world, Family::Pickup, &name, default(), 32.0),
                words.styled(|node| node.flex_grow = 1.0),
            ],
        )
        .spawn(world, Some(list));
    }
}
