//! The picture that the vision benchmarks work on.

use kami::picture::Screen;
use kami::{Grid, Puzzle, Rgb};
use vision::image::RgbImage;

/// The number of colors of paper.
pub(crate) const COLORS: usize = 5;

/// A 750x1334 screenshot of a KAMI board of about a hundred regions, drawn by this project.
pub(crate) fn screenshot() -> RgbImage {
    let palette: [u32; COLORS] = [0x24_4A68, 0xC4_3048, 0x20_8C94, 0xE0_B030, 0xDC_D4C0];
    let grid = Grid::from_fn(|cell| {
        let (band, column) = (cell.row() / 3, cell.column());
        Some((band * band + 2 * column + band * column / 2) % COLORS)
    });
    let puzzle = Puzzle::from_grid(&grid)
        .expect("the grid has paper")
        .with_palette(palette.map(Rgb::hex))
        .with_move_limit(12);
    Screen::new(750, 1334)
        .draw(&puzzle)
        .expect("the puzzle has a grid")
}
