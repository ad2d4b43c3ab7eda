//! An upgrade for Tour: `cargo run --example thunder_upgrade -- tour`.

use bankshot::prelude::*;
use bevy::prelude::*;

fn main() -> std::process::ExitCode {
    bankshot::run(plugin)
}

/// Adds Thunder to what drafts offer.
pub fn plugin(app: &mut App) {
    let about = "Hitting the ceiling strikes the {thunder.bricks} nearest bricks.";
    let strike = |tuning: &Thunder, moment: &Moment| Some(Perk::Zap(moment.each(tuning.bricks)));
    app.add_tuning::<Thunder>()
        .add_upgrade(Upgrade::new(UpgradeFamily::Drop, "Thunder", about).on(Trigger::Ceiling, strike));
}

#[derive(Resource, serde::Deserialize, schemars::JsonSchema)]
struct Thunder {
    /// Bricks struck for each copy held.
    bricks: Amount,
}

impl TuningSection for Thunder {
    const NAME: &str = "thunder";
    const DEFAULTS: &str = "bricks = 3";
}
