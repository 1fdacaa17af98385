//! What was understood from a picture, and a drawing of it.

use std::fmt;

use geometry::Point;
use puzzle_io::{Overlay, Svg};
use vision::image::RgbImage;

use super::Warning;
use crate::{Grid, Puzzle};

/// A puzzle as it was read from a picture. Places are in the upright picture's pixels.
#[derive(Clone)]
pub struct Reading {
    pub(super) puzzle: Puzzle,
    pub(super) warnings: Vec<Warning>,
    pub(super) picture: RgbImage,
}

impl Reading {
    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The puzzle alone.
    pub fn into_puzzle(self) -> Puzzle {
        self.puzzle
    }

    /// Whatever may have been misread.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The picture with what was understood drawn over it: the figure's outline, and its cells if
    /// it is a board.
    pub fn overlay(&self) -> Svg {
        let (width, height) = self.picture.dimensions();
        let scale = f64::from(width.max(height)) / 8.0;
        let mut overlay = Overlay::new((width, height), &vision::preview(&self.picture), scale);
        let outline = self.puzzle.silhouette().outline();
        let cells = self.puzzle.grid().map(cell_outlines).unwrap_or_default();
        let rings = outline.rings().iter().chain(&cells);
        overlay.borders(rings.map(|ring| ring.iter().chain(ring.first()).map(|&at| at.into())));
        overlay.into_svg()
    }
}

fn cell_outlines(grid: &Grid) -> Vec<Vec<Point>> {
    let corner = |(x, y)| grid.frame().apply(Point::new(x as f64, y as f64));
    let square = |&(x, y): &(usize, usize)| [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)];
    let squares = grid.board().cells().iter().map(square);
    squares.map(|square| square.map(corner).into()).collect()
}

impl fmt::Debug for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reading")
            .field("puzzle", &self.puzzle)
            .field("warnings", &self.warnings)
            .finish_non_exhaustive()
    }
}
