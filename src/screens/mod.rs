//! The game's states, and what every mode shares: asking for another, pausing, and the speed of time.

mod ending;
mod files;
mod levels;
mod pace;
mod pausing;
mod runs;
mod session;
mod states;
mod touring;

pub use ending::Ending;
pub use files::choose_file;
pub use levels::Levels;
pub use pace::{LONGEST_FRAME, ModeSpeed};
pub use runs::{LastRun, Quitting};
pub use session::{ChosenMode, Session};
pub use states::{AnswerOpen, Menu, Open, Screen, TourRequest, Transitions};
pub use touring::{Carrying, ShownTour, TourCatalog, TourChoices, read_catalog};

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        states::plugin,
        session::plugin,
        files::plugin,
        pausing::plugin,
        pace::plugin,
        runs::plugin,
        ending::plugin,
        touring::plugin,
    ));
}
