//! A stage: an arcade level that is won by banking a quota within so many shots, with upgrades in force.
//!
//! In each tick, `events` lists what each ball has done, `Upgrade`s answer with [`Perk`]s, and `perks` applies those.

mod damage;
mod events;
mod perks;
mod renewal;

pub use events::{Moment, Shot, Trigger};
pub use perks::{Perk, UpgradeActed};

use super::{
    CurrentLevel, Held, LastingBall, LevelStart, Outcome, Paddle, Returned, Round, Score, StateAppExt, Target,
};
use crate::{
    physics::{Armoured, Durability, Position, Serial, TickAppExt, TickSet},
    tuning::{TuningAppExt, TuningSection},
};
use bevy::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub(super) fn plugin(app: &mut App) {
    let in_stage = |level: Res<CurrentLevel>| level.stage.is_some();
    app.add_tuning::<StageTuning>()
        .init_resource::<Stage>()
        .track_resource::<Stage>("stage")
        .track::<Shot>("stage.shot")
        .track::<perks::Credit>("stage.credit")
        .track::<damage::Cause>("stage.cause")
        .track::<damage::Blast>("stage.blast")
        .init_resource::<renewal::Formation>()
        .add_message::<UpgradeActed>()
        .add_systems(LevelStart, (begin, renewal::note_formation))
        .add_tick_systems(TickSet::Prepare, (renewal::renew, stretch_paddle).run_if(in_stage))
        .add_tick_systems(TickSet::React, events::list.pipe(events::consult).pipe(perks::apply))
        .add_tick_systems(TickSet::React, (damage::blast, return_slow_balls, judge).run_if(in_stage));
}

#[derive(Resource, Deserialize, JsonSchema)]
struct StageTuning {
    #[schemars(range(min = 0, max = 1))]
    renew_at: f32,
    #[schemars(range(min = 0.1, max = 3600))]
    renew_every: f32,
    #[schemars(range(min = 1, max = 600))]
    longest_shot: f32,
    #[schemars(range(min = 1, max = 10_000))]
    slide: f32,
    #[schemars(range(min = 0, max = 1000))]
    wound: f32,
    #[schemars(range(min = 1, max = 100))]
    most_balls: u32,
    #[schemars(range(max = 10_000))]
    most_sparks: u32,
    #[schemars(range(min = 0, max = 10_000))]
    reach: f32,
}

impl TuningSection for StageTuning {
    const NAME: &str = "stage";
}

/// How the stage being played stands.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stage {
    /// Serves and paddle hits still to come.
    pub shots_left: u32,
    /// Those made.
    pub shots_taken: u32,
    /// Catches since the last miss.
    pub streak: u32,
    /// The most that one catch has banked.
    pub best_shot: u64,
    /// Of the points banked, those due to each upgrade.
    pub earned: BTreeMap<String, u64>,
    /// How often a ball has met each upgrade's pieces.
    uses: BTreeMap<String, u32>,
    /// Shots that upgrades have given. No more are given than the stage began with, so that it ends.
    shots_given: u32,
    stretch: Option<f32>,
    has_begun: bool,
    since_renewal: f32,
}

fn begin(mut stage: ResMut<Stage>, level: Res<CurrentLevel>) {
    *stage = Stage { shots_left: level.stage.as_ref().map_or(0, |rules| rules.shots), ..default() };
}

fn stretch_paddle(mut paddle: Single<&mut Paddle>, stage: Res<Stage>) {
    paddle.stretch *= stage.stretch.unwrap_or(1.0);
}

/// Renewed bricks could keep a ball busy for ever.
fn return_slow_balls(
    mut commands: Commands,
    mut returned: MessageWriter<Returned>,
    balls: Query<(&Serial, Entity, &Position, &Shot), Without<Held>>,
    tuning: Res<StageTuning>,
) {
    for (_, ball, position, shot) in balls.iter().sort::<&Serial>() {
        if shot.seconds > tuning.longest_shot {
            commands
                .entity(ball)
                .try_insert(Held { limit: (balls.iter().len() > 1).then_some(0.5), ..Held::for_serve() });
            returned.write(Returned { ball, from: position.0 });
        }
    }
}

fn judge(
    mut round: ResMut<Round>,
    mut stage: ResMut<Stage>,
    mut cores: Query<&mut Durability, (With<Armoured>, With<Target>)>,
    mut credits: Query<&mut perks::Credit>,
    in_play: Query<(Has<Held>, Option<&super::Combo>), LastingBall>,
    score: Res<Score>,
    level: Res<CurrentLevel>,
) {
    let Some(rules) = level.stage.as_ref().filter(|_| round.outcome == Outcome::Running) else { return };
    // A boss's health is what is left of the quota.
    let left = rules.quota.saturating_sub(score.total()) as f64 / rules.quota as f64;
    for mut core in &mut cores {
        let health = if left > 0.0 { ((f64::from(core.full) * left).ceil() as u32).max(2) } else { 0 };
        core.set_if_neq(Durability { left: health, ..*core });
    }
    // A ball that was returned is banked a tick later.
    let is_live =
        |(held, combo): (bool, Option<&super::Combo>)| !held || combo.is_some_and(|combo| combo.bonus > 0);
    if left == 0.0 {
        credits.iter_mut().for_each(|mut credit| credit.settle(&mut stage));
        round.end(Outcome::Won, "Quota banked");
    } else if stage.shots_left == 0 && !in_play.iter().any(is_live) {
        round.end(Outcome::Lost, "Out of shots");
    }
}
