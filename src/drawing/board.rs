//! What is being drawn, and where in the window.

use super::{Draft, Tool, ToolState, world_sync::WorldSync};
use crate::{
    field_view::{FieldView, Framing, Refit},
    format::Level,
    input::ReadInput,
    panels::{PassOnKeys, ShieldPanels},
    screens::Screen,
    widgets::Navigate,
};
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    let is_drawing = |screen: Res<State<Screen>>| screen.is_drawing();
    app.init_resource::<Board>()
        .configure_sets(
            PreUpdate,
            UseTools.after(ReadInput).after(PassOnKeys).after(ShieldPanels).before(Navigate),
        )
        // Before the frame's ticks, which must not run on the level of the mode before.
        .add_systems(
            RunFixedMainLoop,
            show_draft.run_if(is_drawing).in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
        )
        .add_systems(Update, frame_field.run_if(is_drawing).in_set(FrameField).before(Refit));
}

/// Where the pointer and the keys work the tools, in `PreUpdate`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct UseTools;

/// Where the field is fitted between the [`Board::margins`], in `Update`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct FrameField;

/// A draft with its tools. A mode that draws fills it in `OnEnter`.
#[derive(Resource)]
pub struct Board {
    pub draft: Draft,
    pub tools: ToolState,
    /// The tools on offer. With none, a press on a line takes hold of it, and anywhere else draws one.
    pub toolbox: &'static [Tool],
    /// The most pieces that such presses may draw.
    pub most_pieces: usize,
    /// What is in the field besides the draft: a puzzle's fixed level, or a sandbox's starting balls.
    pub beneath: Option<Level>,
    /// The world shows the draft. It does not while a puzzle's ball is falling.
    pub sync: Option<WorldSync>,
    /// The tools do nothing.
    pub locked: bool,
    /// What the mode's panels leave free at the left, top and right, in logical pixels.
    pub margins: [f32; 3],
    pub zoom: f32,
    /// In world units.
    pub pan: Vec2,
    /// The point of the world that the mouse or the gamepad's pen is over.
    pub pointer: Option<Vec2>,
    /// From where the button went down to where the pointer is, or where the button came up in this frame.
    pub drag: Option<[Vec2; 2]>,
    pub(super) pressed_at: Option<Vec2>,
}

impl Default for Board {
    fn default() -> Self {
        Self::new(Draft::new(default()), Tool::Select, &[])
    }
}

impl Board {
    pub fn new(draft: Draft, tool: Tool, toolbox: &'static [Tool]) -> Self {
        Self {
            draft,
            tools: ToolState::new(tool),
            toolbox,
            most_pieces: usize::MAX,
            beneath: None,
            sync: Some(default()),
            locked: false,
            margins: [0.0; 3],
            zoom: 1.0,
            pan: Vec2::ZERO,
            pointer: None,
            drag: None,
            pressed_at: None,
        }
    }

    /// Starts the level again, with the draft as it is.
    pub fn restart(&mut self) {
        (self.sync, self.locked) = (Some(default()), false);
    }

    /// False while a puzzle's ball is falling, and after it has won.
    pub fn is_editable(&self) -> bool {
        self.sync.is_some()
    }

    /// Ends any gesture, and keeps what it made.
    pub fn finish(&mut self) {
        self.tools.finish(&mut self.draft);
    }

    pub fn choose(&mut self, tool: Tool) {
        self.finish();
        self.tools.selection.clear();
        self.tools.tool = tool;
    }

    /// The part of a window of this size that shows the field.
    pub(super) fn area(&self, window: Vec2) -> Rect {
        let [left, top, right] = self.margins;
        Rect::new(left, top, (window.x - right).max(left), window.y.max(top))
    }
}

fn show_draft(world: &mut World) {
    world.resource_scope(|world, board: Mut<Board>| {
        let Board { draft, beneath, sync: Some(sync), .. } = board.into_inner() else { return };
        sync.show(world, draft, beneath.as_ref().unwrap_or(draft.header()));
    });
}

fn frame_field(mut framing: ResMut<Framing>, board: Res<Board>, field_view: Res<FieldView>) {
    let room = board.area(field_view.window).inflate(-12.0);
    *framing = Framing::Within { room, zoom: board.zoom, pan: board.pan };
}
