//! A state of a search.

use super::{LARGE, Svg, View};
use crate::{Puzzle, State};

/// The pieces of a state that a search of `puzzle` explored, over the figure. The drawing has the
/// size of the [`board`](super::board), so a piece that hangs far off the figure is cut.
pub fn state(puzzle: &Puzzle, state: &State) -> Svg {
    let mut placements = state.placements().to_vec();
    placements.retain(|placement| placement.piece < puzzle.pieces().len());
    View::new(puzzle, &[], LARGE).with_pieces(&placements)
}
