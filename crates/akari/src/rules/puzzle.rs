//! A validated puzzle.

use super::{Cell, Move, MoveError, Position};

/// What the setter put in a cell. The game has nothing else, so this enum may be matched exhaustively.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Tile {
    /// A cell to be lit, which may hold a bulb.
    White,
    /// A wall with no number.
    Wall,
    /// A wall that touches this many bulbs, from 0 to 4.
    Clue(u8),
}

/// Why some tiles are not a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// A side is 0, or longer than [`Puzzle::MAX_SIDE`].
    #[error(
        "a board cannot have {rows} rows and {columns} columns: each must be from 1 to {}",
        Puzzle::MAX_SIDE
    )]
    Size {
        /// The number of rows asked for.
        rows: usize,
        /// The number of columns asked for.
        columns: usize,
    },
    /// The tiles do not fill the board exactly.
    #[error("the board has {expected} cells, but {found} were given")]
    TileCount {
        /// Rows times columns.
        expected: usize,
        /// The number of tiles.
        found: usize,
    },
    /// A clue is above 4.
    #[error("the clue at {0} is above 4")]
    ClueTooLarge(Cell),
}

/// A board of white cells and walls.
///
/// ```
/// use akari::Tile::{Clue, White};
/// use akari::{Cell, Puzzle};
///
/// let puzzle = Puzzle::new(1, 3, [White, Clue(2), White])?;
/// assert_eq!(puzzle, "_2_".parse()?);
/// puzzle.check(&[Cell::new(0, 0), Cell::new(0, 2)])?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "super::stored::StoredPuzzle")
)]
pub struct Puzzle {
    rows: usize,
    columns: usize,
    tiles: Vec<Tile>,
}

impl Puzzle {
    /// The most rows, and the most columns, that a board may have.
    pub const MAX_SIDE: usize = 1000;

    /// The puzzle with these tiles, row by row.
    ///
    /// # Errors
    /// If a side is 0 or above [`MAX_SIDE`](Self::MAX_SIDE), the tiles do not fill the board, or a
    /// clue is above 4.
    pub fn new(
        rows: usize,
        columns: usize,
        tiles: impl IntoIterator<Item = Tile>,
    ) -> Result<Self, PuzzleError> {
        let expected = Self::area(rows, columns)?;
        let tiles: Vec<Tile> = tiles.into_iter().collect();
        let found = tiles.len();
        if found != expected {
            return Err(PuzzleError::TileCount { expected, found });
        }
        let puzzle = Self {
            rows,
            columns,
            tiles,
        };
        let too_large = puzzle.clues().find(|&(_, number)| number > 4);
        too_large.map_or(Ok(puzzle), |(cell, _)| Err(PuzzleError::ClueTooLarge(cell)))
    }

    /// The number of cells on a board of this size, if the size is allowed.
    pub(crate) fn area(rows: usize, columns: usize) -> Result<usize, PuzzleError> {
        if rows.min(columns) == 0 || rows.max(columns) > Self::MAX_SIDE {
            return Err(PuzzleError::Size { rows, columns });
        }
        Ok(rows * columns)
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The tiles, row by row.
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// The tile at `cell`, if that is on the board.
    pub fn tile_at(&self, cell: Cell) -> Option<Tile> {
        (cell.row < self.rows && cell.column < self.columns).then(|| self.tiles[self.index(cell)])
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let columns = self.columns;
        (0..self.rows).flat_map(move |row| (0..columns).map(move |column| Cell { row, column }))
    }

    /// The numbered walls and their numbers, row by row.
    pub fn clues(&self) -> impl Iterator<Item = (Cell, u8)> + '_ {
        (self.cells().zip(&self.tiles)).filter_map(|(cell, tile)| match tile {
            Tile::Clue(number) => Some((cell, *number)),
            _ => None,
        })
    }

    /// The number of walls, numbered or not.
    pub fn walls(&self) -> usize {
        self.tiles.iter().filter(|&&t| t != Tile::White).count()
    }

    /// The same walls, with their numbers only where `keep` says so.
    #[must_use]
    pub fn with_clues(&self, mut keep: impl FnMut(Cell) -> bool) -> Self {
        let mut puzzle = self.clone();
        for (cell, _) in self.clues().filter(|&(cell, _)| !keep(cell)) {
            puzzle.tiles[self.index(cell)] = Tile::Wall;
        }
        puzzle
    }

    /// Checks a full answer by the rules.
    ///
    /// # Errors
    /// The first rule that these bulbs break.
    pub fn check(&self, bulbs: &[Cell]) -> Result<(), MoveError> {
        let position = Position::with_moves(self, bulbs.iter().copied().map(Move::bulb))?;
        position.violations().first().map_or(Ok(()), |&v| Err(v))
    }

    pub(crate) fn index(&self, cell: Cell) -> usize {
        cell.row * self.columns + cell.column
    }

    /// The white cells from `cell` to the next wall: upward, leftward, rightward and downward.
    pub(super) fn rays(&self, cell: Cell) -> [impl Iterator<Item = Cell> + '_; 4] {
        [(-1, 0), (0, -1), (0, 1), (1, 0)].map(|(down, right)| {
            let step = move |from: &Cell| {
                let next = from.offset(down, right)?;
                (self.tile_at(next) == Some(Tile::White)).then_some(next)
            };
            std::iter::successors(step(&cell), step)
        })
    }
}
