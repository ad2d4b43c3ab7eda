//! The sandbox: the drawing tools on a running world, with balls to pour and gravity to drag.

mod panel;
mod pouring;

use crate::{
    drawing::{Board, Draft, Overlay, SPEED_PER_UNIT, Tool, UseTools},
    field_view::Refit,
    format::{Level, overlay},
    panels::Keystroke,
    physics::PhysicsTuning,
    screens::{ModeSpeed, Screen, Session},
    tuning::{Layer, SetLayer, Tuning},
    view::palette::GOLD,
};
use bevy::prelude::*;
use bevy_egui::egui::{Key, Modifiers};
use pouring::{Spout, pour};

const TOOLS: [Tool; 8] = [
    Tool::Pour,
    Tool::Gravity,
    Tool::Line,
    Tool::Polyline,
    Tool::Arc,
    Tool::Brick,
    Tool::Select,
    Tool::Erase,
];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Spout>()
        .add_plugins(panel::plugin)
        .add_systems(OnEnter(Screen::Sandbox), (set_up, panel::spawn).chain())
        .add_systems(OnExit(Screen::Sandbox), clear_away)
        .add_systems(PreUpdate, toggle_time.after(UseTools).run_if(in_state(Screen::Sandbox)))
        .add_systems(Update, (pour, drag_gravity.after(Refit)).run_if(in_state(Screen::Sandbox)));
}

fn set_up(
    mut board: ResMut<Board>,
    mut spout: ResMut<Spout>,
    mut speed: ResMut<ModeSpeed>,
    session: Res<Session>,
) {
    if !session.keeps_drawing {
        *spout = default();
        let mut level = Level::clone(&session.level);
        let balls = std::mem::take(&mut level.balls);
        *board = Board::new(Draft::new(level), Tool::Pour, &TOOLS);
        board.beneath = Some(Level { balls, ..board.draft.header().clone() });
    }
    board.restart();
    speed.0 = 1.0;
}

fn clear_away(mut board: ResMut<Board>, mut spout: ResMut<Spout>, screen: Res<State<Screen>>) {
    // The screen is already the next one, and for a retry it is the same.
    if **screen != Screen::Sandbox {
        (*board, *spout) = default();
    }
}

fn toggle_time(
    mut keystrokes: MessageReader<Keystroke>,
    mut speed: ResMut<ModeSpeed>,
    mut running_speed: Local<Option<f32>>,
) {
    if speed.0 > 0.0 {
        *running_speed = Some(speed.0);
    }
    for _ in keystrokes.read().filter(|stroke| stroke.is(Modifiers::NONE, Key::Space)) {
        speed.0 = if speed.0 > 0.0 { 0.0 } else { running_speed.unwrap_or(1.0) };
    }
}

fn drag_gravity(
    mut commands: Commands,
    mut marks: Overlay,
    board: Res<Board>,
    physics: Res<PhysicsTuning>,
    tuning: Res<Tuning>,
) {
    if board.tools.tool != Tool::Gravity {
        return;
    }
    let from = board.drag.map_or(board.draft.header().size / 2.0, |[from, _]| from);
    marks.arrow(from, from + physics.gravity / SPEED_PER_UNIT, GOLD);
    let Some([from, to]) = board.drag else { return };

    // In the level's own layer, so that it ends with the sandbox and taints no later score.
    let Vec2 { x, y } = ((to - from) * SPEED_PER_UNIT).round().clamp_length_max(1e5);
    let mut keys = tuning.layer(Layer::Level);
    overlay(&mut keys, &toml::toml! { physics.gravity = [x, y] });
    commands.queue(SetLayer(Layer::Level, keys));
    // The tuning panel's gravity would lie over it, and the latest change should win.
    let mut live = tuning.layer(Layer::Live);
    if live.get_mut("physics").and_then(|physics| physics.as_table_mut()?.remove("gravity")).is_some() {
        commands.queue(SetLayer(Layer::Live, live));
    }
}
