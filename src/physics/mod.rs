//! Exact, swept physics for balls among lines and bricks.
//!
//! Five systems do the work, each in a file of its name. In every [`Tick`]:
//!
//! 1. **Gravity** sets each ball's [`Acceleration`], and any other force adds to it.
//! 2. **Segment collision** and **brick collision** find when a ball would first touch each
//!    [`AngledLine`] and [`Brick`] that the broad phase says is near. The earliest [`Contact`] is kept.
//! 3. **Integration** moves the ball to that contact and bounces it. Steps 2 and 3 are a [`ContactPass`],
//!    and repeat for the balls that bounced. Then every ball flies for the time that it has left.
//! 4. **Despawning** removes whatever broke or fell out.
//!
//! A segment is a line. A [`Touch`](crate::geometry::Touch) is when and where a path meets a shape, a [`Contact`] adds
//! what was met, and a [`Hit`] reports a contact that was hard enough. `docs/architecture.md` follows one bounce.
//!
//! Nothing here knows about scores, paddles or drawing. [`PhysicsPlugin`] works in any Bevy app.

mod bounce;
mod brick_collision;
mod broad_phase;
mod collider;
mod components;
mod contact;
mod course;
mod despawn;
mod flight;
mod forces;
mod gravity;
mod hits;
mod integration;
mod motion;
mod obstacle;
mod obstacle_update;
mod overlap;
mod pushing;
mod schedule;
mod segment_collision;
mod sensor;
mod serial;
mod settings;
mod space;
mod trace;
mod transform_sync;
mod wall_collision;

pub use collider::Collider;
pub use components::{
    Acceleration, AngledLine, Armoured, Ball, Brick, Durability, Field, Intangible, Outline, Piercing,
    Pinned, Position, PreviousPosition, Surface, Velocity, Zone,
};
pub use contact::{BrickSide, Contact, Response, Struck, Wall};
pub use course::{Clock, Course, Pose};
pub use despawn::{BallLost, Broken};
pub use flight::Flight;
pub use forces::{Force, Forces, IgnoresForces, Sample};
pub use hits::Hit;
pub use motion::{LineAcceleration, Motion, Pivot};
pub use schedule::{ContactPass, MAX_CONTACTS, PassSet, Paused, Tick, TickAppExt, TickLength, TickSet};
pub use sensor::{Captured, Sensor};
pub use serial::{Serial, Serials};
pub use settings::{BallTuning, LineTuning, PhysicsTuning, Restitution};
pub use trace::{Trace, Tracer};
pub(crate) use transform_sync::FrameSync;
pub use transform_sync::Placed;

use bevy::prelude::*;

/// The physics alone, run once for each of the app's fixed timesteps.
pub struct PhysicsPlugin;

impl Plugin for PhysicsPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Field>()
            .init_resource::<Serials>()
            .init_resource::<Clock>()
            .add_plugins((settings::plugin, schedule::plugin, transform_sync::plugin))
            .add_plugins((obstacle_update::plugin, forces::plugin, broad_phase::plugin, hits::plugin))
            .add_plugins((
                gravity::plugin,
                wall_collision::plugin,
                segment_collision::plugin,
                brick_collision::plugin,
                collider::plugin,
                integration::plugin,
                despawn::plugin,
            ))
            .add_tick_systems(
                TickSet::Sweep,
                (
                    transform_sync::sync_transforms,
                    obstacle_update::update_obstacles,
                    sensor::carry_captured,
                    forces::apply_forces,
                    flight::begin_flights,
                    broad_phase::select_balls,
                    schedule::run_passes,
                    contact::finish_contacts,
                    integration::integrate,
                    (
                        motion::move_pieces::<AngledLine>,
                        motion::move_pieces::<Brick>,
                        motion::move_pieces::<Zone>,
                    )
                        .chain(),
                    course::follow_courses,
                    hits::report_hits,
                    transform_sync::sync_transforms,
                ),
            );
    }
}
