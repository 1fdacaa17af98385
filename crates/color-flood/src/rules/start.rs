//! Where the flood begins.

use std::str::FromStr;

use puzzle_io::{Cell, ParseError};

/// Where the flood begins, on a board of any size.
///
/// ```
/// use color_flood::{Cell, Start};
///
/// assert_eq!("center".parse(), Ok(Start::Center));
/// assert_eq!("2,5".parse(), Ok(Start::At(Cell::new(2, 5))));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Start {
    /// The top left corner, as in most games.
    #[default]
    TopLeft,
    /// The middle cell; of two, the one below or to the right.
    Center,
    /// This cell.
    At(Cell),
}

impl Start {
    pub(super) fn cell(self, rows: usize, columns: usize) -> Cell {
        match self {
            Self::TopLeft => Cell::new(0, 0),
            Self::Center => Cell::new(rows / 2, columns / 2),
            Self::At(cell) => cell,
        }
    }
}

impl From<Cell> for Start {
    fn from(cell: Cell) -> Self {
        Self::At(cell)
    }
}

impl FromStr for Start {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let numbers = |text: &str| {
            let (row, column) = text.split_once(',')?;
            Some(Cell::new(
                row.trim().parse().ok()?,
                column.trim().parse().ok()?,
            ))
        };
        match text.to_ascii_lowercase().as_str() {
            "top-left" => Ok(Self::TopLeft),
            "center" | "centre" => Ok(Self::Center),
            other => numbers(other).map(Self::At).ok_or_else(|| {
                ParseError::new(format!(
                    "`{text}` is not a start: expected top-left, center or ROW,COLUMN"
                ))
            }),
        }
    }
}
