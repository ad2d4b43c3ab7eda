//! How a kind looks, as plain data. The window draws it; with no window it costs nothing.

use crate::geometry::Frame;
use bevy::prelude::*;
use std::{f32::consts::TAU, sync::Arc};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Burst>();
}

/// A kind's colour and markings. The outline comes from the piece's true shape.
#[derive(Clone, Copy, Debug)]
pub struct Look {
    /// `None` takes the world's colour for this family of piece.
    pub color: Option<Color>,
    /// Draws the markings around (0, 0), given half the piece's width and height.
    pub marks: fn(&mut Pen, Vec2),
    /// Only its outline is bright, as if it could be seen through.
    pub hollow: bool,
}

impl Default for Look {
    fn default() -> Self {
        Self { color: None, marks: |_, _| {}, hollow: false }
    }
}

impl Look {
    /// A colour and markings. Give every kind a marking: colour alone is not enough for every player.
    pub fn new(color: impl Into<Color>, marks: fn(&mut Pen, Vec2)) -> Self {
        Self { color: Some(color.into()), marks, hollow: false }
    }

    /// Makes it see-through.
    pub fn hollow(self) -> Self {
        Self { hollow: true, ..self }
    }
}

/// The colour of one ball, line, brick or zone, in place of its kind's. A target stays gold, with this as its rim and markings.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component)]
pub struct OwnColor(pub Color);

/// One piece's own markings, in place of its [`Look`]'s. [`Kind::marks`](super::Kind::marks) keeps them up to date.
#[derive(Component, Reflect, Clone)]
#[reflect(opaque, Component)]
pub struct Markings {
    /// Pieces of one kind and size that have the same share a mesh.
    pub id: u64,
    /// Draws them around (0, 0), given half the piece's width and height.
    pub draw: Arc<dyn Fn(&mut Pen, Vec2) + Send + Sync>,
}

impl Markings {
    /// Markings that depend on nothing but `source`.
    pub fn new(
        source: &impl serde::Serialize,
        draw: impl Fn(&mut Pen, Vec2) + Send + Sync + 'static,
    ) -> Self {
        Self {
            id: xxhash_rust::xxh3::xxh3_64(&serde_json::to_vec(source).unwrap_or_default()),
            draw: Arc::new(draw),
        }
    }
}

/// One marking.
#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    /// A thin line through points.
    Line(Vec<Vec2>),
    /// A filled polygon.
    Fill(Vec<Vec2>),
}

/// Collects a look's markings.
#[derive(Default)]
pub struct Pen {
    /// What has been drawn.
    pub marks: Vec<Mark>,
}

impl Pen {
    /// A thin line through `points`.
    pub fn line(&mut self, points: impl IntoIterator<Item = impl Into<Vec2>>) -> &mut Self {
        self.marks.push(Mark::Line(points.into_iter().map(Into::into).collect()));
        self
    }

    /// A filled polygon.
    pub fn fill(&mut self, points: impl IntoIterator<Item = impl Into<Vec2>>) -> &mut Self {
        self.marks.push(Mark::Fill(points.into_iter().map(Into::into).collect()));
        self
    }

    /// The outline of a circle.
    pub fn ring(&mut self, centre: impl Into<Vec2>, radius: f32) -> &mut Self {
        self.line(around(centre.into(), (radius / 2.0).clamp(24.0, 96.0) as u32, move |_| radius))
    }

    /// A filled circle.
    pub fn dot(&mut self, centre: impl Into<Vec2>, radius: f32) -> &mut Self {
        self.fill(around(centre.into(), 16, move |_| radius))
    }

    /// A filled star around (0, 0).
    pub fn star(&mut self, tips: u32, outer: f32, inner: f32) -> &mut Self {
        self.fill(around(Vec2::ZERO, 2 * tips, move |step| if step % 2 == 0 { outer } else { inner }))
    }

    /// An arrowhead with its tip at `tip`, as long as `toward` and pointing the same way.
    pub fn arrowhead(&mut self, tip: impl Into<Vec2>, toward: Vec2) -> &mut Self {
        let tip = tip.into();
        self.line([tip - toward + toward.perp(), tip, tip - toward - toward.perp()])
    }

    /// Calls `draw` at evenly spread places along x, about `spacing` apart, within `half_length` of 0.
    pub fn along(&mut self, half_length: f32, spacing: f32, mut draw: impl FnMut(&mut Self, f32)) {
        let count = (2.0 * half_length / spacing).round().clamp(1.0, 200.0);
        for place in 0..count as u32 {
            draw(self, half_length * ((2 * place + 1) as f32 / count - 1.0));
        }
    }
}

fn around(centre: Vec2, steps: u32, radius: impl Fn(u32) -> f32) -> impl Iterator<Item = Vec2> {
    (0..=steps).map(move |step| {
        Frame::new(centre, TAU * step as f32 / steps as f32).to_world(Vec2::Y * radius(step))
    })
}

/// Asks the window for a shock wave and a boom.
#[derive(Message, Clone, Copy, Debug)]
pub struct Burst {
    /// Its centre.
    pub at: Vec2,
    /// How far it spreads.
    pub radius: f32,
    /// Its colour.
    pub color: Color,
}
