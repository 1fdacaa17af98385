//! Rectangles of cells, and their sides.

use std::fmt;
use std::ops::Range;

/// A column and a row.
pub(super) type Place = [usize; 2];
/// Ranges of columns and of rows.
pub(super) type Block = [Range<usize>; 2];

/// A side of a board. It prints as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The side of the first column.
    Left,
    /// The side of the first row.
    Top,
    /// The side of the last column.
    Right,
    /// The side of the last row.
    Bottom,
}

impl Side {
    pub(super) const ALL: [Self; 4] = [Self::Left, Self::Top, Self::Right, Self::Bottom];

    /// The axis across this side: 0 for x, and 1 for y.
    pub(super) fn axis(self) -> usize {
        self as usize % 2
    }

    pub(super) fn is_far(self) -> bool {
        matches!(self, Self::Right | Self::Bottom)
    }

    pub(super) fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// The two sides at which this one ends.
    pub(super) fn ends(self) -> [Self; 2] {
        [1, 3].map(|turns| Self::ALL[(self as usize + turns) % 4])
    }

    /// The `[x, y]` of a step toward this side, and one along it.
    pub(super) fn offset(self, outward: f64, along: f64) -> [f64; 2] {
        let mut offset = [along; 2];
        offset[self.axis()] = if self.is_far() { outward } else { -outward };
        offset
    }

    /// The block's outermost line of cells on this side, and the rest of it.
    pub(super) fn split(self, block: &Block) -> (Block, Block) {
        let Range { start, end } = block[self.axis()];
        let (mut line, mut rest) = (block.clone(), block.clone());
        (line[self.axis()], rest[self.axis()]) = if self.is_far() {
            (end - 1..end, start..end - 1)
        } else {
            (start..start + 1, start + 1..end)
        };
        (line, rest)
    }

    /// The cells of the block's outermost line on this side.
    pub(super) fn cells(self, block: &Block) -> impl Iterator<Item = Place> + Clone + use<> {
        cells(&self.split(block).0)
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["left", "top", "right", "bottom"][*self as usize])
    }
}

pub(super) fn cells(block: &Block) -> impl Iterator<Item = Place> + Clone + use<> {
    let [columns, rows] = block.clone();
    let (left, top, width) = (columns.start, rows.start, columns.len());
    (0..width * rows.len()).map(move |index| [left + index % width, top + index / width])
}

/// The part of a block that lies within `range` along an axis.
pub(super) fn slice(block: &Block, axis: usize, range: Range<usize>) -> Block {
    let mut part = block.clone();
    part[axis] = range;
    part
}

/// Whether more than half of the answers are yes.
pub(super) fn mostly(answers: impl Iterator<Item = bool>) -> bool {
    answers.map(|yes| if yes { 1 } else { -1 }).sum::<i32>() > 0
}
