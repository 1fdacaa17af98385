//! Where the flood begins.

use std::str::FromStr;

use puzzle_io::{Cell, ParseError};

/// Where the flood begins, on a board of any size.
///
/// ```
/// use color_flood::{Cell, Start};
///
/// assert_eq!("center".parse(), Ok(Start::Center));
/// assert_eq!("bottom-left".parse(), Ok(Start::BottomLeft));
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
    /// The top right corner.
    TopRight,
    /// The bottom left corner.
    BottomLeft,
    /// The bottom right corner.
    BottomRight,
}

impl Start {
    pub(super) fn cell(self, rows: usize, columns: usize) -> Cell {
        match self {
            Self::TopLeft => Cell::new(0, 0),
            Self::Center => Cell::new(rows / 2, columns / 2),
            Self::At(cell) => cell,
            Self::TopRight => Cell::new(0, columns - 1),
            Self::BottomLeft => Cell::new(rows - 1, 0),
            Self::BottomRight => Cell::new(rows - 1, columns - 1),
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
            "top-right" => Ok(Self::TopRight),
            "bottom-left" => Ok(Self::BottomLeft),
            "bottom-right" => Ok(Self::BottomRight),
            "center" | "centre" => Ok(Self::Center),
            other => numbers(other).map(Self::At).ok_or_else(|| {
                ParseError::new(format!(
                    "`{text}` is not a start: expected a corner such as top-left, center or ROW,COLUMN"
                ))
            }),
        }
    }
}
