//! What was understood from a screenshot, and a drawing of it.

use std::fmt;

use puzzle_io::{Label, Point, Rgb, Style, Svg};
use vision::Rect;
use vision::image::RgbImage;

use super::Warning;
use super::board::Board;
use super::toolbar::Toolbar;
use crate::{Cell, Grid, Puzzle};

const ALERT: Rgb = Rgb::hex(0xFF_00FF);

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

    /// The picture that was read.
    pub fn screenshot(&self) -> &RgbImage {
        &self.screenshot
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

    /// The screenshot with what was understood drawn over it: the regions' outlines, each cell's
    /// color number, the swatches' numbers and the counter. Doubtful cells are ringed in magenta.
    pub fn overlay(&self) -> Svg {
        let extent = <[u32; 2]>::from(self.screenshot.dimensions()).map(f64::from);
        let mut svg = Svg::new(extent[0], extent[1]);
        // Only an empty picture fails to encode, and none such has a reading.
        svg.image(
            [0.0, 0.0],
            extent,
            &vision::encode_png(&self.screenshot).unwrap_or_default(),
        );
        let side = self.board.side;

        if self.puzzle.grid().is_some() {
            let borders = self.borders();
            svg.lines(borders.clone(), Style::stroke(Rgb::BLACK, 0.07 * side));
            svg.lines(borders, Style::stroke(Rgb::WHITE, 0.03 * side));
            for cell in Cell::all() {
                if let Some(color) = self.grid[cell] {
                    self.tag(&mut svg, self.cell_point(cell), color);
                }
            }
        } else {
            let ends = self
                .puzzle
                .edges()
                .map(|edge| edge.map(|region| self.region_points[region]));
            svg.lines(ends, Style::stroke(Rgb::WHITE, 0.03 * side));
            for (&point, &color) in self.region_points.iter().zip(self.puzzle.colors()) {
                self.tag(&mut svg, point, color);
            }
        }
        for warning in &self.warnings {
            if let Warning::Cells { cells, .. } = warning {
                svg.polygons(
                    cells.iter().map(|&cell| self.cell_corners(cell)),
                    Style::stroke(ALERT, 0.09 * side),
                );
            }
        }
        if let Some(toolbar) = &self.toolbar {
            self.annotate(&mut svg, toolbar);
        }
        svg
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

    fn annotate(&self, svg: &mut Svg, toolbar: &Toolbar) {
        let below_middle = |area: Rect, share: f64| {
            [
                f64::from(area.left + area.right) / 2.0,
                f64::from(area.top) + share * f64::from(area.height()),
            ]
        };
        for (color, &(area, swatch)) in toolbar.swatches.iter().enumerate() {
            if self.palette().get(color) == Some(&Rgb(swatch)) {
                self.tag(svg, below_middle(area, 0.6), color);
            }
        }
        let counter = self
            .counter
            .map_or_else(|| "?".to_owned(), |moves| format!("={moves}"));
        let label = Label::new(0.28 * self.board.side, Rgb::hex(0x7F_FF7F)).bold();
        svg.text(below_middle(toolbar.counter, 1.0), counter, label);
    }

    /// A disc in a color of the palette, with its number.
    fn tag(&self, svg: &mut Svg, at: Point, color: usize) {
        let (fill, side) = (self.puzzle.rgb(color), self.board.side);
        svg.circle(
            at,
            0.15 * side,
            Style::fill(fill).outlined(fill.ink(), 0.015 * side),
        );
        svg.text(at, color, Label::new(0.2 * side, fill.ink()));
    }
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
