//! Finding boards of colored cells in rows and columns.
//!
//! Clusters of like patches show where to look (`areas`). Lattices are fitted to the edges there
//! (`fit`), and on each a block of cells is grown and then trimmed (`extent`). The simplest block
//! that is a board wins (`checks`), and last its edges are accounted for (`bars`, `fringe`).

mod areas;
mod bars;
mod block;
mod checks;
mod extent;
mod fit;
mod fringe;
mod page;
mod perspective;
mod phase;
mod sample;
mod search;
mod sideways;

use image::RgbImage;

use crate::{Color, Rect, sort_in_reading_order};
use block::Block;
pub use block::Side;
pub use fringe::EdgeDoubt;
pub use perspective::Perspective;
pub use sample::CellSample;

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
    /// For each [`Side`], the share of the outer line that is cut off or covered.
    hidden: [f64; 4],
}

impl CellGrid {
    /// The largest of the boards that [`find_all`](Self::find_all) finds, if there is one.
    pub fn find(picture: &RgbImage) -> Option<Self> {
        let boards = Self::find_all(picture).into_iter().rev();
        boards.max_by_key(|board| board.bounds().area())
    }

    /// Every upright board of cells in two or more colors, in reading order. [`Perspective`] sets
    /// a photographed one upright.
    ///
    /// Cells may be squares, oblongs, tiles or disks, with or without lines between them, and flat,
    /// glossy, bevelled or patterned. A board has at least 16 cells, and 3 each way; a cell is at
    /// least 8 pixels wide. A board of nearly one color has too few edges to be found, and one that
    /// is under a third as wide as another is taken for an icon.
    ///
    /// ```
    /// use vision::CellGrid;
    /// use vision::image::{Rgb, RgbImage};
    ///
    /// let colors = [[220, 40, 40], [40, 160, 60], [40, 80, 220]];
    /// let picture = RgbImage::from_fn(500, 240, |x, y| match (x, y) {
    ///     (30..210, 30..210) => Rgb(colors[(x / 30 + y / 30) as usize % 3]),
    ///     (300..460, 40..200) => Rgb(colors[(x / 20 + y / 20) as usize % 3]),
    ///     _ => Rgb([255; 3]),
    /// });
    /// let boards = CellGrid::find_all(&picture);
    /// assert_eq!(boards.iter().map(CellGrid::rows).collect::<Vec<_>>(), [6, 8]);
    /// ```
    pub fn find_all(picture: &RgbImage) -> Vec<Self> {
        let mut boards = search::boards(picture);
        for board in &mut boards {
            *board = board.without_bar(picture).with_partial_lines(picture);
        }
        sort_in_reading_order(&mut boards, Self::bounds);
        boards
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

    /// The pixels that the cells cover, less what is cut off or covered.
    pub fn bounds(&self) -> Rect {
        let [left, top, right, bottom] = Side::ALL.map(|side| {
            let (axis, hidden) = (side.axis(), self.hidden[side as usize]);
            let count = self.counts()[axis] as f64;
            let cells = if side.is_far() {
                count - hidden
            } else {
                hidden
            };
            (self.corner[axis] + self.pitch[axis] * cells).round() as u32
        });
        Rect {
            left,
            top,
            right,
            bottom,
        }
    }

    /// The same grid, further right by `x` and further down by `y`: as it lies in the picture from
    /// which a part was [cropped](crate::crop()).
    #[must_use]
    pub fn moved_by(mut self, x: u32, y: u32) -> Self {
        self.corner[0] += f64::from(x);
        self.corner[1] += f64::from(y);
        self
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

    /// Looks at the middle of what shows of a cell. What lies outside the picture is impure.
    pub fn sample(&self, picture: &RgbImage, row: usize, column: usize) -> CellSample {
        let (center, size) = self.visible_part(row, column);
        CellSample::measure(|[x, y]| {
            pixel_at(picture, [center[0] + x * size[0], center[1] + y * size[1]])
        })
    }

    /// The [sample](Self::sample) of every cell, row by row.
    pub fn samples(&self, picture: &RgbImage) -> Vec<CellSample> {
        (0..self.rows * self.columns)
            .map(|place| self.sample(picture, place / self.columns, place % self.columns))
            .collect()
    }

    /// The center and the size of what shows of a cell.
    fn visible_part(&self, row: usize, column: usize) -> ([f64; 2], [f64; 2]) {
        let (mut center, mut size) = (self.center(row, column), self.pitch);
        for side in Side::ALL.into_iter().filter(|&side| self.is_cut(side)) {
            let axis = side.axis();
            if side.split(&self.block()).0[axis].start == [column, row][axis] {
                let hidden = self.hidden[side as usize] * self.pitch[axis];
                center[axis] -= side.offset(hidden / 2.0, 0.0)[axis];
                size[axis] -= hidden;
            }
        }
        (center, size)
    }

    /// The numbers of columns and of rows.
    fn counts(&self) -> [usize; 2] {
        [self.columns, self.rows]
    }

    /// All the cells.
    fn block(&self) -> Block {
        self.counts().map(|count| 0..count)
    }

    /// The grid of some of the cells.
    fn part(&self, block: &Block) -> Self {
        Self {
            corner: self.corners(block[1].start, block[0].start)[0],
            rows: block[1].len(),
            columns: block[0].len(),
            ..*self
        }
    }

    /// The grid with one more line on a side, of which this share shows.
    fn with_line(mut self, side: Side, shown: f64) -> Self {
        *[&mut self.columns, &mut self.rows][side.axis()] += 1;
        if !side.is_far() {
            self.corner[side.axis()] -= self.pitch[side.axis()];
        }
        self.hidden[side as usize] = 1.0 - shown;
        self
    }

    fn is_cut(&self, side: Side) -> bool {
        self.hidden[side as usize] > 0.0
    }
}

fn pixel_at(picture: &RgbImage, [x, y]: [f64; 2]) -> Option<Color> {
    let pixel = picture
        .get_pixel_checked(x as u32, y as u32)
        .filter(|_| x >= 0.0 && y >= 0.0)?;
    Some(pixel.0)
}
