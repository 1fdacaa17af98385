//! Why a picture is refused, and the doubts about one that is read.

use std::fmt;

use crate::{Cell, PuzzleError};

/// Why a picture gives no board.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The file is no picture.
    #[error(transparent)]
    Decode(#[from] vision::DecodeError),
    /// The part to read is not in the picture.
    #[error(transparent)]
    Crop(#[from] vision::CropError),
    /// Nothing looks like a grid.
    #[error(
        "no board was found: there is no grid of 3x3 to 100x100 cells with lines or gaps between them"
    )]
    NoGrid,
    /// The grid has digits above 4.
    #[error("this grid has digits above 4, so it is another puzzle's, such as Sudoku")]
    LargeDigits,
    /// The grid's cells have many colors and no clue.
    #[error(
        "this grid has cells of many colors and no clue, so it is another puzzle's, such as Color Flood"
    )]
    ManyColors,
    /// The grid's cells are all alike.
    #[error("this grid has no walls that stand out from its cells, so it is no Akari board")]
    NoWalls,
    /// The grid is too large.
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
}

/// A doubt about a board that was read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// A part of the board seems to be cut off or covered.
    Partial,
    /// The cell is hard to read, and the rules do not settle it.
    Doubtful(Cell),
    /// The cell is shown lit, but no bulb that was read shines on it.
    MissedBulb(Cell),
    /// As read, the board has no solution, or several.
    NotUnique,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Partial => f.write_str("a part of the board seems to be cut off or covered"),
            Self::Doubtful(cell) => write!(f, "{cell} is hard to read: compare it with the picture"),
            Self::MissedBulb(cell) => write!(f, "{cell} looks lit, but no bulb was found that shines on it"),
            Self::NotUnique => f.write_str(
                "as read, the board does not have exactly one solution: compare it with the picture",
            ),
        }
    }
}
