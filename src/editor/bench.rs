//! The workbench: a draft, a hand, and what they are being used for.

use super::{
    Document, Draft, Hand, Tool, board::View, editor_ui::Editor, mirror::Mirror, puzzle::Puzzle,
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
        .add_systems(EguiPrimaryContextPass, show.run_if(resource_exists::<Bench>))
        .add_systems(Update, sync.run_if(resource_exists::<Bench>));
}

/// What the bench asks of the screens around it.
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
pub(super) enum Purpose {
    Editor(Box<Editor>),
    Sandbox(Sandbox),
    Puzzle(Puzzle),
}

/// What every purpose works with.
pub(super) struct Work {
    pub draft: Draft,
    pub hand: Hand,
    pub view: View,
    pub mirror: Mirror,
}

/// It exists while the player is drawing.
#[derive(Resource)]
pub(crate) struct Bench {
    pub(super) work: Work,
    pub(super) purpose: Purpose,
    /// It was on show in the last frame. If not, this frame's press is the one that brought it here.
    settled: bool,
}

/// Cmd+Q on macOS drops the world with no last frame.
impl Drop for Bench {
    fn drop(&mut self) {
        if self.document().is_some_and(|document| document.revision != self.work.draft.revision())
            && let Err(problem) = self.put_down()
        {
            say!("{problem}");
        }
    }
}

impl Bench {
    fn new(draft: Draft, tool: Tool, purpose: Purpose) -> Self {
        Self {
            work: Work { draft, hand: Hand::new(tool), view: default(), mirror: default() },
            purpose,
            settled: false,
        }
    }

    pub fn for_editing(document: Document, draft: Draft) -> Self {
        let editor = Editor::new(document, &draft);
        Self::new(draft, Tool::Line, Purpose::Editor(Box::new(editor)))
    }

    /// For a sandbox or a puzzle.
    pub fn for_level(level: &Level) -> Self {
        let mut drawn = level.clone();
        if level.mode == Mode::Puzzle {
            let mut bench = Self::new(
                Draft::new(drawn.into_pieces().0),
                Tool::Line,
                Purpose::Puzzle(Puzzle::new(level.clone())),
            );
            bench.work.hand.longest_line = level.puzzle.length;
            return bench;
        }
        let balls = std::mem::take(&mut drawn.balls);
        Self::new(Draft::new(drawn), Tool::Pour, Purpose::Sandbox(Sandbox::new(balls)))
    }

    /// From the start, with what was drawn.
    pub fn again(mut self) -> Self {
        if let Purpose::Puzzle(puzzle) = &mut self.purpose {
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
        self.work.hand.finish(&mut self.work.draft);
        if let Purpose::Editor(editor) = &mut self.purpose {
            editor.document.keep_safe(&self.work.draft)
        } else {
            Ok(())
        }
    }

    /// The editor's file.
    pub fn document(&self) -> Option<&Document> {
        if let Purpose::Editor(editor) = &self.purpose { Some(&editor.document) } else { None }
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
        if let (Purpose::Puzzle(_), Purpose::Puzzle(_)) = (&self.purpose, &earlier.purpose) {
            std::mem::swap(&mut self.work.draft, &mut earlier.work.draft);
        }
    }

    pub fn is_editor(&self) -> bool {
        self.document().is_some()
    }

    pub fn is_running(&self) -> bool {
        match &self.purpose {
            Purpose::Editor(_) => false,
            Purpose::Sandbox(sandbox) => sandbox.pace > 0.0,
            Purpose::Puzzle(puzzle) => puzzle.running,
        }
    }

    /// How fast time runs.
    pub fn pace(&self) -> f32 {
        if let Purpose::Sandbox(sandbox) = &self.purpose { sandbox.pace } else { 1.0 }
    }

    pub fn lines_drawn(&self) -> u32 {
        self.work.draft.pieces().len() as u32
    }
}

fn sync(world: &mut World) {
    world.resource_scope(|world, bench: Mut<Bench>| {
        let Bench { work: Work { draft, mirror, .. }, purpose, .. } = bench.into_inner();
        match purpose {
            // With no ball of its own an arcade level would get one on the paddle, as it should.
            Purpose::Editor(_) => mirror.show(world, draft, || draft.header().clone()),
            Purpose::Sandbox(sandbox) => {
                mirror.show(world, draft, || Level { balls: sandbox.balls.clone(), ..draft.header().clone() })
            }
            Purpose::Puzzle(puzzle) if !puzzle.running => mirror.show(world, draft, || puzzle.level.clone()),
            Purpose::Puzzle(_) => {}
        }
    });
}

fn show(world: &mut World) {
    let uncovered = !world.resource::<Panels>().covered;
    let settled = std::mem::replace(&mut world.resource_mut::<Bench>().settled, uncovered);
    let Some(context) = panels::context(world).filter(|_| uncovered) else { return };
    if !settled {
        context.input_mut(|input| input.events.clear());
    }
    let ui = &mut panels::whole_window(&context);
    world.resource_scope(|world, bench: Mut<Bench>| {
        let Bench { work, purpose, .. } = bench.into_inner();
        let Level { name, author, hint, .. } = work.draft.header();
        for text in [name, author, hint] {
            panels::load_fonts_for(text, &context, world);
        }
        match purpose {
            Purpose::Editor(editor) => editor.show(ui, world, work),
            Purpose::Sandbox(sandbox) => sandbox.show(ui, world, work),
            Purpose::Puzzle(puzzle) => puzzle.show(ui, world, work),
        }
    });
}
