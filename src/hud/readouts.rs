//! Keeps the numbers and meters beside the field up to date.

use crate::{
    input::Controls,
    physics::Armoured,
    rules::{Action, Combo, CurrentLevel, Effect, Held, Nudge, Round, RoundOptions, Score, Stage, Target},
    screens::{Menu, Screen, Session},
    storage::Control,
    view::palette::{EDGE, GOLD, MUTED},
    widgets::{GAP, Type, column, component, grouped, label, set_text},
};
use bevy::prelude::*;

/// More lives than this are shown as a number.
pub(super) const DOTS: u32 = 5;

#[derive(Component, Clone, Copy, PartialEq)]
pub(super) enum Readout {
    Score,
    Multiplier,
    Bonus,
    Targets,
    Lives,
    Prompt,
    /// What the number of targets counts.
    Goal,
    /// A warning that this round's tuning is changed.
    Tweaked,
    Control(Control),
    Action(Action),
}

#[derive(Component, Clone, Copy)]
pub(super) enum Meter {
    Par,
    Targets,
    Nudge,
    Effect(Entity),
}

/// Shown while the player has more lives than this.
#[derive(Component, Clone, Default)]
pub(super) struct Life(pub u32);

pub(super) fn show_lives(mut dots: Query<(&Life, &mut Node)>, round: Res<Round>, options: Res<RoundOptions>) {
    for (life, node) in &mut dots {
        let shown = life.0 < round.lives && !options.relaxed;
        node.map_unchanged(|node| &mut node.display).set_if_neq(if shown {
            Display::Flex
        } else {
            Display::None
        });
    }
}

pub(super) fn write_readouts(
    mut readouts: Query<(&Readout, &mut Text)>,
    mut shown_score: Local<f32>,
    combos: Query<&Combo>,
    held: Query<&Held>,
    cores: Query<(), (With<Armoured>, With<Target>)>,
    controls: Controls,
    score: Res<Score>,
    round: Res<Round>,
    options: Res<RoundOptions>,
    menu: Res<State<Menu>>,
    screen: Res<State<Screen>>,
    session: Res<Session>,
    (level, stage): (Res<CurrentLevel>, Res<Stage>),
    time: Res<Time<Real>>,
) {
    // What is shown runs after the score, and never ahead of it.
    let behind = (score.total() as f32 - *shown_score).max(0.0) * (-10.0 * time.delta_secs()).exp();
    *shown_score = score.total() as f32 - behind;
    let bonus = combos.iter().map(|combo| combo.bonus).fold(0, u64::saturating_add);
    for (readout, mut text) in &mut readouts {
        let wanted = match *readout {
            Readout::Score => grouped(score.total().saturating_sub(behind as u64)),
            Readout::Multiplier => format!("×{}", combos.iter().map(Combo::multiplier).max().unwrap_or(1)),
            Readout::Bonus if bonus > 0 => format!("+{} if caught", grouped(bonus)),
            Readout::Targets if level.stage.is_some() => stage.shots_left.to_string(),
            Readout::Goal if level.stage.is_some() => {
                round.reason().unwrap_or("Each serve or paddle hit is one").into()
            }
            Readout::Tweaked if level.stage.is_some() => String::new(),
            Readout::Targets => grouped(round.targets_left.into()),
            Readout::Lives if options.relaxed => "Relaxed".into(),
            Readout::Lives if round.lives > DOTS => format!("+{}", round.lives - DOTS),
            Readout::Prompt
                if **menu == Menu::Closed
                    && !controls.held(Control::Action)
                    && held.iter().any(|held| held.limit.is_none()) =>
            {
                format!("{} to serve, or hold it to aim", controls.name(Control::Action))
            }
            Readout::Goal if !cores.is_empty() => "Wear down every gold core".into(),
            Readout::Goal => goal(&round),
            Readout::Tweaked if session.tweaked && **screen == Screen::Arcade => {
                "Changed tuning (F1): first medal only".into()
            }
            Readout::Action(action) => controls.action_name(&action),
            Readout::Control(control) => controls.name(control),
            Readout::Bonus | Readout::Tweaked | Readout::Prompt | Readout::Lives => String::new(),
        };
        set_text(&mut text, &wanted);
    }
}

fn goal(round: &Round) -> String {
    let bricks = if round.marked { "gold bricks" } else { "bricks" };
    match round.spare {
        0 if round.marked => "Break all the gold".into(),
        0 => "Break every brick".into(),
        spare => format!(
            "Break any {} of the {} {bricks}",
            grouped(round.targets.into()),
            grouped(u64::from(round.targets) + u64::from(spare))
        ),
    }
}

pub(super) fn fill_meters(
    mut meters: Query<(&Meter, &mut Node)>,
    effects: Query<&Effect>,
    score: Res<Score>,
    round: Res<Round>,
    nudge: Res<Nudge>,
    level: Res<CurrentLevel>,
    stage: Res<Stage>,
) {
    for (meter, node) in &mut meters {
        let share = match *meter {
            Meter::Par if let Some(rules) = &level.stage => score.total() as f32 / rules.quota as f32,
            Meter::Targets if let Some(rules) = &level.stage => stage.shots_left as f32 / rules.shots as f32,
            Meter::Par => score.total() as f32 / level.par.max(1) as f32,
            Meter::Targets => round.targets_left as f32 / round.targets.max(1) as f32,
            Meter::Nudge => nudge.meter,
            Meter::Effect(entity) => effects.get(entity).map_or(0.0, |effect| effect.left / effect.seconds),
        };
        fill(node, share);
    }
}

/// A column under a caption.
pub(super) fn stat(name: &str) -> impl Scene + use<> {
    bsn! { column(GAP / 2.0) Children [label(name, Type::Caption)] }
}

/// A meter, whose filled part has the component `marker`.
pub(super) fn bar(color: Color, marker: impl Component + Clone) -> impl Scene {
    let part = |color: Color| bsn! { Node { height: px(5), border_radius: BorderRadius::MAX } BackgroundColor(color) };
    bsn! { part(EDGE) Children [part(color) component(marker)] }
}

pub(super) fn fill(bar: Mut<Node>, share: f32) {
    let share = if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0) };
    bar.map_unchanged(|bar| &mut bar.width).set_if_neq(percent((100.0 * share).floor()));
}

pub(super) fn pulse_multiplier(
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
