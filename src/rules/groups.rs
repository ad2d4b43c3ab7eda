//! Groups: named sets of pieces that move as one rigid body, and open and close together.

use crate::prelude::{key::same_name, *};
use bevy::{ecs::system::SystemParam, platform::collections::HashSet, prelude::*};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(super) fn plugin(app: &mut App) {
    app.track::<Group>("group")
        .track::<GroupState>("group.state")
        .add_keys(&[Family::Line, Family::Brick, Family::Zone], InGroup::default())
        .add_keys(&[Family::Group], GroupState::default())
        .add_kind(Family::Group, Kind::new("plain", ()).about("Moves its pieces as one"))
        // A puzzle waits to be drawn on before its first tick.
        .add_systems(LevelStart, open_and_close)
        .add_tick_systems(TickSet::Gravity, (give_states, open_and_close));
}

/// A group, by its name. A [`Movement`] on it moves every piece that is [`InGroup`].
#[derive(Component, Reflect, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[reflect(Component)]
#[require(Serial)]
pub struct Group(pub String);

/// What a switch, or any system, can change about a [`Group`].
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[reflect(Component, Default)]
pub struct GroupState {
    /// Balls pass through its pieces.
    pub open: bool,
    /// It stands still until it is started.
    pub waiting: bool,
}

/// This line, brick or zone is part of a [`Group`].
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[reflect(Component, Default)]
pub struct InGroup {
    /// The group that it moves, opens and closes with.
    #[schemars(with = "Option<key::GroupName>")]
    pub group: Option<String>,
}

/// Finds groups by name, in any letter case.
#[derive(SystemParam)]
pub struct Groups<'w, 's> {
    groups: Query<'w, 's, (&'static Serial, &'static Group, &'static mut GroupState)>,
}

impl Groups<'_, '_> {
    /// The state of the group called `name`.
    pub fn get_mut(&mut self, name: &str) -> Option<Mut<'_, GroupState>> {
        let name = same_name(name);
        let named = self.groups.iter_mut().filter(|(_, group, _)| same_name(&group.0) == name);
        named.min_by_key(|(serial, ..)| **serial).map(|(.., state)| state)
    }
}

fn give_states(mut commands: Commands, groups: Query<Entity, (With<Group>, Without<GroupState>)>) {
    for group in &groups {
        commands.entity(group).insert(GroupState::default());
    }
}

fn open_and_close(
    mut commands: Commands,
    changed: Query<(), Or<(Changed<GroupState>, Changed<InGroup>)>>,
    groups: Query<(&Group, &GroupState)>,
    pieces: Query<(Entity, &InGroup, Has<Intangible>)>,
) {
    if changed.is_empty() {
        return;
    }
    let open: HashSet<_> =
        groups.iter().filter(|(_, state)| state.open).map(|(group, _)| same_name(&group.0)).collect();
    for (piece, InGroup { group }, is_intangible) in &pieces {
        let is_open = group.as_ref().is_some_and(|group| open.contains(&same_name(group)));
        if is_open && !is_intangible {
            commands.entity(piece).insert(Intangible);
        } else if is_intangible && !is_open {
            commands.entity(piece).remove::<Intangible>();
        }
    }
}
