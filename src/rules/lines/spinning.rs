//! The spinning line. A line of any other kind spins too if its level gives it `spin`.

use crate::prelude::*;
use bevy::prelude::*;
use schemars::JsonSchema;
use serde::Deserialize;

pub(super) fn plugin(app: &mut App) {
    let look = Look::new(Color::srgb(1.0, 0.6, 0.3), |pen, half| {
        pen.ring(Vec2::ZERO, half.y + 5.0).dot(Vec2::ZERO, half.y + 1.0);
    });
    app.add_tuning::<SpinningTuning>()
        .add_kind(
            Family::Line,
            Kind::new("spinning", (Spinning, Overrides::default()))
                .about("Turns, and bats the ball")
                .look(look)
                .spins(|tuning: &SpinningTuning| tuning.spin),
        )
        .add_tick_systems(TickSet::Prepare, spin);
}

#[derive(Component, Clone)]
struct Spinning;

#[derive(Resource, Deserialize, JsonSchema)]
struct SpinningTuning {
    #[schemars(range(min = -3600, max = 3600))]
    spin: f32,
}

impl TuningSection for SpinningTuning {
    const NAME: &str = "spinning";
}

fn spin(
    mut commands: Commands,
    mut lines: Query<(Entity, &Overrides, Has<Spinning>, Option<&mut Motion>), With<AngledLine>>,
    tuning: Res<SpinningTuning>,
) {
    for (line, own, by_kind, motion) in &mut lines {
        let Some(spin) = own.spin.or(by_kind.then_some(tuning.spin)).map(f32::to_radians) else { continue };
        match motion {
            Some(mut motion) => motion.spin = spin,
            None => {
                commands.entity(line).insert(Motion { spin, ..default() });
            }
        }
    }
}
