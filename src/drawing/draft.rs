//! A level being edited, with unlimited undo.

use crate::format::{Level, Piece, Problem, Source, Vocabulary};
use std::{ops::Range, sync::Arc};

#[derive(Clone, Debug, PartialEq)]
struct Placed {
    /// Its place among its sort in the file that was opened, which ties it to its comments.
    origin: Option<usize>,
    /// Shared with every step of the history in which it is the same.
    piece: Arc<Piece>,
}

impl Placed {
    fn is(&self, other: &Self) -> bool {
        self.origin == other.origin && Arc::ptr_eq(&self.piece, &other.piece)
    }
}

#[derive(Clone, Debug, PartialEq)]
struct Contents {
    header: Level,
    pieces: Vec<Placed>,
}

/// What turns one state of a draft into its neighbour in the history. It holds only what differs.
#[derive(Clone, Debug)]
struct Step {
    header: Level,
    replaced: Range<usize>,
    pieces: Vec<Placed>,
}

impl Step {
    fn between(from: &Contents, to: &Contents) -> Self {
        let (old, new) = (&from.pieces, &to.pieces);
        let start = old.iter().zip(new).take_while(|(old, new)| old.is(new)).count();
        let ends = old[start..].iter().rev().zip(new[start..].iter().rev());
        let kept = ends.take_while(|(old, new)| old.is(new)).count();
        Self {
            header: to.header.clone(),
            replaced: start..old.len() - kept,
            pieces: new[start..new.len() - kept].into(),
        }
    }
}

/// A level's settings and pieces, and every earlier state of them.
///
/// Changes pile up until [`commit`](Self::commit) makes them one step of the history.
#[derive(Clone, Debug)]
pub struct Draft {
    /// The text that was opened, and what it meant.
    opened: Option<Arc<(Source, Level)>>,
    now: Contents,
    committed: Contents,
    undone: Vec<Step>,
    done: Vec<Step>,
    revision: u64,
    committed_revision: u64,
}

impl Draft {
    /// A draft of `level`, which has no text of its own.
    pub fn new(level: Level) -> Self {
        let (header, pieces) = level.into_pieces();
        let mut counts = std::collections::HashMap::new();
        let place = |piece: Piece| {
            let index = *counts.entry(piece.key()).and_modify(|index| *index += 1).or_insert(0);
            Placed { origin: Some(index), piece: Arc::new(piece) }
        };
        let now = Contents { header, pieces: pieces.into_iter().map(place).collect() };
        Self {
            opened: None,
            committed: now.clone(),
            now,
            undone: Vec::new(),
            done: Vec::new(),
            revision: 0,
            committed_revision: 0,
        }
    }

    /// A draft of the level in `source`, whose comments and layout it keeps.
    pub fn open(source: Source, vocabulary: &Vocabulary) -> Result<Self, Problem> {
        let (level, _) = Level::read(&source, &vocabulary.for_drafts())?;
        Ok(Self { opened: Some(Arc::new((source, level.clone()))), ..Self::new(level) })
    }

    /// The level as it stands.
    pub fn level(&self) -> Level {
        let mut level = self.now.header.clone();
        self.pieces().for_each(|piece| level.push(Piece::clone(piece)));
        level
    }

    /// The level as a file.
    pub fn to_toml(&self) -> Result<String, Problem> {
        match self.opened.as_deref() {
            Some((source, level)) => level.rewrite(
                source,
                &self.now.header,
                self.now.pieces.iter().map(|placed| (placed.origin, &*placed.piece)),
            ),
            None => Ok(self.level().to_toml("")),
        }
    }

    /// A number that differs after any change.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The level's settings. Its lists of pieces are empty.
    pub fn header(&self) -> &Level {
        &self.now.header
    }

    /// The level's settings, to change.
    pub fn header_mut(&mut self) -> &mut Level {
        &mut self.change().header
    }

    /// Every piece, in the order by which the other methods count them.
    pub fn pieces(&self) -> impl ExactSizeIterator<Item = &Arc<Piece>> + DoubleEndedIterator {
        self.now.pieces.iter().map(|placed| &placed.piece)
    }

    /// One piece.
    pub fn piece(&self, index: usize) -> Option<&Piece> {
        Some(&self.now.pieces.get(index)?.piece)
    }

    /// Changes one piece, if there is one at `index`.
    pub fn edit(&mut self, index: usize, change: impl FnOnce(&mut Piece)) {
        let Some(mut piece) = self.piece(index).cloned() else { return };
        change(&mut piece);
        if Some(&piece) != self.piece(index) {
            self.change().pieces[index].piece = Arc::new(piece);
        }
    }

    /// Adds a piece, and returns its index.
    pub fn add(&mut self, piece: Piece) -> usize {
        self.change().pieces.push(Placed { origin: None, piece: Arc::new(piece) });
        self.now.pieces.len() - 1
    }

    /// Removes the pieces whose index `doomed` accepts.
    pub fn remove(&mut self, doomed: impl Fn(usize) -> bool) {
        let mut indices = 0..;
        self.change().pieces.retain(|_| !indices.next().is_some_and(&doomed));
    }

    /// Makes the changes since the last commit one step of the history.
    pub fn commit(&mut self) {
        if std::mem::replace(&mut self.committed_revision, self.revision) != self.revision
            && self.now != self.committed
        {
            self.done.push(Step::between(&self.now, &self.committed));
            self.committed = self.now.clone();
            self.undone.clear();
        }
    }

    /// Drops the changes since the last commit.
    pub fn roll_back(&mut self) {
        *self.change() = self.committed.clone();
    }

    /// The same for the pieces alone, as a gesture does: the settings may be typed in while it lasts.
    pub(super) fn roll_back_pieces(&mut self) {
        self.change().pieces = self.committed.pieces.clone();
    }

    /// A copy that is cheap to hand to another thread.
    pub fn without_history(&self) -> Self {
        let (now, opened) = (self.now.clone(), self.opened.clone());
        Self { opened, committed: now.clone(), now, undone: Vec::new(), done: Vec::new(), ..*self }
    }

    /// Goes back one step. Returns whether there was one.
    pub fn undo(&mut self) -> bool {
        self.commit();
        let step = self.done.pop();
        step.map(|step| {
            let left = self.go_to(step);
            self.undone.push(left);
        })
        .is_some()
    }

    /// Goes forward one step. Returns whether there was one.
    pub fn redo(&mut self) -> bool {
        self.commit();
        let step = self.undone.pop();
        step.map(|step| {
            let left = self.go_to(step);
            self.done.push(left);
        })
        .is_some()
    }

    /// Whether there is a step to undo, and one to redo.
    pub fn history(&self) -> [bool; 2] {
        [!self.done.is_empty(), !self.undone.is_empty()]
    }

    /// Takes `step`, and returns the one that leads back.
    fn go_to(&mut self, step: Step) -> Step {
        let mut next = Contents { header: step.header, pieces: self.committed.pieces.clone() };
        next.pieces.splice(step.replaced, step.pieces);
        let back = Step::between(&next, &self.committed);
        (*self.change(), self.committed) = (next.clone(), next);
        back
    }

    fn change(&mut self) -> &mut Contents {
        self.revision += 1;
        &mut self.now
    }
}
