//! The keys that move any piece or group: `spin`, `slide`, `path`, `period` and `pivot`; and hinges.
//!
//! Each becomes a [`Course`], so where a piece will be is known exactly.

mod timeline;

use crate::prelude::{key::same_name, *};
use bevy::{
    platform::collections::{HashMap, HashSet},
    prelude::*,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use timeline::{Controls, Timeline, Track};

pub(super) fn plugin(app: &mut App) {
    app.track::<Timeline>("timeline")
        .track::<Hinge>("hinge")
        .track::<Movement>("movement")
        .add_tick_systems(TickSet::Gravity, (start_timelines, follow_changes, plot_courses));
}

/// How a line, brick, zone or [`Group`] moves, from where it was put. It may be changed at any time.
#[derive(Component, Reflect, Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[reflect(Component, Default)]
#[serde(default)]
pub struct Movement {
    /// Degrees a second, anticlockwise.
    #[schemars(with = "key::Turn")]
    pub spin: f32,
    /// It swings this far to either side of its place.
    #[schemars(with = "key::Vector")]
    pub slide: Vec2,
    /// Its pivot goes to each of these points in turn, and back to where it began.
    #[schemars(with = "Vec<key::Point>", length(max = 1000))]
    pub path: Vec<Vec2>,
    /// Seconds for one whole swing, or one lap of the path.
    #[schemars(range(min = 0.2, max = 600))]
    pub period: f32,
    /// What it turns about. Without one, its middle, or an arc's centre.
    #[schemars(with = "Option<key::Point>")]
    pub pivot: Option<Vec2>,
}

impl Default for Movement {
    fn default() -> Self {
        Self { spin: 0.0, slide: Vec2::ZERO, path: Vec::new(), period: 5.0, pivot: None }
    }
}

/// Swings a line about its start, or any piece about the `pivot` of its [`Movement`], toward an angle that you set.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(Component, Default)]
pub struct Hinge {
    /// Degrees from where it was put, the way that lifts its free end.
    pub lift: f32,
    /// Degrees a second at which it gets there.
    pub speed: f32,
}

type Settings<'a> = (Option<&'a Movement>, Option<&'a Hinge>, Option<&'a GroupState>);
type Shape<'a> = (Option<&'a StartingPlace>, Option<AnyOf<(&'a AngledLine, &'a Brick, &'a Zone)>>);

fn controls_of((movement, hinge, group): Settings) -> Controls {
    Controls {
        movement: movement.cloned().unwrap_or_default(),
        hinge: hinge.copied(),
        waiting: group.is_some_and(|group| group.waiting),
    }
}

/// Where its level put a piece, or else where it is `now`.
fn place_of(
    (place, shape): (Option<&StartingPlace>, Option<(Option<&AngledLine>, Option<&Brick>, Option<&Zone>)>),
    now: f64,
) -> StartingPlace {
    let (start, (centre, angle)) = match shape {
        Some((Some(line), ..)) => (Some(line.ends()[0]), line.centre_and_angle()),
        Some((_, Some(brick), _)) => (None, brick.centre_and_angle()),
        Some((.., Some(zone))) => (None, zone.centre_and_angle()),
        _ => default(),
    };
    place.copied().unwrap_or(StartingPlace {
        centre,
        angle,
        middle: centre,
        start: start.unwrap_or(centre),
        since: now,
    })
}

fn start_timelines(
    mut commands: Commands,
    new: Query<
        (Entity, Settings, Shape, Option<&Group>),
        (Or<(With<Movement>, With<Hinge>, With<InGroup>, With<Group>)>, Without<Timeline>),
    >,
    members: Query<(&InGroup, Shape)>,
    clock: Res<Clock>,
) {
    if new.is_empty() {
        return;
    }
    let mut bounds = HashMap::<_, Rect>::new();
    if new.iter().any(|(.., group)| group.is_some()) {
        for (name, shape) in
            members.iter().filter_map(|(member, shape)| Some((member.group.as_ref()?, shape)))
        {
            let bounds = bounds.entry(same_name(name)).or_insert(Rect::EMPTY);
            *bounds = bounds.union_point(place_of(shape, clock.0).middle);
        }
    }
    for (entity, settings, shape, group) in &new {
        let (place, controls) = (place_of(shape, clock.0), controls_of(settings));
        let usual_pivot = match group {
            Some(group) => bounds.get(&same_name(&group.0)).map_or(Vec2::ZERO, Rect::center),
            None if controls.hinge.is_some() => place.start,
            None => place.middle,
        };
        commands.entity(entity).insert(Timeline::new(
            place,
            controls.movement.pivot.unwrap_or(usual_pivot),
            controls,
        ));
    }
}

fn follow_changes(
    mut changed: Query<
        (Settings, &mut Timeline),
        Or<(Changed<Movement>, Changed<Hinge>, Changed<GroupState>)>,
    >,
    clock: Res<Clock>,
) {
    for (settings, mut timeline) in &mut changed {
        let controls = controls_of(settings);
        if timeline.controls != controls {
            timeline.change(controls, clock.0);
        }
    }
}

fn plot_courses(
    mut commands: Commands,
    changed: Query<Option<&Group>, Or<(Changed<Timeline>, Changed<InGroup>)>>,
    groups: Query<(&Serial, &Group, &Timeline)>,
    pieces: Query<(Entity, Ref<Timeline>, Option<Ref<InGroup>>, Has<Course>, Has<Movement>), Without<Group>>,
) {
    if changed.is_empty() {
        return;
    }
    let changed_groups: HashSet<_> = changed.iter().flatten().map(|group| same_name(&group.0)).collect();
    let newest_first = groups.iter().sort::<&Serial>().rev().filter(|(.., timeline)| timeline.ever_moves());
    let tracks: HashMap<_, _> =
        newest_first.map(|(_, group, timeline)| (same_name(&group.0), Track::of(timeline))).collect();
    for (piece, timeline, member, has_course, has_movement) in &pieces {
        let group = member.as_ref().and_then(|member| member.group.as_deref()).map(same_name);
        let is_changed = timeline.is_changed()
            || member.is_some_and(|member| member.is_changed())
            || group.as_ref().is_some_and(|group| changed_groups.contains(group));
        let carrier = group.and_then(|group| tracks.get(&group));
        if is_changed && (timeline.ever_moves() || carrier.is_some() || (has_course && has_movement)) {
            commands.entity(piece).insert(timeline.course(carrier.cloned()));
        }
    }
}
