//! Constants as Bevy resources, filled from layers of tuning files.

use crate::{
    assets,
    format::{Problem, Source, TuningSchema, overlay},
};
use bevy::prelude::*;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;
use toml::{Table, Value};

/// Within `assets/`, the file of every built-in section's defaults.
const DEFAULTS_FILE: &str = "tuning.toml";

/// A section of the tuning file, which systems read as `Res<Self>`.
///
/// Keys are checked against the type's schema, so `#[schemars(range(min = 0, max = 10))]` on a
/// field is all the validation that it needs. The resource is replaced when a file changes it.
pub trait TuningSection: Resource + DeserializeOwned + JsonSchema {
    /// The section's heading, without brackets.
    const NAME: &str;
    /// The section's body in TOML, giving every key. Sections of `assets/tuning.toml` leave it empty.
    const DEFAULTS: &str = "";
}

/// Where tuning comes from. Each layer overrides single keys of those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    /// `assets/tuning.toml` on disk, in a checkout.
    Checkout,
    /// `tuning.toml` in the player's data folder.
    User,
    /// The file given with `--tuning`.
    CommandLine,
    /// The level's own `[tuning]`.
    Level,
    /// Changes made by code while the game runs.
    Live,
    /// Every key of the replay that is being played.
    Replay,
}

/// Every registered section, and the layers in force.
#[derive(Resource, Reflect, Clone, Default)]
#[reflect(opaque, Resource)]
pub struct Tuning {
    schema: TuningSchema,
    installers: BTreeMap<&'static str, fn(&mut World, Value)>,
    layers: BTreeMap<Layer, Table>,
    installed: Table,
}

impl Tuning {
    /// What tuning files are read against.
    pub fn schema(&self) -> &TuningSchema {
        &self.schema
    }

    /// The keys that the file of a `layer` sets. The player's own is shared with games that have other extensions.
    pub fn read_layer(&self, layer: Layer, file: &Source) -> Result<Table, Problem> {
        if layer == Layer::User { self.schema.read_shared(file) } else { self.schema.read(file) }
    }

    /// Whether anything but the level has changed a value from its default.
    pub fn is_modified(&self) -> bool {
        self.merged(|layer| !matches!(layer, Layer::Level | Layer::Replay)) != *self.schema.defaults()
    }

    /// Replaces one layer with `keys`, as read by [`TuningSchema::read`], and updates the resources.
    pub fn set_layer(world: &mut World, layer: Layer, keys: Table) {
        world.resource_mut::<Self>().layers.insert(layer, keys);
        // Only the resources whose values differ are replaced, so that change detection means something.
        let mut tuning = world.resource_mut::<Self>();
        let merged = tuning.merged(|_| true);
        let changed =
            tuning.installers.iter().filter(|(name, _)| tuning.installed.get(**name) != merged.get(**name));
        let changed: Vec<_> = changed.map(|(name, install)| (*install, merged[*name].clone())).collect();
        tuning.installed = merged;
        for (install, section) in changed {
            install(world, section);
        }
    }

    /// Every key's value.
    pub fn in_force(&self) -> &Table {
        &self.installed
    }

    /// The keys that one layer sets.
    pub fn layer(&self, layer: Layer) -> Table {
        self.layers.get(&layer).cloned().unwrap_or_default()
    }

    /// Every key's value, with only the layers that `include` accepts.
    pub fn merged(&self, include: impl Fn(Layer) -> bool) -> Table {
        let mut merged = self.schema.defaults().clone();
        self.layers
            .iter()
            .filter(|(layer, _)| include(**layer))
            .for_each(|(_, keys)| overlay(&mut merged, keys));
        merged
    }
}

/// [`Tuning::set_layer`] as a command.
pub struct SetLayer(pub Layer, pub Table);

impl Command for SetLayer {
    type Out = ();

    fn apply(self, world: &mut World) {
        Tuning::set_layer(world, self.0, self.1);
    }
}

/// Adds sections to the tuning file.
pub trait TuningAppExt {
    /// Registers `T` and inserts it with its defaults.
    ///
    /// # Panics
    ///
    /// If the name is taken, the game was built with a broken `assets/tuning.toml`, or [`TuningSection::DEFAULTS`] does not fit the type.
    fn add_tuning<T: TuningSection>(&mut self) -> &mut Self;
}

impl TuningAppExt for App {
    fn add_tuning<T: TuningSection>(&mut self) -> &mut Self {
        let mut tuning = self.world_mut().get_resource_or_init::<Tuning>();
        let taken = tuning.installers.insert(T::NAME, install_section::<T>).is_some();
        assert!(!taken, "there is already a tuning section named `{}`", T::NAME);
        if !T::DEFAULTS.is_empty() {
            let defaults = Source::new(format!("the defaults of [{}]", T::NAME), T::DEFAULTS);
            tuning.schema.add_section::<T>(T::NAME, &defaults).unwrap_or_else(|problem| panic!("{problem}"));
        } else if let Err(problem) =
            add_built_in_section::<T>(&mut tuning.schema, assets::on_disk(DEFAULTS_FILE))
        {
            // A slip in a file that players edit, and not a fault in the program.
            say!(
                "{problem}\n       the game takes its defaults from this file, so mend it and run or build the game again"
            );
            // It has been said, so this goes round the panic hook. `run` turns it into an exit status.
            std::panic::resume_unwind(Box::new(problem));
        }
        // Layers are read against the schema, so none can have set a section that is new.
        let section = tuning.schema.defaults()[T::NAME].clone();
        tuning.installed.insert(T::NAME.into(), section.clone());
        install_section::<T>(self.world_mut(), section);
        self
    }
}

/// A slip in the file on disk leaves the section with the values that the game was built with.
fn add_built_in_section<T: TuningSection>(
    schema: &mut TuningSchema,
    on_disk: Option<Source>,
) -> Result<(), Problem> {
    let mut add = |file: Source| schema.add_section::<T>(T::NAME, &section_of(&file, T::NAME)?);
    match on_disk.map(&mut add) {
        Some(Ok(())) => Ok(()),
        Some(Err(slip)) => assets::embedded(DEFAULTS_FILE).and_then(add).map_err(|_| slip),
        None => assets::embedded(DEFAULTS_FILE).and_then(add),
    }
}

/// The body of one section of `file`, on the lines that it has there.
fn section_of(file: &Source, name: &str) -> Result<Source, Problem> {
    let heading =
        |line: &str| Some(line.trim_start().strip_prefix('[')?.split_once(']')?.0.trim().to_lowercase());
    let (mut inside, mut text) = (false, String::new());
    for line in file.text.lines() {
        let heading = heading(line);
        inside = heading.as_ref().map_or(inside, |heading| heading == name);
        text.extend([if inside && heading.is_none() { line } else { "" }, "\n"]);
    }
    let source = Source::new(&*file.name, text);
    if source.text.trim().is_empty() {
        return Err(Problem::new(&source.name, format!("there is no [{name}] section"))
            .hint("put it back, or give the section `DEFAULTS` of its own"));
    }
    Ok(source)
}

fn install_section<T: TuningSection>(world: &mut World, section: Value) {
    match section.try_into::<T>() {
        Ok(section) => world.insert_resource(section),
        Err(error) => warn!("[{}] keeps its values: {}", T::NAME, error.message()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Resource, serde::Deserialize, JsonSchema)]
    #[expect(dead_code)]
    struct Ball {
        #[schemars(range(min = 1, max = 99))]
        radius: f32,
    }

    impl TuningSection for Ball {
        const NAME: &str = "ball";
    }

    #[test]
    fn the_file_on_disk_gives_the_defaults_unless_it_has_a_slip() {
        let radius = |on_disk: Option<&str>| {
            let mut schema = TuningSchema::default();
            add_built_in_section::<Ball>(&mut schema, on_disk.map(|text| Source::new("", text))).unwrap();
            schema.defaults()["ball"]["radius"].clone()
        };
        assert_eq!(radius(Some("[ball]\nradius = 77")), 77.0.into());
        for slip in ["[ball]\nradios = 77", "[ball]\nradius = 7,7", "[ball]\nradius = 777", "[bal]", ""] {
            assert_eq!(radius(Some(slip)), radius(None), "{slip}");
        }
    }
}
