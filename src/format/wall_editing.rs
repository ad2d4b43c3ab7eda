//! Painting and erasing the single bricks of a wall, so that it stays rows of characters.

use super::{BrickStyle, WallEntry, piece::tidy};
use crate::geometry::Frame;
use bevy::math::{IVec2, Vec2};

const DOWNWARD: Vec2 = Vec2::new(1.0, -1.0);

impl WallEntry {
    /// Columns and rows.
    fn cell_counts(&self) -> IVec2 {
        let rows = self.trimmed_rows();
        IVec2::new(rows.iter().map(|row| row.chars().count()).max().unwrap_or(0) as i32, rows.len() as i32)
            .max(IVec2::ONE)
    }

    /// The width and height of the whole grid.
    pub fn extent(&self) -> Vec2 {
        self.cell_counts().as_vec2() * (self.size + self.gap) - self.gap
    }

    /// The column and row, counted from the top left, at `point`. They may lie outside the grid.
    fn cell_at(&self, point: Vec2) -> IVec2 {
        let local = Frame::new(self.at, self.angle.to_radians()).to_local(point) / (self.size + self.gap);
        (local * DOWNWARD + self.cell_counts().as_vec2() / 2.0).floor().as_ivec2()
    }

    /// How many cells outside the grid `point` lies; 0 within it.
    pub fn cells_away(&self, point: Vec2) -> i32 {
        let cell = self.cell_at(point);
        (-cell).max(cell + 1 - self.cell_counts()).max_element().max(0)
    }

    /// Puts a brick in the cell at `point`, or empties it. The grid grows if it must, and no other brick moves.
    pub fn paint(&mut self, point: Vec2, style: Option<&BrickStyle>) {
        let (cell, counts) = (self.cell_at(point), self.cell_counts());
        let Some(symbol) = style.map_or(Some('.'), |style| self.symbol_for(style)) else { return };
        let (first, end) = (cell.min(IVec2::ZERO), (cell + 1).max(counts));
        let old = self.grid();
        let symbol_at =
            |x: i32, y: i32| old.get(y as usize).and_then(|row| row.get(x as usize)).copied().unwrap_or('.');
        if symbol_at(cell.x, cell.y) == symbol {
            return;
        }
        let row = |y| {
            (first.x..end.x)
                .map(|x| if IVec2::new(x, y) == cell { symbol } else { symbol_at(x, y) })
                .collect()
        };
        self.set_grid((first.y..end.y).map(row).collect());
        if end - first != counts {
            let moved = (first + end - counts).as_vec2() / 2.0 * DOWNWARD * (self.size + self.gap);
            self.at = tidy(Frame::new(self.at, self.angle.to_radians()).to_world(moved));
        }
    }

    /// Reverses each row.
    pub(super) fn flip(&mut self) {
        let mut grid = self.grid();
        for row in grid.iter_mut() {
            row.reverse();
        }
        self.set_grid(grid);
    }

    /// Every row at full width, with dots for gaps, since spaces at the edges would be trimmed away.
    fn grid(&self) -> Vec<Vec<char>> {
        let columns = self.cell_counts().x as usize;
        let padded =
            |row: &str| row.replace(' ', ".").chars().chain(std::iter::repeat('.')).take(columns).collect();
        self.trimmed_rows().into_iter().map(padded).collect()
    }

    /// Keeps the indent and the blank lines around the rows, and each row that is the same as it was typed.
    fn set_grid(&mut self, grid: Vec<Vec<char>>) {
        let (old, typed) = (self.grid(), self.trimmed_rows());
        let lines: Vec<_> = self.rows.split_inclusive('\n').collect();
        let first = lines.iter().position(|line| !line.trim().is_empty()).unwrap_or(0);
        let indent =
            typed.first().map_or("", |row| &lines[first][..lines[first].trim_end().len() - row.len()]);
        // Spaces can stand for gaps only while the grid's edges stay where they were.
        let is_same_size = grid.len() == old.len() && grid.first().map(Vec::len) == old.first().map(Vec::len);
        let mut rows = lines[..first].concat();
        for (y, row) in grid.iter().enumerate() {
            if is_same_size && old[y] == *row {
                rows += lines[first + y].trim_end_matches('\n');
            } else {
                rows.extend(indent.chars().chain(row.iter().copied()));
            }
            rows.push('\n');
        }
        if grid.len() == 1 && !self.rows.contains('\n') {
            rows.pop();
        }
        self.rows = rows + &lines[first + typed.len()..].concat();
    }

    /// The character for `style`. A new one is its kind's initial, if that is free, in capitals for a target.
    pub(super) fn symbol_for(&mut self, style: &BrickStyle) -> Option<char> {
        let mut known = ['#', '@'].into_iter().chain(self.legend.keys().flat_map(|key| key.chars()));
        if let Some(symbol) = known.find(|&symbol| self.style_of(symbol).as_ref() == Some(style)) {
            return Some(symbol);
        }
        let initial = style
            .drop
            .as_ref()
            .or(style.kind.as_ref())
            .and_then(|name| name.chars().next())
            .filter(char::is_ascii_alphabetic);
        let initial =
            initial.map(|initial| if style.target { initial.to_ascii_uppercase() } else { initial });
        let mut candidates =
            initial.into_iter().chain('a'..='z').chain('A'..='Z').chain('0'..='9').chain('À'..='ɏ');
        let symbol = candidates.find(|symbol| !self.legend.contains_key(&symbol.to_string()))?;
        self.legend.insert(symbol.into(), style.clone());
        Some(symbol)
    }
}
