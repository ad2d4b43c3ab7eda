//! How levels are grouped for the player, and which group is being looked at.

use crate::{content::Entry, screens::Levels, storage::Progress, view::palette::WORLDS};
use bevy::prelude::*;
use std::collections::BTreeMap;

pub const PER_PAGE: usize = 10;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum LevelGroup {
    World(u32),
    Puzzles,
    #[default]
    Extras,
    /// A folder within the player's levels; the empty name is the folder itself.
    Yours(String),
    /// An extension's pack, among the extras.
    Pack(String),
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
            _ if entry.is_puzzle() => Self::Puzzles,
            _ => entry.pack().map_or(Self::Extras, |title| Self::Pack(title.into())),
        }
    }

    pub fn tab(&self) -> Self {
        match self {
            Self::Yours(_) => Self::Yours(String::new()),
            Self::Pack(_) => Self::Extras,
            _ => self.clone(),
        }
    }

    pub fn title(&self) -> &str {
        match self {
            Self::World(world) => WORLDS[*world as usize - 1].name,
            Self::Puzzles => "Puzzles",
            Self::Extras => "Extras",
            Self::Yours(folder) if folder.is_empty() => "Yours",
            Self::Yours(folder) | Self::Pack(folder) => folder,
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
#[derive(Resource, Default)]
pub(super) struct Browsing {
    pub group: LevelGroup,
    pub page: usize,
    /// The level or folder that the player is at.
    pub current: Option<String>,
    entries: Vec<Entry>,
}

impl Browsing {
    /// Opens at the level being `played`, or else the next one to win.
    pub fn open(levels: &Levels, played: Option<Entry>) -> Self {
        let current = played.or_else(|| levels.next_unwon());
        let group = current.as_ref().map_or(LevelGroup::World(1), LevelGroup::of);
        let mut browsing = Self { entries: levels.library.entries(), ..default() };
        browsing.go_to(group, current.map(|entry| entry.id));
        browsing
    }

    /// Turns to the page of `group` that has the level or folder called `current`.
    pub fn go_to(&mut self, group: LevelGroup, current: Option<String>) {
        (self.group, self.current) = (group, current);
        self.page = self.items().iter().position(|item| self.is_current(item)).unwrap_or(0) / PER_PAGE;
    }

    pub fn is_current(&self, item: &Item) -> bool {
        let (Item::Level(Entry { id: name, .. }) | Item::Folder(name, ..)) = item;
        Some(name) == self.current.as_ref()
    }

    pub fn items(&self) -> Vec<Item> {
        let mut items: Vec<_> = self
            .entries
            .iter()
            .filter(|entry| LevelGroup::of(entry) == self.group)
            .cloned()
            .map(Item::Level)
            .collect();
        let mut folders = BTreeMap::new();
        for entry in &self.entries {
            let group = LevelGroup::of(entry);
            if group != self.group && group.tab() == self.group {
                folders.entry(group.title().to_owned()).or_insert((0, entry)).0 += 1;
            }
        }
        items.extend(
            folders.into_iter().map(|(name, (count, first))| Item::Folder(name, count, first.clone())),
        );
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

/// The level to offer after the `current` one: the next that is open, in the campaign or in its group.
pub(super) fn following(levels: &Levels, current: &Entry) -> Option<Entry> {
    let entries = if current.user_folder().is_some() { levels.library.entries() } else { levels.built_in() };
    let browsing = Browsing { group: LevelGroup::of(current), page: 0, current: None, entries };
    let next = browsing.entries.iter().skip_while(|entry| entry.id != current.id).nth(1);
    let follows = |next: &&Entry| {
        if current.slot().is_some() {
            next.slot().is_some()
        } else {
            LevelGroup::of(next) == LevelGroup::of(current)
        }
    };
    let progress = &levels.progress;
    let unwon =
        || levels.next_unwon().filter(|entry| current.slot().is_some() && !progress.medals(&entry.id).won);
    next.filter(follows).filter(|next| browsing.is_open(next, progress)).cloned().or_else(unwon)
}
