//! A state of a search.

use puzzle_io::Svg;

use super::in_play;
use crate::{Move, Position, Puzzle, State};

/// The [`board`](super::board) with the bulbs of a state that a search of `puzzle` explored, and their light.
pub fn state(puzzle: &Puzzle, state: &State) -> Svg {
    let bulbs = state.bulbs().iter().copied().map(Move::bulb);
    in_play(&Position::with_moves(puzzle, bulbs).unwrap_or_else(|_| Position::new(puzzle)))
}
