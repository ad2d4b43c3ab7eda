//! Shows where pieces may go, and a real shot at the one that is selected.

use super::placing::Hand;
use crate::{
    drawing::Overlay,
    field_view::Refit,
    physics::{BallTuning, Tracer},
    rules::{InGroup, Launcher, Paddle, PlayerInput, Upgrades},
    screens::{Menu, Screen, TourCatalog},
    storage::{Store, Tours},
    tour::TABLE_AREAS,
    view::palette::{DANGER, GOLD, TEXT},
};
use bevy::prelude::*;

/// Shots tried across the paddle, and the seconds for which each is followed.
const SHOTS: i32 = 24;
const SECONDS: f32 = 3.5;
/// Real seconds between searches for the best of them.
const SEARCH_EVERY: f32 = 0.1;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        draw.after(Refit).run_if(in_state(Screen::Table).and_then(in_state(Menu::Closed))),
    );
}

fn draw(
    mut overlay: Overlay,
    mut input: ResMut<PlayerInput>,
    mut aim: Local<(f32, f32)>,
    paddle: Single<&Paddle>,
    members: Query<&InGroup>,
    (tracer, launcher, ball): (Tracer, Launcher, Res<BallTuning>),
    hand: Res<Hand>,
    tours: Res<Store<Tours>>,
    catalog: Res<TourCatalog>,
    time: Res<Time<Real>>,
) {
    let tour = tours.current.as_ref().map(|record| &record.tour).filter(|tour| tour.offers.is_empty());
    let Some((index, placed)) =
        tour.zip(hand.selected).and_then(|(tour, index)| Some((index, tour.table.get(index)?)))
    else {
        return;
    };
    let (placed, [low, left, right]) = (hand.wanted.as_ref().unwrap_or(placed), TABLE_AREAS);
    let edge = [
        low.min,
        low.min.with_x(low.max.x),
        right.max,
        right.max.with_x(right.min.x),
        right.min,
        left.max.with_y(left.min.y),
        left.max,
        left.max.with_x(left.min.x),
        low.min,
    ];
    overlay.path(&edge, 1.5, GOLD.with_alpha(0.12));
    let tint = if hand.objection.is_some() { DANGER } else { GOLD };
    overlay.ring(placed.at, 13.0, tint);
    for piece in placed.pieces(&catalog).iter().filter(|_| hand.objection.is_some()) {
        overlay.path(&piece.outline(), 2.0, tint);
    }

    // Its path, and how far that misses the piece by. Of those that meet it, the best breaks most.
    let group = Some(Upgrades::group_of(&placed.id, index));
    let shot = |offset: f32| {
        let mut trace =
            tracer.launch(paddle.seat(offset, ball.radius), launcher.velocity(offset), ball.radius);
        let (floor, mut path, mut miss, mut meets) = (trace.position.y, Vec::new(), f32::MAX, false);
        while trace.seconds < SECONDS && trace.position.y >= floor {
            trace.step(|hit| {
                meets |= hit
                    .struck
                    .entity()
                    .and_then(|piece| members.get(piece).ok())
                    .is_some_and(|member| member.group == group)
            });
            miss = miss.min(trace.position.distance(placed.at));
            path.push(trace.position);
        }
        (path, if meets { -(trace.broken.len() as f32) } else { miss })
    };
    let (offset, waited) = &mut *aim;
    *waited += time.delta_secs();
    if *waited > SEARCH_EVERY {
        let offsets = (0..=SHOTS).map(|step| 0.9 * (2 * step - SHOTS) as f32 / SHOTS as f32);
        // The present one wins a near tie, so that the path does not flicker.
        let ranked = offsets.map(|other| (other, shot(other).1 - if other == *offset { 1.5 } else { 0.0 }));
        (*offset, *waited) =
            (ranked.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0.0, |(offset, _)| offset), 0.0);
    }
    *input = PlayerInput { paddle: Some(paddle.seat(*offset, 0.0).x), nudge: true, serve: false };
    for &at in shot(*offset).0.iter().step_by(3) {
        overlay.dot(at, 1.8, TEXT.with_alpha(0.55));
    }
}
