//! The registry of named kinds, and what makes a piece one of them.

use super::{
    Group, Keys, Kind, StateAppExt,
    keys::{Entries, KeySet},
};
use crate::{
    format::{KindSchema, KindSchemas, find_kind},
    physics::{AngledLine, Brick, Durability, Serial, TickAppExt, TickSet, Zone},
    tuning::Tuning,
};
use bevy::{platform::collections::HashSet, prelude::*};
use serde::{Deserialize, Serialize};
use std::{any::TypeId, sync::Arc};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Kinds>()
        .init_resource::<Entries>()
        .track::<KindName>(super::state::KIND)
        .track::<Overrides>("overrides")
        .add_observer(apply_kind)
        .add_systems(PreStartup, follow_tuning)
        .add_systems(First, follow_tuning.run_if(resource_changed::<Tuning>))
        .add_tick_systems(
            TickSet::Prepare,
            (follow_tuning.run_if(resource_changed::<Tuning>), default_to_plain),
        );
}

/// The sorts of piece that come in kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Family {
    /// Kinds of [`AngledLine`].
    Line,
    /// Kinds of [`Brick`].
    Brick,
    /// Kinds of [`Pickup`](super::Pickup).
    Pickup,
    /// Kinds of [`Zone`].
    Zone,
    /// Kinds of [`Group`].
    Group,
}

impl Family {
    fn of(piece: EntityRef) -> Self {
        match () {
            () if piece.contains::<AngledLine>() => Self::Line,
            () if piece.contains::<Brick>() => Self::Brick,
            () if piece.contains::<Zone>() => Self::Zone,
            () if piece.contains::<Group>() => Self::Group,
            () => Self::Pickup,
        }
    }
}

/// Makes a line, brick, zone, group or [`Effect`](super::Effect) a registered kind. Insert it with the piece or after it.
#[derive(Component, Reflect, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[reflect(Component)]
#[component(immutable)]
pub struct KindName(pub String);

impl KindName {
    /// The kind registered as `name`.
    pub fn new(name: impl Into<String>) -> Self {
        Self(name.into())
    }
}

/// What a level file says about one piece, in place of its kind's tuning.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(Component, Default)]
pub struct Overrides {
    /// Hits that break it.
    pub hits: Option<u32>,
    /// The share of the head-on speed that a bounce keeps.
    pub restitution: Option<f32>,
}

/// Every registered kind, in the order of registration.
#[derive(Resource, Reflect, Default)]
#[reflect(Resource)]
pub struct Kinds {
    #[reflect(ignore)]
    kinds: [Vec<Kind>; 5],
    /// The keys that any piece of a family may have.
    #[reflect(ignore)]
    shared_keys: [Vec<KeySet>; 5],
    /// All of that as level files see it, with the tuning in force.
    #[reflect(ignore)]
    schemas: Arc<KindSchemas>,
    #[reflect(ignore)]
    watched: HashSet<TypeId>,
}

impl Kinds {
    /// The kinds of one family.
    pub fn of(&self, family: Family) -> &[Kind] {
        &self.kinds[family as usize]
    }

    /// One kind, by its exact name.
    pub fn get(&self, family: Family, name: &str) -> Option<&Kind> {
        self.of(family).iter().find(|kind| kind.name == name)
    }

    /// Each kind's keys and their usual values.
    pub fn schemas(&self) -> &Arc<KindSchemas> {
        &self.schemas
    }

    fn schema(&self, family: Family, kind: &Kind, world: &World) -> KindSchema {
        let shared = &self.shared_keys[family as usize];
        let own =
            kind.keys.iter().filter(|set| shared.iter().all(|shared| shared.component != set.component));
        let mut keys: Vec<_> = own.flat_map(|set| set.keys.clone()).collect();
        let own = keys.len();
        keys.extend(shared.iter().flat_map(|set| set.keys.clone()));
        let usual = shared.iter().chain(&kind.keys).filter_map(|set| (set.usual)(world)).flatten().collect();
        KindSchema { name: kind.name, breaks: kind.hits.is_some(), keys, own, usual }
    }
}

impl KindSchemas {
    /// Those of one family.
    pub fn of_family(&self, family: Family) -> &[KindSchema] {
        [&self.lines, &self.bricks, &self.pickups, &self.zones, &self.groups][family as usize]
    }
}

/// Registers kinds. A kind with a name already in use replaces the earlier one.
pub trait KindAppExt {
    /// Adds a kind to `family`.
    fn add_kind(&mut self, family: Family, kind: Kind) -> &mut Self;

    /// Lets a piece of any kind in these `families` have the fields of `T` as keys, as with [`Kind::keys`].
    /// Only a piece whose entry gives one of them gets a `T`.
    fn add_keys<T: Keys>(&mut self, families: &[Family], usual: T) -> &mut Self;

    /// The same, with the usual values taken from the resource `R`.
    fn add_keys_from<R: Resource, T: Keys>(&mut self, families: &[Family], usual: fn(&R) -> T) -> &mut Self;
}

impl KindAppExt for App {
    fn add_kind(&mut self, family: Family, kind: Kind) -> &mut Self {
        for (component, watch) in kind.derivations.iter().map(|derivation| derivation.source) {
            if self.world_mut().get_resource_or_init::<Kinds>().watched.insert(component) {
                watch(self);
            }
        }
        let kinds = &mut self.world_mut().get_resource_or_init::<Kinds>().into_inner().kinds[family as usize];
        match kinds.iter_mut().find(|other| other.name == kind.name) {
            Some(earlier) => *earlier = kind,
            None => kinds.push(kind),
        }
        self
    }

    fn add_keys<T: Keys>(&mut self, families: &[Family], usual: T) -> &mut Self {
        share_keys(self, families, KeySet::new::<T>(move |_| toml::Table::try_from(&usual).ok()))
    }

    fn add_keys_from<R: Resource, T: Keys>(&mut self, families: &[Family], usual: fn(&R) -> T) -> &mut Self {
        share_keys(self, families, KeySet::from_resource(usual))
    }
}

fn share_keys<'a>(app: &'a mut App, families: &[Family], keys: KeySet) -> &'a mut App {
    for &family in families {
        app.world_mut().get_resource_or_init::<Kinds>().shared_keys[family as usize].push(keys.clone());
    }
    app
}

/// Lets a kind take the hits that break it from the tuning. `M` is the kind's marker component.
#[derive(bevy::ecs::system::SystemParam)]
pub struct Toughness<'w, 's, M: Component> {
    pieces: Query<'w, 's, (&'static mut Durability, Option<&'static Overrides>), With<M>>,
}

impl<M: Component> Toughness<'_, '_, M> {
    /// Gives `hits` to every undamaged piece for which the level names no number of its own.
    pub fn set(&mut self, hits: u32) {
        for (mut durability, overrides) in &mut self.pieces {
            if durability.left == durability.full
                && durability.full != hits
                && overrides.is_none_or(|own| own.hits.is_none())
            {
                *durability = Durability::new(hits);
            }
        }
    }
}

fn apply_kind(named: On<Insert, KindName>, mut commands: Commands) {
    commands.entity(named.entity).queue_silenced(|mut piece: EntityWorldMut| {
        let Some((family, kind)) = kind_of(piece.as_readonly(), piece.resource()) else {
            return warn!(
                "no kind of {:?} is registered as {:?}",
                Family::of(piece.as_readonly()),
                piece.get::<KindName>()
            );
        };
        let kind = kind.clone();
        if let Some(hits) = piece.get::<Overrides>().and_then(|own| own.hits).or(kind.hits) {
            piece.insert_if_new(Durability::new(hits));
        }
        if let Some(mut brick) = piece.get_mut::<Brick>().filter(|_| kind.round) {
            (brick.round, brick.size) = (true, Vec2::splat(brick.size.min_element()));
        }
        if let Some(outline) = kind.outline.clone() {
            piece.insert_if_new(outline);
        }
        apply_keys(&mut piece, family, &kind, None);
        (kind.insert)(&mut piece);
        derive(&mut piece, &kind);
    });
}

fn kind_of<'a>(piece: EntityRef, kinds: &'a Kinds) -> Option<(Family, &'a Kind)> {
    let family = Family::of(piece);
    Some((family, kinds.get(family, &piece.get::<KindName>()?.0)?))
}

/// `earlier` is given when the usual values have changed.
fn apply_keys(piece: &mut EntityWorldMut, family: Family, kind: &Kind, earlier: Option<&KindSchemas>) {
    let entry = piece.get::<Serial>().and_then(|serial| piece.resource::<Entries>().0.get(serial)).cloned();
    if entry.is_none() && kind.keys.is_empty() {
        return;
    }
    let (own, place) = entry.unzip();
    let (own, kinds) = (own.unwrap_or_default(), piece.resource::<Kinds>());
    let shared = kinds.shared_keys[family as usize].iter().filter(|set| set.is_given_in(&own));
    let (sets, schemas): (Vec<_>, _) = (shared.chain(&kind.keys).cloned().collect(), kinds.schemas.clone());
    let [usual, earlier] = [Some(&*schemas), earlier]
        .map(|schemas| Some(&find_kind(schemas?.of_family(family), Some(kind.name))?.usual));
    for set in sets {
        set.apply(piece, &own, usual.unwrap_or(&default()), earlier);
    }
    if let Some(place) = place {
        piece.insert(place);
    }
}

fn derive(piece: &mut EntityWorldMut, kind: &Kind) {
    for derivation in &kind.derivations {
        (derivation.apply)(piece);
    }
}

/// After `Prepare`, so that what a system changes there counts in the same tick.
pub(super) fn watch<T: Component>(app: &mut App) {
    let derive_again = |mut commands: Commands, changed: Query<Entity, (Changed<T>, With<KindName>)>| {
        for piece in &changed {
            commands.entity(piece).queue(|mut piece: EntityWorldMut| {
                if let Some((_, kind)) = kind_of(piece.as_readonly(), piece.resource()) {
                    let kind = kind.clone();
                    derive(&mut piece, &kind);
                }
            });
        }
    };
    app.add_tick_systems(TickSet::Gravity, derive_again);
}

/// Works out every kind's usual values again, and gives any new ones to its pieces.
pub(super) fn follow_tuning(world: &mut World) {
    let kinds = world.resource::<Kinds>();
    let [lines, bricks, pickups, zones, groups] =
        [Family::Line, Family::Brick, Family::Pickup, Family::Zone, Family::Group]
            .map(|family| kinds.of(family).iter().map(|kind| kinds.schema(family, kind, world)).collect());
    let (now, earlier) =
        (Arc::new(KindSchemas { lines, bricks, pickups, zones, groups }), kinds.schemas.clone());
    if now.usual_values().eq(earlier.usual_values()) {
        return;
    }
    world.resource_mut::<Kinds>().schemas = now;
    let pieces: Vec<_> = world.query_filtered::<Entity, With<KindName>>().iter(world).collect();
    for piece in pieces {
        let mut piece = world.entity_mut(piece);
        if let Some((family, kind)) = kind_of(piece.as_readonly(), piece.resource()) {
            let kind = kind.clone();
            apply_keys(&mut piece, family, &kind, Some(&earlier));
            derive(&mut piece, &kind);
        }
    }
}

fn default_to_plain(
    mut commands: Commands,
    unnamed: Query<Entity, (Or<(With<Brick>, With<AngledLine>)>, Without<KindName>)>,
) {
    for entity in &unnamed {
        commands.entity(entity).insert(KindName::new("plain"));
    }
}
