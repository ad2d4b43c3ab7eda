//! Keeps the pointer in the window during play, so that the paddle still answers after a wild swing.
//!
//! It is hidden by giving it a transparent picture. On Windows, winit pins a confined pointer that
//! is really hidden to one pixel. macOS cannot confine a pointer at all, so there it is locked, and
//! its movements are added up to where it would be.

use super::Steering;
use crate::storage::{Settings, Store};
use bevy::{
    asset::RenderAssetUsages,
    input::mouse::AccumulatedMouseMotion,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
    window::{
        CursorGrabMode, CursorIcon, CursorOptions, CustomCursor, CustomCursorImage, PrimaryWindow,
        WindowFocused,
    },
};

/// Where the mouse points, whether or not the system's pointer is there.
#[derive(Resource)]
pub struct Pointer {
    /// In logical pixels, if it moved in this frame.
    pub moved_to: Option<Vec2>,
    /// The last place at which it was known to be.
    pub position: Option<Vec2>,
    /// Whether this system can keep a moving pointer within a window.
    can_confine: bool,
    grab: CursorGrabMode,
    transparent: Handle<Image>,
}

impl Pointer {
    pub fn is_locked(&self) -> bool {
        self.grab == CursorGrabMode::Locked
    }
}

impl FromWorld for Pointer {
    fn from_world(world: &mut World) -> Self {
        let (size, format) = (Extent3d { width: 16, height: 16, ..default() }, TextureFormat::Rgba8UnormSrgb);
        let image =
            Image::new_fill(size, TextureDimension::D2, &[0; 4], format, RenderAssetUsages::MAIN_WORLD);
        Self {
            moved_to: None,
            position: None,
            can_confine: !cfg!(target_os = "macos"),
            grab: CursorGrabMode::None,
            transparent: world.add_asset(image),
        }
    }
}

pub(super) fn follow_pointer(
    mut pointer: ResMut<Pointer>,
    mut moves: MessageReader<CursorMoved>,
    window: Single<&Window, With<PrimaryWindow>>,
    motion: Res<AccumulatedMouseMotion>,
) {
    pointer.moved_to = moves.read().last().map(|moved| moved.position);
    if pointer.is_locked() {
        let from = pointer.position.filter(|_| motion.delta != Vec2::ZERO);
        pointer.moved_to = from.map(|from| (from + motion.delta).min(window.size() - 1.0).max(Vec2::ZERO));
    }
    pointer.position = pointer.moved_to.or(pointer.position).or(window.cursor_position());
}

pub(super) fn hold_pointer(
    mut commands: Commands,
    mut pointer: ResMut<Pointer>,
    mut focus: MessageReader<WindowFocused>,
    mut entered: MessageReader<CursorEntered>,
    window: Single<(Entity, &mut Window, &mut CursorOptions), With<PrimaryWindow>>,
    steering: Res<Steering>,
    settings: Res<Store<Settings>>,
) {
    let (entity, mut window, mut options) = window.into_inner();
    let grab =
        match (steering.active && steering.owns_pointer, settings.relative_mouse || !pointer.can_confine) {
            (false, _) => CursorGrabMode::None,
            (true, false) => CursorGrabMode::Confined,
            (true, true) => CursorGrabMode::Locked,
        };
    // A grab fails, or lapses, while the window is not in front.
    let has_returned = focus.read().filter(|focus| focus.focused).count() + entered.read().count() > 0;
    if grab == pointer.grab {
        if has_returned && grab != CursorGrabMode::None {
            options.grab_mode = grab;
        }
        return;
    }
    if !pointer.can_confine {
        // It must be locked inside the window, or clicks go to another program. It comes back where it seemed to be.
        let inside = window.cursor_position().filter(|_| !pointer.is_locked());
        pointer.position =
            inside.or(pointer.position.filter(|_| pointer.is_locked())).or(Some(window.size() / 2.0));
        window.set_cursor_position(pointer.position);
    }
    let hidden =
        || CustomCursor::Image(CustomCursorImage { handle: pointer.transparent.clone(), ..default() }).into();
    commands.entity(entity).insert(if grab == CursorGrabMode::None {
        CursorIcon::default()
    } else {
        hidden()
    });
    (pointer.grab, options.grab_mode) = (grab, grab);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn where_the_pointer_cannot_be_confined_it_is_locked_inside_and_still_points_after_a_wild_swing() {
        let mut app = App::new();
        app.init_resource::<Assets<Image>>()
            .init_resource::<Pointer>()
            .init_resource::<Steering>()
            .init_resource::<AccumulatedMouseMotion>()
            .insert_resource(Store::<Settings>::open(None).0)
            .add_plugins(WindowPlugin::default())
            .add_systems(Update, (follow_pointer, hold_pointer).chain());
        app.world_mut().resource_mut::<Pointer>().can_confine = false;
        let mut frame = |playing: bool, swing: f32| {
            let mut steering = app.world_mut().resource_mut::<Steering>();
            (steering.active, steering.owns_pointer) = (playing, true);
            app.insert_resource(AccumulatedMouseMotion { delta: Vec2::X * swing }).update();
            let world = app.world_mut();
            let (window, options) = world.query::<(&Window, &CursorOptions)>().single(world).unwrap();
            let [real, seeming] =
                [window.cursor_position(), world.resource::<Pointer>().position].map(|at| at.unwrap().x);
            (options.grab_mode, real, seeming)
        };
        assert_eq!(frame(true, 0.0), (CursorGrabMode::Locked, 640.0, 640.0));
        assert_eq!(frame(true, -5000.0), (CursorGrabMode::Locked, 640.0, 0.0));
        assert_eq!(frame(true, 300.0), (CursorGrabMode::Locked, 640.0, 300.0));
        assert_eq!(frame(false, 0.0), (CursorGrabMode::None, 300.0, 300.0));
    }
}
