//! A state of a search.

use puzzle_io::{Rgb, Style, Svg};

use super::{board, cell_corners};
use crate::{Puzzle, State};

/// A search does not keep the flood's color, so it has one that no cell is likely to.
const FLOOD: Rgb = Rgb::hex(0x3A_3F47);

/// The [`board`] with the flood of a state that a search of `puzzle` explored, in dark gray.
pub fn state(puzzle: &Puzzle, state: &State) -> Svg {
    let mut svg = board(puzzle);
    let square = |index| cell_corners(puzzle.cell(index));
    svg.polygons(state.flooded().map(square), Style::fill(FLOOD));
    svg
}
