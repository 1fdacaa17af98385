//! Finding a board of colored cells in rows and columns.

mod block;
mod checks;
mod extent;
mod fit;
mod fringe;
mod page;

use image::RgbImage;

use crate::{Color, Rect, median_color};

/// A cell is sampled at this many points each way.
const SAMPLES: usize = 5;
/// The share of a cell's side between two samples. All of them fall inside a round cell.
const SAMPLE_GAP: f64 = 0.14;
/// Points around a cell's middle that a digit or a letter leaves free, even in a round cell.
const RIM: [[f64; 2]; 8] = [
    [0.36, 0.0],
    [0.34, 0.14],
    [0.34, -0.14],
    [0.3, 0.25],
    [-0.36, 0.0],
    [-0.34, 0.14],
    [-0.34, -0.14],
    [-0.3, -0.25],
];
/// The purity of a flat cell, and of one with a bold digit in it.
const FLAT: f32 = 0.59;
const MARKED: f32 = 0.3;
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
    /// The share of it that has about that color. A clean rim around a bold mark makes it flat.
    pub purity: f32,
}

impl CellSample {
    /// Whether the cell has one color, but for a mark such as a digit or a pointer.
    pub fn is_flat(self) -> bool {
        self.purity >= FLAT
    }
}

/// Rows and columns of equal cells, at a place in a picture.
///
/// ```
/// use vision::CellGrid;
/// use vision::image::{Rgb, RgbImage};
///
/// let colors = [[220, 40, 40], [40, 160, 60], [40, 80, 220]];
/// let picture = RgbImage::from_fn(240, 300, |x, y| match (x, y) {
///     (20..200, 50..200) => Rgb(colors[((x - 20) / 30 + (y - 50) / 30) as usize % 3]),
///     _ => Rgb([255; 3]),
/// });
/// let grid = CellGrid::find(&picture).unwrap();
/// assert_eq!((grid.rows(), grid.columns()), (5, 6));
/// assert_eq!(grid.sample(&picture, 0, 1).color, colors[1]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CellGrid {
    corner: [f64; 2],
    pitch: [f64; 2],
    rows: usize,
    columns: usize,
}

impl CellGrid {
    /// The busiest board of flat cells in two or more colors, if there is one.
    ///
    /// Cells may be squares, oblongs, tiles or disks, with or without lines between them. A board has at
    /// least 16 cells, and 3 each way; a cell is at least 8 pixels wide, and a 70th of the
    /// picture's shorter side. A board of nearly one color has too few edges to be found.
    pub fn find(picture: &RgbImage) -> Option<Self> {
        let least_side = LEAST_SIDE * f64::from(picture.width().min(picture.height()));
        let is_large = |grid: &Self| {
            grid.rows * grid.columns >= LEAST_CELLS
                && f64::from(grid.bounds().width().max(grid.bounds().height())) >= least_side
        };
        let mut best: Option<(Self, usize)> = None;
        for lattice in fit::likely_lattices(picture) {
            // A plain board can be bettered only by a closer fit of the same cells.
            if best.is_some_and(|(board, junctions)| {
                let is_far =
                    |axis: usize| (lattice.pitch[axis] / board.pitch[axis] - 1.0).abs() > 0.1;
                junctions >= PLAIN && (is_far(0) || is_far(1))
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

    /// The distance from one cell to the next, across and down, in pixels.
    pub fn pitch(&self) -> [f64; 2] {
        self.pitch
    }

    /// The pixels that the cells cover.
    pub fn bounds(&self) -> Rect {
        let edge = |axis: usize, cells: usize| {
            (self.corner[axis] + self.pitch[axis] * cells as f64).round() as u32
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
            self.corner[0] + self.pitch[0] * (column as f64 + 0.5),
            self.corner[1] + self.pitch[1] * (row as f64 + 0.5),
        ]
    }

    /// The `[x, y]` of a cell's corners, clockwise from the top left.
    pub fn corners(&self, row: usize, column: usize) -> [[f64; 2]; 4] {
        let [x, y] = self.center(row, column);
        [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]]
            .map(|[across, down]| [x + across * self.pitch[0], y + down * self.pitch[1]])
    }

    /// Looks at the middle of a cell. What lies outside the picture is impure.
    pub fn sample(&self, picture: &RgbImage, row: usize, column: usize) -> CellSample {
        let [x, y] = self.center(row, column);
        let offset = |step: usize| (step as f64 - (SAMPLES / 2) as f64) * SAMPLE_GAP;
        let at = |across: f64, down: f64| {
            pixel_at(
                picture,
                [x + across * self.pitch[0], y + down * self.pitch[1]],
            )
        };
        let mut colors = Vec::with_capacity(SAMPLES * SAMPLES);
        colors.extend(
            (0..SAMPLES * SAMPLES)
                .filter_map(|place| at(offset(place % SAMPLES), offset(place / SAMPLES))),
        );
        let color = match colors[..] {
            [first, ..] if colors.iter().all(|&other| other == first) => first,
            _ => median_color(colors.iter().copied()).unwrap_or_default(),
        };
        let is_near = |color, other| crate::rgb_distance(color, other) <= SHADING;
        let share_of = |color| {
            let alike = colors.iter().filter(|&&other| is_near(color, other));
            alike.count() as f32 / (SAMPLES * SAMPLES) as f32
        };
        let purity = share_of(color);
        if purity < FLAT
            && let Some(rim) = at(RIM[0][0], RIM[0][1])
            && (RIM.iter())
                .all(|&[across, down]| at(across, down).is_some_and(|other| is_near(rim, other)))
            && share_of(rim) >= MARKED
        {
            let color = median_color(RIM.iter().filter_map(|&[across, down]| at(across, down)));
            return CellSample {
                color: color.unwrap_or(rim),
                purity: FLAT,
            };
        }
        CellSample { color, purity }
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
