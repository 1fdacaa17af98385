//! A state of a search.

use super::{Canvas, Numbering, Svg};
use crate::{Position, Puzzle, State};

/// The [`board`](super::board) in the colors of a state that a search of `puzzle` explored. The
/// default solver's blob is marked as a patch to tap would be.
pub fn state(puzzle: &Puzzle, state: &State) -> Svg {
    Numbering::FromZero.state(puzzle, state)
}

impl Numbering {
    /// As [`state()`].
    pub fn state(self, puzzle: &Puzzle, state: &State) -> Svg {
        let blob = state
            .blob()
            .filter(|blob| blob.region < puzzle.colors().len());
        Canvas::new(puzzle).draw(&Position::new(&state.board(puzzle)), blob, self)
    }
}
