//! A level being edited, with unlimited undo.

use crate::format::{Level, Piece, Problem, Source, Vocabulary};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
struct Placed {
    /// Its place among its sort in the file that was opened, which ties it to its comments.
    origin: Option<usize>,
    /// Shared with every step of the history in which it is the same.
    piece: Arc<Piece>,
}

#[derive(Clone, Debug, PartialEq)]
struct Contents {
    header: Level,
    pieces: Vec<Placed>,
}

/// A level's settings and pieces, and every earlier state of them.
///
/// Changes pile up until [`commit`](Self::commit) makes them one step of the history.
#[derive(Clone, Debug)]
pub struct Draft {
    /// The text that was opened, and what it meant.
    opened: Option<(Source, Level)>,
    now: Contents,
    committed: Contents,
    undone: Vec<Contents>,
    done: Vec<Contents>,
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
        let (level, _) = Level::read(&source, vocabulary)?;
        Ok(Self { opened: Some((source, level.clone())), ..Self::new(level) })
    }

    /// The level as it stands.
    pub fn level(&self) -> Level {
        let mut level = self.now.header.clone();
        self.pieces().for_each(|piece| level.push(Piece::clone(piece)));
        level
    }

    /// The level as a file.
    pub fn to_toml(&self) -> Result<String, Problem> {
        match &self.opened {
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
            self.done.push(std::mem::replace(&mut self.committed, self.now.clone()));
            self.undone.clear();
        }
    }

    /// Drops the changes since the last commit.
    pub fn roll_back(&mut self) {
        *self.change() = self.committed.clone();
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

    fn go_to(&mut self, step: Contents) -> Contents {
        *self.change() = step.clone();
        std::mem::replace(&mut self.committed, step)
    }

    fn change(&mut self) -> &mut Contents {
        self.revision += 1;
        &mut self.now
    }
}
