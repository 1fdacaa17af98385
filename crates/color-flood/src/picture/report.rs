//! What the reader says when it fails, or is unsure.

use std::fmt;

use vision::Side;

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
        "no board was found: expected a rectangle of at least 16 equal cells in 2 to 36 colors, with nothing over it"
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
    /// The crop lies outside the picture.
    #[error(transparent)]
    Crop(#[from] vision::CropError),
    /// The grid has black cells, white ones and few others, as other puzzles have.
    #[error(
        "this looks like another puzzle, such as Akari: it has black and white cells, and few others. If it is a flood game, give the number of colors"
    )]
    BlackAndWhite,
    /// The picture shows a board of triangles.
    #[error("this looks like another puzzle, such as KAMI 2: its board is of triangles")]
    Triangles,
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
    /// The outer line on this side is partly cut off or covered, and was read from what shows.
    PartialLine(Side),
    /// The board's colors go on past this side, but make no line that can be read.
    MoreCells(Side),
    /// The board is one line short of a square, and something may hide or pose as that line.
    NearlySquare,
    /// This color has no button, and its cells lie together as walls do.
    Walls(Color),
    /// There are more buttons than colors, and a spare one looks like a color of the board.
    MoreButtons {
        /// The number of buttons.
        buttons: usize,
        /// The number of colors that were told apart.
        colors: usize,
    },
    /// This color's cells come in distinct shades, which may be colors of their own.
    SeveralShades(Color),
    /// The start is the top left, but the region of this cell may be the flood.
    FloodElsewhere(Cell),
    /// The outer line on this side is all of one color. It was read as cells, but may be a bar.
    Bar(Side),
    /// Two colors alternate, as on a chessboard.
    Checkered,
    /// The numbers around the board lie on their sides, so its top left may be another corner.
    Sideways,
}

impl Warning {
    /// The cells that it is about, if any.
    pub(super) fn cells(&self) -> &[Cell] {
        match self {
            Self::Cells { cells, .. } => cells,
            Self::FloodElsewhere(cell) => std::slice::from_ref(cell),
            _ => &[],
        }
    }

    /// The side of the board that it is about, if any.
    pub(super) fn side(&self) -> Option<Side> {
        match self {
            Self::PartialLine(side) | Self::MoreCells(side) | Self::Bar(side) => Some(*side),
            _ => None,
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
                "no button was found for color {color}, so its taps fall on the board: if its cells are walls, the answer does not hold"
            ),
            Self::PartialLine(side) => write!(
                f,
                "the board is cut off or covered at the {side}: its outer line was read from what shows, and more may be hidden"
            ),
            Self::MoreCells(side) => write!(
                f,
                "the board may go on at the {side}, where its colors show but no whole line can be read: if they are no part of it, crop the picture to the board"
            ),
            Self::NearlySquare => f.write_str(
                "the board is one line short of a square, so a line may be hidden, or a bar taken for one: if the size is right, crop the picture to the board"
            ),
            Self::Walls(color) => write!(
                f,
                "the cells of color {color} may be walls, since they lie together and have no button: they were read as a color, and a board with walls cannot be solved"
            ),
            Self::MoreButtons { buttons, colors } => write!(
                f,
                "there are {buttons} buttons, but only {colors} colors could be told apart: give the number of colors to settle it"
            ),
            Self::SeveralShades(color) => write!(
                f,
                "color {color} comes in several shades, which may be different colors: give the number of colors to settle it"
            ),
            Self::Bar(side) => write!(
                f,
                "the line of one color at the {side} was read as cells, but may be a bar of the app's: if it is, crop the picture to the board"
            ),
            Self::Checkered => f.write_str(
                "this looks like the board of another game, such as chess: two colors alternate",
            ),
            Self::Sideways => f.write_str(
                "the picture seems to be sideways, so the flood may start at another corner: turn it upright, or give the start",
            ),
            Self::FloodElsewhere(cell) => write!(
                f,
                "the flood was started at the top left, but may be the large region at {cell:#}: give the start to settle it"
            ),
        }
    }
}
