//! The phase group: a part of a boss that is there, or moves, in some phases only.

use super::{Boss, Playing, Role};
use crate::prelude::*;
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    let kind = Kind::new("phase", (Phased, Playing::default())).about("Comes and goes with a boss's phases");
    app.track::<Playing>("boss.playing")
        .add_kind(Family::Group, kind.keys(Role::USUAL))
        .add_tick_systems(TickSet::React, follow_phase);
}

#[derive(Component, Clone)]
struct Phased;

fn follow_phase(mut groups: Query<(&Role, &mut Playing, &mut GroupState), With<Phased>>, boss: Res<Boss>) {
    for (role, mut playing, mut group) in &mut groups {
        role.play(role.is_due(&boss), &mut playing, &mut group);
    }
}
