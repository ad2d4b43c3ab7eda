//! The first world teaches the lob, banking and the nudge, each when it matters, until the player has done it once.

use super::callout::{Advise, Callout};
use crate::{
    input::{Controls, Device},
    physics::{Field, Position, Velocity},
    rules::{Aiming, Caught, Combo, Held, LastingBall, Nudge, Outcome, Paddle, PlayerInput, Round, Scored},
    screens::Session,
    storage::{Control, Progress, Saving, Store},
    widgets::grouped,
};
use bevy::prelude::*;

/// Units above the paddle at which advice is shown.
const HEIGHT: f32 = 130.0;
/// A nudge counts once it has used this share of its meter.
const REAL_NUDGE: f32 = 0.2;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (note_what_is_done, advise).chain().in_set(Advise::Lessons));
}

#[derive(Clone, Copy, PartialEq)]
enum Lesson {
    Aim,
    Lob,
    Bank,
    Nudge,
}

impl Lesson {
    /// What the player's progress calls it.
    fn name(self) -> &'static str {
        ["lesson.aim", "lesson.lob", "lesson.bank", "lesson.nudge"][self as usize]
    }

    /// Each starts in a level of its own, and goes on through the first world.
    fn is_due(self, session: &Session, progress: &Progress) -> bool {
        let slot = session.entry.as_ref().and_then(|entry| entry.slot());
        slot.is_some_and(|slot| slot.world == 1 && slot.number >= [1, 1, 2, 3][self as usize])
            && !progress.learnt.contains(self.name())
    }
}

fn note_what_is_done(
    mut progress: Saving<Progress>,
    mut caught: MessageReader<Caught>,
    mut scored: MessageReader<Scored>,
    mut has_aimed: Local<bool>,
    mut has_caught: Local<bool>,
    aiming: Aiming,
    input: Res<PlayerInput>,
    nudge: Res<Nudge>,
    session: Res<Session>,
) {
    *has_aimed |= aiming.place(&input).is_some();
    let banked = caught.read().map(|caught| caught.banked).max();
    // A target that the serve broke was not lobbed at.
    *has_caught = (*has_caught || banked.is_some()) && !aiming.is_possible();
    let done = [
        (Lesson::Aim, *has_aimed && !aiming.is_possible()),
        (Lesson::Lob, scored.read().filter(|scored| scored.target).count() > 0 && *has_caught),
        (Lesson::Bank, banked.is_some_and(|points| points > 0)),
        (Lesson::Nudge, nudge.active && nudge.meter < 1.0 - REAL_NUDGE),
    ];
    for (lesson, _) in done.into_iter().filter(|&(_, is_done)| is_done) {
        if lesson.is_due(&session, &progress.store) {
            progress.update(|progress| progress.learnt.insert(lesson.name().into()));
        }
    }
}

fn advise(
    mut callout: ResMut<Callout>,
    balls: Query<(&Position, &Velocity, &Combo), (LastingBall, Without<Held>)>,
    paddle: Single<&Paddle>,
    aiming: Aiming,
    controls: Controls,
    input: Res<PlayerInput>,
    nudge: Res<Nudge>,
    round: Res<Round>,
    session: Res<Session>,
    progress: Res<Store<Progress>>,
    field: Res<Field>,
) {
    let is_due = |lesson: Lesson| lesson.is_due(&session, &progress) && round.outcome == Outcome::Running;
    let button = if *controls.device == Device::Mouse {
        "the mouse button".into()
    } else {
        controls.name(Control::Action)
    };
    let words = match balls.iter().min_by(|a, b| a.0.y.total_cmp(&b.0.y)) {
        None if !is_due(Lesson::Aim) || !aiming.is_possible() => return,
        None if aiming.place(&input).is_some() => "Move to aim at the gold, and let go".into(),
        None => format!("Hold {button} to aim"),
        Some((position, velocity, combo)) => {
            let is_coming_down = velocity.y < 0.0 && position.y < 0.55 * field.bounds.max.y;
            let is_wide = (position.x - paddle.centre.x).abs() > paddle.size.x;
            if is_due(Lesson::Bank) && combo.bonus > 0 {
                format!("Catch the ball to bank +{}", grouped(combo.bonus))
            } else if is_due(Lesson::Bank) && combo.multiplier() > 1 {
                format!("Off a line: bricks now pay ×{}", combo.multiplier())
            } else if is_due(Lesson::Nudge)
                && velocity.y < 0.0
                && nudge.meter > REAL_NUDGE
                && (is_wide || nudge.active)
            {
                format!("Hold {button} to pull the ball to you")
            } else if is_due(Lesson::Lob) && is_coming_down {
                "Catch it off centre to lob it that way".into()
            } else {
                return;
            }
        }
    };
    callout.0.get_or_insert((words, Vec2::new(field.bounds.center().x, paddle.centre.y + HEIGHT)));
}
