//! What the reader says when it fails, or is unsure.

use std::fmt;

use crate::{Cell, Grid, PuzzleError};

/// Why a screenshot gave no puzzle.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The file is not a picture that can be decoded.
    #[error(transparent)]
    Decode(#[from] vision::DecodeError),
    /// The picture shows a menu, or something else.
    #[error(
        "no KAMI 2 board was found in the picture: take the screenshot while a level is being played"
    )]
    NoBoard,
    /// The picture has too few pixels to show a board.
    #[error("the picture is too small to show a KAMI 2 board: it has {width}x{height} pixels")]
    TooSmall {
        /// In pixels.
        width: u32,
        /// In pixels.
        height: u32,
    },
    /// There is a toolbar, but much of what lies above it is not cells in its colors.
    #[error(
        "the board cannot be read: {cells} of its {} cells are cut off, covered or unclear",
        Grid::CELLS
    )]
    Unclear {
        /// The number of doubtful cells.
        cells: usize,
    },
    /// The number of colors was set to one that no board can have.
    #[error(
        "the number of colors must be from 1 to {}, not {count}",
        Grid::MAX_COLORS
    )]
    ColorCount {
        /// The number that was set.
        count: usize,
    },
    /// A cell was set to a color that the palette lacks.
    #[error(
        "the cell at {cell} cannot have color {color}: the palette has {colors}, numbered from 0"
    )]
    NoSuchColor {
        /// The cell that was set.
        cell: Cell,
        /// The color that it was set to.
        color: usize,
        /// The size of the palette.
        colors: usize,
    },
    /// The cells make no puzzle, because all were set to blank.
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
    /// The crop lies outside the picture.
    #[error(transparent)]
    Crop(#[from] vision::CropError),
    /// The board's triangles point up and down, as they do in a picture that lies on its side.
    #[error("the picture seems to be sideways: turn it so that the toolbar is at the bottom")]
    Sideways,
    /// The board is of squares.
    #[error(
        "the picture shows squares, not KAMI 2's triangles: a board of the first KAMI, or of another puzzle such as Color Flood, cannot be read here"
    )]
    Squares,
    /// The toolbar is above the board, and turned over.
    #[error("the picture seems to be upside down: turn it so that the toolbar is at the bottom")]
    UpsideDown,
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
    /// No toolbar was found, so the colors come from the cells and there is no counter.
    NoToolbar,
    /// The toolbar's palette could not be read, so the colors come from the cells.
    NoPalette,
    /// The number of colors was set, and the toolbar shows another.
    ColorCount {
        /// The number of swatches in the toolbar.
        shown: usize,
        /// The number that was set.
        given: usize,
    },
    /// The counter could not be read.
    NoCounter,
    /// The picture has the warm tint of a night mode. It was taken out, from the reading's
    /// screenshot too, but pale colors are less sure.
    Tinted,
    /// The segment reader's regions are not made of whole cells, so the puzzle has no grid.
    OffLattice,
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
    /// It is outside the picture, and was guessed from its neighbors.
    Hidden,
    /// It shows no color of the game's, and was guessed from its neighbors.
    Covered,
    /// It shows more than one color.
    Mixed,
    /// It looks blank, but may be under something pale, such as a banner.
    Overlaid,
    /// It could be blank, or pale paper.
    BlankOrPaper,
    /// It is between two colors, or far from all.
    Color,
    /// The segment reader and the lattice reader give it different colors.
    ReadersDiffer,
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Hidden => "outside the picture, so guessed",
            Self::Covered => "covered by something, so guessed",
            Self::Mixed => "not of one color",
            Self::Overlaid => "either blank or under something pale",
            Self::BlankOrPaper => "either blank or pale paper",
            Self::Color => "not clearly in any color of the palette",
            Self::ReadersDiffer => "read differently by the lattice reader",
        })
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LISTED: usize = 4;
        match self {
            Self::Cells { doubt, cells } => {
                let listed: Vec<_> = cells.iter().take(LISTED).map(Cell::to_string).collect();
                let subject = if cells.len() == 1 { "cell is" } else { "cells are" };
                write!(f, "{} {subject} {doubt}: {}", cells.len(), listed.join("; "))?;
                match cells.len() - listed.len() {
                    0 => Ok(()),
                    more => write!(f, "; and {more} more"),
                }
            }
            Self::NoToolbar => f.write_str("no toolbar was found, so the colors were told from the board alone"),
            Self::NoPalette => f.write_str("the palette could not be read, so the colors were told from the board alone"),
            Self::ColorCount { shown, given } => {
                write!(f, "the toolbar shows {shown} colors, but the board was read in {given}")
            }
            Self::NoCounter => f.write_str("the move counter could not be read"),
            Self::Tinted => f.write_str("the picture is tinted, as by a night mode, so pale paper and blanks may be confused"),
            Self::OffLattice => f.write_str("the regions that were found do not follow the triangles, so some are probably wrong"),
        }
    }
}
