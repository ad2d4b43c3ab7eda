//! The debug overlay: velocities, contact normals, a line's own frame, and timings.

use super::{Panels, color, point};
use crate::{
    field_view::FieldView,
    physics::{AngledLine, Ball, Hit, Paused, Position, Struck, Velocity},
    view::{
        Zoom,
        palette::{DANGER, GOLD, INK, TEXT},
    },
};
use bevy::{platform::time::Instant, prelude::*};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass, egui};
use std::collections::VecDeque;

const MOST_ARROWS: usize = 500;
const NORMALS_KEPT: usize = 12;
/// A velocity is drawn as the way that the ball would go in this many seconds.
const LOOK_AHEAD: f32 = 0.1;

pub(super) fn plugin(app: &mut App) {
    let is_on = |panels: Res<Panels>| panels.overlay && !panels.covered;
    app.init_resource::<Readings>()
        .add_systems(
            FixedFirst,
            (|mut readings: ResMut<Readings>| readings.tick_began = Some(Instant::now())).run_if(is_on),
        )
        .add_systems(FixedLast, note_tick.run_if(is_on))
        .add_systems(EguiPrimaryContextPass, draw.run_if(is_on));
}

#[derive(Resource, Default)]
struct Readings {
    tick_began: Option<Instant>,
    /// Running means, in milliseconds.
    tick: f32,
    frame: f32,
    hits: VecDeque<Hit>,
    last_line: Option<Entity>,
}

fn note_tick(mut readings: ResMut<Readings>, mut hits: MessageReader<Hit>, paused: Res<Paused>) {
    if let Some(began) = readings.tick_began.take().filter(|_| !paused.0) {
        readings.tick = readings.tick.lerp(began.elapsed().as_secs_f32() * 1000.0, 0.05);
    }
    for &hit in hits.read() {
        readings.hits.push_front(hit);
        readings.hits.truncate(NORMALS_KEPT);
        if let Struck::Line(line) = hit.struck {
            readings.last_line = Some(line);
        }
    }
}

fn draw(
    mut contexts: EguiContexts,
    mut readings: ResMut<Readings>,
    balls: Query<(&Position, &Velocity), With<Ball>>,
    lines: Query<&AngledLine>,
    field_view: Res<FieldView>,
    zoom: Res<Zoom>,
    time: Res<Time<Real>>,
) {
    let Ok(context) = contexts.ctx_mut() else { return };
    let field_view = zoom.apply(field_view.in_points());
    let painter = context.layer_painter(egui::LayerId::new(egui::Order::Middle, "overlay".into()));
    let arrow = |from: Vec2, along: Vec2, tint: Color| {
        let (from, to) = (point(field_view.to_pixel(from)), point(field_view.to_pixel(from + along)));
        painter.arrow(from, to - from, egui::Stroke::new(1.5, color(tint)));
        to
    };
    for (position, velocity) in balls.iter().take(MOST_ARROWS) {
        arrow(position.0, velocity.0 * LOOK_AHEAD, TEXT);
    }
    for (age, hit) in readings.hits.iter().enumerate() {
        arrow(hit.point, hit.normal * 36.0, GOLD.with_alpha(1.0 - age as f32 / NORMALS_KEPT as f32));
    }
    if let Some(frame) = readings.last_line.and_then(|line| lines.get(line).ok()).map(AngledLine::frame) {
        for (name, axis, tint) in
            [("x", frame.axis, DANGER), ("y", frame.axis.perp(), Color::srgb(0.4, 1.0, 0.5))]
        {
            painter.text(
                arrow(frame.origin, axis * 70.0, tint),
                egui::Align2::LEFT_BOTTOM,
                name,
                egui::FontId::proportional(16.0),
                color(tint),
            );
        }
    }

    readings.frame = readings.frame.lerp(time.delta_secs() * 1000.0, 0.1);
    let text = format!(
        "tick {:.3} ms    frame {:.1} ms    balls {}",
        readings.tick,
        readings.frame,
        balls.iter().len()
    );
    let galley = painter.layout_no_wrap(text, egui::FontId::monospace(13.0), color(TEXT));
    let place =
        egui::Align2::CENTER_TOP.anchor_size(egui::pos2(field_view.window.x / 2.0, 48.0), galley.size());
    painter.rect_filled(place.expand(5.0), 4.0, color(INK));
    painter.galley(place.min, galley, color(TEXT));
}
