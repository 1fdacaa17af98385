//! Finding a board of square, colored cells.

mod extent;
mod fit;

use image::RgbImage;

use crate::{Color, Rect, median_color};

/// A cell is sampled at this many points each way.
const SAMPLES: usize = 5;
/// The share of a cell's side between two samples. All of them fall inside a round cell.
const SAMPLE_GAP: f64 = 0.14;
/// A sample this near to the median, in RGB, belongs with it.
const SHADING: f32 = 36.0;
/// A board's longer side is at least this share of the picture's shorter one. Icons are smaller.
const LEAST_SIDE: f64 = 0.15;
const LEAST_CELLS: usize = 16;
/// With this many corners at which colors meet, a board is plainly one.
const PLAIN: usize = 50;

/// The middle of a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CellSample {
    /// Its median color.
    pub color: Color,
    /// The share of it that has about that color.
    pub purity: f32,
}

impl CellSample {
    /// Whether the cell has one color, but for a mark such as a digit or a pointer.
    pub fn is_flat(self) -> bool {
        self.purity >= 0.59
    }
}

/// Rows and columns of square cells, at a place in a picture.
///
/// ```
/// use vision::SquareGrid;
/// use vision::image::{Rgb, RgbImage};
///
/// let colors = [[220, 40, 40], [40, 160, 60], [40, 80, 220]];
/// let picture = RgbImage::from_fn(240, 300, |x, y| match (x, y) {
///     (20..200, 50..200) => Rgb(colors[((x - 20) / 30 + (y - 50) / 30) as usize % 3]),
///     _ => Rgb([255; 3]),
/// });
/// let grid = SquareGrid::find(&picture).unwrap();
/// assert_eq!((grid.rows(), grid.columns()), (5, 6));
/// assert_eq!(grid.sample(&picture, 0, 1).color, colors[1]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SquareGrid {
    corner: [f64; 2],
    pitch: f64,
    rows: usize,
    columns: usize,
}

impl SquareGrid {
    /// The busiest board of flat cells in two or more colors, if there is one.
    ///
    /// Cells may be squares, tiles or disks, with or without lines between them. A board has at
    /// least 16 cells, and 3 each way; a cell is at least 8 pixels wide, and a 70th of the
    /// picture's shorter side. A board of nearly one color has too few edges to be found.
    pub fn find(picture: &RgbImage) -> Option<Self> {
        let least_side = LEAST_SIDE * f64::from(picture.width().min(picture.height()));
        let is_large = |grid: &Self| {
            grid.rows * grid.columns >= LEAST_CELLS
                && grid.pitch * grid.rows.max(grid.columns) as f64 >= least_side
        };
        let mut best: Option<(Self, usize)> = None;
        for lattice in fit::likely_lattices(picture) {
            // A plain board can be bettered only by a closer fit of the same cells.
            if best.is_some_and(|(board, junctions)| {
                junctions >= PLAIN && (lattice.pitch / board.pitch - 1.0).abs() > 0.1
            }) {
                continue;
            }
            // The likelier lattice wins unless another explains clearly more.
            let to_beat = best.map_or(0, |(_, junctions)| junctions + junctions / 20);
            let found = extent::board_on(picture, lattice);
            best = found
                .filter(|(board, junctions)| is_large(board) && *junctions > to_beat)
                .or(best);
        }
        best.map(|(board, _)| board)
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The distance from one cell to the next, in pixels.
    pub fn pitch(&self) -> f64 {
        self.pitch
    }

    /// The pixels that the cells cover.
    pub fn bounds(&self) -> Rect {
        let edge = |axis: usize, cells: usize| {
            (self.corner[axis] + self.pitch * cells as f64).round() as u32
        };
        Rect {
            left: edge(0, 0),
            top: edge(1, 0),
            right: edge(0, self.columns),
            bottom: edge(1, self.rows),
        }
    }

    /// The `[x, y]` of a cell's center.
    pub fn center(&self, row: usize, column: usize) -> [f64; 2] {
        [
            self.corner[0] + self.pitch * (column as f64 + 0.5),
            self.corner[1] + self.pitch * (row as f64 + 0.5),
        ]
    }

    /// The `[x, y]` of a cell's corners, clockwise from the top left.
    pub fn corners(&self, row: usize, column: usize) -> [[f64; 2]; 4] {
        let [x, y] = self.center(row, column);
        [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]]
            .map(|[across, down]| [x + across * self.pitch, y + down * self.pitch])
    }

    /// Looks at the middle of a cell. What lies outside the picture is impure.
    pub fn sample(&self, picture: &RgbImage, row: usize, column: usize) -> CellSample {
        let [x, y] = self.center(row, column);
        let offset = |step: usize| (step as f64 - (SAMPLES / 2) as f64) * SAMPLE_GAP * self.pitch;
        let points = (0..SAMPLES * SAMPLES)
            .map(|place| [x + offset(place % SAMPLES), y + offset(place / SAMPLES)]);
        let mut colors = Vec::with_capacity(SAMPLES * SAMPLES);
        colors.extend(points.filter_map(|point| pixel_at(picture, point)));
        let color = match colors[..] {
            [first, ..] if colors.iter().all(|&other| other == first) => first,
            _ => median_color(colors.iter().copied()).unwrap_or_default(),
        };
        let alike = colors
            .iter()
            .filter(|&&other| crate::rgb_distance(color, other) <= SHADING)
            .count();
        CellSample {
            color,
            purity: alike as f32 / (SAMPLES * SAMPLES) as f32,
        }
    }

    /// The [sample](Self::sample) of every cell, row by row.
    pub fn samples(&self, picture: &RgbImage) -> Vec<CellSample> {
        (0..self.rows * self.columns)
            .map(|place| self.sample(picture, place / self.columns, place % self.columns))
            .collect()
    }
}

fn pixel_at(picture: &RgbImage, [x, y]: [f64; 2]) -> Option<Color> {
    let pixel = picture
        .get_pixel_checked(x as u32, y as u32)
        .filter(|_| x >= 0.0 && y >= 0.0)?;
    Some(pixel.0)
}
