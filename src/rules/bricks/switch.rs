//! The switch: a button that opens, closes, starts or stops a group.

use crate::prelude::*;
use bevy::{platform::collections::HashSet, prelude::*};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

const COLOR: Color = Color::srgb(0.55, 1.0, 0.75);

pub(super) fn plugin(app: &mut App) {
    let kind = Kind::new("switch", Resting::default())
        .about("Works a door or a wheel")
        .look(Look::new(COLOR, |pen, half| draw(Does::Toggle, pen, half)))
        .round()
        .keys_from(|tuning: &SwitchTuning| Switch {
            controls: String::new(),
            does: Does::Open,
            rest: tuning.rest,
        })
        .marks(|switch: &Switch, pen, half| draw(switch.does, pen, half))
        .sound([
            Note::in_key(Timbre::Thump, 5, 0.25, 0.08),
            Note::in_key(Timbre::String, 7, 0.16, 0.4).after(0.07),
        ]);
    app.add_tuning::<SwitchTuning>()
        .track::<Resting>("switch.resting")
        .add_kind(Family::Brick, kind)
        .add_systems(LevelStart, color_doors)
        .add_tick_systems(TickSet::React, (press, mark_worthwhile));
}

#[derive(Component, Clone, Serialize, Deserialize, JsonSchema)]
struct Switch {
    /// The group that it acts on.
    #[schemars(with = "key::GroupName")]
    controls: String,
    /// What it does to that group. `toggle` opens and closes it in turn.
    does: Does,
    /// Seconds after a press in which it ignores another.
    #[schemars(range(min = 0, max = 3600))]
    rest: f32,
}

#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Does {
    Open,
    Close,
    Toggle,
    Start,
    Stop,
}

/// The clock's time until which it ignores a press.
#[derive(Component, Clone, Default, Serialize, Deserialize)]
struct Resting(f64);

#[derive(Resource, Deserialize, JsonSchema)]
struct SwitchTuning {
    #[schemars(range(min = 0, max = 3600))]
    rest: f32,
}

impl TuningSection for SwitchTuning {
    const NAME: &str = "switch_brick";
}

fn draw(does: Does, pen: &mut Pen, half: Vec2) {
    let size = half.min_element() * 0.5;
    let at = |point: (f32, f32)| Vec2::from(point) * size;
    match does {
        Does::Open => pen.ring(Vec2::ZERO, size),
        Does::Close => pen.dot(Vec2::ZERO, size),
        Does::Toggle => pen.ring(Vec2::ZERO, size).line([(0.0, 0.0), (0.0, 1.4)].map(at)),
        Does::Start => pen.fill([(-0.6, -0.9), (1.0, 0.0), (-0.6, 0.9)].map(at)),
        Does::Stop => pen.fill([(-0.7, -0.7), (0.7, -0.7), (0.7, 0.7), (-0.7, 0.7)].map(at)),
    };
}

fn press(
    mut hits: MessageReader<Hit>,
    mut switches: Query<(&Switch, &mut Resting)>,
    mut groups: Groups,
    clock: Res<Clock>,
) {
    if switches.is_empty() {
        return hits.clear();
    }
    for brick in hits.read().filter_map(|hit| hit.struck.entity()) {
        if let Ok((switch, mut resting)) = switches.get_mut(brick)
            && clock.0 >= resting.0
            && let Some(mut group) = groups.get_mut(&switch.controls)
        {
            resting.0 = clock.0 + f64::from(switch.rest);
            match switch.does {
                Does::Open => group.open = true,
                Does::Close => group.open = false,
                Does::Toggle => group.open = !group.open,
                Does::Start => group.waiting = false,
                Does::Stop => group.waiting = true,
            }
        }
    }
}

/// It is worth pressing while it would open or start something.
fn mark_worthwhile(
    mut commands: Commands,
    mut groups: ParamSet<(Query<(), Changed<GroupState>>, Groups)>,
    switches: Query<(Entity, &Switch, Has<Worthwhile>)>,
    changed: Query<(), Changed<Switch>>,
) {
    if changed.is_empty() && groups.p0().is_empty() {
        return;
    }
    let mut groups = groups.p1();
    for (entity, switch, is_marked) in &switches {
        let would_help = groups.get_mut(&switch.controls).is_some_and(|group| match switch.does {
            Does::Open | Does::Toggle => !group.open,
            Does::Start => group.waiting,
            Does::Close | Does::Stop => false,
        });
        if would_help != is_marked {
            commands.entity(entity).remove::<Worthwhile>().insert_if(Worthwhile, || would_help);
        }
    }
}

/// What a switch works has its colour, unless it has a look of its own to keep.
fn color_doors(
    mut commands: Commands,
    switches: Query<&Switch>,
    pieces: Query<(Entity, &InGroup, &KindName, Has<Brick>)>,
) {
    let worked: HashSet<_> = switches.iter().map(|switch| key::same_name(&switch.controls)).collect();
    for (piece, InGroup { group }, KindName(kind), is_brick) in &pieces {
        let is_worked = group.as_ref().is_some_and(|group| worked.contains(&key::same_name(group)));
        if is_worked && kind == if is_brick { "steel" } else { "plain" } {
            commands.entity(piece).insert(OwnColor(COLOR));
        }
    }
}
