//! Playing, pausing, seeking and leaving a replay.

use crate::{
    input::{MenuInput, ReadInput},
    physics::TickLength,
    replay::{Playback, Replay},
    rules::Round,
    screens::{AnswerOpen, Menu, ModeSpeed, Open, Screen, Session, Transitions},
    widgets::Navigate,
};
use bevy::prelude::*;
use std::sync::Arc;

pub(super) const SPEEDS: [f32; 6] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0];
/// Seconds that one step left or right seeks.
const STEP: f32 = 3.0;

pub(super) fn plugin(app: &mut App) {
    let systems = (answer_input, follow_viewer).chain().run_if(resource_exists::<Viewer>);
    app.add_systems(PreUpdate, systems.after(ReadInput).after(Navigate).before(AnswerOpen));
}

/// How the replay is being watched. The keys, a gamepad and the bar all change this.
#[derive(Resource, Clone)]
pub(super) struct Viewer {
    pub playing: bool,
    /// An index into [`SPEEDS`].
    pub speed: usize,
    /// The tick to go to.
    pub seek: Option<u64>,
    pub leaving: bool,
    /// Where the file is, for the player to share it.
    pub file: String,
    /// Those of a tour, or else the one run.
    pub stages: Vec<Arc<Replay>>,
    /// The index of the one that is shown, and of one to go to.
    pub stage: usize,
    pub next_stage: Option<usize>,
}

impl Viewer {
    pub fn new(file: String, stages: Vec<Arc<Replay>>) -> Self {
        Self { playing: true, speed: 3, seek: None, leaving: false, file, stages, stage: 0, next_stage: None }
    }

    /// Goes so many stages on, or back, if there is one there. Returns whether there is.
    pub fn turn(&mut self, stages: isize) -> bool {
        self.next_stage = self.stage.checked_add_signed(stages).filter(|&stage| stage < self.stages.len());
        self.next_stage.is_some()
    }
}

fn answer_input(mut viewer: ResMut<Viewer>, input: Res<MenuInput>, round: Res<Round>, tick: Res<TickLength>) {
    let step = input.step.unwrap_or_default();
    let is_at_edge = if step.x < 0 {
        (round.ticks as f32) * tick.0 < 1.0
    } else {
        round.ticks >= viewer.stages[viewer.stage].ticks()
    };
    if step.x != 0 && !(is_at_edge && viewer.turn(step.x as isize)) {
        viewer.seek = Some(round.ticks.saturating_add_signed((step.x as f32 * STEP / tick.0) as i64));
    }
    viewer.speed = viewer.speed.saturating_add_signed(-step.y as isize).min(SPEEDS.len() - 1);
    viewer.playing ^= input.confirm;
    viewer.leaving |= input.back;
}

fn follow_viewer(
    mut commands: Commands,
    mut viewer: ResMut<Viewer>,
    mut speed: ResMut<ModeSpeed>,
    mut open: MessageWriter<Open>,
    mut transitions: Transitions,
    playback: Res<Playback>,
    round: Res<Round>,
    session: Res<Session>,
) {
    if viewer.playing && round.ticks >= playback.replay().ticks() && viewer.seek.is_none() {
        // It has just run out, or else the player wants it again from the start.
        if !viewer.turn(1) {
            if speed.0 > 0.0 { viewer.playing = false } else { viewer.seek = Some(0) }
        }
    }
    if let Some(tick) = viewer.seek.take() {
        viewer.playing &= tick < playback.replay().ticks();
        commands.queue(move |world: &mut World| Playback::seek(world, tick));
    }
    speed.0 = if viewer.playing { SPEEDS[viewer.speed] } else { 0.0 };
    if std::mem::take(&mut viewer.leaving) {
        if session.is_playtest {
            open.write(Open::BackToEditor);
        } else {
            transitions.enter(Screen::Title);
            transitions.menu.set(Menu::Levels);
        }
    }
}
