//! A validated puzzle.

use super::{Cell, Color, Direction, MoveError, Position};

/// Why some arrays are not a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// A side is longer than [`Puzzle::MAX_SIDE`].
    #[error("the board is {rows}x{columns}, but a side may be at most {most}", most = Puzzle::MAX_SIDE)]
    TooLarge {
        /// The number of rows.
        rows: usize,
        /// The length of the longest.
        columns: usize,
    },
    /// One of the start and the goal has a tile where the other has none.
    #[error("the start and the goal differ in shape, at {0:#}")]
    ShapesDiffer(Cell),
    /// The cursor is on an empty cell, or off the board.
    #[error("the cursor is at {0:#}, where there is no tile")]
    CursorOffTiles(Cell),
}

/// A board of tiles, the cursor's place, and the colors that the tiles should have.
///
/// ```
/// use amado::Color::{Blue, Red, Yellow};
/// use amado::{Cell, Direction, Puzzle};
///
/// let puzzle = Puzzle::new(&[[Some(Red), Some(Yellow)]], &[[Some(Red), Some(Blue)]], Cell::new(0, 0))?;
/// puzzle.check(&[Direction::Right])?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(into = "String", try_from = "String"))]
pub struct Puzzle {
    columns: usize,
    /// Row by row, each tile's color and its color in the goal.
    tiles: Vec<Option<[Color; 2]>>,
    pub(crate) cursor: Cell,
}

impl Puzzle {
    /// The most rows, and the most columns.
    pub const MAX_SIDE: usize = 256;

    /// The puzzle with these rows, in which `None` is an empty cell. A short row ends in empty cells.
    ///
    /// # Errors
    /// If the board is too large, the goal has another shape, or the cursor is not on a tile.
    pub fn new<R: AsRef<[Option<Color>]>>(
        start: &[R],
        goal: &[R],
        cursor: Cell,
    ) -> Result<Self, PuzzleError> {
        let rows = start.len().max(goal.len());
        let columns = start
            .iter()
            .chain(goal)
            .map(|row| row.as_ref().len())
            .max()
            .unwrap_or(0);
        if rows.max(columns) > Self::MAX_SIDE {
            return Err(PuzzleError::TooLarge { rows, columns });
        }
        let at = |board: &[R], cell: Cell| *board.get(cell.row)?.as_ref().get(cell.column)?;
        let tile = |cell| match (at(start, cell), at(goal, cell)) {
            (Some(color), Some(wanted)) => Ok(Some([color, wanted])),
            (None, None) => Ok(None),
            _ => Err(PuzzleError::ShapesDiffer(cell)),
        };
        let tiles = cells(rows, columns).map(tile).collect::<Result<_, _>>()?;
        at(start, cursor).ok_or(PuzzleError::CursorOffTiles(cursor))?;
        Ok(Self {
            columns,
            tiles,
            cursor,
        })
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.tiles.len() / self.columns
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Where the cursor is.
    pub fn cursor(&self) -> Cell {
        self.cursor
    }

    /// The cells that hold tiles, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        cells(self.rows(), self.columns).filter(|&cell| self.color_at(cell).is_some())
    }

    /// The color of the tile at `cell`, if there is one.
    pub fn color_at(&self, cell: Cell) -> Option<Color> {
        Some(self.tiles[self.place(cell)?]?[0])
    }

    /// The color that the tile at `cell` should have, if there is one.
    pub fn goal_at(&self, cell: Cell) -> Option<Color> {
        Some(self.tiles[self.place(cell)?]?[1])
    }

    /// The number of tiles that differ from the goal.
    pub fn wrong_tiles(&self) -> usize {
        self.tiles
            .iter()
            .flatten()
            .filter(|[color, wanted]| color != wanted)
            .count()
    }

    /// Replays `moves` by the rules.
    ///
    /// # Errors
    /// If a step leaves the tiles, or some tile is wrong at the end.
    pub fn check(&self, moves: &[Direction]) -> Result<(), MoveError> {
        let position = Position::with_moves(self, moves.iter().copied())?;
        match position.current().wrong_tiles() {
            0 => Ok(()),
            wrong => Err(MoveError::Unfinished { wrong }),
        }
    }

    pub(crate) fn set_color(&mut self, cell: Cell, color: Color) {
        if let Some(tile) = self
            .place(cell)
            .and_then(|place| self.tiles[place].as_mut())
        {
            tile[0] = color;
        }
    }

    fn place(&self, cell: Cell) -> Option<usize> {
        (cell.row < self.rows() && cell.column < self.columns)
            .then(|| cell.row * self.columns + cell.column)
    }
}

fn cells(rows: usize, columns: usize) -> impl Iterator<Item = Cell> {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| Cell::new(row, column)))
}
