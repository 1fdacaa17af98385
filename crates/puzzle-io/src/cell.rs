//! Places on a board of squares.

use std::fmt;

/// A place on a board of squares, counted from 0 at the top left. Cells sort row by row.
///
/// It prints as players write it, counted from 1, and with `{:#}` as its fields are.
///
/// ```
/// let cell = puzzle_io::Cell::new(0, 2);
/// assert_eq!(format!("{cell}"), "r1c3");
/// assert_eq!(format!("{cell:#}"), "row 0, column 2");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cell {
    /// From the top.
    pub row: usize,
    /// From the left.
    pub column: usize,
}

impl Cell {
    /// The cell in this row and column.
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// The cell so many rows down and columns to the right, unless that is past the top or the left.
    #[inline]
    pub fn offset(self, down: isize, right: isize) -> Option<Self> {
        Some(Self::new(
            self.row.checked_add_signed(down)?,
            self.column.checked_add_signed(right)?,
        ))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() {
            return write!(f, "row {}, column {}", self.row, self.column);
        }
        let [row, column] = [self.row, self.column].map(|n| n.saturating_add(1));
        write!(f, "r{row}c{column}")
    }
}
