//! Points and the names of shots, floating up from where they were earned.

use crate::{
    field_view::FieldView,
    physics::{Field, Paused},
    rules::{
        Banked, BonusLost, Caught, Collected, Family, Kinds, LevelStart, LifeLost, Returned, Scored,
        TrickShot,
    },
    screens::Screen,
    view::{
        Zoom,
        palette::{DANGER, GOLD, TEXT, Theme},
    },
    widgets::{Type, component, grouped, label, row, width},
};
use bevy::prelude::*;

const MOST_POPUPS: usize = 14;
const BOX: Vec2 = Vec2::new(240.0, 30.0);
/// Units that a pop-up rises in its life.
const RISE: f32 = 46.0;

pub(super) fn plugin(app: &mut App) {
    let clear = |mut commands: Commands, old: Query<Entity, With<ScorePopup>>| {
        old.iter().for_each(|popup| commands.entity(popup).despawn())
    };
    app.add_message::<Popup>().add_systems(LevelStart, clear).add_systems(Update, (announce, float).chain());
}

/// Asks for small words that keep clear of the others.
#[derive(Message, Clone)]
pub(super) struct Popup {
    pub text: String,
    pub at: Vec2,
    pub color: Color,
}

#[derive(Component, Clone)]
struct ScorePopup {
    at: Vec2,
    age: f32,
    lifetime: f32,
}

fn announce(
    mut commands: Commands,
    mut scored: MessageReader<Scored>,
    mut tricks: MessageReader<TrickShot>,
    mut banked: MessageReader<Banked>,
    mut forfeited: MessageReader<BonusLost>,
    mut caught: MessageReader<Caught>,
    mut collected: MessageReader<Collected>,
    mut misses: MessageReader<LifeLost>,
    mut returned: MessageReader<Returned>,
    mut asked: MessageReader<Popup>,
    popups: Query<&ScorePopup>,
    kinds: Res<Kinds>,
    field: Res<Field>,
    theme: Res<Theme>,
    screen: Res<State<Screen>>,
) {
    let low = Vec2::new(field.bounds.center().x, field.bounds.height() * 0.22);
    let mut words: Vec<_> = tricks
        .read()
        .map(|shot| {
            (
                format!("{} +{}", shot.trick.title(), shot.points),
                shot.at + Vec2::Y * 34.0,
                Type::Heading,
                theme.palette.line,
            )
        })
        .collect();
    let banks = caught
        .read()
        .map(|caught| Banked { at: caught.at, points: caught.banked })
        .chain(banked.read().copied());
    words.extend(banks.filter(|bank| bank.points > 0).map(|Banked { at, points }| {
        (format!("Banked +{}", grouped(points)), at + Vec2::Y * 30.0, Type::Strong, GOLD)
    }));
    for Collected { kind, at } in collected.read() {
        words.extend(kinds.get(Family::Pickup, kind).map(|kind| {
            (kind.title(), *at + Vec2::Y * 30.0, Type::Heading, kind.look.color.unwrap_or(TEXT))
        }));
    }
    words.extend(misses.read().map(|miss| {
        if miss.free {
            ("Free ball".into(), low, Type::Heading, TEXT)
        } else {
            ("Ball lost".into(), low, Type::Heading, DANGER)
        }
    }));
    words.extend(forfeited.read().map(|lost| {
        (format!("{} not banked", grouped(lost.points)), lost.at.with_y(low.y - 50.0), Type::Heading, DANGER)
    }));
    words.extend(returned.read().map(|_| ("Ball returned".into(), low, Type::Heading, TEXT)));
    words.extend(asked.read().cloned().map(|Popup { text, at, color }| (text, at, Type::Caption, color)));
    let room = MOST_POPUPS.saturating_sub(popups.iter().len());
    words.extend(scored.read().take(room).map(|scored| {
        (grouped(scored.points), scored.at, Type::Strong, if scored.multiplier > 1 { GOLD } else { TEXT })
    }));
    scored.clear();

    let mut taken: Vec<_> =
        popups.iter().map(|popup| popup.at + Vec2::Y * RISE * popup.age / popup.lifetime).collect();
    for (text, at, style, color) in words.into_iter().take(MOST_POPUPS).filter(|_| **screen != Screen::Title)
    {
        // Kept inside the field, and moved down until it is clear of the others.
        let margin = Vec2::new(text.len() as f32 * 7.5, RISE + 18.0);
        let mut at = at.max(field.bounds.min + margin).min(field.bounds.max - margin);
        let rises = at.y < low.y && style == Type::Caption;
        while style != Type::Strong
            && taken.iter().any(|other| (*other - at).abs().cmplt(Vec2::new(110.0, 26.0)).all())
        {
            at.y += if rises { 28.0 } else { -28.0 };
        }
        taken.push(at);
        commands.spawn_scene(bsn! {
            component(ScorePopup { at, age: 0.0, lifetime: if style == Type::Heading { 1.3 } else { 0.85 } })
            row(0.0)
            width(BOX.x)
            Node { position_type: PositionType::Absolute, height: px(BOX.y), justify_content: JustifyContent::Center }
            Children [label(&text, style) TextColor(color) TextShadow { offset: Vec2::splat(1.5) }]
        });
    }
}

fn float(
    mut commands: Commands,
    mut popups: Query<(Entity, &mut ScorePopup, &mut UiTransform, &Children)>,
    mut texts: Query<(&mut TextColor, &mut TextShadow)>,
    field_view: Res<FieldView>,
    zoom: Res<Zoom>,
    paused: Res<Paused>,
    time: Res<Time<Real>>,
) {
    for (entity, mut popup, mut transform, children) in &mut popups {
        popup.age += time.delta_secs();
        let through = popup.age / popup.lifetime;
        if through >= 1.0 || paused.0 {
            commands.entity(entity).despawn();
        }
        let corner =
            zoom.apply(*field_view).to_ui(popup.at + Vec2::Y * RISE * through * (2.0 - through)) - BOX / 2.0;
        transform.translation = Val2::px(corner.x, corner.y);
        transform.scale = Vec2::splat(EaseFunction::BackOut.sample_clamped(popup.age / 0.15));
        if let Ok((mut color, mut shadow)) = texts.get_mut(children[0]) {
            let alpha = (3.0 * (1.0 - through)).clamp(0.0, 1.0);
            color.0.set_alpha(alpha);
            shadow.color.set_alpha(alpha);
        }
    }
}
