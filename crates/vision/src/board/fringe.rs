//! Lines just outside a board that may be more of it.

use image::RgbImage;

use super::CellGrid;
use super::block::{Block, SIDES, Side, cells};
use super::page::{NEAR_EDGE, Page, is_same};

impl CellGrid {
    /// The grid with the lines next to it that may be cells too, if there are any.
    ///
    /// [`find`](Self::find) leaves out an outer line whose colors are found nowhere else, as it may
    /// be a bar of the app's. This takes it in, if it is as long as the board and one cell thick.
    pub fn widened(&self, picture: &RgbImage) -> Option<Self> {
        let mut grid = *self;
        for side in SIDES {
            // Only the board's outer line and the next are looked at.
            let mut counts = [grid.columns, grid.rows];
            let mut corner = grid.corner;
            let first = if side.is_far {
                counts[side.axis] as f64 - 1.0
            } else {
                -1.0
            };
            corner[side.axis] += first * grid.pitch[side.axis];
            counts[side.axis] = 2;
            let [columns, rows] = counts;
            let strip = Page::new(
                picture,
                Self {
                    corner,
                    pitch: grid.pitch,
                    rows,
                    columns,
                },
            );
            if strip.ends_in_cells(&counts.map(|count| 0..count), side) {
                grid.corner[side.axis] = grid.corner[side.axis].min(corner[side.axis]);
                *[&mut grid.columns, &mut grid.rows][side.axis] += 1;
            }
        }
        (grid != *self).then_some(grid)
    }
}

impl Page<'_> {
    /// Whether the block's outermost line on one side looks like cells.
    fn ends_in_cells(&self, block: &Block, side: Side) -> bool {
        let (line, _) = side.split(block);
        let is_filled = |cell: &[usize; 2]| {
            let reaches = |reach| {
                (self.beside(*cell, side.axis, reach))
                    .is_some_and(|color| is_same(color, self.at(*cell).color))
            };
            reaches(NEAR_EDGE) && reaches(-NEAR_EDGE)
        };
        let runs_on = |end: Side| {
            cells(&end.split(&line).0).all(|cell| self.runs_on(cell, end) == Some(true))
        };
        let mut ends = SIDES.into_iter().filter(|end| end.axis != side.axis);
        let outside = cells(&line).filter_map(|cell| self.runs_on(cell, side));
        let length = cells(&line).count();
        4 * cells(&line).filter(is_filled).count() >= 3 * length
            && 2 * outside.filter(|&runs_on| runs_on).count() < length
            && !ends.any(runs_on)
    }
}
