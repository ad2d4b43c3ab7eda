//! The camera: it shows the field, shakes, and leans in on the winning hit.

use super::Draw;
use crate::{
    field_view::FieldView,
    rules::FeelTuning,
    storage::{Settings, Store},
};
use bevy::{prelude::*, time::TimeSystems};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Shake>()
        .init_resource::<Zoom>()
        .add_systems(Startup, |mut commands: Commands| {
            commands.spawn((Camera2d, FieldCamera));
        })
        .add_systems(First, ease_zoom.after(TimeSystems))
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

impl Zoom {
    pub fn is_active(&self) -> bool {
        self.amount > 0.0
    }

    /// Where things are seen in the window, for whatever is drawn over the field.
    pub fn apply(&self, field_view: FieldView) -> FieldView {
        FieldView {
            centre: field_view.centre.lerp(self.last, self.amount),
            scale: field_view.scale / (1.0 - self.amount),
            ..field_view
        }
    }

    /// Keeps what it is applied to in its place in the window, as if there were no zoom.
    pub(super) fn undone(&self) -> Transform {
        let scale = Vec2::splat(1.0 - self.amount).extend(1.0);
        Transform::from_translation((self.last * self.amount).extend(0.0)).with_scale(scale)
    }
}

/// Before anything is drawn, so that the camera and the overlays agree.
fn ease_zoom(mut zoom: ResMut<Zoom>, settings: Res<Store<Settings>>, time: Res<Time<Real>>) {
    let wanted = if zoom.on.is_some() && settings.shake { 0.06 } else { 0.0 };
    zoom.amount.smooth_nudge(&wanted, 6.0, time.delta_secs());
    if wanted == 0.0 && zoom.amount < 1e-4 {
        zoom.amount = 0.0;
    }
    zoom.last = zoom.on.unwrap_or(zoom.last);
}

fn aim_camera(
    camera: Single<(&mut Transform, &mut Projection), With<FieldCamera>>,
    mut shake: ResMut<Shake>,
    zoom: Res<Zoom>,
    field_view: Res<FieldView>,
    settings: Res<Store<Settings>>,
    feel: Res<FeelTuning>,
    time: Res<Time<Real>>,
) {
    let (mut transform, mut projection) = camera.into_inner();
    shake.0 = (shake.0 - 2.5 * time.delta_secs()).max(0.0);
    let field_view = zoom.apply(*field_view);

    let phase = time.elapsed_secs_wrapped();
    let jolt = Vec2::new((phase * 67.0).sin(), (phase * 53.0).cos())
        * shake.0
        * shake.0
        * if settings.shake { feel.shake } else { 0.0 };
    transform.translation = (field_view.centre + jolt).extend(0.0);
    if let Projection::Orthographic(projection) = &mut *projection {
        projection.scale = field_view.scale.recip();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_zoom_moves_what_is_in_the_field_and_leaves_its_frame_where_it_was() {
        let field_view = FieldView { scale: 0.8, centre: Vec2::new(480.0, 400.0), ..default() };
        let zoom = Zoom { on: None, last: Vec2::new(900.0, 700.0), amount: 0.06 };
        let (corner, zoomed) = (Vec2::new(0.0, 800.0), zoom.apply(field_view));
        let frame = zoom.undone().transform_point(corner.extend(0.0)).truncate();
        assert!(zoomed.to_pixel(corner).distance(field_view.to_pixel(corner)) > 10.0);
        assert!(zoomed.to_pixel(frame).distance(field_view.to_pixel(corner)) < 0.01);
    }
}
