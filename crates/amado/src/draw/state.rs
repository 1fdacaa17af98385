//! A state of a search.

use super::{Svg, in_play};
use crate::{Puzzle, State};

/// The tiles and the cursor in a state that a search of `puzzle` explored. Wrong tiles have a dot of
/// their goal color in a corner.
pub fn state(puzzle: &Puzzle, state: &State) -> Svg {
    in_play(&state.board(puzzle), &[])
}
