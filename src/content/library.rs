//! Where levels and tuning come from: the binary itself, a checkout, and the player's folder.

use super::read_source;
use crate::{
    assets,
    format::{Level, Problem, Source, Vocabulary, closest},
    tuning::{Layer, Tuning},
};
use bevy::prelude::*;
use std::{
    collections::BTreeMap,
    env, fs,
    path::{Path, PathBuf},
};

/// The ids of the player's own levels start with this.
const USER_PREFIX: &str = "user/";
/// And those of an extension's packs with this.
pub(super) const PACK_PREFIX: &str = "pack/";

/// Where a level's text is.
#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    /// In the binary.
    BuiltIn(&'static [u8]),
    /// On disk.
    File(PathBuf),
}

/// A place in the campaign.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot {
    /// From 1.
    pub world: u32,
    /// From 1, within the world.
    pub number: u32,
}

impl Slot {
    /// An id like `2-5-anything` is the fifth of world 2.
    pub fn of(id: &str) -> Option<Self> {
        let mut parts = id.splitn(3, '-').map(str::parse);
        Some(Self { world: parts.next()?.ok()?, number: parts.next()?.ok()? })
    }

    /// The ninth level of a world is its boss.
    pub fn is_boss(self) -> bool {
        self.number == 9
    }
}

/// A level that can be read.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// What the command line and the saves call it.
    pub id: String,
    /// Where its text is.
    pub origin: Origin,
}

impl Entry {
    /// A file that is in no folder of levels. Its id is its whole path.
    pub fn at(path: &Path) -> Self {
        Self {
            id: path.canonicalize().as_deref().unwrap_or(path).display().to_string(),
            origin: Origin::File(path.into()),
        }
    }

    /// Its place in the campaign.
    pub fn slot(&self) -> Option<Slot> {
        Slot::of(&self.id)
    }

    /// Whether it is one of the built-in puzzles.
    pub fn is_puzzle(&self) -> bool {
        self.id.starts_with("puzzle-")
    }

    /// Whether it comes with the game, and is neither one of the player's nor a file from elsewhere.
    pub fn is_built_in(&self) -> bool {
        self.user_folder().is_none() && !Path::new(&self.id).is_absolute()
    }

    /// For one of the player's levels, its folder within theirs.
    pub fn user_folder(&self) -> Option<&str> {
        Some(self.id.strip_prefix(USER_PREFIX)?.rsplit_once('/').map_or("", |(folder, _)| folder))
    }

    /// For a level of an extension's pack, that pack's title.
    pub fn pack(&self) -> Option<&str> {
        Some(self.id.strip_prefix(PACK_PREFIX)?.rsplit_once('/')?.0)
    }

    /// Its text.
    pub fn source(&self) -> Result<Source, Problem> {
        match &self.origin {
            Origin::BuiltIn(bytes) => Source::decode(format!("{}.toml", self.id), bytes),
            Origin::File(path) => read_source(path),
        }
    }

    /// The level. One with no name is called after its file.
    pub fn read(&self, vocabulary: &Vocabulary) -> Result<Level, Problem> {
        let (mut level, _) = Level::read(&self.source()?, vocabulary)?;
        if level.name.trim().is_empty() {
            level.name =
                self.id.rsplit(['/', '\\']).next().unwrap_or_default().trim_end_matches(".toml").into();
        }
        Ok(level)
    }
}

/// The folders and files that this run of the game reads.
#[derive(Resource, Clone, Debug, Default)]
pub struct Library {
    /// An `assets` folder whose files win over the built-in ones.
    pub assets: Option<PathBuf>,
    /// The player's folder: saves, settings, `tuning.toml` and `levels`.
    pub data: Option<PathBuf>,
    /// A tuning file from the command line.
    pub tuning: Option<PathBuf>,
    /// The levels that an extension brings.
    pub packs: Vec<Entry>,
    /// The name of the extension that this game has, if it has one.
    pub extension: Option<String>,
}

impl Library {
    /// Finds the checkout, if the game runs in or from one, and the platform's data folder unless `data` is given.
    pub fn locate(data: Option<PathBuf>, tuning: Option<PathBuf>) -> Self {
        // The manifest must name Bankshot, or another project's `assets` would be taken for ours.
        let is_checkout = |folder: &&Path| {
            folder.join("assets").is_dir()
                && fs::read_to_string(folder.join("Cargo.toml"))
                    .is_ok_and(|manifest| manifest.contains("bankshot"))
        };
        let starts = [env::current_dir(), env::current_exe()];
        let assets = starts
            .iter()
            .flatten()
            .flat_map(|start| start.ancestors())
            .find(is_checkout)
            .map(|folder| folder.join("assets"));
        let usual = || Some(directories::ProjectDirs::from("", "", "Bankshot")?.data_dir().into());
        Self { assets, data: data.or_else(usual), tuning, ..default() }
    }

    /// The folder of the player's progress and replays. An extended game has its own, so no score of its is taken for a plain one.
    pub fn records(&self) -> Option<PathBuf> {
        let data = self.data.as_ref()?;
        Some(self.extension.as_ref().map_or(data.clone(), |name| data.join("mods").join(super::slug(name))))
    }

    /// The folder of the player's own levels.
    pub fn user_levels(&self) -> Option<PathBuf> {
        Some(self.data.as_ref()?.join("levels"))
    }

    /// Every level: the campaign in order, the other built-in ones, then the player's. None is read yet.
    pub fn entries(&self) -> Vec<Entry> {
        let mut found = BTreeMap::new();
        let embedded = assets::EMBEDDED.get_dir("levels").filter(|_| assets::source_folder().is_none());
        for file in embedded.iter().flat_map(|levels| levels.files()) {
            let id = file.path().strip_prefix("levels").ok().and_then(id_of);
            found.extend(id.map(|id| (id, Origin::BuiltIn(file.contents()))));
        }
        for (prefix, folder) in [
            ("", assets::source_folder().map(|assets| assets.join("levels"))),
            ("", self.assets.as_ref().map(|assets| assets.join("levels"))),
            (USER_PREFIX, self.user_levels()),
        ] {
            let Some(folder) = folder else { continue };
            for file in walkdir::WalkDir::new(&folder)
                .follow_links(true)
                .into_iter()
                .flatten()
                .filter(|file| file.file_type().is_file())
            {
                let id = file.path().strip_prefix(&folder).ok().and_then(id_of);
                found.extend(id.map(|id| (format!("{prefix}{id}"), Origin::File(file.into_path()))));
            }
        }
        let mut entries: Vec<_> = found.into_iter().map(|(id, origin)| Entry { id, origin }).collect();
        entries.extend(self.packs.iter().cloned());
        order_puzzles(&mut entries);
        entries.sort_by_key(|entry| (entry.slot().is_none(), entry.slot(), entry.user_folder().is_some()));
        entries
    }

    /// The level at a path, or with an id.
    pub fn find(&self, path_or_id: &Path) -> Result<Entry, Problem> {
        let entries = self.entries();
        let name = path_or_id.display().to_string();
        if path_or_id.exists() && !path_or_id.is_dir() {
            // The same file is the same level, with the same medals, however it is named.
            let real = path_or_id.canonicalize().ok();
            let is_same = |entry: &&Entry| matches!(&entry.origin, Origin::File(path) if path.file_name() == path_or_id.file_name() && path.canonicalize().ok() == real);
            return Ok(entries.iter().find(is_same).cloned().unwrap_or_else(|| Entry::at(path_or_id)));
        }
        let by_id = entries
            .iter()
            .find(|entry| entry.id == name)
            .or_else(|| entries.iter().find(|entry| entry.id.eq_ignore_ascii_case(&name)));
        by_id.cloned().ok_or_else(|| {
            let guess = closest(&name, entries.iter().map(|entry| entry.id.as_str()))
                .map_or(String::new(), |id| format!("did you mean `{id}`? "));
            Problem::new(&name, "there is no such file, and no level with this id")
                .hint(format!("{guess}`bankshot levels` lists the ids"))
        })
    }

    /// Each layer's file. Only the command line's has to exist.
    pub fn tuning_files(&self) -> impl Iterator<Item = (Layer, PathBuf)> {
        let within = |folder: &Option<PathBuf>| folder.as_ref().map(|folder| folder.join("tuning.toml"));
        [
            (Layer::Checkout, within(&self.assets)),
            (Layer::User, within(&self.data)),
            (Layer::CommandLine, self.tuning.clone()),
        ]
        .into_iter()
        .filter_map(|(layer, path)| Some((layer, path?)))
    }

    /// Puts every tuning file in force, or says what is wrong with the first bad one.
    pub fn apply_tuning(&self, world: &mut World) -> Result<(), Problem> {
        let present =
            self.tuning_files().filter(|(layer, path)| *layer == Layer::CommandLine || path.exists());
        for (layer, path) in present {
            let keys = world.resource::<Tuning>().read_layer(layer, &read_source(&path)?)?;
            Tuning::set_layer(world, layer, keys);
        }
        Ok(())
    }
}

/// Empties every layer of tuning that the player set. If their file changed anything, it is renamed
/// so that the next start does not read it, and its new path is returned.
pub fn restore_default_tuning(world: &mut World) -> Result<Option<PathBuf>, Problem> {
    for layer in [Layer::Checkout, Layer::CommandLine, Layer::Live] {
        Tuning::set_layer(world, layer, default());
    }
    let file = world.resource::<Library>().tuning_files().find(|(layer, _)| *layer == Layer::User);
    let mut kept = None;
    if let Some((_, file)) =
        file.filter(|(_, file)| file.exists() && world.resource::<Tuning>().is_modified())
    {
        let mut names = (1..).map(|number| file.with_file_name(format!("tuning-before-reset-{number}.toml")));
        let name = kept.insert(names.find(|name| !name.exists()).expect("the names never run out"));
        super::waiting_for_others(|| fs::rename(&file, &name)).map_err(|error| {
            Problem::new(&file.display().to_string(), format!("cannot rename it: {error}"))
        })?;
    }
    Tuning::set_layer(world, Layer::User, default());
    Ok(kept)
}

/// A level file's path within its folder, as an id. Editors' hidden side files are not levels.
fn id_of(relative: &Path) -> Option<String> {
    let parts: Vec<_> =
        relative.with_extension("").iter().map(|part| part.to_string_lossy().into_owned()).collect();
    let is_level =
        relative.extension()?.eq_ignore_ascii_case("toml") && !parts.iter().any(|part| part.starts_with('.'));
    is_level.then(|| parts.join("/"))
}

/// An id cannot hold a puzzle's place, since medals and commands go by it.
fn order_puzzles(entries: &mut [Entry]) {
    let file = assets::read("puzzles.toml").ok();
    let lists = file.and_then(|file| toml::from_str::<BTreeMap<String, Vec<String>>>(&file.text).ok());
    let order = lists.and_then(|mut lists| lists.remove("order")).unwrap_or_default();
    let first = entries.iter().position(Entry::is_puzzle).unwrap_or(0);
    let count = entries[first..].iter().take_while(|entry| entry.is_puzzle()).count();
    entries[first..][..count]
        .sort_by_key(|entry| order.iter().position(|id| *id == entry.id).unwrap_or(usize::MAX));
}
