//! The game on top of the physics: paddle, lives, score, and every kind of line, brick and pick-up.
//!
//! The rules read one [`PlayerInput`] a tick and know nothing of devices or drawing.

mod bricks;
mod drops;
mod effects;
mod feel;
mod fleeting;
mod help;
mod kinds;
mod lines;
mod look;
mod neighbours;
mod nudge;
mod paddle;
mod pickups;
mod round;
mod score;
mod serve;
mod spawn;
mod state;
mod stuck;

pub use drops::{Collected, Holds, Pickup, PickupTuning};
pub use effects::Effect;
pub use feel::FeelTuning;
pub use fleeting::{Fleeting, LastingBall};
pub use help::{Help, HelpTuning};
pub use kinds::{Family, Kind, KindAppExt, KindName, Kinds, Overrides, Toughness};
pub use look::{Burst, Look, Mark, Pen};
pub use neighbours::Neighbours;
pub use nudge::Nudge;
pub use paddle::{Caught, Launcher, Paddle, PaddleTuning, PlayerInput};
pub use round::{
    Difficulty, DifficultyTuning, Goals, LifeLost, Outcome, Round, RoundEnded, RoundOptions, Target,
    Unsettled,
};
pub use score::{Combo, Score, Scored, Trick, TrickShot};
pub use serve::{Held, Served};
pub use spawn::{
    CurrentLevel, LevelEnd, LevelStart, StartLevel, Stroke, spawn_piece, start_level, vocabulary,
    vocabulary_of,
};
pub use state::{Changes, Snapshot, StateAppExt, state_hash};
pub use stuck::Returned;

use crate::physics::{PhysicsPlugin, PhysicsTuning, TickAppExt, TickLength, TickSet};
use bevy::{prelude::*, time::TimeSystems};

/// The physics and the rules with every built-in piece. It needs no window.
pub struct RulesPlugin;

impl Plugin for RulesPlugin {
    fn build(&self, app: &mut App) {
        // Within each set of a tick, systems run in the order of this list.
        app.add_plugins(PhysicsPlugin)
            .add_tick_systems(TickSet::Prepare, follow_tick_rate)
            .add_plugins((state::plugin, kinds::plugin, look::plugin, feel::plugin, spawn::plugin))
            .add_plugins((
                paddle::plugin,
                serve::plugin,
                nudge::plugin,
                drops::plugin,
                effects::plugin,
                fleeting::plugin,
            ))
            .add_plugins((score::plugin, stuck::plugin, round::plugin, help::plugin))
            .add_plugins((lines::plugin, bricks::plugin, pickups::plugin))
            .add_systems(First, follow_tick_rate.before(TimeSystems));
    }
}

/// Before each frame's ticks are counted out, and again within a tick, so that a tick's length
/// never depends on where in a frame the tuning changed.
fn follow_tick_rate(
    physics: Res<PhysicsTuning>,
    mut time: ResMut<Time<Fixed>>,
    mut tick: ResMut<TickLength>,
) {
    if physics.is_changed() {
        time.set_timestep_hz(physics.tick_rate.into());
        tick.set_if_neq(TickLength(time.timestep().as_secs_f32()));
    }
}
