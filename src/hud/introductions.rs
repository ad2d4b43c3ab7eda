//! Says in one line what a kind of piece does, when the player first meets one.

use super::callout::{Advise, Callout};
use crate::{
    physics::{AngledLine, Brick, Position, Serial, Zone},
    rules::{Family, KindName, Kinds, Outcome, Pickup, Round},
    screens::Session,
    storage::{Progress, Saving},
    view::{Marks, palette::GOLD},
};
use bevy::prelude::*;

/// Seconds for which each is shown.
const SHOWN: f32 = 3.5;
/// Seconds between searches for a new kind.
const LOOK_EVERY: f32 = 0.25;

/// Levels have few pieces below this many units.
const CLEAR_HEIGHT: f32 = 300.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, introduce.in_set(Advise::Introductions));
}

struct Introduction {
    piece: Entity,
    /// What the player's progress calls the kind.
    name: String,
    words: String,
    shown_for: f32,
}

fn introduce(
    mut callout: ResMut<Callout>,
    mut progress: Saving<Progress>,
    mut marks: ResMut<Marks>,
    mut current: Local<Option<Introduction>>,
    mut since_look: Local<f32>,
    pieces: Query<(
        Entity,
        &Serial,
        AnyOf<(&KindName, &Pickup)>,
        AnyOf<(&AngledLine, &Brick, &Zone, &Position)>,
    )>,
    kinds: Res<Kinds>,
    round: Res<Round>,
    session: Res<Session>,
    time: Res<Time<Real>>,
) {
    // Not in the editor's playtest, and never over a lesson.
    if (session.entry.is_none() && session.tour_stage.is_none())
        || callout.0.is_some()
        || round.outcome != Outcome::Running
    {
        return;
    }
    *since_look += time.delta_secs();
    if current.is_none() && *since_look > LOOK_EVERY {
        *since_look = 0.0;
        let name_of = |family, name: &str| format!("{family:?}.{name}").to_lowercase();
        let families = [Family::Line, Family::Brick, Family::Zone, Family::Pickup];
        let all =
            families.into_iter().flat_map(|family| kinds.of(family).iter().map(move |kind| (family, kind)));
        let unmet: Vec<_> = all
            .filter(|(family, kind)| {
                kind.name != "plain"
                    && !kind.about.is_empty()
                    && !progress.store.learnt.contains(&name_of(*family, kind.name))
            })
            .collect();
        let new = pieces.iter().filter_map(|(piece, serial, names, shape)| {
            let (family, name) = match (names, shape) {
                ((_, Some(pickup)), _) => (Family::Pickup, &pickup.kind),
                ((Some(name), _), (Some(_), ..)) => (Family::Line, &name.0),
                ((Some(name), _), (_, Some(_), ..)) => (Family::Brick, &name.0),
                ((name, _), _) => (Family::Zone, &name?.0),
            };
            Some((serial, piece, *unmet.iter().find(|(other, kind)| *other == family && kind.name == name)?))
        });
        *current = new.min_by_key(|&(serial, ..)| serial).map(|(_, piece, (family, kind))| Introduction {
            piece,
            name: name_of(family, kind.name),
            words: format!("{}: {}", kind.title(), kind.about),
            shown_for: 0.0,
        });
    }
    let Some(introduction) = &mut *current else { return };
    introduction.shown_for += time.delta_secs().min(0.1);
    let place = pieces.get(introduction.piece).ok().and_then(|(.., shape)| match shape {
        (Some(line), ..) => Some(line.centre),
        (_, Some(brick), ..) => Some(brick.centre),
        (.., Some(zone), _) => Some(zone.centre),
        (.., position) => position.map(|position| position.0),
    });
    match place.filter(|_| introduction.shown_for < SHOWN) {
        Some(at) => {
            marks.ring(at, 34.0 + 4.0 * (6.0 * introduction.shown_for).sin(), GOLD);
            // Under the level, which it would otherwise hide.
            let height = if at.y < 260.0 { at.y + 66.0 } else { (at.y - 66.0).min(CLEAR_HEIGHT) };
            for step in 2..((at.y - height) / 18.0) as i32 {
                marks.dot(at - Vec2::Y * 18.0 * step as f32, 2.0, GOLD);
            }
            callout.0 = Some((introduction.words.clone(), at.with_y(height)));
        }
        None => {
            // One that was gone before it could be read is shown again another time.
            if introduction.shown_for > SHOWN / 3.0 {
                progress.update(|progress| progress.learnt.insert(introduction.name.clone()));
            }
            *current = None;
        }
    }
}
