//! Bosses. One is built in a level from a core, groups that come and go with its phases, and an attack.
//! Each part uses only what an extension can.

mod attack;
mod core;
mod phase;

use crate::prelude::*;
use bevy::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(super) fn plugin(app: &mut App) {
    app.add_tuning::<BossTuning>()
        .init_resource::<Boss>()
        .track_resource::<Boss>("boss")
        .add_systems(LevelStart, |mut boss: ResMut<Boss>| *boss = Boss::default())
        .add_plugins((core::plugin, phase::plugin, attack::plugin));
}

#[derive(Resource, Deserialize, JsonSchema)]
struct BossTuning {
    #[schemars(range(min = 1, max = 1000))]
    hits: u32,
    #[schemars(range(min = 1, max = 9))]
    phases: u32,
    #[schemars(range(min = 0, max = 3600))]
    rest: f32,
    #[schemars(range(min = 0.1, max = 3600))]
    attack_every: f32,
    #[schemars(range(min = 0.1, max = 3600))]
    attack_lasts: f32,
    #[schemars(range(min = 0, max = 3600))]
    warning: f32,
}

impl TuningSection for BossTuning {
    const NAME: &str = "boss_fight";
}

/// All of a level's cores, as one enemy.
#[derive(Resource, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct Boss {
    /// The hits that they took when whole.
    full: u32,
    phases_over: u32,
}

/// When a group takes part in the fight, and how.
#[derive(Component, Clone, Serialize, Deserialize, JsonSchema)]
struct Role {
    /// The first phase in which it takes part.
    #[schemars(range(min = 1, max = 9))]
    first: u32,
    /// The last.
    #[schemars(range(min = 1, max = 9))]
    last: u32,
    /// What the group does meanwhile. At other times it does the opposite.
    does: Does,
}

#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Does {
    Close,
    Open,
    Start,
    Stop,
}

impl Role {
    const USUAL: Self = Self { first: 1, last: 9, does: Does::Close };

    fn is_due(&self, boss: &Boss) -> bool {
        (self.first..=self.last).contains(&boss.phases_over.saturating_add(1))
    }

    /// Only a change is passed on, so that a switch can work the same group in between.
    fn play(&self, is_on: bool, playing: &mut Playing, group: &mut Mut<GroupState>) {
        if playing.0.replace(is_on) != Some(is_on) {
            match self.does {
                Does::Close => group.open = !is_on,
                Does::Open => group.open = is_on,
                Does::Start => group.waiting = !is_on,
                Does::Stop => group.waiting = is_on,
            }
        }
    }
}

/// Whether a group was playing its [`Role`] in the last tick.
#[derive(Component, Clone, Default, Serialize, Deserialize)]
struct Playing(Option<bool>);
