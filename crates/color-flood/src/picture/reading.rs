//! What was understood of a screenshot.

use vision::image::RgbImage;
use vision::{Rect, SquareGrid};

use super::palette;
use crate::{Cell, Color, Position, Puzzle};

/// An `[x, y]` in a picture's pixels.
pub type Point = [u32; 2];

/// Something in a reading that may be wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Warning {
    /// Some cells are covered, dimmed, or between two colors.
    #[error(
        "the cell at {first} has no clear color and was given the nearest ({count} such in all): is something over the board?"
    )]
    UnclearCells {
        /// The first of them.
        first: Cell,
        /// How many there are.
        count: usize,
    },
    /// Two colors look nearly the same.
    #[error("colors {0} and {1} look nearly the same: give the number of colors to settle it")]
    NearColors(Color, Color),
    /// The board has fewer colors than the reader was told.
    #[error("{found} colors were found, where {expected} were expected")]
    FewerColors {
        /// The number found.
        found: usize,
        /// The number given.
        expected: usize,
    },
    /// Other colors have buttons, and this one has none.
    #[error("no button was found for color {0}, so its taps fall on the board")]
    NoButton(Color),
}

/// A puzzle, and where its parts are in the picture that it came from.
#[derive(Clone, Debug)]
pub struct Reading {
    pub(super) puzzle: Puzzle,
    pub(super) grid: SquareGrid,
    pub(super) buttons: Vec<Option<Rect>>,
    pub(super) warnings: Vec<Warning>,
}

impl Reading {
    /// The puzzle, with the picture's colors as its palette.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The doubts, if any.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The center of a cell.
    pub fn cell_point(&self, cell: Cell) -> Point {
        self.grid
            .center(cell.row, cell.column)
            .map(|length| length as u32)
    }

    /// The center of a color's button, if it has one.
    pub fn button(&self, color: Color) -> Option<Point> {
        let button = (*self.buttons.get(usize::from(color))?)?;
        Some([
            button.left.midpoint(button.right),
            button.top.midpoint(button.bottom),
        ])
    }

    /// Where to tap to play `color` in `position`: its button, or else a cell that has the color
    /// and touches the flood. `None` if there is neither.
    pub fn tap(&self, position: &Position, color: Color) -> Option<Point> {
        self.button(color)
            .or_else(|| Some(self.cell_point(position.touching(color)?)))
    }

    /// The [tap](Self::tap) for each move, or `None` if some move cannot be made.
    pub fn taps(&self, moves: &[Color]) -> Option<Vec<Point>> {
        let mut position = Position::new(&self.puzzle);
        let tap = |&color: &Color| {
            let point = self.tap(&position, color)?;
            position.apply(color).ok().map(|_| point)
        };
        moves.iter().map(tap).collect()
    }

    /// The cells in a later picture of the same game, row by row, if each has one of this
    /// reading's colors. It works to the last move, when too few edges are left to find a board.
    pub fn cells_in(&self, picture: &RgbImage) -> Option<Vec<Color>> {
        let shades: Vec<_> = self.puzzle.palette().iter().map(|rgb| rgb.0).collect();
        let classified = self
            .grid
            .samples(picture)
            .into_iter()
            .map(|sample| palette::classify(&shades, sample));
        classified
            .map(|(color, is_plain)| is_plain.then_some(color))
            .collect()
    }
}
