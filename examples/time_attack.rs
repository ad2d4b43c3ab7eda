//! A mode with its own entry on the title screen: `cargo run --example time_attack`.

use bankshot::prelude::*;
use bevy::prelude::*;

fn main() -> std::process::ExitCode {
    bankshot::run(plugin)
}

const MODE: GameMode = GameMode {
    name: "time_attack",
    title: "Time attack",
    about: "One minute. Each second that is left pays 100 points.",
};
const SECONDS: f64 = 60.0;

/// Adds the mode. A level can also ask for it, with `rules = "time_attack"`.
pub fn plugin(app: &mut App) {
    app.add_mode(MODE).add_tick_systems(TickSet::Judge, count_down.run_if(in_mode(MODE.name)));
}

/// In `Judge`, the built-in rules have already decided whether this tick won the round.
fn count_down(mut round: ResMut<Round>, mut score: ResMut<Score>, mut readouts: ResMut<Readouts>) {
    let left = (SECONDS - round.seconds).max(0.0).ceil() as u64;
    readouts.text("Seconds left", left);
    if round.outcome == Outcome::Won {
        score.extra = 100 * left;
    } else if left == 0 {
        round.end(Outcome::Lost, "Time is up");
    }
}
