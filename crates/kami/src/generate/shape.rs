//! Convex shapes whose sides lie on the lattice.

use std::ops::Range;

use rand::RngExt;
use search_core::sampling::Random;

use crate::{Cell, Grid};

/// The lattice's lines cut the board into strips in three directions. A shape is a range of strips
/// in each: a hexagon, a triangle, a rhombus or a band, as the ranges fall.
pub(super) struct Shape([Range<i32>; 3]);

/// The three strips that hold a cell.
fn strips(cell: Cell) -> [i32; 3] {
    let (row, column) = (cell.row() as i32, cell.column() as i32);
    [
        column,
        (row + column + 1).div_euclid(2),
        (row - column).div_euclid(2),
    ]
}

impl Shape {
    pub(super) fn random(rng: &mut Random) -> Self {
        let index = rng.random_range(0..Grid::CELLS as u32) as usize;
        let center = Cell::all().nth(index).map_or([0; 3], strips);
        let size = rng.random_range(0..=5);
        let band = rng
            .random_ratio(1, 4)
            .then(|| rng.random_range(0..3_u32) as usize);
        Self(std::array::from_fn(|axis| {
            let (before, after) = match band {
                Some(across) if across == axis => (0, 1),
                Some(_) => (3 * size, 3 * size + 1),
                None => (
                    rng.random_range(size / 2..=size),
                    rng.random_range(size / 2..=size).max(1),
                ),
            };
            center[axis] - before..center[axis] + after
        }))
    }

    /// Paints the shape and its mirror image.
    pub(super) fn paint(&self, grid: &mut Grid, color: Option<usize>) {
        let holds = |cell| {
            self.0
                .iter()
                .zip(strips(cell))
                .all(|(range, strip)| range.contains(&strip))
        };
        for cell in Cell::all() {
            let mirrored = Cell::new(cell.row(), Grid::COLUMNS - 1 - cell.column());
            if holds(cell) || mirrored.is_some_and(holds) {
                grid[cell] = color;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_to_a_neighbor_crosses_one_line() {
        for cell in Cell::all() {
            for neighbor in cell.neighbors() {
                let crossed = strips(cell)
                    .into_iter()
                    .zip(strips(neighbor))
                    .map(|(a, b)| a.abs_diff(b));
                assert_eq!(crossed.sum::<u32>(), 1, "{cell} and {neighbor}");
            }
        }
    }
}
