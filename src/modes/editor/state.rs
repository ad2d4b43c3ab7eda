//! What the editor holds besides the drawing board.

use super::{Document, dialogs::Dialog, preview::Preview};
use crate::{
    drawing::{Board, Draft, Tool},
    format::BallEntry,
};
use bevy::prelude::*;

const TOOLS: [Tool; 11] = [
    Tool::Select,
    Tool::Erase,
    Tool::Line,
    Tool::Polyline,
    Tool::Arc,
    Tool::Brick,
    Tool::Ball,
    Tool::Pickup,
    Tool::Zone,
    Tool::Group,
    Tool::Shot,
];

/// It exists while the editor is open, and while its level is being tried.
#[derive(Resource)]
pub(super) struct Editor {
    pub document: Document,
    pub dialog: Option<Dialog>,
    pub shot: BallEntry,
    pub preview: Preview,
    /// The board, while the editor is not on show.
    pub parked_board: Option<Board>,
    /// A copy of the board's draft, for when there is no board to ask.
    pub latest: Draft,
}

impl Editor {
    pub fn new(document: Document, draft: Draft) -> Self {
        let at = Vec2::new(draft.header().size.x / 2.0, 70.0);
        Self {
            document,
            dialog: None,
            shot: BallEntry { at, velocity: Vec2::new(-370.0, 1015.0), radius: None },
            preview: default(),
            latest: draft.without_history(),
            parked_board: Some(Board::new(draft, Tool::Line, &TOOLS)),
        }
    }

    pub fn follow(&mut self, draft: &Draft) {
        if self.latest.revision() != draft.revision() {
            self.latest = draft.without_history();
        }
    }
}

/// Cmd+Q on macOS drops the world with no last frame.
impl Drop for Editor {
    fn drop(&mut self) {
        if self.document.revision != self.latest.revision()
            && let Err(problem) = self.document.keep_safe(&self.latest)
        {
            say!("{problem}");
        }
    }
}
