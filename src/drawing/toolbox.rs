//! What each tool is called, its key, and how it is used.

use super::Tool;
use bevy_egui::egui::Key;

impl Tool {
    /// As it is shown.
    pub fn name(self) -> &'static str {
        self.about().0
    }

    /// The key that chooses it.
    pub fn key(self) -> Key {
        self.about().1
    }

    /// A line on how to use it.
    pub fn help(self) -> &'static str {
        self.about().2
    }

    fn about(self) -> (&'static str, Key, &'static str) {
        match self {
            Self::Select => (
                "Select",
                Key::V,
                "Click a piece or drag round several; Shift adds. Drag to move. Drag a line's dots to reshape it.",
            ),
            Self::Line => ("Line", Key::L, "Drag from one end to the other."),
            Self::Polyline => ("Polyline", Key::P, "Click each corner. Right click or Enter ends it."),
            Self::Arc => (
                "Arc",
                Key::A,
                "Drag from the centre of its circle to its middle. Select it to move its ends.",
            ),
            Self::Brick => ("Bricks", Key::B, "Click or drag to paint."),
            Self::Erase => ("Erase", Key::X, "Click or drag over what should go."),
            Self::Ball => ("Ball", Key::O, "Click to place a ball. Drag to give it speed."),
            Self::Pickup => ("Pick-up", Key::U, "Click to hang one in the field."),
            Self::Zone => ("Zone", Key::Z, "Drag from corner to corner, or a round one from its centre."),
            Self::Group => (
                "Group",
                Key::G,
                "Click where its pivot is. Then select pieces, and tick Group to join them to it.",
            ),
            Self::Shot => ("Test shot", Key::T, "Drag from where the ball starts, the way that it goes."),
            Self::Pour => ("Pour", Key::O, "Hold to pour balls. Drag to spray them."),
            Self::Gravity => {
                ("Gravity", Key::G, "Drag the way that things should fall. A click turns gravity off.")
            }
        }
    }
}
