//! The game's board of triangles.

use std::fmt;
use std::ops::{Index, IndexMut};

use puzzle_io::Point;

/// The width of a column, in triangle sides: √3 / 2.
const COLUMN_WIDTH: f64 = 0.866_025_403_784_438_6;

/// One triangle of the board. Rows and columns count from 0, from the top left.
///
/// Each triangle has one vertical side, and points left or right. Those of the first and last rows
/// are cut in half by the board's edge. Lengths are in triangle sides.
///
/// ```
/// use kami::Cell;
///
/// let cell = Cell::new(2, 4).unwrap();
/// assert!(cell.points_right());
/// assert!(cell.neighbors().any(|other| Some(other) == Cell::new(2, 3)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    row: u8,
    column: u8,
}

impl Cell {
    /// The cell at this place, if that is on the board.
    pub fn new(row: usize, column: usize) -> Option<Self> {
        (row < Grid::ROWS && column < Grid::COLUMNS).then_some(Self {
            row: row as u8,
            column: column as u8,
        })
    }

    /// Every cell, row by row.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Grid::CELLS).filter_map(|index| Self::new(index / Grid::COLUMNS, index % Grid::COLUMNS))
    }

    /// The cell's row, from 0 to 28.
    pub fn row(self) -> usize {
        self.row.into()
    }

    /// The cell's column, from 0 to 9.
    pub fn column(self) -> usize {
        self.column.into()
    }

    /// The cell's place in [`all`](Self::all).
    pub fn index(self) -> usize {
        self.row() * Grid::COLUMNS + self.column()
    }

    /// Whether the vertical side is on the left.
    pub fn points_right(self) -> bool {
        (self.row + self.column).is_multiple_of(2)
    }

    /// The cells that share a side with this one: at most three.
    pub fn neighbors(self) -> impl Iterator<Item = Self> + Clone {
        let (row, column) = (self.row(), self.column());
        let across = if self.points_right() {
            column.wrapping_sub(1)
        } else {
            column + 1
        };
        [
            (row.wrapping_sub(1), column),
            (row + 1, column),
            (row, across),
        ]
        .into_iter()
        .filter_map(|(row, column)| Self::new(row, column))
    }

    /// The top and the bottom of the vertical side, then the tip.
    pub fn corners(self) -> [Point; 3] {
        let left = f64::from(self.column) * COLUMN_WIDTH;
        let right = f64::from(self.column + 1) * COLUMN_WIDTH;
        let (side, tip) = if self.points_right() {
            (left, right)
        } else {
            (right, left)
        };
        let middle = f64::from(self.row) / 2.0;
        [
            [side, (middle - 0.5).max(0.0)],
            [side, (middle + 0.5).min(Grid::HEIGHT)],
            [tip, middle],
        ]
    }

    /// The mean of the [corners](Self::corners).
    pub fn center(self) -> Point {
        let corners = self.corners();
        [0, 1].map(|axis| corners.iter().map(|corner| corner[axis]).sum::<f64>() / 3.0)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row, self.column)
    }
}

/// The color of each [`Cell`] of a board. `None` is a blank: a hole in the paper.
///
/// ```
/// use kami::{Grid, Puzzle};
///
/// let stripes = Grid::from_fn(|cell| Some(cell.column() / 4));
/// assert_eq!(Puzzle::from_grid(&stripes)?.colors(), [0, 1, 2]);
/// # Ok::<(), kami::PuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    colors: Vec<Option<usize>>,
}

impl Grid {
    /// The number of rows.
    pub const ROWS: usize = 29;
    /// The number of columns.
    pub const COLUMNS: usize = 10;
    /// The number of cells.
    pub const CELLS: usize = Self::ROWS * Self::COLUMNS;
    /// The board's width, in triangle sides.
    pub const WIDTH: f64 = Self::COLUMNS as f64 * COLUMN_WIDTH;
    /// The board's height, in triangle sides.
    pub const HEIGHT: f64 = 14.0;
    /// A grid's colors are numbered below this, so that each is one digit or letter in text.
    pub const MAX_COLORS: usize = 36;

    /// The grid in which each cell has the color that `color` gives it.
    pub fn from_fn(color: impl FnMut(Cell) -> Option<usize>) -> Self {
        Self {
            colors: Cell::all().map(color).collect(),
        }
    }
}

impl Index<Cell> for Grid {
    type Output = Option<usize>;

    fn index(&self, cell: Cell) -> &Option<usize> {
        &self.colors[cell.index()]
    }
}

impl IndexMut<Cell> for Grid {
    fn index_mut(&mut self, cell: Cell) -> &mut Option<usize> {
        &mut self.colors[cell.index()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbors_are_the_cells_with_two_corners_in_common() {
        for a in Cell::all() {
            for b in Cell::all() {
                let shared = a
                    .corners()
                    .iter()
                    .filter(|c| b.corners().contains(c))
                    .count();
                assert_eq!(shared == 2, a.neighbors().any(|n| n == b), "{a} and {b}");
            }
        }
    }
}
