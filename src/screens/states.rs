//! Which mode is running, which menu is over it, and the message that asks for another.

use crate::{
    content::{Entry, Subject},
    format::Level,
    widgets::Navigate,
};
use bevy::{ecs::system::SystemParam, prelude::*};
use std::{path::PathBuf, sync::Arc};

pub(super) fn plugin(app: &mut App) {
    app.init_state::<Screen>()
        .init_state::<Menu>()
        .add_message::<Open>()
        .configure_sets(PreUpdate, AnswerOpen.after(Navigate));
}

/// The mode that is running. Each has a folder in `src/modes`. Write an [`Open`] to change it.
#[derive(States, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    /// Until `Startup` is over.
    #[default]
    Starting,
    /// The bot plays, for show.
    Title,
    /// The player has the paddle.
    Arcade,
    /// The player draws lines for a ball to fall through.
    Puzzle,
    /// The player draws in a running world.
    Sandbox,
    /// A level is being edited.
    Editor,
    /// Between two stages of a tour, the player drafts and places pieces.
    Table,
    /// A replay is shown.
    Replay,
}

impl Screen {
    pub(crate) fn is_drawing(self) -> bool {
        matches!(self, Self::Puzzle | Self::Sandbox | Self::Editor)
    }

    /// The menu that this screen's other menus are opened from.
    pub(crate) fn main_menu(self) -> Menu {
        if self == Self::Title { Menu::Title } else { Menu::Pause }
    }
}

/// The page over the [`Screen`]. Each has a file in `src/menus`. Setting the same one again builds it afresh.
#[derive(States, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Menu {
    /// None is open.
    #[default]
    Closed,
    /// The first menu.
    Title,
    /// Level select.
    Levels,
    /// Best scores.
    Scores,
    /// The game is paused.
    Pause,
    /// The round is over.
    Results,
    /// Settings.
    Settings,
    /// Keys and buttons.
    Bindings,
    /// How to play, and the pieces.
    Guide,
    /// The choices that a tour is started with.
    Tour,
    /// A tour is won or over.
    TourEnd,
    /// Every upgrade.
    Collection,
    /// Earlier tours.
    History,
}

/// Asks to play, edit or watch something. If that cannot be opened, the player is told why and nothing changes.
#[derive(Message, Clone, Debug, Default)]
pub enum Open {
    /// The title screen.
    #[default]
    Title,
    /// The first campaign level that has not been won.
    Campaign,
    /// A level or a replay by its path, or a level by its id. In the editor, a level is edited.
    File(PathBuf),
    /// A level of the library.
    Level(Entry),
    /// The level being played, from its start.
    Retry,
    /// The editor.
    Editor(Subject),
    /// The editor's level, to be played while the editor waits.
    Playtest(Arc<Level>),
    /// The editor that is waiting.
    BackToEditor,
    /// The replay in a file.
    Replay(PathBuf),
    /// The replay of the run that ended last.
    LastRun,
    /// A tour, at its table.
    Tour(TourRequest),
    /// The current tour's next stage, and what to call it.
    Stage(Arc<Level>, String),
}

/// Which tour to open.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TourRequest {
    /// The one in progress, or else the page on which one is set up.
    Any,
    /// Today's.
    Daily {
        /// How many hardships are in force.
        rank: u32,
    },
    /// A new one.
    New {
        /// Without one, chance decides.
        seed: Option<u64>,
        /// How many hardships are in force.
        rank: u32,
        /// An index into [`PADDLES`](crate::tour::PADDLES).
        paddle: usize,
    },
}

/// Where each mode answers the [`Open`]s that are its own, in `PreUpdate`. The states change just after.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct AnswerOpen;

#[derive(SystemParam)]
pub struct Transitions<'w> {
    screen: ResMut<'w, NextState<Screen>>,
    pub menu: ResMut<'w, NextState<Menu>>,
}

impl Transitions<'_> {
    /// Leaves the current screen and enters `screen`, even if they are the same.
    pub fn enter(&mut self, screen: Screen) {
        self.screen.set(screen);
        self.menu.set(if screen == Screen::Title { Menu::Title } else { Menu::Closed });
    }
}
