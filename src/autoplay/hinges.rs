//! The bot's use of flippers, and of anything else on a hinge that an action works.

use crate::{
    physics::{AngledLine, Position, Velocity},
    rules::{Actions, Family, Held, Hinge, KindName, Kinds, LastingBall},
};
use bevy::prelude::*;

/// It flips when a ball that is coming down is this many seconds, and units, from a flipper.
const LEAD: f32 = 0.04;
const NEAR: f32 = 24.0;
/// With more balls than this it has no attention to spare.
const MOST_BALLS: usize = 16;

pub(super) fn work_hinges(
    mut actions: ResMut<Actions>,
    hinged: Query<(&AngledLine, &Hinge, &KindName)>,
    balls: Query<(&Position, &Velocity), (LastingBall, Without<Held>)>,
    kinds: Res<Kinds>,
) {
    let action_of = |KindName(name): &KindName| kinds.get(Family::Line, name)?.action;
    let mut wanted = Vec::new();
    for (line, hinge, kind) in hinged.iter().filter(|_| balls.iter().len() <= MOST_BALLS) {
        let frame = line.frame();
        let is_over_it = |(position, velocity): (&Position, &Velocity)| {
            let soon = frame.to_local(position.0 + velocity.0 * LEAD);
            let is_above = frame.to_local(position.0).y * frame.axis.x > 0.0;
            // It follows through, and lets a ball that has come to rest against a raised flipper go.
            let is_in_play =
                if hinge.lift == 0.0 { velocity.y <= 0.0 } else { velocity.length() * LEAD > NEAR / 4.0 };
            is_above
                && is_in_play
                && soon.x.abs() < line.length / 2.0
                && soon.y.abs() < NEAR * if hinge.lift == 0.0 { 1.0 } else { 3.0 }
        };
        wanted.extend(action_of(kind).filter(|_| balls.iter().any(is_over_it)));
    }
    for action in hinged.iter().filter_map(|(.., kind)| action_of(kind)) {
        actions.set(action, wanted.contains(&action));
    }
}
