//! Lines and zones that a ball goes through: gates, portals and pockets.

use super::{
    Clock, Contact, Flight, Pinned, Position, PreviousPosition, Response, Serial, Struck, TickLength,
    Velocity, obstacle::Obstacle, space::Space,
};
use crate::geometry::{Nearest, Sweep};
use bevy::{platform::collections::HashMap, prelude::*};
use serde::{Deserialize, Serialize};

/// A ball crosses a line when its centre is this near, for each unit of the largest coordinate in play, and comes
/// out twice as far beyond. That is several roundings, so it can neither slip across unseen nor cross twice.
const NEAR_PER_UNIT: f32 = 2e-6;
/// Units. A ball that enters a shape is put this far in, where it counts as inside.
const WELL_INSIDE: f32 = 0.1;

/// A ball does not bounce off this. When its centre crosses the line, or enters the zone, there is a [`Hit`](super::Hit).
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Default)]
pub enum Sensor {
    /// The ball flies on.
    #[default]
    Pass,
    /// It comes out of another sensor, as far along it, with its velocity turned by the angle between the two.
    Portal {
        /// The other. While that is gone or [`Intangible`](super::Intangible), the ball flies on.
        exit: Entity,
        /// The least speed at which it leaves, straight out of the exit.
        kick: f32,
    },
    /// It is [`Captured`] at the centre, and then thrown out.
    Capture {
        /// How long it is held.
        seconds: f32,
        /// Units a second, in the sensor's own frame.
        velocity: Vec2,
    },
}

/// This ball is held by a [`Sensor::Capture`].
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[reflect(Component)]
#[require(Pinned)]
pub struct Captured {
    /// The sensor.
    pub by: Serial,
    /// The [`Clock`]'s time at which it leaves.
    pub until: f64,
    /// How it then moves, in the sensor's own frame.
    pub velocity: Vec2,
}

fn nearness(flight: &Flight, sensor: &Obstacle) -> f32 {
    let travel = flight.path.velocity.abs().max_element() * flight.remaining;
    NEAR_PER_UNIT * (flight.path.position.abs().max_element() + travel + sensor.reach + 100.0)
}

/// When the ball's centre first crosses or enters `sensor`.
pub(super) fn sensor_contact(flight: &Flight, entity: Entity, sensor: &Obstacle) -> Option<Contact> {
    let (frame, local) = sensor.view_of(flight);
    if !sensor.is_line {
        let touch = Sweep { radius: 0.0, ..local }
            .against_spinning(sensor.motion.spin, |point| sensor.nearest_in_frame(point))?;
        let ball = local.path.after(touch.time);
        let is_entering = (ball.velocity - sensor.motion.spin * ball.position.perp()).dot(touch.normal) < 0.0;
        return sensor.contact(touch, &frame, Struck::Other(entity)).filter(|_| !touch.inside && is_entering);
    }
    let side = 1f32.copysign(local.path.position.y - sensor.offset.y);
    let touch = Sweep { radius: nearness(flight, sensor), ..local }
        .against_spinning(sensor.motion.spin, |point| {
            Nearest::on_face((point.y - sensor.offset.y) * side, Vec2::Y * side)
        })?;
    let then = flight.after(touch.time);
    let along = sensor.frame_at(then.elapsed).to_local(then.path.position).x - sensor.offset.x;
    let is_between_ends = along.abs() <= sensor.shape.half_size.x;
    sensor.contact(touch, &frame, Struck::Line(entity)).filter(|_| is_between_ends || !touch.reached)
}

/// Where a ball that has reached `entry` goes on from. `normal` points back the way that it came.
#[cold]
pub(super) fn response(
    sensor: Sensor,
    entry: &Obstacle,
    flight: &Flight,
    normal: Vec2,
    space: &Space,
) -> Response {
    let (frame, ball) = (entry.frame_at(flight.elapsed), flight.path);
    let (exit, kick) = match sensor {
        Sensor::Capture { .. } => {
            return Response::Launch { from: frame.to_world(entry.offset), velocity: Vec2::ZERO };
        }
        Sensor::Portal { exit, kick } => (space.obstacle(exit).filter(|(exit, _)| exit.kind.is_some()), kick),
        Sensor::Pass => (None, 0.0),
    };
    let (exit, kick) = exit.as_ref().map_or((entry, 0.0), |(exit, _)| (exit, kick));
    let (exit_frame, onward) = (exit.frame_at(flight.elapsed), -frame.direction_to_local(normal));
    let mut place = frame.to_local(ball.position) - entry.offset;
    let mut velocity =
        frame.direction_to_local(ball.velocity - entry.point_velocity(ball.position, flight.elapsed));
    // A ball that starts on a sensor may be going either way, and must not be stopped by a kick of zero.
    if kick > 0.0 {
        velocity += onward * (kick - velocity.dot(onward)).max(0.0);
    }
    if entry.is_line {
        place = place.with_y(0.0) * exit.shape.half_size.x / entry.shape.half_size.x.max(f32::EPSILON);
        let mut there = *flight;
        there.path.position = exit_frame.to_world(place + exit.offset);
        there.path.velocity = Vec2::splat(
            velocity.length() + exit.point_velocity(there.path.position, flight.elapsed).length(),
        );
        place += onward * 2.0 * nearness(&there, exit);
    } else {
        place = place * exit.shape.half_extents() / entry.shape.half_extents() + onward * WELL_INSIDE;
    }
    let from = exit_frame.to_world(place + exit.offset);
    Response::Launch {
        from,
        velocity: exit_frame.direction_to_world(velocity) + exit.point_velocity(from, flight.elapsed),
    }
}

impl Captured {
    /// Where the ball is `seconds` into a tick, and the velocity that it would leave `holder` with.
    pub(super) fn ride(&self, holder: &Obstacle, seconds: f32) -> (Vec2, Vec2) {
        let frame = holder.frame_at(seconds);
        let centre = frame.to_world(holder.offset);
        (centre, frame.direction_to_world(self.velocity) + holder.point_velocity(centre, seconds))
    }
}

pub(super) fn carry_captured(
    mut commands: Commands,
    mut balls: Query<(Entity, &Captured, &mut Position, &mut PreviousPosition, &mut Velocity)>,
    sensors: Query<&Obstacle, With<Sensor>>,
    clock: Res<Clock>,
    tick: Res<TickLength>,
) {
    if balls.is_empty() {
        return;
    }
    let holders: HashMap<_, _> = sensors.iter().map(|sensor| (sensor.serial, sensor)).collect();
    for (ball, captured, mut position, mut previous, mut velocity) in &mut balls {
        let (holder, is_due) = (holders.get(&captured.by), clock.0 >= captured.until);
        previous.0 = Some(position.0);
        if let Some(holder) = holder {
            (position.0, velocity.0) = captured.ride(holder, if is_due { 0.0 } else { tick.0 });
        }
        if is_due || holder.is_none() {
            commands.entity(ball).remove::<(Captured, Pinned)>();
        }
    }
}
