//! The plain line: it only bounces.

use crate::prelude::*;
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_kind(Family::Line, Kind::new("plain", ()).about("Raises the multiplier"));
}
