//! Finds the few bricks near one, among thousands.

use crate::physics::Brick;

/// Some bricks, each with a `T`.
pub struct Neighbours<T> {
    /// From left to right.
    bricks: Vec<(Brick, T)>,
    /// The greatest width and height together.
    largest: f32,
}

impl<T> FromIterator<(Brick, T)> for Neighbours<T> {
    fn from_iter<I: IntoIterator<Item = (Brick, T)>>(bricks: I) -> Self {
        let mut bricks = Vec::from_iter(bricks);
        bricks.sort_by(|(a, _), (b, _)| a.centre.x.total_cmp(&b.centre.x));
        Self { largest: bricks.iter().map(|(brick, _)| brick.size.element_sum()).fold(0.0, f32::max), bricks }
    }
}

impl<T> Neighbours<T> {
    /// Every one that may be [within](Brick::is_within) `gap` of `brick`, and some that are not.
    pub fn around(&mut self, brick: &Brick, gap: f32) -> &mut [(Brick, T)] {
        let reach = (brick.size.element_sum() + self.largest) / 2.0 + gap + 1.0;
        let first = self.bricks.partition_point(|(other, _)| other.centre.x < brick.centre.x - reach);
        let count =
            self.bricks[first..].partition_point(|(other, _)| other.centre.x <= brick.centre.x + reach);
        &mut self.bricks[first..first + count]
    }

    /// All of them.
    pub fn iter(&self) -> impl Iterator<Item = &(Brick, T)> {
        self.bricks.iter()
    }
}
