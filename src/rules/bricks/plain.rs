//! The plain brick: it breaks at one hit.

use crate::prelude::*;
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_kind(Family::Brick, Kind::new("plain", ()).about("Breaks at one hit").breaks_after(1));
}
