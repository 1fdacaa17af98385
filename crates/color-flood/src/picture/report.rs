//! What the reader says when it fails, or is unsure.

use std::fmt;

use crate::{Cell, Color, Puzzle, PuzzleError};

/// Why a screenshot gave no puzzle.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The file is not a picture that can be decoded.
    #[error(transparent)]
    Decode(#[from] vision::DecodeError),
    /// The picture shows a menu, or something else.
    #[error(
        "no board was found: expected a rectangle of at least 16 equal cells in 2 to 36 flat colors, with nothing over it"
    )]
    NoBoard,
    /// The number of colors was set to one that no board can have.
    #[error(
        "the number of colors must be from 2 to {}, not {count}",
        Puzzle::MAX_COLORS
    )]
    ColorCount {
        /// The number that was set.
        count: usize,
    },
    /// A cell was set to a color that the palette lacks.
    #[error(
        "the cell at {cell:#} cannot have color {color}: the palette has {colors}, numbered from 0"
    )]
    NoSuchColor {
        /// The cell that was set.
        cell: Cell,
        /// The color that it was set to.
        color: Color,
        /// The size of the palette.
        colors: usize,
    },
    /// A cell that was set is outside the board.
    #[error(
        "there is no cell at {cell:#}: the board has {rows} rows and {columns} columns, counted from 0"
    )]
    NoSuchCell {
        /// The cell that was set.
        cell: Cell,
        /// The board's rows.
        rows: usize,
        /// The board's columns.
        columns: usize,
    },
    /// The start is outside the board.
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
}

/// Something that may have been misread. Each prints as a sentence for the player.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// These cells may be wrong, all for one reason. One wrong cell can change the solution.
    Cells {
        /// The reason.
        doubt: Doubt,
        /// The cells, row by row.
        cells: Vec<Cell>,
    },
    /// Two colors look nearly the same.
    NearColors(Color, Color),
    /// The number of colors was set, and the board shows fewer.
    ColorCount {
        /// The number that was found.
        shown: usize,
        /// The number that was set.
        given: usize,
    },
    /// A line next to the board looks like cells, but was taken for a bar of the app's and left out.
    LineLeftOut,
    /// Other colors have buttons, and this one has none.
    NoButton(Color),
}

impl Warning {
    /// The cells that it is about, if any.
    pub(super) fn cells(&self) -> &[Cell] {
        match self {
            Self::Cells { cells, .. } => cells,
            _ => &[],
        }
    }
}

/// Why a cell may be wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Doubt {
    /// It is covered, dimmed, or between two colors, and was given the nearest.
    Color,
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Color => "of no clear color, as if covered, so given the nearest",
        })
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cells { doubt, cells } => match &cells[..] {
                [] => write!(f, "no cell is {doubt}"),
                [cell] => write!(f, "the cell at {cell:#} is {doubt}"),
                [first, rest @ ..] => {
                    write!(
                        f,
                        "the cell at {first:#} and {} more are {doubt}",
                        rest.len()
                    )
                }
            },
            Self::NearColors(first, second) => write!(
                f,
                "colors {first} and {second} look nearly the same: give the number of colors to settle it"
            ),
            Self::ColorCount { shown, given } => {
                write!(f, "{shown} colors were found, where {given} were expected")
            }
            Self::LineLeftOut => f.write_str(
                "a line next to the board may be more cells, but was left out: if it belongs, give the number of colors, its own included"
            ),
            Self::NoButton(color) => write!(
                f,
                "no button was found for color {color}, so its taps fall on the board"
            ),
        }
    }
}
