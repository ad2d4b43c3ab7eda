//! The camera: it shows the stage, shakes, and leans in on the winning hit.

use super::Draw;
use crate::{
    rules::FeelTuning,
    stage::Stage,
    storage::{Settings, Store},
};
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Shake>()
        .init_resource::<Zoom>()
        .add_systems(Startup, |mut commands: Commands| _ = commands.spawn((Camera2d, FieldCamera)))
        .add_systems(PostUpdate, aim_camera.in_set(Draw::Animate));
}

#[derive(Component)]
struct FieldCamera;

/// From 0, still, to 1. It dies away by itself.
#[derive(Resource, Default)]
pub(super) struct Shake(f32);

impl Shake {
    pub fn at_least(&mut self, strength: f32) {
        self.0 = self.0.max(strength);
    }
}

/// Leans the camera toward a point.
#[derive(Resource, Default)]
pub struct Zoom {
    pub on: Option<Vec2>,
    last: Vec2,
    amount: f32,
}

fn aim_camera(
    camera: Single<(&mut Transform, &mut Projection), With<FieldCamera>>,
    mut shake: ResMut<Shake>,
    mut zoom: ResMut<Zoom>,
    stage: Res<Stage>,
    settings: Res<Store<Settings>>,
    feel: Res<FeelTuning>,
    time: Res<Time<Real>>,
) {
    let (mut transform, mut projection) = camera.into_inner();
    shake.0 = (shake.0 - 2.5 * time.delta_secs()).max(0.0);
    let wanted = if zoom.on.is_some() && settings.shake { 0.06 } else { 0.0 };
    zoom.amount.smooth_nudge(&wanted, 6.0, time.delta_secs());
    zoom.last = zoom.on.unwrap_or(zoom.last);

    let phase = time.elapsed_secs_wrapped();
    let jolt = Vec2::new((phase * 67.0).sin(), (phase * 53.0).cos())
        * shake.0
        * shake.0
        * if settings.shake { feel.shake } else { 0.0 };
    transform.translation = (stage.centre.lerp(zoom.last, zoom.amount) + jolt).extend(0.0);
    if let Projection::Orthographic(projection) = &mut *projection {
        projection.scale = (1.0 - zoom.amount) / stage.scale;
    }
}
