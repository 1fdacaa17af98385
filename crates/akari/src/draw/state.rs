//! A state of a search.

use puzzle_io::Svg;

use super::board;
use crate::{Move, Position, Puzzle, State};

/// The [`board`] with the bulbs of a state that a search of `puzzle` explored, and their light.
pub fn state(puzzle: &Puzzle, state: &State) -> Svg {
    let bulbs = state.bulbs().iter().copied().map(Move::bulb);
    board(&Position::with_moves(puzzle, bulbs).unwrap_or_else(|_| Position::new(puzzle)))
}
