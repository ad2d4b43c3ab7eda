//! Simulates the draft in the background: the test shot, the warnings, and the bot.

use super::background_simulation::{BackgroundSimulation, GameSetup};
use crate::{
    autoplay::Style,
    drawing::Draft,
    format::{BallEntry, Level, Mode, Problem, Source},
    physics::{Ball, Position, Serial, TickLength},
    simulation::{Finding, Simulation, Trial},
};
use bevy::prelude::*;
use std::sync::Arc;

/// Game seconds of the test shot that are shown.
const SHOWN: f32 = 5.0;
const BOT_ROUNDS: u64 = 5;

/// The latest results. Each catches up with the draft as soon as it can.
#[derive(Default)]
pub(super) struct Preview {
    pub path: Vec<Vec2>,
    pub warnings: Vec<Problem>,
    pub findings: Vec<Finding>,
    pub verdict: Option<Trial>,
    /// What the path, and the warnings, were last begun for.
    previewed: Option<(u64, BallEntry, toml::Table)>,
    checked: Option<u64>,
    /// The revision that the bot's verdict was last seen to hold for, and what it played.
    tried: Option<(u64, String)>,
    previewer: BackgroundSimulation<Vec<Vec2>>,
    checker: BackgroundSimulation<Checked>,
    bot: BackgroundSimulation<Trial>,
}

struct Checked {
    revision: u64,
    text: Result<String, Problem>,
    warnings: Vec<Problem>,
    findings: Vec<Finding>,
}

impl Preview {
    /// Keeps the path true to `draft` and `shot`.
    pub fn trace_shot(&mut self, game: &GameSetup, draft: &Draft, shot: &BallEntry) {
        self.path = self.previewer.result().unwrap_or_else(|| std::mem::take(&mut self.path));
        let wanted = Some((draft.revision(), shot.clone(), game.tuning.in_force().clone()));
        if self.previewed != wanted && !self.previewer.is_busy() {
            let (draft, shot) = (draft.without_history(), shot.clone());
            self.previewer.start(game, move |simulation| fly(simulation, draft.level(), shot));
            self.previewed = wanted;
        }
    }

    /// Keeps the warnings true to `draft`. That writes it out, so each text is returned once, with its revision.
    pub fn check(&mut self, game: &GameSetup, draft: &Draft) -> Option<(u64, Result<String, Problem>)> {
        let done = self.checker.result().map(|checked| {
            (self.warnings, self.findings) = (checked.warnings, checked.findings);
            (checked.revision, checked.text)
        });
        if !self.checker.is_busy() && self.checked.replace(draft.revision()) != Some(draft.revision()) {
            let draft = draft.without_history();
            self.checker.start(game, move |simulation| check(simulation, &draft));
        }
        done
    }

    pub fn has_failed(&self) -> bool {
        self.previewer.has_failed || self.checker.has_failed || self.bot.has_failed
    }

    pub fn start_bot(&mut self, game: &GameSetup, draft: &Draft) {
        let level = draft.level();
        (self.verdict, self.tried) = (None, Some((draft.revision(), play_of(draft))));
        self.bot.start(game, |simulation| simulation.trial(&Arc::new(level), Style::Aim, 1..=BOT_ROUNDS));
    }

    /// Also drops a verdict that is no longer of `draft`.
    pub fn bot_is_playing(&mut self, draft: &Draft) -> bool {
        self.tried.take_if(|(revision, play)| {
            std::mem::replace(revision, draft.revision()) != draft.revision() && *play != play_of(draft)
        });
        self.verdict = self.bot.result().or(self.verdict.take()).filter(|_| self.tried.is_some());
        self.bot.is_busy()
    }
}

/// A fingerprint of all that the bot's play depends on.
fn play_of(draft: &Draft) -> String {
    Level { par: 0, ..draft.level() }.fingerprint()
}

/// The path of `shot` through `level`, by the whole of the real rules, until it comes back down.
fn fly(simulation: &mut Simulation, level: Level, shot: BallEntry) -> Vec<Vec2> {
    let floor = if level.mode == Mode::Sandbox { f32::MIN } else { shot.at.y.min(level.size.y / 12.0) };
    let mut path = vec![shot.at];
    simulation.start(Level { mode: Mode::Sandbox, rules: None, balls: vec![shot], ..level });
    let mut balls = simulation.world_mut().query_filtered::<(&Serial, &Position), With<Ball>>();
    while path.last().is_some_and(|at| at.y >= floor)
        && path.len() as f32 * simulation.world().resource::<TickLength>().0 < SHOWN
    {
        simulation.tick();
        let Some((_, at)) = balls.iter(simulation.world()).min_by_key(|(serial, _)| **serial) else { break };
        path.push(at.0);
    }
    path
}

/// What `bankshot check` would say of `draft`, and the places that it would name.
fn check(simulation: &mut Simulation, draft: &Draft) -> Checked {
    let text = draft.to_toml();
    let read = text
        .clone()
        .and_then(|text| Level::read(&Source::new("", text), &simulation.vocabulary().for_drafts()));
    let (warnings, findings) = match read {
        Ok((level, warnings)) => (warnings, simulation.find_flaws(level)),
        Err(problem) => (vec![problem], Vec::new()),
    };
    Checked { revision: draft.revision(), text, warnings, findings }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::Piece;

    #[test]
    fn the_bots_verdict_outlives_a_new_name_or_par_and_no_other_edit() {
        let mut draft = Draft::new(Level::default());
        let tried = Some((draft.revision(), play_of(&draft)));
        let mut preview = Preview { verdict: Some(default()), tried, ..default() };
        draft.header_mut().name = "Named".into();
        draft.header_mut().par = 500;
        preview.bot_is_playing(&draft);
        assert!(preview.verdict.is_some());
        draft.add(Piece::Ball(default()));
        preview.bot_is_playing(&draft);
        assert!(preview.verdict.is_none());
    }
}
