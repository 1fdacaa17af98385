//! The background, and the paper on it.

use puzzle_io::{Point, Rgb};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use vision::image::RgbImage;

use crate::picture::board::Board;
use crate::{Cell, Grid};

const COLUMN_WIDTH: f64 = Grid::WIDTH / Grid::COLUMNS as f64;
/// The grain repeats after this many specks each way.
const TILE: usize = 128;
const SPECKS_PER_SIDE: f64 = 40.0;
/// The places in a pixel that are averaged, to smooth the edges.
const SUBPIXELS: [Point; 2] = [[0.25, 0.25], [0.75, 0.75]];

pub(super) fn draw(
    (width, height): (u32, u32),
    board: &Board,
    grid: &Grid,
    palette: &[Rgb],
    seed: u64,
) -> RgbImage {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let facets: Vec<f64> = Cell::all()
        .map(|_| random.random_range(-0.05..0.05))
        .collect();
    let specks: Vec<f64> = (0..TILE * TILE)
        .map(|_| random.random_range(-0.04..0.04))
        .collect();
    let corner = board.to_pixels([0.0, 0.0]);

    let color_at = |pixel: Point| {
        let at = [0, 1].map(|axis| (pixel[axis] - corner[axis]) / board.side);
        let paper = locate(at).and_then(|(cell, depth)| Some((cell, depth, palette[grid[cell]?])));
        let Some((cell, depth, color)) = paper else {
            return background([pixel[0] / f64::from(width), pixel[1] / f64::from(height)]);
        };
        let light = 0.95 + 0.18 * (at[0] / Grid::WIDTH) * (1.0 - at[1] / Grid::HEIGHT);
        let crease = if depth < 0.012 { -0.07 } else { 0.0 };
        let gain = light + facets[cell.index()] + crease + grain(&specks, at);
        color.0.map(|level| f64::from(level) * gain)
    };
    RgbImage::from_fn(width, height, |x, y| {
        let [a, b] = SUBPIXELS.map(|[dx, dy]| color_at([f64::from(x) + dx, f64::from(y) + dy]));
        [0, 1, 2]
            .map(|channel| (f64::midpoint(a[channel], b[channel]) + 0.5) as u8)
            .into()
    })
}

/// The cell at a point of the board, and how far inside it the point lies, in triangle sides.
fn locate([x, y]: Point) -> Option<(Cell, f64)> {
    if !(0.0..Grid::WIDTH).contains(&x) || !(0.0..Grid::HEIGHT).contains(&y) {
        return None;
    }
    let (column, upper_row) = ((x / COLUMN_WIDTH) as usize, (2.0 * y) as usize);
    let with_depth = |row| {
        let cell = Cell::new(row, column)?;
        let [[base, _], _, [_, middle]] = cell.corners();
        let from_base = (x - base).abs();
        let from_slope = (0.5 - (y - middle).abs()) * COLUMN_WIDTH - from_base / 2.0;
        Some((cell, from_base.min(from_slope)))
    };
    [upper_row, upper_row + 1]
        .into_iter()
        .filter_map(with_depth)
        .max_by(|a, b| a.1.total_cmp(&b.1))
}

/// The specks around a point, blended.
fn grain(specks: &[f64], at: Point) -> f64 {
    let [x, y] = at.map(|sides| sides * SPECKS_PER_SIDE);
    let (column, row) = (x as usize, y as usize);
    let speck = |dx: usize, dy: usize| specks[(row + dy) % TILE * TILE + (column + dx) % TILE];
    let across = |dy| blend(speck(0, dy), speck(1, dy), x - column as f64);
    blend(across(0), across(1), y - row as f64)
}

/// A wash of pale tints, at a point given in shares of the screen.
fn background([x, y]: Point) -> [f64; 3] {
    const TOP: [[f64; 3]; 2] = [[240.0, 243.0, 226.0], [222.0, 216.0, 232.0]];
    const BOTTOM: [[f64; 3]; 2] = [[242.0, 214.0, 222.0], [208.0, 228.0, 214.0]];
    [0, 1, 2].map(|channel| {
        let [top, bottom] =
            [TOP, BOTTOM].map(|[left, right]| blend(left[channel], right[channel], x));
        blend(top, bottom, y)
    })
}

fn blend(from: f64, to: f64, share: f64) -> f64 {
    from + (to - from) * share
}
