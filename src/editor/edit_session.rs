//! A draft and its tools, open in the editor, the sandbox or a puzzle.

use super::{
    Document, Draft, Tool, ToolState, board::View, editor_ui::Editor, mirror::Mirror, puzzle::Puzzle,
    sandbox::Sandbox,
};
use crate::{
    format::{Level, Mode, Problem},
    panels::{self, Panels},
};
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use std::sync::Arc;

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<Request>()
        .add_plugins(super::puzzle::plugin)
        .add_systems(EguiPrimaryContextPass, show.run_if(resource_exists::<EditSession>))
        .add_systems(Update, sync.run_if(resource_exists::<EditSession>));
}

/// What an edit session asks of the screens around it.
#[derive(Message, Clone, Debug)]
pub(crate) enum Request {
    /// Play the editor's level, and come back.
    Try,
    Open(super::Subject),
    /// Throw away the editor's unsaved work, and open its subject again.
    Revert,
    Pause,
    Leave,
}

#[expect(clippy::large_enum_variant, reason = "there is only ever one")]
pub(super) enum EditMode {
    Editor(Box<Editor>),
    Sandbox(Sandbox),
    Puzzle(Puzzle),
}

/// What every edit mode works with.
pub(super) struct Work {
    pub draft: Draft,
    pub tools: ToolState,
    pub view: View,
    pub mirror: Mirror,
}

/// It exists while the player is drawing.
#[derive(Resource)]
pub(crate) struct EditSession {
    pub(super) work: Work,
    pub(super) edit_mode: EditMode,
    /// It was on show in the last frame. If not, this frame's press is the one that brought it here.
    settled: bool,
}

/// Cmd+Q on macOS drops the world with no last frame.
impl Drop for EditSession {
    fn drop(&mut self) {
        if self.document().is_some_and(|document| document.revision != self.work.draft.revision())
            && let Err(problem) = self.put_down()
        {
            say!("{problem}");
        }
    }
}

impl EditSession {
    fn new(draft: Draft, tool: Tool, edit_mode: EditMode) -> Self {
        Self {
            work: Work { draft, tools: ToolState::new(tool), view: default(), mirror: default() },
            edit_mode,
            settled: false,
        }
    }

    pub fn for_editing(document: Document, draft: Draft) -> Self {
        let editor = Editor::new(document, &draft);
        Self::new(draft, Tool::Line, EditMode::Editor(Box::new(editor)))
    }

    /// For a sandbox or a puzzle.
    pub fn for_level(level: &Level) -> Self {
        let mut drawn = level.clone();
        if level.mode == Mode::Puzzle {
            let mut edit_session = Self::new(
                Draft::new(drawn.into_pieces().0),
                Tool::Line,
                EditMode::Puzzle(Puzzle::new(level.clone())),
            );
            edit_session.work.tools.longest_line = level.puzzle.length;
            return edit_session;
        }
        let balls = std::mem::take(&mut drawn.balls);
        Self::new(Draft::new(drawn), Tool::Pour, EditMode::Sandbox(Sandbox::new(balls)))
    }

    /// From the start, with what was drawn.
    pub fn again(mut self) -> Self {
        if let EditMode::Puzzle(puzzle) = &mut self.edit_mode {
            puzzle.running = false;
        }
        self
    }

    /// Takes over the world.
    pub fn install(mut self, world: &mut World) {
        (self.work.mirror, self.settled) = (default(), false);
        world.insert_resource(self);
        sync(world);
    }

    /// Ends any gesture and keeps the editor's unsaved work safe. Every way out goes through here.
    pub fn put_down(&mut self) -> Result<(), Problem> {
        self.work.tools.finish(&mut self.work.draft);
        if let EditMode::Editor(editor) = &mut self.edit_mode {
            editor.document.keep_safe(&self.work.draft)
        } else {
            Ok(())
        }
    }

    /// The editor's file.
    pub fn document(&self) -> Option<&Document> {
        if let EditMode::Editor(editor) = &self.edit_mode { Some(&editor.document) } else { None }
    }

    /// A copy of what the editor has open.
    pub fn editor_work(&self) -> Option<(Document, Draft)> {
        Some((self.document()?.clone(), self.work.draft.clone()))
    }

    pub fn level(&self) -> Arc<Level> {
        Arc::new(self.work.draft.level())
    }

    /// Takes over the lines drawn in `earlier`, if both are puzzles.
    pub fn keep_lines_of(&mut self, mut earlier: Self) {
        if let (EditMode::Puzzle(_), EditMode::Puzzle(_)) = (&self.edit_mode, &earlier.edit_mode) {
            std::mem::swap(&mut self.work.draft, &mut earlier.work.draft);
        }
    }

    pub fn is_editor(&self) -> bool {
        self.document().is_some()
    }

    pub fn is_running(&self) -> bool {
        match &self.edit_mode {
            EditMode::Editor(_) => false,
            EditMode::Sandbox(sandbox) => sandbox.pace > 0.0,
            EditMode::Puzzle(puzzle) => puzzle.running,
        }
    }

    /// How fast time runs.
    pub fn pace(&self) -> f32 {
        if let EditMode::Sandbox(sandbox) = &self.edit_mode { sandbox.pace } else { 1.0 }
    }

    pub fn lines_drawn(&self) -> u32 {
        self.work.draft.pieces().len() as u32
    }
}

fn sync(world: &mut World) {
    world.resource_scope(|world, edit_session: Mut<EditSession>| {
        let EditSession { work: Work { draft, mirror, .. }, edit_mode, .. } = edit_session.into_inner();
        match edit_mode {
            // With no ball of its own an arcade level would get one on the paddle, as it should.
            EditMode::Editor(_) => mirror.show(world, draft, || draft.header().clone()),
            EditMode::Sandbox(sandbox) => {
                mirror.show(world, draft, || Level { balls: sandbox.balls.clone(), ..draft.header().clone() })
            }
            EditMode::Puzzle(puzzle) if !puzzle.running => mirror.show(world, draft, || puzzle.level.clone()),
            EditMode::Puzzle(_) => {}
        }
    });
}

fn show(world: &mut World) {
    let uncovered = !world.resource::<Panels>().covered;
    let settled = std::mem::replace(&mut world.resource_mut::<EditSession>().settled, uncovered);
    let Some(context) = panels::context(world).filter(|_| uncovered) else { return };
    if !settled {
        context.input_mut(|input| input.events.clear());
    }
    let ui = &mut panels::whole_window(&context);
    world.resource_scope(|world, edit_session: Mut<EditSession>| {
        let EditSession { work, edit_mode, .. } = edit_session.into_inner();
        let Level { name, author, hint, .. } = work.draft.header();
        for text in [name, author, hint] {
            panels::load_fonts_for(text, &context, world);
        }
        match edit_mode {
            EditMode::Editor(editor) => editor.show(ui, world, work),
            EditMode::Sandbox(sandbox) => sandbox.show(ui, world, work),
            EditMode::Puzzle(puzzle) => puzzle.show(ui, world, work),
        }
    });
}
