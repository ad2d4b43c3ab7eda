//! Where the field lies in the window: the one mapping between pixels and world units.

use crate::physics::Field;
use bevy::{input::InputSystems, prelude::*, window::PrimaryWindow};

/// Menus are laid out for a window of this size, and scaled to the real one.
const DESIGN: Vec2 = Vec2::new(960.0, 720.0);
/// The width of a column beside the field, margins included, in design pixels.
pub const COLUMN: f32 = 212.0;
pub const MARGIN: f32 = 16.0;
/// The height of the controls under a replay.
pub const REPLAY_BAR: f32 = 46.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<FieldView>()
        .init_resource::<Framing>()
        .add_systems(PreUpdate, fit_field.before(InputSystems))
        .add_systems(Update, fit_field.in_set(Refit));
}

/// Fits the field again in `Update`, for a level or a framing that changed in this frame.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Refit;

/// What the field must leave room for.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub enum Framing {
    /// The score on either side, or on one side in a narrow window.
    #[default]
    Play,
    /// The same, over a replay's controls.
    Replay,
    /// A menu on the left.
    Title,
    /// Panels, which leave `room` in logical pixels. The player may zoom, and pan by world units.
    Within { room: Rect, zoom: f32, pan: Vec2 },
}

#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct FieldView {
    /// In logical pixels.
    pub window: Vec2,
    /// Logical pixels to a design pixel.
    pub ui_scale: f32,
    /// Logical pixels to a world unit.
    pub scale: f32,
    /// The world point at the middle of the window.
    pub centre: Vec2,
}

impl Default for FieldView {
    fn default() -> Self {
        Self { window: DESIGN, ui_scale: 1.0, scale: 1.0, centre: Vec2::ZERO }
    }
}

impl FieldView {
    pub fn to_world(self, pixel: Vec2) -> Vec2 {
        self.centre + (pixel - self.window / 2.0) * Vec2::new(1.0, -1.0) / self.scale
    }

    pub fn to_pixel(self, point: Vec2) -> Vec2 {
        self.window / 2.0 + (point - self.centre) * Vec2::new(1.0, -1.0) * self.scale
    }

    /// A world point in the design pixels that UI nodes are placed by.
    pub fn to_ui(self, point: Vec2) -> Vec2 {
        self.to_pixel(point) / self.ui_scale
    }

    /// Logical pixels to one of egui's points. Panels shrink less than menus, since their text is smaller.
    pub fn panel_scale(self) -> f32 {
        self.ui_scale.max(0.8)
    }

    /// The same mapping, with egui's points for pixels.
    pub fn in_points(self) -> Self {
        let point = self.panel_scale();
        Self {
            window: self.window / point,
            ui_scale: self.ui_scale / point,
            scale: self.scale / point,
            ..self
        }
    }

    pub fn is_narrow(self) -> bool {
        self.window.x < 1.6 * self.window.y
    }
}

fn fit_field(
    mut field_view: ResMut<FieldView>,
    mut ui: ResMut<UiScale>,
    window: Single<&Window, With<PrimaryWindow>>,
    field: Res<Field>,
    framing: Res<Framing>,
) {
    let window = window.size().max(Vec2::splat(64.0));
    let ui_scale = (window / DESIGN).min_element();
    let narrow = FieldView { window, ..*field_view }.is_narrow();
    let between = |left, right| Rect {
        min: Vec2::new(left, MARGIN) * ui_scale,
        max: window - Vec2::new(right, MARGIN) * ui_scale,
    };
    let (room, zoom, pan) = match *framing {
        Framing::Play => (between(COLUMN, if narrow { MARGIN } else { COLUMN }), 1.0, Vec2::ZERO),
        Framing::Replay => {
            let Rect { min, max } = between(COLUMN, if narrow { MARGIN } else { COLUMN });
            (Rect { min, max: max - Vec2::Y * REPLAY_BAR * ui_scale }, 1.0, Vec2::ZERO)
        }
        Framing::Title => (between(420.0, 2.0 * MARGIN), 1.0, Vec2::ZERO),
        Framing::Within { room, zoom, pan } => (room, zoom, pan),
    };
    let scale = zoom * (room.size().max(Vec2::ONE) / field.bounds.size()).min_element();
    let centre = field.bounds.center() + pan - (room.center() - window / 2.0) * Vec2::new(1.0, -1.0) / scale;
    field_view.set_if_neq(FieldView { window, ui_scale, scale, centre });
    if ui.0 != ui_scale {
        ui.0 = ui_scale;
    }
}
