//! What was understood from a picture, and a drawing of it.

use std::fmt;
use std::sync::Arc;

use geometry::Point;
use puzzle_io::{Overlay, Rgb, Svg};
use vision::Rect;
use vision::image::RgbImage;

use super::Warning;
use super::scene::Choice;
use crate::{Grid, Puzzle};

/// A puzzle as it was read from a picture. Places are in the upright picture's pixels.
#[derive(Clone)]
pub struct Reading {
    puzzle: Puzzle,
    pub(super) warnings: Vec<Warning>,
    page: Arc<Page>,
}

/// What the readings of one picture share.
struct Page {
    picture: RgbImage,
    /// In reading order.
    choices: Vec<Choice>,
}

impl Reading {
    /// A reading of each choice, in reading order.
    pub(super) fn each(picture: RgbImage, mut choices: Vec<Choice>) -> Vec<Self> {
        vision::sort_in_reading_order(&mut choices, |choice| bounds_of(&choice.puzzle));
        let page = Arc::new(Page { picture, choices });
        let reading = |choice: &Choice| Self {
            puzzle: choice.puzzle.clone(),
            warnings: choice.warnings.clone(),
            page: Arc::clone(&page),
        };
        page.choices.iter().map(reading).collect()
    }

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

    /// The box around the figure.
    pub fn bounds(&self) -> Rect {
        bounds_of(&self.puzzle).intersection(Rect::of_size(self.page.picture.dimensions()))
    }

    /// The picture with all that was found in it drawn over it: each figure's outline, and its cells
    /// if it is a board. A figure in doubt is boxed in magenta. Several figures are numbered, and
    /// this one's number is on yellow.
    pub fn overlay(&self) -> Svg {
        let Page { picture, choices } = &*self.page;
        let areas = choices
            .iter()
            .map(|choice| choice.puzzle.silhouette().area());
        let scale = f64::from(picture.width().max(picture.height())) / 8.0;
        let scale = scale.min(0.7 * areas.fold(0.0, f64::max).sqrt());
        let mut overlay = Overlay::new(picture.dimensions(), &vision::preview(picture), scale);
        for (number, Choice { puzzle, warnings }) in (1..).zip(choices) {
            let outline = puzzle.silhouette().outline();
            let cells = puzzle.grid().map(cell_outlines).unwrap_or_default();
            let rings = outline.rings().iter().chain(&cells);
            overlay.borders(rings.map(|ring| ring.iter().chain(ring.first()).map(|&at| at.into())));
            let (low, high) = puzzle.silhouette().bounds();
            if !warnings.is_empty() {
                overlay.doubts([[
                    [low.x, low.y],
                    [high.x, low.y],
                    [high.x, high.y],
                    [low.x, high.y],
                ]]);
            }
            if choices.len() > 1 {
                let color = if *puzzle == self.puzzle {
                    Rgb::hex(0xFF_DD00)
                } else {
                    Rgb::WHITE
                };
                overlay.tag(((low + high) * 0.5).into(), number, color);
            }
        }
        overlay.into_svg()
    }
}

/// The box around a figure that was read from a picture.
pub(super) fn bounds_of(puzzle: &Puzzle) -> Rect {
    let (low, high) = puzzle.silhouette().bounds();
    Rect {
        left: low.x as u32,
        top: low.y as u32,
        right: high.x as u32,
        bottom: high.y as u32,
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
