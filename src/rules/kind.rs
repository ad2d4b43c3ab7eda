//! What a kind of piece is made of.

use super::{Look, Markings, Movement, Note, Pen, keys::KeySet};
use crate::{
    format::pair,
    physics::{Force, Outline, Sample},
};
use bevy::prelude::*;
use schemars::JsonSchema;
use serde::{Serialize, de::DeserializeOwned};
use std::{any::TypeId, sync::Arc};

/// A kind of piece: a name for level files, a look, and components for systems to find.
#[derive(Clone)]
pub struct Kind {
    /// As level files spell it.
    pub name: &'static str,
    /// A few words for the player.
    pub about: &'static str,
    /// How it is drawn.
    pub look: Look,
    /// The hits that break it, if any do.
    pub hits: Option<u32>,
    /// A pick-up that may be given free to a player who is getting nowhere.
    pub gift: bool,
    /// A brick that is the largest disc that fits in its size, or a zone that the editor draws as a disc.
    pub round: bool,
    /// A line whose two sides differ, so that a mirror image must keep the same side up.
    pub sided: bool,
    /// A brick's shape, if it is neither a box nor a disc.
    pub outline: Option<Outline>,
    /// What is heard when a ball strikes or enters it, in place of the usual sound.
    pub sound: Vec<Note>,
    /// The action that works it.
    pub action: Option<&'static str>,
    blast: FromTuning<f32>,
    pub(super) keys: Vec<KeySet>,
    pub(super) derivations: Vec<Derivation>,
    pub(super) insert: Arc<dyn Fn(&mut EntityWorldMut) + Send + Sync>,
    seconds: FromTuning<f32>,
}

/// A component whose fields can be keys in a level file. Derive `Component`, `Serialize`, `Deserialize` and `JsonSchema`.
pub trait Keys: Component + Serialize + DeserializeOwned + JsonSchema {}

impl<T: Component + Serialize + DeserializeOwned + JsonSchema> Keys for T {}

/// Reads a kind's value, if it has one, from the tuning in force.
type FromTuning<T> = Option<Arc<dyn Fn(&World) -> T + Send + Sync>>;

impl Kind {
    /// Each piece of this kind gets a copy of `bundle`. For a pick-up, the
    /// [`Effect`](super::Effect) that starts when it is collected gets it.
    pub fn new(name: &'static str, bundle: impl Bundle + Clone) -> Self {
        let insert = Arc::new(move |entity: &mut EntityWorldMut| {
            entity.insert_if_new(bundle.clone());
        });
        Self {
            name,
            about: "",
            look: Look::default(),
            hits: None,
            gift: false,
            round: false,
            sided: false,
            action: None,
            blast: None,
            outline: None,
            sound: Vec::new(),
            keys: Vec::new(),
            derivations: Vec::new(),
            insert,
            seconds: None,
        }
    }

    /// Describes it on the page of pieces.
    pub fn about(self, about: &'static str) -> Self {
        Self { about, ..self }
    }

    /// Sets how it is drawn.
    pub fn look(self, look: Look) -> Self {
        Self { look, ..self }
    }

    /// Makes a line or brick break at the `hits`th hit. Without this it never breaks.
    pub fn breaks_after(self, hits: u32) -> Self {
        Self { hits: Some(hits), ..self }
    }

    /// Makes a pick-up's effect last for as many seconds as the resource `T` says. Without this it lasts one tick.
    pub fn lasts<T: Resource>(self, seconds: fn(&T) -> f32) -> Self {
        Self { seconds: Some(Arc::new(move |world| seconds(world.resource()))), ..self }
    }

    /// Tells the editor that a line's two sides differ.
    pub fn sided(self) -> Self {
        Self { sided: true, ..self }
    }

    /// Tells `check` that breaking this brick also damages bricks within as many units as the resource `T` says.
    pub fn blasts<T: Resource>(self, reach: fn(&T) -> f32) -> Self {
        Self { blast: Some(Arc::new(move |world| reach(world.resource()))), ..self }
    }

    /// How far its blast reaches, if it has one.
    pub fn blast(&self, world: &World) -> Option<f32> {
        self.blast.as_ref().map(|reach| reach(world))
    }

    /// Makes each field of `T` a key of this kind's entries in a level, checked and edited by its schema as tuning is.
    /// Each piece gets a `T`, which is `usual` but for the keys that its entry gives.
    pub fn keys<T: Keys>(mut self, usual: T) -> Self {
        self.keys.push(KeySet::new::<T>(move |_| toml::Table::try_from(&usual).ok()));
        self
    }

    /// The same, with the usual values taken from the resource `R`, such as a section of the tuning.
    pub fn keys_from<R: Resource, T: Keys>(mut self, usual: fn(&R) -> T) -> Self {
        self.keys.push(KeySet::from_resource(usual));
        self
    }

    /// Gives each piece what `make` returns for its `T`, at first and whenever that changes.
    pub fn with<T: Component, B: Bundle>(mut self, make: impl Fn(&T) -> B + Send + Sync + 'static) -> Self {
        let apply = Arc::new(move |piece: &mut EntityWorldMut| {
            if let Some(bundle) = piece.get::<T>().map(&make) {
                // A bundle with children takes the place of the earlier ones, which would be left behind.
                let earlier = piece.get::<Children>().map(|children| children.to_vec()).unwrap_or_default();
                piece.insert(bundle).world_scope(|world| {
                    for child in earlier {
                        if world.get::<ChildOf>(child).is_none() {
                            world.try_despawn(child).ok();
                        }
                    }
                });
            }
        });
        self.derivations.push(Derivation { apply, source: (TypeId::of::<T>(), super::kinds::watch::<T>) });
        self
    }

    /// Gives a zone a [`Force`] that depends on its `T`.
    pub fn force<T: Component + Clone>(self, force: fn(&T, &Sample) -> Vec2) -> Self {
        self.with(move |keys: &T| {
            let keys = keys.clone();
            Force::new(move |ball| force(&keys, ball))
        })
    }

    /// Draws each piece's markings from its `T`, in place of its look's. `draw` is given half the piece's size.
    pub fn marks<T: Component + Clone + Serialize>(self, draw: fn(&T, &mut Pen, Vec2)) -> Self {
        self.with(move |keys: &T| {
            let own = keys.clone();
            Markings::new(keys, move |pen, half| draw(&own, pen, half))
        })
    }

    /// Tells that this action works it, so that the HUD lists the action only in a level that has such a piece.
    pub fn worked_by(self, action: &'static str) -> Self {
        Self { action: Some(action), ..self }
    }

    /// Sets what is heard when a ball strikes or enters it.
    pub fn sound(self, notes: impl IntoIterator<Item = Note>) -> Self {
        Self { sound: notes.into_iter().collect(), ..self }
    }

    /// Makes it turn by as many degrees a second as the resource `T` says, unless its level gives a `spin`.
    pub fn spins<T: Resource>(self, spin: fn(&T) -> f32) -> Self {
        self.moves("spin", move |tuning| spin(tuning).into())
    }

    /// Makes it swing as far to either side as the resource `T` says, unless its level gives a `slide`.
    pub fn slides<T: Resource>(self, slide: fn(&T) -> Vec2) -> Self {
        self.moves("slide", move |tuning| pair(slide(tuning)))
    }

    fn moves<T: Resource>(
        mut self,
        key: &'static str,
        usual: impl Fn(&T) -> toml::Value + Send + Sync + 'static,
    ) -> Self {
        let usual =
            move |world: &World| Some([(key.into(), usual(world.get_resource()?))].into_iter().collect());
        self.keys.push(KeySet::new::<Movement>(usual));
        self
    }

    /// Gives a brick the convex shape round `corners`, whose x and y each run from -1 to 1 across its size.
    pub fn outline(self, corners: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self { outline: Some(Outline::new(corners)), ..self }
    }

    /// Makes a brick a disc, and has the editor draw a zone as one.
    pub fn round(self) -> Self {
        Self { round: true, ..self }
    }

    /// Lets a pick-up be given as help.
    pub fn gift(self) -> Self {
        Self { gift: true, ..self }
    }

    /// The name as players read it.
    pub fn title(&self) -> String {
        let mut title = self.name.replace('_', " ");
        if let Some(first) = title.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        title
    }

    pub(super) fn seconds(&self, world: &World) -> f32 {
        self.seconds.as_ref().map_or(0.0, |seconds| seconds(world))
    }
}

/// Keeps some of a piece's components in step with another of them.
#[derive(Clone)]
pub(super) struct Derivation {
    pub apply: Arc<dyn Fn(&mut EntityWorldMut) + Send + Sync>,
    /// The component that it reads, and what adds the system that watches that.
    pub source: (TypeId, fn(&mut App)),
}
