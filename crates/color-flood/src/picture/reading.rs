//! What was understood from a screenshot, and a drawing of it.

use std::fmt;
use std::sync::Arc;

use puzzle_io::{Overlay, Point, Rgb, Svg};
use vision::image::RgbImage;
use vision::{CellGrid, CellSample, Perspective, Rect, Side};

use super::{Warning, palette};
use crate::{Cell, Color, Position, Puzzle};

/// The `[x, y]` of a pixel to tap.
pub type Pixel = [u32; 2];

/// What the readings of one picture share.
pub(super) struct Scene {
    pub(super) screenshot: RgbImage,
    /// Where each board is.
    pub(super) bounds: Vec<Rect>,
}

/// A puzzle as it was read from a screenshot. Places are in the upright picture's pixels.
#[derive(Clone)]
pub struct Reading {
    pub(super) puzzle: Puzzle,
    pub(super) grid: CellGrid,
    /// In a photo, the grid is of this straightened view.
    pub(super) view: Option<Perspective>,
    /// A typical cell of each color.
    pub(super) models: Vec<CellSample>,
    pub(super) buttons: Vec<Option<Rect>>,
    pub(super) warnings: Vec<Warning>,
    pub(super) scene: Arc<Scene>,
}

impl Reading {
    /// The puzzle, with its palette and move limit.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The puzzle alone.
    pub fn into_puzzle(self) -> Puzzle {
        self.puzzle
    }

    /// The colors, in the order of their buttons.
    pub fn palette(&self) -> &[Rgb] {
        self.puzzle.palette()
    }

    /// Whatever may have been misread.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Every cell that a warning names, row by row.
    pub fn doubtful_cells(&self) -> Vec<Cell> {
        let named = self.warnings.iter().flat_map(Warning::cells);
        let mut cells: Vec<Cell> = named.copied().collect();
        cells.sort_unstable_by_key(|cell| (cell.row, cell.column));
        cells.dedup();
        cells
    }

    /// The picture that was read.
    pub fn screenshot(&self) -> &RgbImage {
        &self.scene.screenshot
    }

    /// The pixels of the board.
    pub fn bounds(&self) -> Rect {
        in_picture(self.view, self.grid.bounds())
            .intersection(Rect::of_size(self.screenshot().dimensions()))
    }

    /// A cell's corners, clockwise from the top left. They may lie outside the picture.
    pub fn cell_corners(&self, cell: Cell) -> [Point; 4] {
        (self.grid.corners(cell.row, cell.column)).map(|corner| self.place(corner))
    }

    /// The middle of a cell.
    pub fn cell_point(&self, cell: Cell) -> Point {
        self.place(self.grid.center(cell.row, cell.column))
    }

    /// Has the puzzle, and so the overlay, [count its colors from 1](Puzzle::counted_from_one).
    #[must_use]
    pub fn counted_from_one(mut self) -> Self {
        self.puzzle = self.puzzle.counted_from_one();
        self
    }

    /// Where a point of the grid is in the picture.
    fn place(&self, point: Point) -> Point {
        self.view.map_or(point, |view| view.in_photo(point))
    }

    /// The screenshot with what was understood drawn over it: the regions' outlines, the symbol of
    /// each cell and button, a box in the start cell, and a box around every other board. Doubtful
    /// cells and sides are marked in magenta.
    pub fn overlay(&self) -> Svg {
        let (picture, puzzle) = (self.screenshot(), &self.puzzle);
        let [top_left, top_right, _, bottom_left] = self.cell_corners(Cell::new(0, 0));
        let side = (top_right[0] - top_left[0]).min(bottom_left[1] - top_left[1]);
        // A square has room for larger marks than its side suggests.
        let mut overlay = Overlay::new(picture.dimensions(), &vision::preview(picture), 1.7 * side);
        overlay.borders(puzzle.cells().flat_map(|cell| self.borders(cell)));
        let [x, y] = self.cell_point(puzzle.start()).map(|at| at as u32);
        let start = Rect::default().moved_by(x, y).grown((0.34 * side) as u32);
        let boxes = self.buttons.iter().flatten().chain(&self.scene.bounds);
        overlay.borders(boxes.chain([&start]).map(|&area| area.outline()));

        let on_cells =
            (puzzle.cells().map(|cell| self.cell_point(cell))).zip(puzzle.colors().iter().copied());
        let on_button = |color| Some((self.button(color)?.map(f64::from), color));
        for (at, color) in on_cells.chain((0..self.buttons.len() as Color).filter_map(on_button)) {
            overlay.tag(at, puzzle.symbol(color), puzzle.rgb(color));
        }
        let doubtful = self.doubtful_cells().into_iter();
        overlay.doubts(doubtful.map(|cell| self.cell_corners(cell)));
        let sides = self.warnings.iter().filter_map(Warning::side);
        let outline = self
            .grid
            .bounds()
            .outline()
            .map(|corner| self.place(corner));
        let ends = |side| match side {
            Side::Top => [0, 1],
            Side::Right => [1, 2],
            Side::Bottom => [2, 3],
            Side::Left => [3, 0],
        };
        overlay.doubts(sides.map(|side| ends(side).map(|corner| outline[corner])));
        overlay.into_svg()
    }

    /// The sides of a cell that end its region, less those that a neighbor draws.
    fn borders(&self, cell: Cell) -> impl Iterator<Item = [Point; 2]> {
        let [a, b, c, d] = self.cell_corners(cell);
        let Cell { row, column } = cell;
        let differs = |other| self.puzzle.color_at(other) != self.puzzle.color_at(cell);
        let sides = [
            (row == 0, [a, b]),
            (column == 0, [a, d]),
            (differs(Cell::new(row, column + 1)), [b, c]),
            (differs(Cell::new(row + 1, column)), [d, c]),
        ];
        (sides.into_iter()).filter_map(|(is_border, ends)| is_border.then_some(ends))
    }

    /// The center of a color's button, if it has one.
    pub fn button(&self, color: Color) -> Option<Pixel> {
        let button = (*self.buttons.get(usize::from(color))?)?;
        Some([
            button.left.midpoint(button.right),
            button.top.midpoint(button.bottom),
        ])
    }

    /// Where to tap to play `color` in `position`: its button, or else a cell that has the color
    /// and touches the flood. `None` if there is neither.
    pub fn tap(&self, position: &Position, color: Color) -> Option<Pixel> {
        let on_cell = || {
            Some(
                self.cell_point(position.touching(color)?)
                    .map(|at| at as u32),
            )
        };
        self.button(color).or_else(on_cell)
    }

    /// The [tap](Self::tap) for each move, or `None` if some move cannot be made.
    pub fn taps(&self, moves: &[Color]) -> Option<Vec<Pixel>> {
        let mut position = Position::new(&self.puzzle);
        let tap = |&color: &Color| {
            let point = self.tap(&position, color)?;
            position.apply(color).ok().map(|()| point)
        };
        moves.iter().map(tap).collect()
    }

    /// The cells in a later picture of the same game, row by row, if each has one of this
    /// reading's colors. It works to the last move, when too few edges are left to find a board.
    pub fn cells_in(&self, picture: &RgbImage) -> Option<Vec<Color>> {
        let straight = self.view.map(|view| view.straighten(picture));
        let samples = (self.grid.samples(straight.as_ref().unwrap_or(picture))).into_iter();
        let classified = samples.map(|sample| palette::classify(&self.models, sample));
        classified
            .map(|(color, is_plain)| is_plain.then_some(color))
            .collect()
    }
}

/// Where an area is in the picture, if it is of a straightened view or of the picture itself.
pub(super) fn in_picture(view: Option<Perspective>, area: Rect) -> Rect {
    view.map_or(area, |view| view.bounds_in_photo(area))
}

impl fmt::Debug for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reading")
            .field("puzzle", &self.puzzle)
            .field("warnings", &self.warnings)
            .finish_non_exhaustive()
    }
}
