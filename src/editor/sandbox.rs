//! The sandbox: the drawing tools on a running world, with balls to pour and gravity to drag.

use super::{
    Request, Tool,
    edit_session::Work,
    fields::{caption, left_panel, level_heading},
    keys::shortcut,
    tools::SPEED_PER_UNIT,
};
use crate::{
    format::{BallEntry, MAX_BALLS, overlay},
    physics::{Ball, PhysicsTuning, Position, Velocity},
    tuning::{Layer, Tuning},
    view::palette::GOLD,
    widgets::grouped,
};
use bevy::prelude::*;
use bevy_egui::egui::{self, Key, Modifiers, Ui};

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
/// The radius of the stream, in units.
const SPOUT: f32 = 24.0;

pub(super) struct Sandbox {
    /// The level's own.
    pub balls: Vec<BallEntry>,
    pub pace: f32,
    /// Balls a second.
    flow: f32,
    /// The part of a ball that the last frame owed, and how many have been poured.
    owed: f32,
    poured: u32,
}

impl Sandbox {
    pub fn new(balls: Vec<BallEntry>) -> Self {
        Self { balls, pace: 1.0, flow: 300.0, owed: 0.0, poured: 0 }
    }

    pub fn show(&mut self, ui: &mut Ui, world: &mut World, work: &mut Work) {
        let mut balls = world.query_filtered::<Entity, With<Ball>>();
        let (count, mut clear, mut pause) = (balls.iter(world).len(), false, false);
        left_panel(ui, |ui| {
            level_heading(ui, work.draft.header());
            work.palette(ui, world, &TOOLS);
            if work.tools.tool == Tool::Pour {
                caption(ui, "Balls a second");
                ui.add(egui::Slider::new(&mut self.flow, 1.0..=10_000.0).logarithmic(true).integer());
            }
            caption(ui, "Time (Space stops it)");
            ui.add(egui::Slider::new(&mut self.pace, 0.0..=2.0).suffix("×"));
            caption(ui, &format!("Balls: {}", grouped(count as u64)));
            ui.horizontal(|ui| {
                (clear, pause) = (ui.button("Remove all").clicked(), ui.button("Menu").clicked())
            });
        });
        if clear {
            balls.iter(world).collect::<Vec<_>>().into_iter().for_each(|ball| _ = world.despawn(ball));
        }
        if shortcut(ui, Modifiers::NONE, Key::Space) {
            self.pace = if self.pace > 0.0 { 0.0 } else { 1.0 };
        }

        let board = work.board(ui, world, |_, _| true);
        work.answer_copying_keys(ui, world);
        if work.answer_keys(ui) || pause {
            world.write_message(Request::Pause);
        }
        match (work.tools.tool, board.drag) {
            (Tool::Pour, Some([from, to])) if count < MAX_BALLS => self.pour(world, to, (to - from) * 2.0),
            (Tool::Gravity, Some([from, to])) => {
                set_gravity(world, ((to - from) * SPEED_PER_UNIT).round().clamp_length_max(1e5))
            }
            _ => self.owed = 1.0,
        }
        if work.tools.tool == Tool::Gravity {
            let from = board.drag.map_or(work.draft.header().size / 2.0, |[from, _]| from);
            board.arrow(from, from + world.resource::<PhysicsTuning>().gravity / SPEED_PER_UNIT, GOLD);
        }
    }

    fn pour(&mut self, world: &mut World, at: Vec2, velocity: Vec2) {
        self.owed += self.flow * world.resource::<Time<Real>>().delta_secs().min(0.1);
        let first = self.poured;
        (self.poured, self.owed) = (first + self.owed as u32, self.owed.fract());
        world.spawn_batch((first..self.poured).map(move |ball| {
            // Two irrational steps scatter the balls evenly, so that no two take the same path.
            let [turn, spread] =
                [0.754_877_666, 0.569_840_291].map(|step| (f64::from(ball) * step).fract() as f32);
            let offset = Vec2::from_angle(turn * std::f32::consts::TAU) * spread.sqrt() * SPOUT;
            (Ball::default(), Position(at + offset), Velocity(velocity + offset * 3.0))
        }));
    }
}

/// In the level's own layer, so that it ends with the sandbox and taints no later score.
fn set_gravity(world: &mut World, gravity: Vec2) {
    let mut keys = world.resource::<Tuning>().layer(Layer::Level);
    let (x, y) = (gravity.x, gravity.y);
    overlay(&mut keys, &toml::toml! { physics.gravity = [x, y] });
    Tuning::set_layer(world, Layer::Level, keys);
    // The panel's gravity would lie over it, and the latest change should win.
    let mut live = world.resource::<Tuning>().layer(Layer::Live);
    if live.get_mut("physics").and_then(|physics| physics.as_table_mut()?.remove("gravity")).is_some() {
        Tuning::set_layer(world, Layer::Live, live);
    }
}
