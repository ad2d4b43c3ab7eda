//! Exact, swept physics for balls among lines and bricks.
//!
//! Each [`Tick`], gravity writes every ball's [`Acceleration`]. Then the [`Pass`] schedule repeats
//! until every ball has used its time: segment collision and brick collision each *propose* a
//! [`Contact`], the earliest is kept, and integration moves the ball to it and bounces. Last,
//! whatever broke or fell out is despawned.
//!
//! Nothing here knows about scores, paddles or drawing. [`PhysicsPlugin`] works in any Bevy app.

mod bounce;
mod bounds;
mod brick_collision;
mod cells;
mod clearance;
mod collider;
mod components;
mod contact;
mod crew;
mod despawn;
mod flight;
mod flights;
mod free_flight;
mod gravity;
mod grid;
mod integration;
mod layout;
mod masks;
mod motion;
mod neighbours;
mod obstacles;
mod overlap;
mod pushing;
mod schedule;
mod segment_collision;
mod serial;
mod settings;
mod teamwork;
mod trace;
mod transform_sync;
mod wall_collision;

pub use components::{
    Acceleration, AngledLine, Ball, Brick, Durability, Field, Piercing, Pinned, Position, PreviousPosition,
    Surface, Velocity,
};
pub use contact::{BrickSide, Contact, Hit, Response, Struck, Wall};
pub use despawn::{BallLost, Broken};
pub use flight::Flight;
pub use flights::Flights;
pub use motion::{LineAcceleration, Motion, Pivot};
pub use neighbours::Neighbours;
pub use schedule::{MAX_CONTACTS, Pass, PassSet, Paused, Tick, TickAppExt, TickLength, TickSet};
pub use serial::{Serial, Serials};
pub use settings::{BallTuning, LineTuning, PhysicsTuning, Restitution};
pub use trace::{Trace, Tracer};
pub use transform_sync::{Interpolation, TransformSync, TransformSyncPlugin};

use bevy::prelude::*;

/// The physics alone, run once for each of the app's fixed timesteps.
pub struct PhysicsPlugin;

impl Plugin for PhysicsPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Field>().init_resource::<Serials>().add_plugins((
            settings::plugin,
            schedule::plugin,
            obstacles::plugin,
            gravity::plugin,
            flights::plugin,
            wall_collision::plugin,
            segment_collision::plugin,
            brick_collision::plugin,
            overlap::plugin,
            integration::plugin,
            motion::plugin,
            despawn::plugin,
        ));
    }
}
