//! A state of a search.

use puzzle_io::{Rgb, Style, Svg};

use super::{CELL, MARGIN, board};
use crate::{Puzzle, State};

/// A search does not keep the flood's color, so it has one that no cell is likely to.
const FLOOD: Rgb = Rgb::hex(0x3A_3F47);

/// The [`board`] with the flood of a state that a search of `puzzle` explored, in dark gray.
pub fn state(puzzle: &Puzzle, state: &State) -> Svg {
    let mut svg = board(puzzle);
    let square = |index| {
        let cell = puzzle.cell(index);
        [(0, 0), (1, 0), (1, 1), (0, 1)]
            .map(|(x, y)| [cell.column + x, cell.row + y].map(|n| MARGIN + CELL * n as f64))
    };
    svg.polygons(state.flooded().map(square), Style::fill(FLOOD));
    svg
}
