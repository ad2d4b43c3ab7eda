//! The game on top of the physics: paddle, lives, score, and every kind of piece.
//!
//! The rules read one [`PlayerInput`] a tick and know nothing of devices or drawing.

mod actions;
mod boss;
mod bricks;
mod drops;
mod effects;
mod feel;
mod fleeting;
mod game_modes;
mod groups;
mod help;
mod keys;
mod kind;
mod kinds;
mod lines;
mod look;
mod movement;
mod neighbours;
mod note;
mod nudge;
mod paddle;
mod pickups;
mod readouts;
mod round;
mod score;
mod serve;
mod spawn;
mod stage;
mod state;
mod stuck;
mod upgrades;
mod zones;

pub use actions::{Action, ActionAppExt, Actions};
pub use drops::{Collected, Holds, Pickup, PickupTuning};
pub use effects::Effect;
pub use feel::FeelTuning;
pub use fleeting::{Fleeting, LastingBall};
pub use game_modes::{GameMode, GameModeAppExt, GameModes, in_mode};
pub use groups::{Group, GroupState, Groups, InGroup};
pub use help::{Help, HelpTuning};
pub use keys::StartingPlace;
pub use kind::{Keys, Kind};
pub use kinds::{Family, KindAppExt, KindName, Kinds, Overrides, Toughness};
pub use look::{Burst, Look, Mark, Markings, OwnColor, Pen};
pub use movement::{Hinge, Movement};
pub use neighbours::Neighbours;
pub(crate) use note::pentatonic;
pub use note::{Note, Timbre};
pub use nudge::Nudge;
pub use paddle::{Caught, Launcher, Paddle, PaddleTuning, PlayerInput};
pub use readouts::{Reading, Readouts};
pub use round::{
    Difficulty, DifficultyTuning, Goals, LifeLost, Outcome, Round, RoundEnded, RoundOptions, Target,
    Unsettled, Worthwhile,
};
pub use score::{Banked, BonusLost, Combo, Combos, Score, Scored, Trick, TrickShot};
pub use serve::{Aiming, Held, Served};
pub use spawn::{
    CurrentLevel, LevelEnd, LevelStart, StartLevel, Stroke, respawn_brick, spawn_piece, start_level,
    vocabulary, vocabulary_of,
};
pub use stage::{Moment, Perk, Shot, Stage, Trigger, UpgradeActed};
pub use state::{Changes, Difference, Snapshot, StateAppExt, state_hash};
pub use stuck::Returned;
pub use upgrades::{Amount, Upgrade, UpgradeAppExt, Upgrades};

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
            .init_resource::<GameModes>()
            .add_plugins((actions::plugin, note::plugin, readouts::plugin, groups::plugin, movement::plugin))
            .add_plugins((
                paddle::plugin,
                serve::plugin,
                nudge::plugin,
                drops::plugin,
                effects::plugin,
                fleeting::plugin,
            ))
            .add_plugins((score::plugin, stuck::plugin, round::plugin, help::plugin))
            .add_plugins((lines::plugin, bricks::plugin, zones::plugin, pickups::plugin, boss::plugin))
            .add_plugins((stage::plugin, upgrades::plugin))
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
