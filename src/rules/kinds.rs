//! The registry of named kinds of line, brick and pick-up.

use super::{Look, StateAppExt};
use crate::physics::{AngledLine, Brick, Durability, TickAppExt, TickSet};
use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Kinds>()
        .track::<KindName>(super::state::KIND)
        .track::<Overrides>("overrides")
        .add_observer(apply_kind)
        .add_tick_systems(TickSet::Prepare, default_to_plain);
}

/// The three sorts of piece that come in kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Family {
    /// Kinds of [`AngledLine`].
    Line,
    /// Kinds of [`Brick`].
    Brick,
    /// Kinds of [`Pickup`](super::Pickup).
    Pickup,
}

/// Makes a line, brick or [`Effect`](super::Effect) a registered kind. Insert it with the piece or after it.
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
    /// Degrees a second.
    pub spin: Option<f32>,
    /// How far it swings to either side.
    pub slide: Option<Vec2>,
    /// Seconds for one whole swing.
    pub period: Option<f32>,
}

/// A kind of line, brick or pick-up: a name for level files, a look, and components for systems to find.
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
    /// A brick that is the largest disc that fits in its size.
    pub round: bool,
    /// A line whose two sides differ, so that a mirror image must keep the same side up.
    pub sided: bool,
    blast: FromTuning<f32>,
    spin: FromTuning<f32>,
    slide: FromTuning<Vec2>,
    insert: Arc<dyn Fn(&mut EntityWorldMut) + Send + Sync>,
    seconds: FromTuning<f32>,
}

/// Reads a kind's value, if it has one, from the tuning in force.
type FromTuning<T> = Option<Arc<dyn Fn(&World) -> T + Send + Sync>>;

impl Kind {
    /// Each line or brick of this kind gets a copy of `bundle`. For a pick-up, the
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
            blast: None,
            spin: None,
            slide: None,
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

    /// Tells that a line of this kind turns by as many degrees a second as the resource `T` says, unless
    /// its level gives a `spin`. A polyline or arc then gets a [`Pivot`](crate::physics::Pivot), and the editor can mirror the turning.
    pub fn spins<T: Resource>(self, spin: fn(&T) -> f32) -> Self {
        Self { spin: Some(Arc::new(move |world| spin(world.resource()))), ..self }
    }

    /// Its usual degrees a second, if it turns.
    pub fn spin(&self, world: &World) -> Option<f32> {
        self.spin.as_ref().map(|spin| spin(world))
    }

    /// Tells the editor that a line of this kind swings as far as the resource `T` says, unless its level gives a `slide`.
    pub fn slides<T: Resource>(self, slide: fn(&T) -> Vec2) -> Self {
        Self { slide: Some(Arc::new(move |world| slide(world.resource()))), ..self }
    }

    /// How far it usually swings to either side, if it does.
    pub fn slide(&self, world: &World) -> Option<Vec2> {
        self.slide.as_ref().map(|slide| slide(world))
    }

    /// Makes a brick a disc.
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

/// Every registered kind, in the order of registration.
#[derive(Resource, Reflect, Default)]
#[reflect(Resource)]
pub struct Kinds(#[reflect(ignore)] [Vec<Kind>; 3]);

impl Kinds {
    /// The kinds of one family.
    pub fn of(&self, family: Family) -> &[Kind] {
        &self.0[family as usize]
    }

    /// One kind, by its exact name.
    pub fn get(&self, family: Family, name: &str) -> Option<&Kind> {
        self.of(family).iter().find(|kind| kind.name == name)
    }
}

/// Registers kinds. A kind with a name already in use replaces the earlier one.
pub trait KindAppExt {
    /// Adds a kind to `family`.
    fn add_kind(&mut self, family: Family, kind: Kind) -> &mut Self;
}

impl KindAppExt for App {
    fn add_kind(&mut self, family: Family, kind: Kind) -> &mut Self {
        let kinds = &mut self.world_mut().get_resource_or_init::<Kinds>().into_inner().0[family as usize];
        match kinds.iter_mut().find(|other| other.name == kind.name) {
            Some(earlier) => *earlier = kind,
            None => kinds.push(kind),
        }
        self
    }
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
    commands.entity(named.entity).queue_silenced(|mut entity: EntityWorldMut| {
        let family = match (entity.contains::<AngledLine>(), entity.contains::<Brick>()) {
            (true, _) => Family::Line,
            (_, true) => Family::Brick,
            _ => Family::Pickup,
        };
        let Some(KindName(name)) = entity.get() else { return };
        let Some(kind) = entity.resource::<Kinds>().get(family, name).cloned() else {
            return warn!("no kind of {family:?} is registered as {name:?}");
        };
        if let Some(hits) = entity.get::<Overrides>().and_then(|own| own.hits).or(kind.hits) {
            entity.insert_if_new(Durability::new(hits));
        }
        if let Some(mut brick) = entity.get_mut::<Brick>().filter(|_| kind.round) {
            (brick.round, brick.size) = (true, Vec2::splat(brick.size.min_element()));
        }
        (kind.insert)(&mut entity);
    });
}

fn default_to_plain(
    mut commands: Commands,
    unnamed: Query<Entity, (Or<(With<Brick>, With<AngledLine>)>, Without<KindName>)>,
) {
    for entity in &unnamed {
        commands.entity(entity).insert(KindName::new("plain"));
    }
}
