//! What was understood from a screenshot, and a drawing of it.

use std::fmt;

use puzzle_io::{Label, Overlay, Point, Rgb, Svg};
use vision::Rect;
use vision::image::RgbImage;

use super::Warning;
use super::board::Board;
use super::toolbar::Toolbar;
use crate::draw::Numbering;
use crate::{Cell, Grid, Puzzle};

/// A puzzle as it was read from a screenshot. Places are in the upright picture's pixels.
#[derive(Clone)]
pub struct Reading {
    pub(super) puzzle: Puzzle,
    pub(super) grid: Grid,
    pub(super) counter: Option<u32>,
    pub(super) warnings: Vec<Warning>,
    pub(super) region_points: Vec<Point>,
    pub(super) toolbar: Option<Toolbar>,
    pub(super) board: Board,
    pub(super) screenshot: RgbImage,
}

impl Reading {
    /// The puzzle, with its palette and move limit. It has a grid, unless there is a
    /// [`Warning::OffLattice`].
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The puzzle alone.
    pub fn into_puzzle(self) -> Puzzle {
        self.puzzle
    }

    /// The color of each cell.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The colors, in the toolbar's order. Some may be absent from the board.
    pub fn palette(&self) -> &[Rgb] {
        self.puzzle.palette()
    }

    /// The moves left, as the screen shows them.
    pub fn counter(&self) -> Option<u32> {
        self.counter
    }

    /// Whatever may have been misread.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Every cell that a warning names, row by row.
    pub fn doubtful_cells(&self) -> Vec<Cell> {
        let named = self.warnings.iter().flat_map(Warning::cells);
        let mut cells: Vec<Cell> = named.copied().collect();
        cells.sort_unstable();
        cells
    }

    /// The picture that was read.
    pub fn screenshot(&self) -> &RgbImage {
        &self.screenshot
    }

    /// The pixels of the board, without the toolbar.
    pub fn bounds(&self) -> Rect {
        self.board.visible(0)
    }

    /// Where a cell's [corners](Cell::corners) are. They may lie outside the picture.
    pub fn cell_corners(&self, cell: Cell) -> [Point; 3] {
        self.board.corners(cell)
    }

    /// The middle of what is visible of a cell.
    pub fn cell_point(&self, cell: Cell) -> Point {
        self.board.middle(cell)
    }

    /// A place to tap, well inside a region of the puzzle.
    pub fn region_point(&self, region: usize) -> Option<Point> {
        self.region_points.get(region).copied()
    }

    /// The screenshot with what was understood drawn over it: the outlines of the board and its
    /// regions, each cell's color number, the swatches' boxes and numbers, and the counter.
    /// Doubtful cells are ringed in magenta.
    pub fn overlay(&self) -> Svg {
        self.numbered_overlay(Numbering::FromZero)
    }

    /// The [`overlay`](Self::overlay), with the colors numbered so.
    pub fn numbered_overlay(&self, numbering: Numbering) -> Svg {
        let (picture, side) = (&self.screenshot, self.board.side);
        let mut overlay = Overlay::new(picture.dimensions(), &vision::preview(picture), side);
        let mut tags: Vec<(Point, usize)> = if self.puzzle.grid().is_some() {
            overlay.borders(self.borders());
            let tag = |cell| Some((self.cell_point(cell), self.grid[cell]?));
            Cell::all().filter_map(tag).collect()
        } else {
            let ends = |edge: [usize; 2]| edge.map(|region| self.region_points[region]);
            overlay.borders(self.puzzle.edges().map(ends));
            let colors = self.puzzle.colors().iter().copied();
            self.region_points.iter().copied().zip(colors).collect()
        };
        let swatches = self.toolbar.iter().flat_map(|toolbar| &toolbar.swatches);
        let boxes = swatches
            .clone()
            .map(|&(area, _)| area)
            .chain([self.bounds()]);
        overlay.borders(boxes.map(Rect::outline));
        for (color, &(area, swatch)) in swatches.enumerate() {
            if self.palette().get(color) == Some(&Rgb(swatch)) {
                tags.push((down_the_middle(area, 0.6), color));
            }
        }
        for (at, color) in tags {
            overlay.tag(at, numbering.of(color), self.puzzle.rgb(color));
        }
        let doubtful = self.doubtful_cells().into_iter();
        overlay.doubts(doubtful.map(|cell| self.cell_corners(cell)));

        let mut svg = overlay.into_svg();
        if let Some(toolbar) = &self.toolbar {
            let counter =
                (self.counter).map_or_else(|| "?".to_owned(), |moves| format!("={moves}"));
            let label = Label::new(0.28 * side, Rgb::hex(0x7F_FF7F)).bold();
            svg.text(down_the_middle(toolbar.counter, 1.0), counter, label);
        }
        svg
    }

    /// The reading as it lies in the picture from which its own was cropped.
    pub(super) fn moved_by(mut self, x: u32, y: u32) -> Self {
        for point in self.region_points.iter_mut().chain([&mut self.board.foot]) {
            *point = [point[0] + f64::from(x), point[1] + f64::from(y)];
        }
        self.board.window = self.board.window.moved_by(x, y);
        if let Some(toolbar) = &mut self.toolbar {
            toolbar.center += f64::from(x);
            let swatches = toolbar.swatches.iter_mut().map(|(area, _)| area);
            for area in swatches.chain([&mut toolbar.area, &mut toolbar.counter]) {
                *area = area.moved_by(x, y);
            }
        }
        self
    }

    /// The sides that lie between cells of different colors.
    fn borders(&self) -> Vec<Vec<Point>> {
        let pairs = Cell::all().flat_map(|cell| cell.neighbors().map(move |next| (cell, next)));
        let shared_side = |(cell, next): (Cell, Cell)| {
            let shared = cell
                .corners()
                .into_iter()
                .filter(|corner| next.corners().contains(corner));
            shared.map(|corner| self.board.to_pixels(corner)).collect()
        };
        pairs
            .filter(|&(cell, next)| cell < next && self.grid[cell] != self.grid[next])
            .map(shared_side)
            .collect()
    }
}

/// The point that lies this share of the way from the top of an area.
fn down_the_middle(area: Rect, share: f64) -> Point {
    [
        f64::from(area.left + area.right) / 2.0,
        f64::from(area.top) + share * f64::from(area.height()),
    ]
}

impl fmt::Debug for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reading")
            .field("puzzle", &self.puzzle)
            .field("counter", &self.counter)
            .field("warnings", &self.warnings)
            .finish_non_exhaustive()
    }
}
