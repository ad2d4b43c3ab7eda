//! Levels that a program brings in its own binary.

use super::{Entry, Library, Origin, library::PACK_PREFIX};
use bevy::prelude::*;

/// Adds levels to level select and to the command line.
pub trait LevelPackAppExt {
    /// Adds a folder called `title` to the Extras. Each level is a name and the text of a level file, as from
    /// `include_str!`. Its id is `pack/TITLE/NAME`, and they are listed in the order given.
    fn add_level_pack(
        &mut self,
        title: &str,
        levels: impl IntoIterator<Item = (&'static str, &'static str)>,
    ) -> &mut Self;
}

impl LevelPackAppExt for App {
    fn add_level_pack(
        &mut self,
        title: &str,
        levels: impl IntoIterator<Item = (&'static str, &'static str)>,
    ) -> &mut Self {
        let mut library = self.world_mut().get_resource_or_init::<Library>();
        for (name, text) in levels {
            let id = format!("{PACK_PREFIX}{title}/{}", name.replace('/', "-"));
            library.packs.retain(|other| other.id != id);
            library.packs.push(Entry { id, origin: Origin::BuiltIn(text.as_bytes()) });
        }
        self
    }
}
