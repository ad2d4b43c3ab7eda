//! The score and everything else that stands beside the field.

use super::{Menu, Screen, icons, session::Session};
use crate::{
    format::printable,
    input::Controls,
    physics::{Field, Serial},
    rules::{Combo, CurrentLevel, Effect, Family, Held, KindName, Kinds, Nudge, Round, RoundOptions, Score},
    stage::{COLUMN, MARGIN, Refit, Stage},
    storage::Control,
    view::palette::{EDGE, GOLD, MUTED, Palette, TEXT},
    widgets::{GAP, Type, Widget, column, grouped, label, row, spacer},
};
use bevy::prelude::*;

const WIDTH: f32 = COLUMN - 2.5 * MARGIN;
/// More lives than this are shown as a number.
const DOTS: u32 = 5;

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

#[derive(Component, Clone, Copy, PartialEq)]
enum Readout {
    Score,
    Multiplier,
    Bonus,
    Targets,
    Lives,
    Prompt,
    Control(Control),
}

#[derive(Component, Clone, Copy)]
enum Meter {
    Par,
    Targets,
    Nudge,
    Effect(Entity),
}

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

/// Shown while the player has more lives than this.
#[derive(Component)]
struct Life(u32);

fn life(index: u32) -> Widget {
    let dot = Node {
        height: px(16),
        margin: UiRect::right(px(GAP)),
        border_radius: BorderRadius::MAX,
        ..default()
    };
    Widget::new(dot).width(16.0).with((Life(index), BackgroundColor(TEXT)))
}

fn show_lives(mut dots: Query<(&Life, &mut Node)>, round: Res<Round>, options: Res<RoundOptions>) {
    for (life, node) in &mut dots {
        let shown = life.0 < round.lives && !options.relaxed;
        node.map_unchanged(|node| &mut node.display).set_if_neq(if shown {
            Display::Flex
        } else {
            Display::None
        });
    }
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
        [readout(Readout::Targets, Type::Title).colored(GOLD), meter(Meter::Targets, GOLD)],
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
    right.push(column(GAP, []).with(EffectList::default()));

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

fn write_readouts(
    mut readouts: Query<(&Readout, &mut Text)>,
    mut shown_score: Local<f32>,
    combos: Query<&Combo>,
    held: Query<&Held>,
    controls: Controls,
    score: Res<Score>,
    round: Res<Round>,
    options: Res<RoundOptions>,
    menu: Res<State<Menu>>,
    time: Res<Time<Real>>,
) {
    // What is shown runs after the score, and never ahead of it.
    let behind = (score.total() as f32 - *shown_score).max(0.0) * (-10.0 * time.delta_secs()).exp();
    *shown_score = score.total() as f32 - behind;
    let bonus: u64 = combos.iter().map(|combo| combo.bonus).sum();
    for (readout, mut text) in &mut readouts {
        let wanted = match *readout {
            Readout::Score => grouped(score.total().saturating_sub(behind as u64)),
            Readout::Multiplier => format!("×{}", combos.iter().map(Combo::multiplier).max().unwrap_or(1)),
            Readout::Bonus if bonus > 0 => format!("+{}", grouped(bonus)),
            Readout::Targets => grouped(round.targets_left.into()),
            Readout::Lives if options.relaxed => "Relaxed".into(),
            Readout::Lives if round.lives > DOTS => format!("+{}", round.lives - DOTS),
            Readout::Prompt if **menu == Menu::Closed && held.iter().any(|held| held.limit.is_none()) => {
                format!("{} to serve", controls.name(Control::Action))
            }
            Readout::Control(control) => controls.name(control),
            Readout::Bonus | Readout::Prompt | Readout::Lives => String::new(),
        };
        if text.0 != wanted {
            text.0 = printable(&wanted);
        }
    }
}

fn fill_meters(
    mut meters: Query<(&Meter, &mut Node)>,
    effects: Query<&Effect>,
    score: Res<Score>,
    round: Res<Round>,
    nudge: Res<Nudge>,
    level: Res<CurrentLevel>,
) {
    for (meter, mut node) in &mut meters {
        let share = match *meter {
            Meter::Par => score.total() as f32 / level.par.max(1) as f32,
            Meter::Targets => round.targets_left as f32 / round.targets.max(1) as f32,
            Meter::Nudge => nudge.meter,
            Meter::Effect(entity) => effects.get(entity).map_or(0.0, |effect| effect.left / effect.seconds),
        };
        let width = percent((100.0 * share.clamp(0.0, 1.0)).round());
        if node.width != width {
            node.width = width;
        }
    }
}

fn pulse_multiplier(
    mut readouts: Query<(&Readout, &mut UiTransform, &mut TextColor)>,
    mut last: Local<(u32, f32)>,
    combos: Query<&Combo>,
    time: Res<Time<Real>>,
) {
    let multiplier = combos.iter().map(Combo::multiplier).max().unwrap_or(1);
    let pulse = if multiplier > last.0.max(1) { 1.0 } else { (last.1 - 4.0 * time.delta_secs()).max(0.0) };
    *last = (multiplier, pulse);
    for (_, mut transform, mut color) in
        readouts.iter_mut().filter(|(readout, ..)| **readout == Readout::Multiplier)
    {
        transform.set_if_neq(UiTransform::from_scale(Vec2::splat(1.0 + 0.5 * pulse * pulse)));
        color.set_if_neq(TextColor(if multiplier > 1 { GOLD } else { MUTED }));
    }
}
