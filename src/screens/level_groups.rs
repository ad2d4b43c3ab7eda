//! How levels are grouped for the player, and which group is being looked at.

use super::session::{self, Session};
use crate::{
    content::{Entry, Library},
    storage::{Progress, Store},
    view::palette::WORLDS,
};
use bevy::prelude::*;
use std::collections::BTreeMap;

pub const PER_PAGE: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum LevelGroup {
    World(u32),
    Puzzles,
    Extras,
    /// A folder within the player's levels; the empty name is the folder itself.
    Yours(String),
}

impl LevelGroup {
    pub fn tabs() -> impl Iterator<Item = Self> {
        (1..=WORLDS.len() as u32).map(Self::World).chain([
            Self::Puzzles,
            Self::Extras,
            Self::Yours(String::new()),
        ])
    }

    pub fn of(entry: &Entry) -> Self {
        match (entry.slot(), entry.user_folder()) {
            (Some(slot), _) => Self::World(slot.world.clamp(1, WORLDS.len() as u32)),
            (_, Some(folder)) => Self::Yours(folder.into()),
            _ if entry.id.starts_with("puzzle-") => Self::Puzzles,
            _ => Self::Extras,
        }
    }

    pub fn tab(&self) -> Self {
        if let Self::Yours(_) = self { Self::Yours(String::new()) } else { self.clone() }
    }

    pub fn title(&self) -> &str {
        match self {
            Self::World(world) => WORLDS[*world as usize - 1].name,
            Self::Puzzles => "Puzzles",
            Self::Extras => "Extras",
            Self::Yours(folder) if folder.is_empty() => "Yours",
            Self::Yours(folder) => folder,
        }
    }
}

#[derive(Clone)]
pub(super) enum Item {
    Level(Entry),
    /// With how many levels it holds, and the first of them.
    Folder(String, usize, Entry),
}

/// The page of level select that is open.
#[derive(Resource)]
pub(super) struct Browsing {
    pub group: LevelGroup,
    pub page: usize,
    /// The level that the player is at.
    pub current: Option<String>,
    entries: Vec<Entry>,
}

impl Browsing {
    /// Opens at the level being played, or else the next one to win.
    pub fn open(world: &World, playing: bool) -> Self {
        let current = world
            .resource::<Session>()
            .entry
            .clone()
            .filter(|_| playing)
            .or_else(|| session::next_unwon(world));
        let group = current.as_ref().map_or(LevelGroup::World(1), LevelGroup::of);
        let mut browsing = Self {
            group,
            page: 0,
            current: current.map(|entry| entry.id),
            entries: world.resource::<Library>().entries(),
        };
        browsing.page =
            browsing.items().iter().position(|item| browsing.is_current(item)).unwrap_or(0) / PER_PAGE;
        browsing
    }

    pub fn is_current(&self, item: &Item) -> bool {
        matches!(item, Item::Level(entry) if Some(&entry.id) == self.current.as_ref())
    }

    pub fn items(&self) -> Vec<Item> {
        let mut items: Vec<_> = self
            .entries
            .iter()
            .filter(|entry| LevelGroup::of(entry) == self.group)
            .cloned()
            .map(Item::Level)
            .collect();
        if self.group == LevelGroup::Yours(String::new()) {
            let mut folders = BTreeMap::new();
            for entry in &self.entries {
                if let Some(folder) = entry.user_folder().filter(|folder| !folder.is_empty()) {
                    folders.entry(folder).or_insert((0, entry)).0 += 1;
                }
            }
            items.extend(
                folders
                    .into_iter()
                    .map(|(name, (count, first))| Item::Folder(name.into(), count, first.clone())),
            );
        }
        items
    }

    pub fn shown(&self) -> Vec<Item> {
        self.items().into_iter().skip(self.page * PER_PAGE).take(PER_PAGE).collect()
    }

    pub fn is_open(&self, entry: &Entry, progress: &Progress) -> bool {
        progress.is_open(
            &entry.id,
            self.entries.iter().filter(|entry| entry.slot().is_some()).map(|entry| entry.id.as_str()),
        )
    }
}

/// The level to offer after the one being played: the next that is open, in the campaign or in its group.
pub(super) fn following(world: &World) -> Option<Entry> {
    let current = world.resource::<Session>().entry.as_ref()?;
    let entries = if current.user_folder().is_some() {
        world.resource::<Library>().entries()
    } else {
        session::built_in(world)
    };
    let browsing = Browsing { group: LevelGroup::of(current), page: 0, current: None, entries };
    let next = browsing.entries.iter().skip_while(|entry| entry.id != current.id).nth(1);
    let follows = |next: &&Entry| {
        if current.slot().is_some() {
            next.slot().is_some()
        } else {
            LevelGroup::of(next) == LevelGroup::of(current)
        }
    };
    let progress = world.resource::<Store<Progress>>();
    let unwon = || {
        session::next_unwon(world).filter(|entry| current.slot().is_some() && !progress.medals(&entry.id).won)
    };
    next.filter(follows).filter(|next| browsing.is_open(next, progress)).cloned().or_else(unwon)
}
